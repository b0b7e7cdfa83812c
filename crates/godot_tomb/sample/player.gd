class_name Player
extends CharacterBody3D
## Godot's usual first-person body, which can also swim and climb.

signal burned

const SPEED: float = 5.0
const JUMP_SPEED: float = 4.5
const SINK_SPEED: float = 3.5
const TURN_PER_PIXEL: float = 0.003
const KEYS: Dictionary[String, Key] = {
	"forward": KEY_W, "left": KEY_A, "back": KEY_S, "right": KEY_D, "jump": KEY_SPACE
}

@onready var eye: Camera3D = $Eye
@onready var _feet: Area3D = $Feet


func _ready() -> void:
	for action: String in KEYS:
		if not InputMap.has_action(action):
			var key := InputEventKey.new()
			key.physical_keycode = KEYS[action]
			InputMap.add_action(action)
			InputMap.action_add_event(action, key)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-motion.relative.x * TURN_PER_PIXEL)
		eye.rotation.x = clampf(eye.rotation.x - motion.relative.y * TURN_PER_PIXEL, -1.5, 1.5)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _physics_process(delta: float) -> void:
	var keys := Input.get_vector("left", "right", "forward", "back")
	var way := basis * Vector3(keys.x, 0, keys.y) * SPEED
	velocity = Vector3(way.x, velocity.y, way.z)
	if not is_on_floor():
		velocity += get_gravity() * delta
	if _is_in("water") or _is_in("vine"):
		velocity.y = maxf(velocity.y, -SINK_SPEED)
		if Input.is_action_pressed("jump"):
			velocity.y = JUMP_SPEED
	elif is_on_floor() and Input.is_action_pressed("jump"):
		velocity.y = JUMP_SPEED
	move_and_slide()
	if _is_in("lava"):
		burned.emit()


func _is_in(volume: String) -> bool:
	for area: Area3D in _feet.get_overlapping_areas():
		if area.get_meta("volume", "") == volume:
			return true
	return false
