//! Extreme, empty and foreign values get the documented answer, and no panic or hang.

mod blocks;
mod derived;

use tomb_core::*;
use tomb_voxel::{Canvas, Generator, World};

use crate::scene::{id, materials, world_from};

const ALL: CellBox = CellBox { min: IVec3::MIN, max: IVec3::MAX };
const INSIDE_OUT: CellBox = CellBox { min: IVec3::MAX, max: IVec3::MIN };
const CUBE: CellBox = CellBox { min: IVec3::ZERO, max: IVec3::splat(3) };
const FLOATS: [f32; 11] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    -1e30,
    5e8,
    -268_435_456.0,
    1e-42,
    -0.0,
    -1.0,
    1.5,
];

fn cells() -> impl Iterator<Item = IVec3> {
    let ends = [i32::MIN, -(1 << 28), 0, 3, (1 << 28) - 1, i32::MAX];
    ends.into_iter().flat_map(|n| [[n; 3], [n, 1, 1], [1, n, 1]]).map(IVec3::from)
}

fn boxes() -> impl Iterator<Item = CellBox> {
    cells().flat_map(|min| cells().map(move |max| CellBox::new(min, max)))
}

fn points() -> impl Iterator<Item = Vec3> {
    FLOATS.into_iter().flat_map(|n| [[n; 3], [n, 1.5, 1.5], [0.0, n, 0.0]]).map(Vec3::from)
}

fn stone(cells: CellBox) -> Blueprint {
    Blueprint::new([0; 3], materials(), vec![Stroke::cuboid(cells, id("stone"))]).unwrap()
}

/// A cube of stone at zero, seen from there and from both ends of space.
fn worlds() -> [World; 3] {
    [IVec3::ZERO, IVec3::MIN, IVec3::MAX].map(|origin| {
        let mut world = world_from(origin, stone(CUBE));
        world.load(ALL);
        world
    })
}

/// Stone all through its bounds, which paints far past them and with an id that it lacks.
struct Rock(CellBox, Materials);

impl Rock {
    fn within(bounds: CellBox) -> Self {
        let mut table = Materials::new();
        table.add(Material::solid("stone")).unwrap();
        Self(bounds, table)
    }

    fn world(self) -> World {
        let mut world = World::new([0; 3]);
        world.add_generator(self).unwrap();
        world
    }
}

impl Generator for Rock {
    fn bounds(&self) -> CellBox {
        self.0
    }

    fn materials(&self) -> &Materials {
        &self.1
    }

    fn paint(&self, canvas: &mut Canvas) {
        canvas.fill(ALL, self.1.id("stone").unwrap());
        canvas.fill(INSIDE_OUT, MaterialId::AIR);
        canvas.fill(ALL, MaterialId::UNTOUCHED);
        // The table has three materials.
        static FOREIGN: std::sync::LazyLock<MaterialId> = std::sync::LazyLock::new(|| id("lava"));
        canvas.fill(ALL, *FOREIGN);
    }

    fn sky_height(&self, _: CellBox) -> i32 {
        i32::MAX
    }
}
