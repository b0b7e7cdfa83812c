//! Small worlds for the tests.

use proptest::test_runner::{Config, RngSeed};
use tomb_core::*;
use tomb_voxel::{World, WorldEvent};

pub(crate) fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn materials() -> Materials {
    let mut table = Materials::new();
    for material in [
        Material::solid("stone"),
        Material::solid("brick").with_hardness(50),
        Material::solid("adamant").with_hardness(None),
        Material::solid("glass").with_opacity(80),
        Material::new("water", MaterialKind::Water).with_opacity(150),
        Material::new("lava", MaterialKind::Lava).with_emission([12, 5, 0]),
        Material::new("torch", MaterialKind::Decor)
            .with_model(Model::Torch, [9; 3])
            .with_emission([15, 11, 7]),
        Material::new("wisp", MaterialKind::Decor)
            .with_model(Model::Urn, [9; 3])
            .with_emission([2, 13, 14]),
    ] {
        table.add(material).unwrap();
    }
    table
}

pub(crate) fn id(name: &str) -> MaterialId {
    materials().id(name).unwrap()
}

pub(crate) fn blueprint(boxes: &[([i32; 3], [i32; 3], &str)]) -> Blueprint {
    let stroke = |&(min, max, name)| Stroke::cuboid(CellBox::new(min, max), id(name));
    Blueprint::new([0; 3], materials(), boxes.iter().map(stroke).collect()).unwrap()
}

pub(crate) fn world_of(boxes: &[([i32; 3], [i32; 3], &str)]) -> World {
    world_from(IVec3::ZERO, blueprint(boxes))
}

pub(crate) fn world_from(origin: IVec3, blueprint: Blueprint) -> World {
    let mut world = World::new(origin);
    world.add_generator(blueprint).unwrap();
    world.clear_events();
    world
}

/// A riddled lump of rock round the origin, where eight chunks meet.
pub(crate) struct Scene {
    pub(crate) stream: Stream,
    pub(crate) origin: IVec3,
    pub(crate) blueprint: Blueprint,
}

impl Scene {
    pub(crate) fn new(seed: u64) -> Self {
        let mut stream = Seed::from(seed).stream("scene");
        let origin = draw(&mut stream, -1_000_000, 1_000_000);
        let lump = CellBox::new(draw(&mut stream, -34, -16), draw(&mut stream, 12, 34));
        let mut strokes = vec![Stroke::cuboid(lump.moved(origin), id("stone"))];
        for n in 0..90 {
            let (name, most) = match n % 9 {
                0..4 => ("air", 16),
                4 => ("brick", 12),
                5 => (*stream.pick(&["glass", "water", "adamant"]).unwrap(), 8),
                _ => (*stream.pick(&["lava", "torch", "wisp"]).unwrap(), 1),
            };
            let cells =
                CellBox::sized(origin + draw(&mut stream, -24, 16), draw(&mut stream, 1, most));
            strokes.push(match stream.below(7) {
                0 | 1 => Stroke::ellipsoid(cells, id(name)),
                2 => Stroke::stencil(&[cells, cells.moved([5, -3, 2])], id(name)).unwrap(),
                3 => {
                    let top = |column: IVec3| column.y + stream.between(-1, most);
                    Stroke::height_field(cells, top, id(name)).unwrap()
                }
                _ => Stroke::cuboid(cells, id(name)),
            });
        }
        let bins_from = origin + draw(&mut stream, -40, 40);
        Self { stream, origin, blueprint: Blueprint::new(bins_from, materials(), strokes).unwrap() }
    }

    pub(crate) fn world(&self) -> World {
        world_from(self.origin, self.blueprint.clone())
    }

    /// The eight chunks round the origin.
    pub(crate) fn middle(&self) -> CellBox {
        CellBox::sized(self.origin - 32, [64; 3])
    }

    pub(crate) fn point(&mut self, reach: i32) -> Vec3 {
        draw(&mut self.stream, -reach * 1000, reach * 1000).as_vec3() / 1000.0
    }

    /// Makes some edit, often on a chunk's face, edge or corner, and returns the changed boxes.
    pub(crate) fn edit(&mut self, world: &mut World) -> Vec<CellBox> {
        let stream = &mut self.stream;
        let mut axis =
            |()| if stream.chance(1, 3) { stream.between(-1, 0) } else { stream.between(-20, 33) };
        let cell = self.origin + IVec3::from([(); 3].map(&mut axis));
        match stream.below(4) {
            0 => _ = world.crater(world.centre_of(cell), stream.between(1, 6) as f32, 40).unwrap(),
            1 => drop(world.destroy(cell)),
            _ => {
                let name =
                    stream.pick(&["air", "stone", "brick", "torch", "wisp", "lava", "water"]);
                world.place(cell, id(name.unwrap())).unwrap();
            }
        }
        take_changes(world)
    }
}

pub(crate) fn take_changes(world: &mut World) -> Vec<CellBox> {
    let changes = world.events().iter().filter_map(|event| match event {
        WorldEvent::ChunkChanged { cells, .. } => Some(*cells),
        _ => None,
    });
    let changes = changes.collect();
    world.clear_events();
    changes
}

pub(crate) fn draw(stream: &mut Stream, low: i32, high: i32) -> IVec3 {
    IVec3::from([(); 3].map(|()| stream.between(low, high)))
}
