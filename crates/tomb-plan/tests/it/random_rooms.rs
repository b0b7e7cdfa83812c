//! Rooms that are as awkward as the planner will take.

use std::collections::BTreeMap;

use tomb_core::*;
use tomb_plan::*;

/// A room that is being built. Its sill is layer 0, and its lowest corner is at x = z = 0.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) bounds: CellBox,
    pub(crate) doorways: Vec<CellBox>,
    pub(crate) markers: Vec<RoomMarker>,
    pub(crate) materials: Materials,
    blocks: BTreeMap<[i32; 3], MaterialId>,
}

impl Draft {
    /// Walls of ice and a floor of this thickness, with no ceiling and no doorway.
    pub(crate) fn new([x, height, z]: [i32; 3], floor: i32) -> Self {
        let (bounds, mut materials) = (CellBox::new([0, -floor, 0], [x, height, z]), materials());
        materials.add(Material::solid("mygame:ice")).unwrap();
        let (doorways, markers, blocks) = Default::default();
        let draft = Self { bounds, doorways, markers, materials, blocks };
        draft
            .with(bounds, "mygame:ice")
            .with(bounds.grown([-1, 0, -1]).layers(0, height), "untouched")
    }

    pub(crate) fn with(mut self, cells: CellBox, material: &str) -> Self {
        let id = self.materials.id(material).unwrap();
        self.blocks.extend(cells.cells().map(|cell| (cell.into(), id)));
        self
    }

    pub(crate) fn with_doorway(mut self, cells: CellBox) -> Self {
        self.doorways.push(cells);
        self.with(cells, "untouched")
    }

    pub(crate) fn with_marker(mut self, kind: MarkerKind, at: impl Into<IVec3>) -> Self {
        self.markers.push(RoomMarker::new(kind, at));
        self
    }

    pub(crate) fn room(&self, name: &str) -> AuthoredRoom {
        let voxels = self.blocks.iter().map(|(&cell, &id)| (cell.into(), id));
        let mut room = AuthoredRoom::from_voxels(name, &self.materials, voxels).unwrap();
        (room.doorways, room.markers) = (self.doorways.clone(), self.markers.clone());
        room
    }
}

pub(crate) fn altar() -> MarkerKind {
    MarkerKind::Destination("mygame:altar".parse().unwrap())
}

pub(crate) fn bell() -> MarkerKind {
    MarkerKind::Point("mygame:bell".parse().unwrap())
}

/// Makes so many changes at random, and keeps each that leaves the room valid.
pub(crate) fn random_room(
    name: &str,
    widest: i32,
    changes: u32,
    stream: &mut Stream,
) -> AuthoredRoom {
    let tallest = if stream.chance(1, 3) { 14 } else { 6 };
    let size = [stream.between(3, widest), stream.between(2, tallest), stream.between(3, widest)];
    let draft = Draft::new(size, 1 + i32::from(stream.chance(3, 4)));
    let mut draft = with_any_doorway(draft, stream);
    draft.room(name).validate().unwrap();
    // More doorways, so that some rooms can be on the route, and some open on to the floor above.
    for _ in 0..3 {
        let changed = with_any_doorway(draft.clone(), stream);
        if changed.room(name).validate().is_ok() {
            draft = changed;
        }
    }
    for _ in 0..changes {
        let changed = changed(draft.clone(), stream);
        if changed.room(name).validate().is_ok() {
            draft = changed;
        }
    }
    draft.room(name)
}

fn with_any_doorway(draft: Draft, stream: &mut Stream) -> Draft {
    let (end, is_along_x) = (draft.bounds.max, stream.chance(1, 2));
    let (length, depth) = if is_along_x { (end.x, end.z) } else { (end.z, end.x) };
    let (from, side) = (stream.between(1, length - 2), stream.between(0, 1) * (depth - 1));
    let to = (from + stream.between(1, 8)).min(length - 1);
    let sill = if end.y >= 10 && !draft.doorways.is_empty() && stream.chance(1, 2) { 8 } else { 0 };
    let corners = [[from, sill, side], [to, stream.between(sill + 2, end.y), side + 1]];
    let [min, max] = corners.map(|[a, y, b]| if is_along_x { [a, y, b] } else { [b, y, a] });
    let doorway = CellBox::new(min, max);
    // One upstairs has a balcony behind it.
    let balcony = doorway.grown([1, 0, 1]).intersection(draft.bounds).layers(7, sill);
    draft.with(balcony, "granite").with_doorway(doorway)
}

fn changed(draft: Draft, stream: &mut Stream) -> Draft {
    let (CellBox { min, max }, inside) = (draft.bounds, draft.bounds.grown([-1, 0, -1]));
    let at = IVec3::from([0, 1, 2].map(|axis| stream.between(min[axis], max[axis] - 1)));
    let patch = CellBox::sized(at, [stream.between(1, 4), 1, stream.between(1, 4)]);
    let (patch, column) = (patch.intersection(draft.bounds), CellBox::cell(at).layers(0, at.y + 1));
    let mut any_of = |names: &[&'static str]| *stream.pick(names).unwrap();
    let (hazard, small) = (
        any_of(&["air", "water", "lava", "lava", "cracked_slab"]),
        any_of(&["torch", "brazier", "urn", "chest"]),
    );
    match stream.below(12) {
        0 => with_any_doorway(draft, stream),
        1 => draft.with(patch.layers(0, at.y + 1), "granite"),
        2 => draft.with(patch, ["gold", "cracked_slab", "untouched"][stream.below(3) as usize]),
        3 | 4 => draft.with(patch.intersection(inside).layers(-1, 0), hazard),
        // A basin or a well, with a way up its side.
        5 | 6 => {
            let rim = patch.grown([1, 0, 1]).layers(0, stream.between(1, 3)).intersection(inside);
            let ladder = CellBox::cell(rim.min - IVec3::X).layers(0, rim.max.y);
            let draft = draft.with(rim, "basalt").with(patch.layers(0, rim.max.y), "air");
            let level = stream.between(-1, rim.max.y - 1);
            draft.with(patch.layers(level, level + 1), hazard).with(ladder, "vine")
        }
        7 => (0..stream.between(1, 4)).fold(draft, |draft, step| {
            draft.with(patch.moved([step, 0, 0]).layers(0, step + 1).intersection(inside), "rock")
        }),
        8 => draft.with(column, "vine"),
        9 => draft.with(CellBox::cell(at), small),
        10 => draft.with_marker(altar(), at.with_y(at.y / 2)),
        _ => draft.with_marker([bell(), MarkerKind::Trap][stream.below(2) as usize], at),
    }
}
