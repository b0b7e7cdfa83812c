extends Check
## The capsule goes straight up every few sloping triangles of the navmesh, with no steering.

const EVERY: int = 7


func run(args: PackedStringArray) -> void:
	var level := await load_level(args)
	level.get_node("gates").free()
	var player: Player = root.find_child("Player", true, false)
	player.process_mode = Node.PROCESS_MODE_INHERIT
	var lines := _uphill_lines(level)
	Input.action_press("forward")
	for index: int in range(0, lines.size(), EVERY):
		var from := lines[index][0]
		var way := (lines[index][1] - from) * Vector3(1, 0, 1)
		player.position = from + Vector3.UP * 0.25
		player.rotation.y = atan2(-way.x, -way.z)
		player.velocity = Vector3.ZERO
		player.move_and_collide(Vector3.DOWN)
		var is_there := false
		for step: int in 30 + int(way.length() * 40):
			await physics_frame
			is_there = (player.position - from).dot(way.normalized()) > way.length() - 0.1
			if is_there:
				break
		expect(is_there, "from %s by %s, it is stuck at %s" % [from, way, player.position])
	print("%s: %d slopes" % [args[0], ceili(lines.size() / float(EVERY))])


## For each triangle that rises, from the middle of its lowest edge to its highest corner.
func _uphill_lines(level: Node3D) -> Array[PackedVector3Array]:
	var lines: Array[PackedVector3Array] = []
	for region: NavigationRegion3D in level.get_node("navigation").get_children():
		var vertices := region.navigation_mesh.get_vertices()
		for polygon: int in region.navigation_mesh.get_polygon_count():
			var corners: Array[Vector3] = []
			for vertex: int in region.navigation_mesh.get_polygon(polygon):
				corners.append(vertices[vertex])
			corners.sort_custom(func(a: Vector3, b: Vector3) -> bool: return a.y < b.y)
			var foot := (corners[0] + corners[1]) / 2
			if corners[2].y - foot.y > 0.3:
				lines.append(PackedVector3Array([foot, corners[2]]))
	return lines
