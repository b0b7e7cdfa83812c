class_name Walker
extends NavigationAgent3D
## Steers the sample's player by its keys, along an agent's path. It jumps only at leaps.

## Steps without reaching a waypoint after which it is stuck.
const PATIENCE: int = 1800
## With more, it would cut corners.
const REACH: float = 0.2

var leaps: int = 0
var metres: float = 0.0

var _is_leaping := false
var _waited: int = 0


func _ready() -> void:
	path_desired_distance = REACH
	target_desired_distance = 0.5
	# A tomb has more polygons than a search takes by default.
	path_search_max_polygons = 0
	link_reached.connect(_on_link_reached)
	waypoint_reached.connect(func(_details: Dictionary) -> void: _waited = 0)


## Walks to a point, or until `is_done` says so. Returns what went wrong, if anything did.
func walk(to: Vector3, is_done := func() -> bool: return false) -> String:
	var player: Player = get_parent()
	var fault := ""
	target_position = to
	_waited = 0
	while fault.is_empty() and not is_done.call():
		var from := player.global_position
		var way := get_next_path_position() - from
		if is_navigation_finished():
			fault = "" if from.distance_to(to) < 1.0 else "the path ends at %s" % from
			break
		var across := Vector2(way.x, way.z).length()
		player.rotation.y = atan2(-way.x, -way.z)
		# A ramp may lie a little over or under the navmesh.
		path_desired_distance = 1.0 if across <= 0.1 else REACH
		# Over a waypoint, it waits to come down.
		_press("forward", across > 0.1)
		_press("jump", _is_leaping)
		await get_tree().physics_frame
		_is_leaping = _is_leaping and player.is_on_floor()
		metres += from.distance_to(player.global_position)
		_waited += 1
		fault = _danger_under(player)
		if _waited > PATIENCE:
			fault = "it is stuck at %s, short of %s" % [from, from + way]
	_press("forward", false)
	_press("jump", false)
	return fault


func _press(action: String, is_down: bool) -> void:
	if is_down:
		Input.action_press(action)
	else:
		Input.action_release(action)


func _on_link_reached(details: Dictionary) -> void:
	var link: Node = details["owner"]
	if link.get_meta("link") == "leap":
		_is_leaping = true
		leaps += 1


func _danger_under(player: Player) -> String:
	var from := player.global_position + Vector3.UP * 0.5
	var ray := PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 4)
	ray.collide_with_areas = true
	ray.exclude = [player.get_rid(), (player.get_node("Feet") as Area3D).get_rid()]
	var under: Node = player.get_world_3d().direct_space_state.intersect_ray(ray).get("collider")
	if under and (under.name.begins_with("lava") or under.name.begins_with("slab")):
		return "it is over %s at %s" % [under.name, from]
	return ""
