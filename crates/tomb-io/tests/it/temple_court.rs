//! Contract: the map in `fixtures/` is what this code builds, and its level file maps every colour.

use std::{collections::BTreeMap, fs, ops::RangeInclusive, path::Path};

use tomb_core::Seed;

use crate::vox_writer::Vox;

/// From palette index 1 on.
const PALETTE: [&str; 18] = [
    "sandstone",
    "limestone",
    "paving",
    "glyphs",
    "frieze",
    "column",
    "ochre",
    "faience",
    "lapis",
    "gold",
    "moss",
    "water",
    "brazier",
    "vine",
    "papyrus",
    "urn",
    "jackal",
    "idol",
];
const SIZE: [u8; 3] = [49, 49, 14];
/// The layer in which feet stand in the court.
const COURT: u8 = 2;

type Span = RangeInclusive<u8>;

/// In MagicaVoxel's space: x is east, y is north and z is up.
#[derive(Default)]
struct Court(BTreeMap<[u8; 3], &'static str>);

impl Court {
    fn fill(&mut self, xs: Span, ys: Span, zs: Span, material: &'static str) {
        for (x, y) in xs.flat_map(|x| ys.clone().map(move |y| (x, y))) {
            self.0.extend(zs.clone().map(|z| ([x, y, z], material)));
        }
    }

    /// In the west half, and mirrored in the east.
    fn pair(&mut self, xs: Span, ys: Span, zs: Span, material: &'static str) {
        let east = SIZE[0] - 1 - xs.end()..=SIZE[0] - 1 - xs.start();
        self.fill(east, ys.clone(), zs.clone(), material);
        self.fill(xs, ys, zs, material);
    }

    fn put(&mut self, [x, y, z]: [u8; 3], material: &'static str) {
        self.pair(x..=x, y..=y, z..=z, material);
    }

    fn terrace(&mut self) {
        self.fill(0..=48, 0..=48, 0..=0, "sandstone");
        self.fill(1..=47, 1..=47, 1..=1, "paving");
        self.fill(22..=26, 1..=36, 1..=1, "limestone");
    }

    fn pool(&mut self) {
        self.fill(17..=31, 16..=28, 1..=1, "limestone");
        self.fill(18..=30, 17..=27, 0..=1, "faience");
        self.fill(19..=29, 18..=26, 1..=1, "water");
        self.fill(23..=25, 21..=23, 1..=COURT, "limestone");
        self.fill(24..=24, 22..=22, 3..=8, "glyphs");
        self.put([24, 22, 9], "gold");
        for y in [16, 28] {
            self.put([17, y, COURT], "brazier");
        }
        for (x, y) in [(18, 19), (18, 25), (20, 27)] {
            self.put([x, y, COURT], "papyrus");
        }
    }

    /// Each breach lowers the wall by one course for each cell nearer to it.
    fn walls(&mut self) {
        let breaches = [[45, 14], [45, 17], [37, 3], [3, 30], [45, 36]];
        let courses = ["sandstone", "sandstone", "glyphs", "glyphs", "frieze", "limestone"];
        let is_wall = |x: u8, y: u8| x.abs_diff(24).max(y.abs_diff(24)) == 21;
        let is_gate = |x: u8, y: u8| y == 3 && x.abs_diff(24) <= 2;
        let columns = (3..=45).flat_map(|x| (3..=45).map(move |y| (x, y)));
        for (x, y) in columns.filter(|&(x, y)| is_wall(x, y) && !is_gate(x, y)) {
            let nearest = breaches.map(|[a, b]| x.abs_diff(a) + y.abs_diff(b)).into_iter().min();
            let height = nearest.unwrap().saturating_sub(1) * 2 / 3;
            self.0.extend((COURT..COURT + height).zip(courses).map(|(z, it)| ([x, y, z], it)));
        }
        for y in [10, 11, 21, 42] {
            self.fill(4..=4, y..=y, COURT..=7, "vine");
        }
        for x in [8, 9, 13, 37, 38] {
            self.fill(x..=x, 44..=44, COURT..=7, "vine");
        }
    }

    fn gate(&mut self) {
        self.pair(15..=21, 2..=4, COURT..=3, "sandstone");
        self.pair(16..=21, 2..=4, 4..=7, "glyphs");
        self.pair(16..=21, 2..=4, 8..=8, "frieze");
        self.pair(16..=21, 2..=4, 9..=9, "limestone");
        self.fill(22..=26, 2..=4, 7..=7, "limestone");
        self.fill(23..=25, 2..=2, 7..=7, "gold");
        self.put([21, 1, COURT], "brazier");
        for y in [8, 12] {
            self.put([20, y, COURT], "limestone");
            self.put([20, y, COURT + 1], "jackal");
        }
    }

    /// The west row still carries its beam. The east row has come down.
    fn colonnades(&mut self) {
        for (y, east) in [(10, 2), (16, 0), (22, 6), (28, 3), (34, 6)] {
            self.put([10, y, COURT], "limestone");
            for (x, height) in [(10, 6), (38, east)] {
                let drums = ["column"; 5].into_iter().chain(["ochre"]);
                self.0.extend((3..3 + height).zip(drums).map(|(z, it)| ([x, y, z], it)));
            }
        }
        self.fill(10..=10, 15..=35, 9..=9, "frieze");
        self.fill(39..=42, 18..=18, COURT..=COURT, "column");
    }

    fn shrine(&mut self) {
        self.fill(15..=33, 35..=44, COURT..=COURT, "limestone");
        self.fill(16..=32, 37..=44, 3..=3, "limestone");
        self.fill(22..=26, 35..=36, COURT..=COURT, "ochre");
        self.fill(17..=31, 44..=44, 4..=9, "glyphs");
        self.fill(22..=26, 44..=44, 4..=8, "lapis");
        for x in [17, 21] {
            self.pair(x..=x, 38..=38, 4..=8, "column");
            self.put([x, 38, 9], "ochre");
        }
        self.fill(16..=32, 37..=45, 10..=10, "frieze");
        self.fill(17..=31, 38..=44, 11..=11, "limestone");
        self.put([24, 42, 4], "gold");
        self.put([24, 42, 5], "idol");
        self.put([21, 42, 4], "brazier");
        self.put([18, 43, 4], "urn");
        self.put([15, 35, 3], "brazier");
    }

    /// Moss in the damp under the vines, and stones where the walls fell.
    fn decay(&mut self) {
        let mut stream = Seed::from("temple court").stream("decay");
        let moss = [[5, 11], [5, 21], [9, 42], [37, 42]].map(|at| (at, 14, 1, "moss"));
        let rubble = [[43, 12], [37, 6], [6, 30], [43, 36]].map(|at| (at, 3, COURT, "sandstone"));
        for (middle, count, z, material) in moss.into_iter().chain(rubble) {
            for _ in 0..count {
                let [x, y] = middle.map(|axis| (axis + stream.between(-2, 2)) as u8);
                if !self.0.contains_key(&[x, y, COURT]) {
                    self.0.insert([x, y, z], material);
                }
            }
        }
    }
}

fn temple_court() -> Vec<u8> {
    let mut court = Court::default();
    court.terrace();
    court.pool();
    court.walls();
    court.gate();
    court.colonnades();
    court.shrine();
    court.decay();

    let materials = tomb_plan::materials();
    let colours = PALETTE.map(|name| materials[materials.id(name).unwrap()].colour);
    let index = |name| 1 + PALETTE.iter().position(|&it| it == name).unwrap() as u8;
    let voxels: Vec<_> = court.0.iter().map(|(&[x, y, z], &it)| [x, y, z, index(it)]).collect();
    let map = Vox::default().model(SIZE.map(u32::from), &voxels);
    let scene = map.transform(0, 1, &[]).group(1, &[2]);
    let scene = scene.transform_with([2, 3, 0], &[], &[&[("_t", "0 0 7")]]).shape(3, 0);
    scene.layer(0, &[]).palette(&colours).bytes()
}

#[test]
fn the_temple_court_is_current() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures");
    let map = fixtures.join("temple-court.vox");
    if std::env::var_os("TOMB_BLESS").is_some() {
        fs::write(&map, temple_court()).unwrap();
    }
    assert!(fs::read(&map).unwrap() == temple_court(), "out of date; run with TOMB_BLESS=1");

    let level = tomb_io::read_level(fixtures.join("temple-court.toml")).unwrap();
    assert_eq!(level.map.materials(), &tomb_plan::materials());
    for name in PALETTE {
        let id = level.map.materials().id(name).unwrap();
        assert!(level.map.strokes().iter().any(|stroke| stroke.material == id), "no {name}");
    }
}
