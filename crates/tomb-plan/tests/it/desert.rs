//! Contract: the desert joins level ground and the tomb without a seam, a body gets everywhere in it
//! and back, and a seed means one desert.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tomb_core::{glam::ivec3, *};
use tomb_nav::NavGraph;
use tomb_plan::*;
use tomb_voxel::{carve, voxel_hash};

use crate::tombs::*;

/// Metres from the entrance to where players start.
const START: i32 = 40;

fn planned(seed: u64, settings: &Settings) -> (Plan, Desert) {
    let mut settings = settings.clone();
    if !settings.desert.enabled {
        settings.desert = DesertSettings::default();
    }
    let plan = Plan::new(seed, &settings).unwrap();
    let desert = Desert::around(&plan).unwrap();
    (plan, desert)
}

fn columns(cells: CellBox) -> impl Iterator<Item = IVec3> {
    cells.layers(0, 1).cells()
}

/// Level ground, with blueprints carved over it in order.
struct Stacked {
    region: CellBox,
    kinds: Vec<MaterialKind>,
}

impl Stacked {
    fn carve(region: CellBox, level: i32, blueprints: &[&Blueprint]) -> Self {
        let mut kinds = vec![MaterialKind::Air; region.volume() as usize];
        kinds[..region.layers(region.min.y, level).volume() as usize].fill(MaterialKind::Solid);
        let [x, _, z] = region.size().to_array().map(|cells| cells as usize);
        for blueprint in blueprints {
            let kind_of = |id| blueprint.materials()[id].kind;
            carve(*blueprint, region, &mut kinds, [1, x * z, x], kind_of).unwrap();
        }
        Self { region, kinds }
    }

    fn graph(&self, body: Body) -> NavGraph {
        let mut graph = NavGraph::new(body, self.region.min, self.region).unwrap();
        graph.bake(self, u32::MAX);
        graph
    }

    /// The cells that `next` leads to from `start`, by their index in the region.
    fn flood<I>(&self, start: IVec3, next: impl Fn(IVec3) -> I) -> impl Fn(IVec3) -> bool
    where
        I: Iterator<Item = IVec3>,
    {
        let index = |cell| self.region.index_of(cell).unwrap();
        let (mut seen, mut open) = (vec![false; self.kinds.len()], vec![start]);
        while let Some(cell) = open.pop() {
            open.extend(next(cell).filter(|&to| !std::mem::replace(&mut seen[index(to)], true)));
        }
        move |cell| seen[index(cell)]
    }
}

impl Terrain for Stacked {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.region.index_of(cell).map_or(MaterialKind::Air, |index| self.kinds[index])
    }
}

/// As many props as fit in some thousands of tries.
fn crowd(desert: &Desert, seed: u64) -> Vec<Prop> {
    let (stream, CellBox { min, max }) = (&mut Seed::from(seed).stream("crowd"), desert.bounds());
    let mut props: Vec<Prop> = Vec::new();
    for _ in 0..4000 {
        let column = ivec3(stream.between(min.x, max.x), 0, stream.between(min.z, max.z));
        let (kind, facing) = (stream.pick(PropKind::ALL), stream.pick(&Facing::ALL));
        let prop =
            Prop::new(*kind.unwrap(), column.with_y(desert.ground_at(column)), *facing.unwrap());
        let touches = |other: &Prop| other.footprint().grown([1, 99, 1]).meets(prop.footprint());
        if desert.has_room_for(prop) && !props.iter().any(touches) {
            props.push(prop);
        }
    }
    props
}

proptest! {
    #![proptest_config(cases(4))]

    #[test]
    fn a_body_that_only_steps_gets_everywhere_and_back(seed: u64, settings in any_settings()) {
        let (plan, desert) = planned(seed, &settings);
        let door = plan.entrance();
        let region = desert.bounds().grown([2, 0, 2]);
        let voxels = Stacked::carve(region, door.at.y, &[desert.blueprint(), plan.blueprint()]);
        let mut walker = Body::STANDARD;
        (walker.drop, walker.leap) = (1, 0);
        let graph = voxels.graph(walker);
        let gets_to_door = voxels.flood(door.at, |cell| graph.moves_into(cell).map(|step| step.from));
        let is_reached = voxels.flood(door.at, |cell| graph.moves_from(cell).map(|step| step.to));

        for column in columns(region).filter(|column| !plan.bounds().contains(column.with_y(door.at.y))) {
            let feet = column.with_y(desert.ground_at(column));
            assert!(gets_to_door(feet) && is_reached(feet), "{feet} is cut off");
        }
        for out in 0..=START {
            assert!(gets_to_door(door.at + door.facing.step() * out), "the way is shut {out} out");
        }
    }

    #[test]
    fn no_crowd_of_props_traps_a_body_or_floats(seed: u64) {
        let (plan, desert) = planned(seed, &Settings::default());
        let props = crowd(&desert, seed);
        assert!(props.len() > 500);
        let standing = Prop::blueprint([0; 3], props.iter().copied()).unwrap();
        assert!(desert.bounds().grown([3, 0, 3]).encloses(standing.bounds()));
        let voxels = Stacked::carve(desert.bounds().grown([4, 0, 4]), 0, &[desert.blueprint(), &standing]);
        // No fall of 8 kills, and nothing else can bring a body down from the top of a prop.
        let mut faller = Body::STANDARD;
        faller.drop = 8;
        let graph = voxels.graph(faller);
        let gets_out = voxels.flood(plan.entrance().at, |cell| graph.moves_into(cell).map(|step| step.from));
        assert_eq!(graph.walkable_cells().find(|&cell| !gets_out(cell)), None);

        for cell in props.iter().flat_map(|prop| prop.footprint().grown([0, 1, 0]).cells()) {
            let below = voxels.kind_at(cell - IVec3::Y);
            assert!(voxels.kind_at(cell).is_empty() || !below.is_empty(), "{cell} floats");
        }
    }
}

proptest! {
    #![proptest_config(cases(10))]

    #[test]
    fn the_ground_is_whole_and_level_at_the_rim_the_tomb_and_the_way(seed: u64, settings in any_settings()) {
        let (plan, desert) = planned(seed, &settings);
        let (door, bounds) = (plan.entrance(), desert.bounds());
        assert!(bounds.encloses(desert.blueprint().bounds()));
        assert!(bounds.min.y > plan.bounds().min.y, "a rift goes through the bottom of the world");

        let voxels = Stacked::carve(bounds, door.at.y, &[desert.blueprint()]);
        for column in columns(bounds) {
            let ground = desert.ground_at(column);
            let is_solid = |y| voxels.kind_at(column.with_y(y)) == MaterialKind::Solid;
            assert!((bounds.min.y..bounds.max.y).all(|y| is_solid(y) == (y < ground)), "at {column}");
            let is_inland = bounds.grown([-3, 0, -3]).contains(column.with_y(ground));
            assert!(is_inland || ground == door.at.y, "a seam at {column}");
        }

        let start = CellBox::cell(door.at + door.facing.step() * START).grown([3, 0, 3]);
        let tomb = plan.blueprint().strokes().iter().map(|stroke| stroke.bounds.grown([1, 0, 1]));
        for cells in tomb.chain([start.union(CellBox::cell(door.at))]) {
            assert_eq!(desert.blueprint().top(cells), None, "it paints over {cells:?}");
        }
    }

    #[test]
    fn portals_hang_over_gentle_open_ground_far_from_the_way(seed: u64, settings in any_settings()) {
        let (plan, desert) = planned(seed, &settings);
        let door = plan.entrance();
        assert_eq!(desert.markers().len() as u32, plan.settings().desert.portals);
        for (number, portal) in desert.markers().iter().enumerate() {
            assert_eq!(portal.kind, MarkerKind::Portal);
            assert!(desert.bounds().contains(portal.at));
            assert!(desert.markers()[..number].iter().all(|other| other.at != portal.at));
            for column in columns(CellBox::cell(portal.at).grown([2; 3])) {
                assert!((5..=9).contains(&(portal.at.y - desert.ground_at(column))), "{portal:?}");
                assert_eq!(plan.blueprint().top(CellBox::cell(column)), None);
                assert!(desert.keep_clear().iter().any(|it| it.contains(column.with_y(door.at.y))));
            }
            let way = (0..=START).map(|out| door.at + door.facing.step() * out);
            assert!(way.map(|cell| (cell - portal.at).with_y(0).length_squared()).min() >= Some(900));
        }
    }
}

#[test]
fn tiles_follow_their_weights_and_rifts_are_deep_and_never_touch() {
    let mut settings = without_caverns();
    (settings.monument.base_size, settings.maze.floors) = (55, 1);
    let it = &mut settings.desert;
    (it.tiles, it.tile_size) = (15, 48);
    [it.rift_weight, it.dune_weight, it.rough_weight, it.smooth_weight] = [100, 30, 10, 0];
    let (_, desert) = planned(1, &settings);
    let of = |kind| desert.tiles().iter().filter(move |tile| tile.kind == kind);

    let area: u64 = desert.tiles().iter().map(|tile| tile.bounds.volume()).sum();
    assert_eq!((desert.tiles().len(), area), (225, desert.bounds().volume()));
    assert_eq!(of(TileKind::Smooth).count(), 0);
    assert!((2..=4).contains(&(of(TileKind::Dunes).count() / of(TileKind::Rough).count())));
    assert!(of(TileKind::Rift).count() > 30);
    assert_eq!(of(TileKind::Rift).map(|tile| tile.facing).collect::<BTreeSet<_>>().len(), 4);
    for rift in of(TileKind::Rift) {
        let around = rift.bounds.grown([1; 3]);
        assert_eq!(of(TileKind::Rift).filter(|other| other.bounds.meets(around)).count(), 1);
        assert!(columns(rift.bounds).any(|column| desert.ground_at(column) <= -10), "{rift:?}");
    }
}

#[test]
fn the_edges_of_tiles_are_no_rougher_than_their_insides() {
    let (_, desert) = planned(2, &changed(&Settings::default(), |it| it.desert.tiles = 11));
    let bounds = desert.bounds();
    for axis in [IVec3::X, IVec3::Z] {
        let mut rises = [0; 64];
        for column in columns(bounds) {
            let rise = desert.ground_at(column) - desert.ground_at(column - axis);
            rises[(column - bounds.min).dot(axis) as usize % 64] += rise.abs();
        }
        assert!(rises[0] * 64 <= rises.iter().sum::<i32>() * 5 / 4, "{rises:?}");
    }
}

#[test]
fn a_seed_means_one_desert_wherever_it_lies_and_however_it_is_turned() {
    let (_, home) = planned(1, &Settings::default());
    assert_eq!(home.bounds().size().x, 320);
    assert_eq!(voxel_hash(home.blueprint(), home.bounds()), 16_004_091_470_824_399_265);
    assert_ne!(planned(2, &Settings::default()).1.tiles(), home.tiles());

    for quarters in 0..4 {
        let mut settings = Settings::default();
        let base = ivec3(-999_983, 1_000_000, 77);
        settings.monument.base_position = base;
        settings.monument.facing = Facing::South.turned(quarters);
        (settings.desert.portals, settings.lights.torch_density) = (9, 0.1);
        let (_, away) = planned(1, &settings);
        let moved = |cell| base + (0..quarters).fold(cell, |at: IVec3, _| ivec3(-at.z, at.y, at.x));
        for cell in home.bounds().cells().step_by(37) {
            assert_eq!(away.blueprint().block_at(moved(cell)), home.blueprint().block_at(cell));
        }
        for (here, there) in home.markers().iter().zip(away.markers()) {
            assert_eq!((there.at, there.facing), (moved(here.at), here.facing.turned(quarters)));
        }
        for (here, there) in home.tiles().iter().zip(away.tiles()) {
            assert_eq!((there.kind, there.facing), (here.kind, here.facing.turned(quarters)));
            assert!(there.bounds.contains(moved(here.bounds.min)));
        }
    }
}

#[test]
fn the_widest_base_has_a_desert_with_rifts_beyond_it() {
    let mut settings = without_caverns();
    (settings.monument.base_size, settings.maze.floors) = (1024, 1);
    let (plan, desert) = planned(1, &settings);
    assert!(desert.bounds().encloses(plan.bounds().layers(0, 1).grown([250, 0, 250])));
    assert!(desert.tiles().iter().any(|tile| tile.kind == TileKind::Rift));
    assert_eq!(desert.markers().len(), 5);
}

#[test]
fn props_keep_to_their_footprints_and_vary_by_place_from_the_origin() {
    for &kind in PropKind::ALL {
        let shape = |origin: IVec3, x, facing| {
            let prop = Prop::new(kind, origin + ivec3(x, 3, -8), facing);
            let blueprint = Prop::blueprint(origin, [prop]).unwrap();
            let space = prop.footprint().grown([0, 11, 0]);
            assert!(space.size().x <= 7 && space.encloses(blueprint.bounds()), "{prop:?}");
            assert_ne!(blueprint.block_at(prop.at), MaterialId::UNTOUCHED, "{prop:?}");
            voxel_hash(&blueprint, space)
        };
        let shapes = |origin, facing| (0..40).map(|x| shape(origin, x, facing)).collect::<Vec<_>>();
        let south = shapes(IVec3::ZERO, Facing::South);
        assert!(south.iter().any(|&other| other != south[0]), "every {kind:?} is alike");
        assert_eq!(shapes(IVec3::splat(-1_000_000), Facing::South), south);
        assert_ne!(shapes(IVec3::ZERO, Facing::West), south);
    }
}

#[test]
fn absurd_places_are_refused() {
    let (_, desert) = planned(1, &Settings::default());
    for at in [IVec3::MIN, IVec3::MAX] {
        let prop = Prop::new(PropKind::Rock, at, Facing::East);
        assert_eq!(desert.ground_at(at), 0);
        assert!(!desert.has_room_for(prop));
        assert!(matches!(Prop::blueprint([0; 3], [prop]), Err(BlueprintError::OutOfSpace(_))));
        assert!(Prop::blueprint(at, [Prop::new(PropKind::Palm, [0; 3], Facing::East)]).is_err());
    }
    assert!(!desert.has_room_for(Prop::new(PropKind::Palm, [0, 0, 100], Facing::East)));
}
