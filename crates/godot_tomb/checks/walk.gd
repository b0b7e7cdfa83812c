extends Check
## With the gates open, an agent leads the capsule to the vault and back.


func run(args: PackedStringArray) -> void:
	var level := await load_level(args)
	var tomb := level.get_parent() as Tomb
	if tomb:
		for gate: int in level.get_node("gates").get_child_count():
			tomb.open_gate(gate)
		tomb.open_door()
	else:
		level.get_node("gates").free()
		level.get_node("door").free()
	var lava := level.get_node("volumes/lava_volume_0") as Area3D
	expect(lava != null and lava.get_child(0) is CollisionShape3D, "lava is an area")

	var entrance := (level.get_node("markers/entrance_0") as Node3D).global_position
	var vault := (level.get_node("markers/vault_0") as Node3D).global_position
	expect(await wait_for_path(entrance, vault), "a path leads to the vault")
	var player: Player = root.find_child("Player", true, false)
	var walker := Walker.new()
	player.position = entrance
	player.add_child(walker)
	player.process_mode = Node.PROCESS_MODE_INHERIT
	for end: Vector3 in [vault, entrance]:
		var fault := await walker.walk(end)
		expect(fault.is_empty(), "on the way to %s, %s" % [end, fault])
	var physics: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	print("%s, %s: %d m, %d leaps" % [" ".join(args), physics, walker.metres, walker.leaps])
