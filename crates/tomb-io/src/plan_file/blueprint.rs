use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tomb_core::{Blueprint, CellBox, MaterialId, Materials, Stroke};

use super::{
    fields::{Flaw, each},
    material::MaterialRecord,
    shapes::ShapeRecord,
};

// These limits may be loosened, and never tightened.
const MOST_MATERIALS: u64 = 4096;
const MOST_STROKES: u64 = 1 << 25;
/// In the boxes of all strokes together: the work of carving them.
const MOST_CELLS: u64 = 1 << 33;
/// Of all stencils and height fields together, unpacked.
const MOST_BYTES: u64 = 512 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a blueprint")]
pub(crate) struct BlueprintRecord {
    origin: [i32; 3],
    /// All but `untouched` and `air`, which every table starts with.
    materials: Vec<MaterialRecord>,
    strokes: Vec<StrokeRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a stroke as [material, min, max, shape]")]
struct StrokeRecord(Box<str>, [i32; 3], [i32; 3], ShapeRecord);

impl BlueprintRecord {
    pub(crate) fn of(blueprint: &Blueprint) -> Result<Self, Flaw> {
        let table = blueprint.materials();
        let added = table.iter().filter(|&(id, _)| id > MaterialId::AIR);
        let stroke = |stroke: &Stroke| {
            let (name, CellBox { min, max }) = (&*table[stroke.material].name, stroke.bounds);
            Ok(StrokeRecord(name.into(), min.into(), max.into(), ShapeRecord::of(&stroke.shape)?))
        };
        let record = Self {
            origin: blueprint.origin().into(),
            materials: each("materials", added, |(_, material)| MaterialRecord::of(material))?,
            strokes: each("strokes", blueprint.strokes(), stroke)?,
        };
        record.check_share_of_limits(1).map(|()| record)
    }

    pub(crate) fn restore(self) -> Result<Blueprint, Flaw> {
        self.check_share_of_limits(1)?;
        let mut table = Materials::new();
        each("materials", self.materials, |material| {
            table.add(material.restore()).map_err(|error| Flaw::new("name", error))
        })?;
        let ids: BTreeMap<_, _> =
            table.iter().map(|(id, material)| (&*material.name, id)).collect();
        let strokes = each("strokes", self.strokes, |StrokeRecord(name, min, max, shape)| {
            let unknown = || Flaw::new("material", format_args!("`{name}` is not in `materials`"));
            let material = *ids.get(&*name).ok_or_else(unknown)?;
            let mut stroke = Stroke::cuboid(CellBox::new(min, max), material);
            stroke.shape = shape.restore()?;
            Ok(stroke)
        })?;
        Blueprint::new(self.origin, table, strokes).map_err(|error| Flaw::new("strokes", error))
    }

    /// The box around all strokes.
    pub(super) fn bounds(&self) -> CellBox {
        let boxes =
            self.strokes.iter().map(|StrokeRecord(_, min, max, _)| CellBox::new(*min, *max));
        boxes.fold(CellBox::EMPTY, CellBox::union)
    }

    /// Holds it to one of so many equal shares of the limits on strokes. It goes by what the record
    /// claims, so that it can come before anything is unpacked.
    pub(super) fn check_share_of_limits(&self, shares: u64) -> Result<(), Flaw> {
        let [most_strokes, most_cells, most_bytes] =
            [MOST_STROKES, MOST_CELLS, MOST_BYTES].map(|all| all / shares);
        let counts = [
            ("materials", self.materials.len() as u64, MOST_MATERIALS),
            ("strokes", self.strokes.len() as u64, most_strokes),
        ];
        if let Some((list, count, most)) = counts.into_iter().find(|(_, count, most)| count > most)
        {
            return Err(Flaw::new(list, format_args!("there are {count}; the limit is {most}")));
        }
        let (mut cells, mut bytes) = (0_u64, 0_u64);
        for (index, StrokeRecord(_, min, max, shape)) in self.strokes.iter().enumerate() {
            cells = cells.saturating_add(CellBox::new(*min, *max).volume());
            bytes = bytes.saturating_add(shape.bytes());
            let cause = if cells > most_cells {
                format!("with it, the strokes' boxes pass the limit of {most_cells} cells")
            } else if bytes > most_bytes {
                format!("with it, the shapes pass the limit of {} MiB", most_bytes >> 20)
            } else {
                continue;
            };
            return Err(Flaw::new(format_args!("strokes[{index}]"), cause));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use tomb_core::{IVec3, Material, Seed};

    use super::{super::through_json, *};

    #[test]
    fn any_shape_comes_back_even_in_a_box_that_is_not_its_own() {
        let mut stream = Seed::from(1).stream("blueprints");
        let mut draw = |low, high| IVec3::from([(); 3].map(|()| stream.between(low, high)));
        let mut materials = Materials::new();
        let ice = materials.add(Material::solid("mygame:ice")).unwrap();
        for round in 0..40 {
            let boxes =
                [(); 4].map(|()| CellBox::sized(draw(-9, 9), draw(0, 9) * IVec3::new(40, 1, 1)));
            let tilt = draw(0, 3);
            let hills = |at: IVec3| at.dot(tilt) % 11;
            let mut strokes = vec![
                Stroke::cuboid(boxes[0], ice),
                Stroke::ellipsoid(boxes[1], MaterialId::AIR),
                Stroke::stencil(&boxes[..round % 5], ice).unwrap(),
                Stroke::height_field(boxes[2], hills, ice).unwrap(),
            ];
            strokes[round % 4].bounds.max += draw(-2, 2);
            let blueprint = Blueprint::new(draw(-50, 50), materials.clone(), strokes).unwrap();
            let record = through_json(&BlueprintRecord::of(&blueprint).unwrap());
            assert_eq!(record.restore().unwrap(), blueprint);
        }
    }
}
