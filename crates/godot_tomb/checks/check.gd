class_name Check
extends SceneTree
## What the checks share. Each starts from the sample's scene, and exits with 1 on a fault.

var game: Game = preload("res://main.tscn").instantiate()

var _faults: int = 0


func _initialize() -> void:
	await run(OS.get_cmdline_user_args())
	quit(mini(_faults, 1))


func run(_args: PackedStringArray) -> void:
	await process_frame


func expect(holds: bool, what: String) -> void:
	if not holds:
		_faults += 1
		printerr("FAILED: ", what)


## The sample's sky and player with no rules, and a level: a file's, or else the node's for the
## seed, the preset and the settings.
func load_level(source: PackedStringArray) -> Node3D:
	var scene := Node3D.new()
	var tomb: Tomb = game.get_node("Tomb")
	for name: String in ["Sky", "Player", "Tomb"]:
		var node := game.get_node(name)
		node.owner = null
		node.reparent(scene, false)
	game.free()
	scene.get_node("Player").process_mode = Node.PROCESS_MODE_DISABLED
	root.add_child(scene)
	if source[0].ends_with(".glb"):
		tomb.free()
		var imported := (load(source[0]) as PackedScene).instantiate()
		imported.set_script(TombLinks)
		scene.add_child(imported)
		await process_frame
		return imported.get_node("tomb")
	tomb.preset = source[1]
	tomb.settings = source[2]
	tomb.regenerate(source[0])
	await tomb.generated
	return tomb.get_node("level")


## Godot builds its navigation map on other threads, however fast the frames go.
func wait_for_path(from: Vector3, to: Vector3, attempts: int = 200) -> bool:
	var query := NavigationPathQueryParameters3D.new()
	var result := NavigationPathQueryResult3D.new()
	query.map = root.world_3d.navigation_map
	query.start_position = from
	query.target_position = to
	query.path_search_max_polygons = 0
	for attempt: int in attempts:
		OS.delay_msec(100)
		await physics_frame
		if NavigationServer3D.map_get_iteration_id(query.map) > 0:
			NavigationServer3D.query_path(query, result)
			if not result.path.is_empty() and result.path[-1].distance_to(to) < 1.0:
				return true
	return false
