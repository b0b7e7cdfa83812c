//! Contract: the standard body can walk every tomb to its end, and back out from wherever it falls.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use tomb_core::*;
use tomb_plan::Plan;
use tomb_voxel::Face;

use crate::tombs::*;

type Cells = BTreeSet<[i32; 3]>;

fn flood<I: IntoIterator<Item = IVec3>>(start: IVec3, mut next: impl FnMut(IVec3) -> I) -> Cells {
    let (mut seen, mut open) = (Cells::from([start.to_array()]), vec![start]);
    while let Some(cell) = open.pop() {
        open.extend(next(cell).into_iter().filter(|cell| seen.insert(cell.to_array())));
    }
    seen
}

fn moves(terrain: &impl Terrain, drop: u8, from: IVec3) -> impl Iterator<Item = IVec3> {
    let mut body = Body::STANDARD;
    body.drop = drop;
    body.safe_moves(terrain, from).into_iter().map(|step| step.to)
}

/// Those of `cells` from which `goal` can be reached with drops of up to `drop`.
fn leading_to(goal: IVec3, cells: &Cells, voxels: &Voxels, drop: u8) -> Cells {
    let mut sources = BTreeMap::<_, Vec<_>>::new();
    for from in cells.iter().copied().map(IVec3::from) {
        moves(voxels, drop, from)
            .for_each(|to| sources.entry(to.to_array()).or_default().push(from));
    }
    flood(goal, |cell| sources.remove(&cell.to_array()).unwrap_or_default())
}

fn assert_playable(plan: &Plan) {
    let voxels = &Voxels::carve(plan);
    let outside = voxels.region.min.with_y(plan.entrance().at.y);
    let reached = flood(outside, |cell| moves(voxels, 3, cell));
    let safe = leading_to(outside, &reached, voxels, 3);
    for marker in plan.markers().iter().filter(|marker| marker.kind.is_destination()) {
        assert!(safe.contains(&marker.at.to_array()), "no safe way to and from {marker:?}");
    }
    let oculus = plan.shaft().max.y;
    assert!(safe.iter().any(|cell| cell[1] == oculus), "the monument cannot be climbed");

    let slabs_fallen = |cell| match voxels.kind_at(cell) {
        MaterialKind::Crumbling => MaterialKind::Air,
        kind => kind,
    };
    let landings = flood(outside, |cell| moves(&slabs_fallen, u8::MAX, cell));
    let escapes = leading_to(outside, &landings, voxels, 8);
    assert_eq!(landings.difference(&escapes).next(), None, "a body can be trapped here");

    for floor in plan.floors() {
        let on_floor =
            safe.iter().copied().map(IVec3::from).filter(|feet| feet.y == floor.grid().level());
        let gold: Cells =
            on_floor.flat_map(|feet| gold_in_reach(voxels, feet + IVec3::Y)).collect();
        assert!(gold.len() >= 8, "floor {} has {} gold blocks in reach", floor.floor(), gold.len());
    }
    assert_sound(voxels);
}

/// The gold that a swing reaches from two cells over the head.
fn gold_in_reach(voxels: &Voxels, head: IVec3) -> impl Iterator<Item = [i32; 3]> {
    let clear = voxels.id(head + IVec3::Y) == MaterialId::AIR
        && voxels.id(head + 2 * IVec3::Y) == MaterialId::AIR;
    let beside = Facing::ALL.map(|way| head + 2 * IVec3::Y + way.step());
    let is_gold = move |&cell: &IVec3| {
        clear && voxels.material(cell).name == "gold" && voxels.material(cell).hardness.is_some()
    };
    beside.into_iter().filter(is_gold).map(|cell| cell.to_array())
}

/// Water is held, the tomb brings its own rock, and every light is where its marker says.
fn assert_sound(voxels: &Voxels) {
    for cell in voxels.plan.bounds().cells() {
        let kind = voxels.material(cell).kind;
        let around =
            || Face::ALL.into_iter().map(|face| (face, voxels.material(cell + face.normal()).kind));
        if kind == MaterialKind::Water {
            let held = |(face, kind): (Face, MaterialKind)| {
                face == Face::Up || kind.blocks_bodies() || kind == MaterialKind::Water
            };
            assert!(around().all(held), "water leaks at {cell}");
        }
        if voxels.is_underground(cell) && !kind.blocks_bodies() && kind != MaterialKind::Untouched {
            assert!(
                around().all(|(_, kind)| kind != MaterialKind::Untouched),
                "{cell} is open to the host's world"
            );
        }
    }
    for anchor in voxels.plan.wall_anchors() {
        assert_eq!(
            voxels.material(anchor.at).name,
            if anchor.lit { "torch" } else { "air" },
            "{anchor:?}"
        );
        assert!(
            voxels.material(anchor.at - anchor.facing.step()).is_opaque(),
            "no wall behind {anchor:?}"
        );
    }
    for brazier in voxels.plan.markers_of(MarkerKind::Brazier) {
        assert_eq!(voxels.material(brazier.at).name, "brazier", "{brazier:?}");
        assert_eq!(
            voxels.kind_at(brazier.at - IVec3::Y),
            MaterialKind::Solid,
            "{brazier:?} floats"
        );
    }
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn any_tomb_can_be_played(seed: u64, settings in any_settings()) {
        assert_playable(&Plan::new(seed, &settings).unwrap());
    }
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn default_tombs_can_be_played(seed: u64) {
        assert_playable(&default_tomb(seed));
    }
}

#[test]
fn the_smallest_base_with_the_most_floors_can_be_played() {
    let mut settings = tomb_plan::Settings::default();
    (settings.monument.base_size, settings.maze.corridor_width, settings.maze.floors) = (46, 2, 64);
    assert_playable(&Plan::new(1, &settings).unwrap());
}
