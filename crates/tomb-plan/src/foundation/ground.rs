//! A plan that brings its own land.

use tomb_core::{Blueprint, CellBox, IVec3, Material, MaterialId, Stroke};

use super::FoundationError;
use crate::{Desert, Plan};

/// The lowest gap that a body walks under.
const HEADROOM: i32 = 2;

impl Plan {
    /// The same tomb, [fitted](Self::with_foundation) to your land, which becomes part of the plan
    /// in the desert's place. So the game, its saves, the viewer and the exports all have it. It gets
    /// the [portals and props](Desert::over) that the settings ask for.
    ///
    /// A column's height is that of its highest block that stops a body, leaving out what hangs over
    /// open air, such as a canopy. The roof of a cave that you have hollowed out is ground. Nothing of
    /// the land remains over the terrace and the stair.
    ///
    /// Within the land's box, what it leaves untouched up to the base is air, in a basin of rock one
    /// cell thick. Around that, the ground is level with the base.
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
        let ground = |x, z| height_of(land, base, IVec3::new(x, 0, z));
        let (mut parts, floors) = self.founded(&ground)?;
        parts.own_land =
            Some(Desert::over(&Self::from_parts(parts.clone())?, ground).parts().clone());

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
            let mut material = land.materials()[stroke.material].clone();
            parts.settings.theme.apply(&mut material);
            stroke.material = materials.add(material)?;
            strokes.push(stroke);
        }
        for floor in floors {
            let over = floor.layers(floor.min.y, land.bounds().max.y).intersection(land.bounds());
            strokes.extend((!over.is_empty()).then(|| Stroke::cuboid(over, MaterialId::AIR)));
        }
        strokes.extend_from_slice(parts.blueprint.strokes());

        parts.blueprint = Blueprint::new(parts.blueprint.origin(), materials, strokes)?;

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
    let block = |y: i32| land.block_at(column.with_y(y));
    let is_firm = |&y: &i32| land.materials()[block(y)].kind.blocks_bodies();
    let run_from = |y: i32| {
        let start = (y..top).find(is_firm)?;
        Some(start..(start..top).find(|y| !is_firm(y)).unwrap_or(top))
    };
    let Some(mut ground) = run_from(bottom).map(|run| run.end) else { return bottom.min(base) };
    while let Some(roof) = run_from(ground) {
        let gap = roof.start - ground;
        // Where the sky is painted too, only its thickness tells a roof from a canopy.
        let is_cave = (ground..roof.start).all(|y| block(y) != MaterialId::UNTOUCHED)
            && (block(roof.end) == MaterialId::UNTOUCHED || roof.len() as i32 >= gap);
        if gap >= HEADROOM && !is_cave {
            break;
        }
        ground = roof.end;
    }
    ground
}
