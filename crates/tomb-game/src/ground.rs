use tomb_core::{Blueprint, CellBox, Material, MaterialError, MaterialId, Materials, Pattern};
use tomb_plan::{Desert, Plan};
use tomb_voxel::{Canvas, Generator, World};

use crate::{GameError, Rules};

/// Cells from the tomb to the edge of the world. Points stay exact to a millimetre this far out.
const EXTENT: i32 = 8000;
const BEDROCK: &str = "bedrock";
const SAND_DEPTH: i32 = 3;
/// Layers over the bedrock under a level, which has none of its own.
const LEAST_DEPTH: i32 = 8;

/// The world of a game, before any edit.
pub(crate) fn world_of(
    plan: &Plan,
    desert: Option<&Desert>,
    scenery: Option<&Blueprint>,
    rules: &Rules,
) -> Result<World, GameError> {
    let mut world = World::new(plan.settings().monument.base_position);
    let own: Vec<_> = rules.own_materials().collect();
    world.add_generator(Ground::under(plan, &own)?)?;
    for blueprint in
        desert.map(Desert::blueprint).into_iter().chain([plan.blueprint()]).chain(scenery)
    {
        world.add_generator(blueprint.clone())?;
    }
    for material in own {
        world.add_material(material.clone())?;
    }
    Ok(world)
}

/// Whether a game's world has a material of this name, whatever its rules are.
pub(crate) fn has_material(plan: &Plan, name: &str) -> bool {
    let has = |materials: &Materials| materials.id(name).is_some();
    name == BEDROCK || has(plan.blueprint().materials()) || has(&tomb_plan::materials())
}

/// Level sand over rock, for the tomb to stand in, with a floor that nothing digs through.
struct Ground {
    materials: Materials,
    layers: [(CellBox, MaterialId); 3],
}

impl Ground {
    /// Of materials with one name, the rules' counts, then the plan's, then the palette's. So an old
    /// plan keeps its own.
    fn under(plan: &Plan, own: &[&Material]) -> Result<Self, MaterialError> {
        let (palette, mut materials) = (tomb_plan::materials(), Materials::new());
        let bedrock = Material::solid(BEDROCK).with_pattern(Pattern::Granite, [40, 38, 42]);
        let bedrock = bedrock.with_hardness(None);
        let tables = plan.blueprint().materials().iter().chain(palette.iter());
        for material in tables.map(|(_, it)| it).chain([&bedrock]) {
            if materials.id(&material.name).is_none() {
                let own = own.iter().find(|it| it.name == material.name);
                materials.add(own.map_or(material, |it| it).clone())?;
            }
        }
        let [sand, rock, bedrock] =
            ["sand", "rock", BEDROCK].map(|name| materials.id(name).expect("it was just added"));

        let base = plan.settings().monument.base_position;
        let columns = CellBox::cell(base).grown([EXTENT, 0, EXTENT]);
        let bottom = plan.bounds().min.y.min(base.y - LEAST_DEPTH);
        let layers = [
            (columns.layers(base.y - SAND_DEPTH, base.y), sand),
            (columns.layers(bottom, base.y - SAND_DEPTH), rock),
            (columns.layers(bottom - 2, bottom), bedrock),
        ];
        Ok(Self { materials, layers })
    }
}

impl Generator for Ground {
    fn bounds(&self) -> CellBox {
        self.layers.iter().fold(CellBox::EMPTY, |all, &(cells, _)| all.union(cells))
    }

    fn materials(&self) -> &Materials {
        &self.materials
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.layers.iter().for_each(|&(cells, material)| canvas.fill(cells, material));
    }

    fn sky_height(&self, _: CellBox) -> i32 {
        self.bounds().max.y
    }
}
