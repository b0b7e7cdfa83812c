extends Check
## The sample can be won by its hints, and the node does what its manual says.

var _is_won := false


func run(_args: PackedStringArray) -> void:
	game.won.connect(func() -> void: _is_won = true)
	root.add_child(game)
	var tomb: Tomb = game.get_node("Tomb")
	await tomb.generated
	var walker := Walker.new()
	game.player.add_child(walker)
	var treasure: Node3D = tomb.get_node("level/treasure/treasure_0")
	var vault: Node3D = tomb.get_node("level/markers/vault_0")
	expect(not await wait_for_path(game.player.position, vault.position, 3), "gates bar agents")
	for leg: int in 40:
		await physics_frame
		await physics_frame
		var goal := game.goal
		if goal == treasure.position:
			goal += treasure.basis.z * 2
			goal = NavigationServer3D.map_get_closest_point(root.world_3d.navigation_map, goal)
		expect(await wait_for_path(game.player.position, goal), "a path leads to %s" % goal)
		var shown := game.goal
		var fault := await walker.walk(goal, func() -> bool: return _is_won or game.goal != shown)
		expect(fault.is_empty(), "on the way to %s, %s" % [goal, fault])
		if _is_won or not fault.is_empty():
			break
	expect(_is_won, "the sample is won")
	print("the sample: played for %d m" % walker.metres)
	await _check_node(tomb)


func _check_node(tomb: Tomb) -> void:
	var solution: Array = tomb.get_info()["solution"]
	var first: int = solution[0]
	expect(tomb.is_gate_open(first) and not tomb.open_gate(first), "a gate opens once")

	tomb.settings = "maze.flors = 3"
	var message: String = await tomb.failed
	expect("maze.floors" in message and not tomb.is_generated(), "bad settings name their cause")
	expect(tomb.has_node("level/chunks"), "the last level stays")

	tomb.settings = ""
	tomb.theme = "ice"
	tomb.regenerate("first")
	await process_frame
	await process_frame
	tomb.regenerate(12)
	var longest: int = 0
	while not tomb.is_generated():
		var start := Time.get_ticks_msec()
		await process_frame
		longest = maxi(longest, Time.get_ticks_msec() - start)
		OS.delay_msec(1)
	print("the longest frame of a regenerate: %d ms" % longest)
	var info := tomb.get_info()
	var markers: Array = info["markers"]
	var portals := tomb.find_children("portal_*", "Marker3D", true, false)
	var nodes := tomb.get_node("level/markers").get_child_count()
	expect("{seed} {theme}".format(info) == "12 ice", "the last request wins")
	expect(nodes == markers.size() + portals.size(), "each marker has a node")
	expect(tomb.get_child_count() == 1 and not tomb.is_gate_open(0), "nothing old is left")
	# It is freed while it works.
	tomb.regenerate(13)
	await process_frame
	await process_frame
	game.free()
