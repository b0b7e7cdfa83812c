//! What a game moves or takes away.

use std::collections::BTreeMap;

use tomb_core::{CellBox, Facing, IVec3, MarkerKind, MaterialKind, Role, Vec3};

use crate::blocks::{Blocks, is_removable};

/// What a [`SceneObject`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectKind {
    /// The vault's door.
    Door,
    /// A gate, with its place in [`Plan::gates`](tomb_plan::Plan::gates). A level's has none.
    Gate(Option<usize>),
    /// A cracked slab.
    Slab,
    /// With its place in [`Plan::containers`](tomb_plan::Plan::containers).
    Container(usize),
    /// A key, a lever or a plate, with the place of its gate.
    Need(usize),
    /// What wins the game.
    Treasure,
}

impl ObjectKind {
    /// What all of its kind are listed under.
    pub const fn group(self) -> &'static str {
        match self {
            Self::Door => "door",
            Self::Gate(_) => "gates",
            Self::Slab => "slabs",
            Self::Container(_) => "containers",
            Self::Need(_) => "needs",
            Self::Treasure => "treasure",
        }
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Door => "door",
            Self::Gate(_) => "gate",
            Self::Slab => "slab",
            Self::Container(_) => "container",
            Self::Need(_) => "need",
            Self::Treasure => "treasure",
        }
    }
}

/// Something with a mesh of its own. A door, a gate and a slab have their own collider too.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneObject {
    /// What it is.
    pub kind: ObjectKind,
    /// Such as `key_door_3` or `slab_0`. A gate and a container have their place in the plan's list.
    pub name: String,
    /// The box around its cells, in world space.
    pub bounds: CellBox,
    /// The middle of its underside. Its mesh and its collider are counted from here.
    pub origin: Vec3,
    /// The way that the +z of its mesh and its collider points.
    pub facing: Facing,
    pub(crate) cells: Vec<IVec3>,
}

impl SceneObject {
    fn new(kind: ObjectKind, cells: Vec<IVec3>, facing: Facing, blocks: &Blocks) -> Self {
        let bounds = cells.iter().fold(CellBox::EMPTY, |all, &cell| all.union(CellBox::cell(cell)));
        let origin = blocks.corner_of(bounds.min) + bounds.size().with_y(0).as_vec3() / 2.0;
        Self { kind, name: String::new(), bounds, origin, facing, cells }
    }

    /// A direction of the scene, as the object has it.
    pub(crate) fn turn_in(&self, way: Vec3) -> Vec3 {
        let ahead = self.facing.step().as_vec3();
        Vec3::new(way.dot(Vec3::Y.cross(ahead)), way.y, way.dot(ahead))
    }
}

pub(crate) fn find(blocks: &Blocks) -> Vec<SceneObject> {
    let plan = &blocks.plan;
    let nearest = |kind, to: IVec3| {
        plan.markers_of(kind).min_by_key(|marker| (marker.at - to).as_vec3().length() as u32)
    };
    let kind_at = |cell| match blocks.planned(cell).map(|material| material.kind) {
        Some(MaterialKind::Door) => ObjectKind::Door,
        Some(MaterialKind::Gate) => {
            ObjectKind::Gate(plan.gates().iter().position(|gate| gate.bounds.contains(cell)))
        }
        _ => ObjectKind::Slab,
    };
    let mut objects = Vec::new();
    for cells in blocks.groups(is_removable, kind_at) {
        let kind = kind_at(cells[0]);
        let facing = match kind {
            ObjectKind::Gate(Some(gate)) => Some(plan.gates()[gate].facing),
            ObjectKind::Door => {
                nearest(MarkerKind::VaultDoor, cells[0]).map(|it| it.facing.opposite())
            }
            _ => None,
        };
        objects.push(SceneObject::new(kind, cells, facing.unwrap_or(Facing::South), blocks));
    }
    // The gates in the plan's order, and the rest as they were found.
    objects.sort_by_key(|object| match object.kind {
        ObjectKind::Gate(gate) => gate,
        _ => None,
    });

    let mut add = |kind, cell, facing| {
        if blocks.is_furniture(cell) {
            objects.push(SceneObject::new(kind, vec![cell], facing, blocks));
        }
    };
    for (number, container) in plan.containers().iter().enumerate() {
        let out = container.front.saturating_sub(container.at).with_y(0).signum();
        let facing = Facing::ALL.into_iter().find(|way| way.step() == out);
        add(ObjectKind::Container(number), container.at, facing.unwrap_or(Facing::South));
    }
    for (number, gate) in plan.gates().iter().enumerate() {
        let shows = |&&need: &&IVec3| plan.material_at(need).name == gate.need_materials()[0];
        for &need in gate.needs.iter().filter(shows) {
            add(ObjectKind::Need(number), need, Facing::South);
        }
    }
    let goal = [MarkerKind::Vault, MarkerKind::BurialChamber];
    let goal = goal.into_iter().find_map(|kind| plan.markers_of(kind).next());
    let treasures = blocks.groups(|material| material.role == Role::Treasure, |cell| cell);
    if let Some(goal) = goal
        && let Some(cell) = (treasures.into_iter().flatten())
            .min_by_key(|cell| (cell - goal.at).as_vec3().length_squared() as u64)
    {
        add(ObjectKind::Treasure, cell, goal.facing.opposite());
    }

    let mut counts = BTreeMap::new();
    for SceneObject { kind, name, .. } in &mut objects {
        let count = counts.entry(kind.name()).and_modify(|count| *count += 1).or_insert(0);
        *name = match *kind {
            ObjectKind::Gate(Some(n)) => format!("{}_{n}", plan.gates()[n].kind.name()),
            ObjectKind::Gate(None) => format!("unlisted_gate_{count}"),
            ObjectKind::Container(n) => format!("{}_{n}", plan.containers()[n].kind.name()),
            kind => format!("{}_{count}", kind.name()),
        };
    }
    objects
}
