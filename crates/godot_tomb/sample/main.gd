class_name Game
extends Node3D
## The rules: visit a gate's needs to open it, and take the treasure. Lava sends you back.

signal won

const REACH: float = 1.2
const DOOR_REACH: float = 4.0
const TREASURE_REACH: float = 2.5
const SLAB_SECONDS: float = 0.8
const CONTROLS := "Click to look, WASD to walk, Space to jump, swim and climb, N for a new tomb"

## Where the hint points.
var goal := Vector3.ZERO

## By the number of each gate that is shut, its needs that are still to be visited.
var _needs: Dictionary[int, PackedVector3Array] = {}
## The required gates, in order.
var _solution: Array[int] = []
var _checkpoint := Vector3.ZERO

@onready var tomb: Tomb = $Tomb
@onready var player: Player = $Player
@onready var _hint: Label = $Hint


func _ready() -> void:
	tomb.generated.connect(_start)
	tomb.failed.connect(_stop)
	player.burned.connect(func() -> void: player.position = _checkpoint)
	_stop("Building the tomb...")


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and key.physical_keycode == KEY_N:
		_stop("Building the tomb...")
		tomb.regenerate(randi())


func _physics_process(_delta: float) -> void:
	for gate: int in _needs.keys():
		_visit_needs(gate)
	var door := tomb.get_node_or_null("level/door/door_0") as Node3D
	if door and _is_near(door.position, DOOR_REACH):
		tomb.open_door()
	_crack_slabs()
	if player.position.y < -500:
		player.position = _checkpoint

	var treasure: Node3D = tomb.get_node("level/treasure/treasure_0")
	if _is_near(treasure.position, TREASURE_REACH):
		treasure.hide()
		_stop("The treasure is yours. Press N for a new tomb.")
		won.emit()
	else:
		_point_to(door.position + door.basis.z * 1.5 if door else treasure.position)


func _stop(message: String) -> void:
	_hint.text = message
	set_physics_process(false)
	player.set_physics_process(false)


func _start() -> void:
	var info := tomb.get_info()
	var solution: Array = info["solution"]
	_solution.assign(solution)
	_needs.clear()
	# A gate's marker is followed by those of its needs.
	for marker: Marker3D in tomb.get_node("level/markers").get_children():
		var kind: String = marker.get_meta("kind")
		if kind in ["gate", "required_gate"]:
			_needs[_needs.size()] = PackedVector3Array()
		elif kind in ["key", "lever", "plate", "latch"]:
			_needs[_needs.size() - 1].append(marker.position)
	# The entrance's +z looks out, so the player's -z looks in.
	var entrance: Marker3D = tomb.get_node("level/markers/entrance_0")
	player.transform = entrance.transform
	player.velocity = Vector3.ZERO
	_checkpoint = entrance.position
	set_physics_process(true)
	player.set_physics_process(true)


func _visit_needs(gate: int) -> void:
	for index: int in range(_needs[gate].size() - 1, -1, -1):
		if _is_near(_needs[gate][index], REACH):
			_checkpoint = _needs[gate][index]
			_needs[gate].remove_at(index)
			for thing: Node3D in tomb.find_children("need_*", "MeshInstance3D", true, false):
				thing.visible = thing.visible and thing.position != _checkpoint
	if _needs[gate].is_empty():
		_needs.erase(gate)
		_solution.erase(gate)
		tomb.open_gate(gate)


func _crack_slabs() -> void:
	var under := KinematicCollision3D.new()
	if player.test_move(player.global_transform, Vector3.DOWN * 0.1, under):
		var slab := (under.get_collider() as Node).get_parent()
		if slab.name.begins_with("slab_") and not slab.has_meta("cracked"):
			slab.set_meta("cracked", true)
			get_tree().create_timer(SLAB_SECONDS).timeout.connect(slab.queue_free)


## Points to the next need, or with none left, to `last`.
func _point_to(last: Vector3) -> void:
	goal = last if _solution.is_empty() else _needs[_solution[0]][0]
	var thing := "The treasure" if _solution.is_empty() else "What opens the next gate"
	var way := player.to_local(goal)
	var hour := wrapi(roundi(atan2(way.x, -way.z) / TAU * 12), 1, 13)
	var across := Vector2(way.x, way.z).length()
	_hint.text = "%s is %d m away at %d o'clock, and %d m down" % [thing, across, hour, -way.y]
	_hint.text += "\n" + CONTROLS


func _is_near(point: Vector3, reach: float) -> bool:
	return player.position.distance_to(point) < reach
