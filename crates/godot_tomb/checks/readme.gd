extends Check
## The README's sample puts a player at the entrance.


func run(_args: PackedStringArray) -> void:
	game.free()
	var scene := Node.new()
	var tomb := Tomb.new()
	var player := Node3D.new()
	tomb.name = "Tomb"
	player.name = "Player"
	scene.add_child(tomb)
	scene.add_child(player)
	scene.set_script(load("res://checks/sample.gd"))
	root.add_child(scene)
	await tomb.generated
	await process_frame
	var entrance: Node3D = tomb.get_node("level/markers/entrance_0")
	expect(str(tomb.get_info()["seed"]) == "Khufu", "the sample's seed is built")
	expect(player.global_position.is_equal_approx(entrance.global_position), "the player is placed")
	print("the README: the player is at %s" % player.global_position)
