//! Contract: in damaged tombs, the audit and the reference find fault with just the same cells.

use std::collections::BTreeSet;

use tomb_core::{MaterialKind::*, *};
use tomb_plan::{Plan, Settings};

use crate::{Brief, Ground, Rule, Voxels, ground::Land};

/// The same blocks twice: as the audit holds them, and in a plain list.
struct Ruin<'a> {
    voxels: Voxels,
    blocks: Vec<&'a Material>,
}

/// Untouched comes first. Rock and air come more than once, to be drawn more often.
fn materials() -> Vec<Material> {
    let kinds =
        [Untouched, Solid, Solid, Air, Air, Air, Crumbling, Door, Water, Lava, Climbable, Decor];
    let gold = [Some(1000), Some(1001), None]
        .map(|hardness| Material::solid("gold").with_hardness(hardness));
    kinds.map(|kind| Material::new(kind.name(), kind)).into_iter().chain(gold).collect()
}

impl<'a> Ruin<'a> {
    fn damage(&mut self, near: IVec3, materials: &'a [Material], stream: &mut Stream) {
        let [offset, size] = [(-3, 0), (1, 6)]
            .map(|(low, high)| IVec3::from([(); 3].map(|()| stream.between(low, high))));
        let (cells, material) =
            (CellBox::sized(near + offset, size), stream.pick(materials).unwrap());
        self.voxels.fill(cells, material);
        for place in cells.cells().filter_map(|cell| self.voxels.bounds().index_of(cell)) {
            self.blocks[place] = material;
        }
    }

    /// Returns the kinds of fault, without their numbers and names.
    fn compare(&self, brief: &Brief, start: IVec3) -> impl Iterator<Item = String> + use<> {
        let (bounds, untouched) = (self.voxels.bounds(), Material::new("untouched", Untouched));
        let material_at =
            |cell| bounds.index_of(cell).map_or(&untouched, |place| self.blocks[place]);
        // A marker on top of everything shows all that is reached, and all that leads back.
        let is_on_top = |&at: &IVec3| {
            material_at(at).kind != Solid && !material_at(at - IVec3::Y).kind.is_empty()
        };
        let mark = |at| Marker::new(MarkerKind::Room, at, Facing::South, Floor(0));
        let mut markers = brief.markers.to_vec();
        markers.extend(bounds.cells().filter(is_on_top).map(mark));
        // More than there is, so that the gold in reach is counted.
        let brief = Brief { markers: &markers, tribute: 1 << 20, start: Some(start), ..*brief };

        let land = Land::around(&self.voxels, brief.ground, brief.start);
        let expected = super::findings(&material_at, &land, &brief, start);
        let mut found = crate::inspect(&self.voxels, &brief).all;
        found.retain(|(rule, ..)| ![Rule::Seal, Rule::Mountings].contains(rule));
        found.retain(|(.., detail)| detail != crate::treasure::OUT_OF_REACH);
        assert_eq!(expected.difference(&found).next(), None, "missed");
        assert_eq!(found.difference(&expected).next(), None, "made up");
        found.into_iter().map(|(.., detail)| detail.replace(char::is_numeric, ""))
    }
}

pub(super) fn rounds(usual: u64) -> u64 {
    usual * option_env!("TOMB_SWEEP").map_or(1, |times| times.parse().unwrap())
}

#[test]
fn heaps_of_boxes_on_plains_and_hills() {
    let (materials, mut kinds) = (materials(), BTreeSet::new());
    for number in 0..rounds(60) {
        let stream = &mut Seed::from(number).stream("heaps");
        let size = [(); 3].map(|()| stream.between(1, 22));
        let bounds = CellBox::sized([-9, stream.between(-12, 3), 5], size);
        let filling = stream.pick(&materials[..4]).unwrap();
        let voxels = Voxels::from_fn(bounds, |_| filling).unwrap();
        let mut ruin = Ruin { voxels, blocks: vec![filling; bounds.volume() as usize] };
        let cells: Vec<_> = bounds.cells().collect();
        for _ in 0..bounds.volume() / 25 {
            ruin.damage(*stream.pick(&cells).unwrap(), &materials, stream);
        }
        let tilt = stream.between(1, 9);
        let hills = |x: i32, z: i32| (x * tilt + z * z / 3).rem_euclid(60) / 5 - 6;
        let (ground, outside) = match stream.chance(1, 3) {
            true => (Ground::Heights(&hills), IVec3::new(-11, hills(-11, 3), 3)),
            false => (Ground::Level(0), IVec3::new(-11, 0, 3)),
        };
        let [vault, inside] = [(); 2].map(|()| *stream.pick(&cells).unwrap());
        let markers = [Marker::new(MarkerKind::Vault, vault, Facing::South, Floor(0))];
        let start = if stream.chance(1, 5) { inside } else { outside };
        kinds.extend(ruin.compare(&Brief::new(ground, &markers), start));
    }
    kinds.retain(|detail| !detail.contains("vault"));
    assert_eq!(kinds.len(), 11, "each kind of fault must come up: {kinds:#?}");
}

#[test]
fn planned_tombs_with_boxes_dropped_on_their_markers() {
    let materials = materials();
    for number in 0..rounds(1) {
        let (stream, mut settings) =
            (&mut Seed::from(number).stream("damage"), Settings::default());
        (settings.monument.base_size, settings.maze.floors, settings.maze.corridor_width) =
            (86, 4, 2);
        settings.gates.enabled = false;
        let plan = Plan::new(number, &settings).unwrap();
        let blocks = plan.bounds().cells().map(|cell| plan.material_at(cell)).collect();
        let mut ruin = Ruin { voxels: Voxels::carve(plan.blueprint()).unwrap(), blocks };
        // With the start buried, there would be no route to judge.
        let start = plan.entrance().at;
        let places = plan.markers().iter().map(|marker| marker.at);
        let places: Vec<_> = places.filter(|at| at.distance_squared(start) > 400).collect();
        (0..30).for_each(|_| ruin.damage(*stream.pick(&places).unwrap(), &materials, stream));
        let mut kinds = ruin.compare(&Brief::new(0, plan.markers()), start);
        assert!(kinds.any(|detail| detail.contains("no safe moves")));
    }
}
