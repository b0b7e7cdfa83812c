//! Prop scatter.

use std::cell::Cell;

use tomb_spawn::{
    tomb_core::{MaterialKind::*, *},
    *,
};

use crate::worlds::*;

const AREA: CellBox = CellBox { min: IVec3::new(-40, -50, -30), max: IVec3::new(40, 50, 30) };

fn scatter(terrain: &impl Terrain, settings: ScatterSettings<u8>) -> Vec<PlacedProp<u8>> {
    let mut scatter = Scatter::new(1, AREA, settings).unwrap();
    assert!(scatter.run(terrain, |cell| cell.y < 20, u32::MAX).is_done());
    scatter.placed().to_vec()
}

fn mixed() -> ScatterSettings<u8> {
    ScatterSettings::new(
        [PropEntry::new(0, 3, [2, 1]), PropEntry::new(1, 1, [7, 3]).with_foundation(2)],
        200,
    )
}

#[test]
fn props_neither_float_nor_are_buried_nor_overlap() {
    // Contract: each rests on its highest ground, reports the gap to its lowest, and keeps apart.
    let placed = scatter(&dunes, mixed());
    for (n, prop) in placed.iter().enumerate() {
        let gaps: Vec<_> = prop.footprint.cells().map(|cell| cell.y - dune_level(cell)).collect();
        assert_eq!(gaps.iter().min(), Some(&0));
        assert_eq!(gaps.iter().max(), Some(&prop.foundation.into()));
        assert!(prop.foundation <= prop.kind * 2 && AREA.encloses(prop.footprint));
        let [x, z] = [[2, 1], [7, 3]][usize::from(prop.kind)];
        let is_turned = matches!(prop.facing, Facing::East | Facing::West);
        assert_eq!(prop.footprint.size().to_array(), if is_turned { [z, 1, x] } else { [x, 1, z] });
        assert!(placed[..n].iter().all(|it| !it.footprint.grown([1, 99, 1]).meets(prop.footprint)));
    }
    assert!(Facing::ALL.iter().all(|&side| placed.iter().any(|prop| prop.facing == side)));
    assert!(placed.iter().any(|prop| prop.foundation == 2));
}

#[test]
fn only_the_ground_itself_is_accepted() {
    // Contract: nothing stands on or under a roof, in water, on a slab, over a void or where it
    // must be kept clear.
    let strip = |x, bottom, top| CellBox::new([x, bottom, -99], [x + 8, top, 99]);
    let boxes = [
        (strip(-40, 25, 26), Solid),
        (strip(-30, 0, 1), Water),
        (strip(-20, -1, 0), Crumbling),
        (strip(-10, -99, 0), Air),
    ];
    let mut settings = mixed();
    settings.keep_clear.push(strip(0, 500, 501));
    let placed = scatter(&plain_with(&boxes), settings);
    assert!(placed.len() > 100);
    for x in [-40, -30, -20, -10, 0] {
        assert!(placed.iter().all(|prop| !prop.footprint.meets(strip(x, -99, 99))), "at {x}");
    }
    let mut buried = Scatter::new(1, AREA, mixed()).unwrap();
    buried.run(&|_| Solid, |_| true, u32::MAX);
    assert_eq!(buried.placed(), []);
}

#[test]
fn slope_is_measured_over_the_terraces_around() {
    // Contract: a prop on a level tread of a steep hill is on a steep hill.
    let count = |prop: PropEntry<u8>, way: IVec3, tread: i32| {
        let hill = |cell: IVec3| plain(cell - IVec3::Y * cell.dot(way).div_euclid(tread));
        scatter(&hill, ScatterSettings::new([prop], 40)).len()
    };
    let (free, limited) =
        (PropEntry::new(0, 1, [1, 1]), PropEntry::new(0, 1, [1, 1]).with_slope_limit());
    for way in [IVec3::X, IVec3::NEG_Z] {
        // One in three is 18 degrees, and one in five is 11.
        assert_eq!(count(free.clone(), way, 3), 40);
        assert_eq!(count(limited.clone(), way, 3), 0);
        assert_eq!(count(limited.clone(), way, 5), 40);
    }
    assert_eq!(count(limited, IVec3::new(1, 0, 1), 4), 0);
}

#[test]
fn each_prop_has_fifteen_tries_and_each_call_its_budget() {
    // Contract: a scatter with nowhere to go still ends, in bounded slices.
    let tries = Cell::new(0);
    let mut scatter =
        Scatter::new(1, AREA, ScatterSettings::new([PropEntry::new(0, 1, [1, 1])], 4)).unwrap();
    let mut run = |budget| {
        let is_ground = |_| {
            tries.set(tries.get() + 1);
            false
        };
        (scatter.run(&plain, is_ground, budget).share(), tries.get())
    };
    assert_eq!([14, 16, u32::MAX].map(&mut run), [(0.0, 14), (0.5, 30), (1.0, 60)]);
    assert_eq!(scatter.placed(), []);
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_slices_or_place() {
    // Contract: a loading bar changes nothing.
    let (whole, shift) = (scatter(&dunes, mixed()), IVec3::new(-100_000_001, 9, 77));
    let sliced = |seed| {
        let mut scatter = Scatter::new(seed, AREA.moved(shift), mixed()).unwrap();
        while !scatter.run(&|cell| dunes(cell - shift), |_| true, 7).is_done() {}
        Vec::from_iter(scatter.placed().iter().map(|prop| (prop.at - shift, prop.facing)))
    };
    assert_eq!(sliced(1), Vec::from_iter(whole.iter().map(|prop| (prop.at, prop.facing))));
    assert_ne!(sliced(1), sliced(2));
}
