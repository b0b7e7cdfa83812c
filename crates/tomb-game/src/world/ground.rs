use tomb_core::{
    Blueprint, BlueprintError, CellBox, IVec3, Material, MaterialError, MaterialId, Materials,
    Stroke,
};
use tomb_plan::{Desert, HostGround, Plan};
use tomb_voxel::{Canvas, Generator, World};

use crate::{GameError, Rules};

/// Cells from the tomb to the edge of the world. Points stay exact to a millimetre this far out.
const EXTENT: i32 = 8000;

const SAND_DEPTH: i32 = 3;
const BEDROCK_DEPTH: i32 = 2;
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
    has(plan.blueprint().materials()) || has(&tomb_plan::materials())
}

/// Sand over rock, for the tomb to stand in, with a floor that nothing digs through. It is level,
/// unless the plan has a host's hills.
pub(super) struct Ground {
    materials: Materials,
    /// Sand, rock and bedrock.
    ids: [MaterialId; 3],
    /// From the top of the bedrock up to the highest ground.
    cells: CellBox,
    hills: Option<HostGround>,
}

impl Ground {
    /// Of materials with one name, the rules' counts, then the plan's, then the palette's. So an old
    /// plan keeps its own.
    pub(super) fn under(plan: &Plan, own: &[&Material]) -> Result<Self, MaterialError> {
        let palette =
            tomb_plan::materials().changed(|material| plan.settings().theme.apply(material));
        let mut materials = Materials::new();
        for (_, material) in plan.blueprint().materials().iter().chain(palette.iter()) {
            if materials.id(&material.name).is_none() {
                let own = own.iter().find(|own| own.name == material.name);
                materials.add(own.map_or(material, |own| own).clone())?;
            }
        }
        let ids =
            ["sand", "rock", "bedrock"].map(|name| materials.id(name).expect("it was just added"));

        let base = plan.settings().monument.base_position;
        let columns = CellBox::cell(base).grown([EXTENT, 0, EXTENT]);
        let hills = plan.host_ground().cloned();
        let surface = hills.as_ref().map_or(CellBox::cell(base), HostGround::bounds);
        let bottom = plan.bounds().min.y.min(surface.min.y - LEAST_DEPTH);
        Ok(Self { materials, ids, cells: columns.layers(bottom, surface.max.y - 1), hills })
    }

    /// Its top under the columns of `area`, with rock down to the layer under `lowest` at least.
    pub(super) fn crust(&self, area: CellBox, lowest: i32) -> Result<Blueprint, BlueprintError> {
        let [sand, rock, _] = self.ids;
        let top = |IVec3 { x, z, .. }| {
            self.hills.as_ref().map_or(self.cells.max.y, |hills| hills.height_at(x, z))
        };
        let valley = area.layers(0, 1).cells().map(top).min().unwrap_or(self.cells.max.y);
        let cells = area.layers(lowest.min(valley - SAND_DEPTH) - 1, self.cells.max.y);
        let strokes = vec![
            Stroke::height_field(cells, top, sand)?,
            Stroke::height_field(cells, |column| top(column) - SAND_DEPTH, rock)?,
        ];
        Blueprint::new(area.min, self.materials.clone(), strokes)
    }

    /// The columns of a box that it has, in pieces that are equally high, each with its height.
    fn plateaus(&self, region: CellBox, mut visit: impl FnMut(CellBox, i32)) {
        let columns = region.layers(0, 1).intersection(self.cells.layers(0, 1));
        match &self.hills {
            Some(hills) => columns.cells().for_each(|column| {
                visit(CellBox::cell(column), hills.height_at(column.x, column.z))
            }),
            None => visit(columns, self.cells.max.y),
        }
    }
}

impl Generator for Ground {
    fn bounds(&self) -> CellBox {
        self.cells.layers(self.cells.min.y - BEDROCK_DEPTH, self.cells.max.y)
    }

    fn materials(&self) -> &Materials {
        &self.materials
    }

    fn paint(&self, canvas: &mut Canvas) {
        let ([sand, rock, bedrock], bottom) = (self.ids, self.cells.min.y);
        canvas.fill(self.cells.layers(bottom - BEDROCK_DEPTH, bottom), bedrock);
        self.plateaus(canvas.region(), |columns, top| {
            canvas.fill(columns.layers(bottom, top - SAND_DEPTH), rock);
            canvas.fill(columns.layers(top - SAND_DEPTH, top), sand);
        });
    }

    fn sky_height(&self, columns: CellBox) -> i32 {
        let mut highest = self.cells.min.y;
        self.plateaus(columns, |_, top| highest = highest.max(top));
        highest
    }
}
