class_name TombLinks
extends Node3D
## Makes the links of an imported .glb, for which glTF has no node. Put it on the scene's root.
## It needs no other file of the add-on.

## The navigation layers of each kind of link. An agent has only the first unless it is given more.
const LAYERS: Dictionary[String, int] = {"leap": 1, "drop": 1, "jump": 2, "climb": 4, "swim": 8}
## Metres that an agent would rather walk than take a link.
const COST: float = 8.0


func _enter_tree() -> void:
	for region: NavigationRegion3D in find_children("*", "NavigationRegion3D", true, false):
		# The regions share their edges exactly, and a search for near ones takes seconds.
		region.use_edge_connections = false


func _ready() -> void:
	for start: Node in find_children("*_link_*", "Node3D", true, false):
		var extras: Dictionary = start.get_meta("extras", {})
		if extras.has("link"):
			var way: Dictionary = extras["link"]
			start.add_child(_link_for(way))


func _link_for(way: Dictionary) -> NavigationLink3D:
	var link := NavigationLink3D.new()
	var kind: String = way["kind"]
	var to: Array[float] = []
	var numbers: Array = way["to"]
	to.assign(numbers)
	link.end_position = Vector3(to[0], to[1], to[2])
	link.bidirectional = way["two_way"]
	link.navigation_layers = LAYERS[kind]
	link.enter_cost = COST
	link.set_meta("link", kind)
	return link
