//! Shapes, with stencils and height fields as runs.
//!
//! A run is at most 255 cells long, so a short file cannot unpack to a large shape.

use std::iter::repeat_n;

use serde::{Deserialize, Serialize};
use tomb_core::{CellBox, HeightField, IVec3, Shape, Stencil};

use super::fields::Flaw;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ShapeRecord {
    Cuboid,
    Ellipsoid,
    Stencil(Box<StencilRecord>),
    HeightField(Box<HeightFieldRecord>),
}

impl ShapeRecord {
    pub(super) fn of(shape: &Shape) -> Result<Self, Flaw> {
        Ok(match shape {
            Shape::Cuboid => Self::Cuboid,
            Shape::Ellipsoid => Self::Ellipsoid,
            Shape::Stencil(stencil) => Self::Stencil(StencilRecord::of(stencil).into()),
            Shape::HeightField(field) => Self::HeightField(HeightFieldRecord::of(field).into()),
            _ => return Err(Flaw::new("shape", "this release of tomb-io cannot write it")),
        })
    }

    /// The memory that it unpacks to, if its size is true.
    pub(super) fn bytes(&self) -> u64 {
        match self {
            Self::Cuboid | Self::Ellipsoid => 0,
            Self::Stencil(stencil) => {
                let [x, y, z] = stencil.size.map(u64::from);
                (x.div_ceil(64) * 8 * y).saturating_mul(z)
            }
            Self::HeightField(field) => 2 * u64::from(field.size[0]) * u64::from(field.size[1]),
        }
    }

    pub(super) fn restore(self) -> Result<Shape, Flaw> {
        match self {
            Self::Cuboid => Ok(Shape::Cuboid),
            Self::Ellipsoid => Ok(Shape::Ellipsoid),
            Self::Stencil(runs) => {
                runs.restore().map(Shape::Stencil).map_err(|flaw| flaw.within("stencil"))
            }
            Self::HeightField(runs) => {
                runs.restore().map(Shape::HeightField).map_err(|flaw| flaw.within("height_field"))
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a stencil")]
pub(super) struct StencilRecord {
    size: [u32; 3],
    /// Cells to skip and to paint by turns, in the order of [`CellBox::cells`].
    runs: Vec<u8>,
}

impl StencilRecord {
    fn of(stencil: &Stencil) -> Self {
        let cells = CellBox::sized(IVec3::ZERO, stencil.size()).cells();
        let mut runs = Vec::new();
        for (is_painted, length) in runs_of(cells.map(|offset| stencil.contains(offset))) {
            if is_painted != (runs.len() % 2 == 1) {
                runs.push(0);
            }
            runs.push(length);
        }
        Self { size: stencil.size().as_uvec3().into(), runs }
    }

    fn restore(self) -> Result<Stencil, Flaw> {
        check_total(&self.runs, &self.size)?;
        let mut cells = unpacked([false, true].into_iter().cycle(), self.runs);
        let size = self.size.map(|cells| i32::try_from(cells).unwrap_or(i32::MAX));
        Stencil::from_fn(size, |_| cells.next() == Some(true))
            .map_err(|cause| Flaw::new("size", cause))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a height field")]
pub(super) struct HeightFieldRecord {
    /// Columns along x and z.
    size: [u16; 2],
    /// One for each run.
    heights: Vec<u16>,
    /// Columns of equal height, row by row with x running fastest.
    runs: Vec<u8>,
}

impl HeightFieldRecord {
    pub(super) fn of(field: &HeightField) -> Self {
        let size = field.size();
        let columns = CellBox::sized(IVec3::ZERO, [size.x, 1, size.y]).cells();
        let (heights, runs) =
            runs_of(columns.map(|offset| field.height(offset))).into_iter().unzip();
        Self { size: size.to_array().map(|columns| columns as u16), heights, runs }
    }

    pub(super) fn restore(self) -> Result<HeightField, Flaw> {
        let (count, wanted) = (self.heights.len(), self.runs.len());
        if count != wanted {
            return Err(Flaw::new("heights", format_args!("there are {count}, for {wanted} runs")));
        }
        check_total(&self.runs, &self.size.map(u32::from))?;
        let mut heights = unpacked(self.heights.into_iter(), self.runs);
        HeightField::from_fn(self.size.map(i32::from), |_| heights.next().unwrap_or(0))
            .map_err(|error| Flaw::new("size", error))
    }
}

fn runs_of<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<(T, u8)> {
    let mut runs: Vec<(T, u8)> = Vec::new();
    values.for_each(|value| match runs.last_mut() {
        Some((last, length)) if *last == value && *length < u8::MAX => *length += 1,
        _ => runs.push((value, 1)),
    });
    runs
}

fn unpacked<T: Clone>(values: impl Iterator<Item = T>, runs: Vec<u8>) -> impl Iterator<Item = T> {
    values.zip(runs).flat_map(|(value, length)| repeat_n(value, length.into()))
}

fn check_total(runs: &[u8], size: &[u32]) -> Result<(), Flaw> {
    let total: u128 = runs.iter().map(|&length| u128::from(length)).sum();
    let wanted: u128 = size.iter().map(|&cells| u128::from(cells)).product();
    if total == wanted {
        return Ok(());
    }
    Err(Flaw::new(
        "runs",
        format_args!("they add up to {total}, but a size of {size:?} has {wanted}"),
    ))
}
