extends Check
## Draws a sheet of views. Its arguments are the picture to write, and then a level.

const VIEWS: Array[String] = [
	"entrance_0",
	"room_0",
	"stairs_1",
	"burial_chamber_0",
	"lake_0",
	"lava_0",
	"vault_door_0",
	"room_9",
]


func run(args: PackedStringArray) -> void:
	var level := await load_level(args.slice(1))
	var camera := Camera3D.new()
	root.add_child(camera)
	camera.make_current()
	var size := root.size
	var sheet := Image.create_empty(3 * size.x, 3 * size.y, false, Image.FORMAT_RGB8)
	for index: int in VIEWS.size() + 1:
		var marker: Node3D = level.get_node("markers/" + VIEWS[maxi(index - 1, 0)])
		var eye := marker.global_position + Vector3.UP * 1.6
		if index == 0:
			camera.look_at_from_position(eye * Vector3(1.7, 1, 1.7) + Vector3(55, 25, 0), Vector3.UP * 20)
		else:
			var ahead := marker.basis.z * (-1 if index == 1 else 1)
			camera.look_at_from_position(eye - ahead * (4 if "door" in marker.name else 0), eye + ahead)
		await process_frame
		await RenderingServer.frame_post_draw
		var view := root.get_texture().get_image()
		view.convert(Image.FORMAT_RGB8)
		var place := Vector2i(index % 3, floori(index / 3.0))
		sheet.blit_rect(view, Rect2i(Vector2i.ZERO, size), place * size)
		if index == 1:
			var calls := Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME)
			print("%s: %d draw calls in the entrance" % [args[0], calls])
	expect(sheet.save_png(args[0]) == OK, "the picture is written")
