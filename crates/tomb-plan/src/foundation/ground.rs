//! A plan that brings its own land.

use tomb_core::{Blueprint, CellBox, IVec3, Material, MaterialId, Stroke};

use crate::{FoundationError, Plan};

impl Plan {
    /// The same tomb, [fitted](Self::with_foundation) to your land, which becomes part of the plan
    /// in the desert's place. So the game, its saves, the viewer and the exports all have it.
    ///
    /// A column's height is that of its highest block that stops a body. Within the land's box, what
    /// it leaves untouched up to the base is air, in a basin of rock one cell thick. Around that, the
    /// ground is level with the base.
    ///
    /// ```
    /// use tomb_plan::{Plan, Settings, tomb_core::*};
    ///
    /// let mut materials = Materials::new();
    /// let turf = materials.add(Material::solid("turf"))?;
    /// let area = CellBox::new([-150, -20, -150], [150, 20, 150]);
    /// let slope = Stroke::height_field(area, |column| -column.z / 10, turf)?;
    /// let land = Blueprint::new([0; 3], materials, vec![slope])?;
    ///
    /// let plan = Plan::new("Khufu", &Settings::default())?.with_ground(&land)?;
    /// assert_eq!(plan.material_at(plan.approach().unwrap().at.with_y(-20)).name, "turf");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_ground(&self, land: &Blueprint) -> Result<Self, FoundationError> {
        let base = self.settings().monument.base_position.y;
        let founded = self.with_foundation(|x, z| height_of(land, base, IVec3::new(x, 0, z)))?;
        let mut parts = founded.parts().clone();

        let mut materials = parts.blueprint.materials().clone();
        let hollow = land.bounds().layers(land.bounds().min.y, base + 1);
        let mut strokes = Vec::new();
        if !hollow.is_empty() && hollow.min.y < base {
            // As with the tomb's own hollows, none touches an untouched cell.
            let rock = materials.id("rock");
            let rock = rock.map_or_else(|| materials.add(Material::solid("rock")), Ok)?;
            let basin = hollow.grown([1; 3]).layers(hollow.min.y - 1, base);
            strokes = vec![Stroke::cuboid(basin, rock), Stroke::cuboid(hollow, MaterialId::AIR)];
        }
        for mut stroke in land.strokes().iter().cloned() {
            stroke.material = materials.add(land.materials()[stroke.material].clone())?;
            strokes.push(stroke);
        }
        strokes.extend_from_slice(parts.blueprint.strokes());

        parts.blueprint = Blueprint::new(parts.blueprint.origin(), materials, strokes)?;
        parts.settings.desert.enabled = false;
        Ok(Self::from_parts(parts)?)
    }
}

/// The first layer above the ground of a column.
fn height_of(land: &Blueprint, base: i32, column: IVec3) -> i32 {
    let bottom = land.bounds().min.y;
    if !land.bounds().contains(column.with_y(bottom)) {
        return base;
    }
    let top = land.top(CellBox::cell(column)).unwrap_or(bottom);
    let is_firm = |&y: &i32| land.materials()[land.block_at(column.with_y(y))].kind.blocks_bodies();
    (bottom..top).rfind(is_firm).map_or(bottom.min(base), |y| y + 1)
}
