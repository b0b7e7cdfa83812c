//! Lava, water and vines as boxes, for triggers.

use hashbrown::HashSet;
use tomb_core::{CellBox, IVec3, Material, MaterialKind};

use crate::TombScene;

/// One body of lava or water, or one vine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Volume {
    /// `Lava`, `Water` or `Climbable`.
    pub kind: MaterialKind,
    /// Its cells, in world space. No two boxes overlap.
    pub boxes: Vec<CellBox>,
}

impl Volume {
    /// `lava`, `water` or `vine`.
    pub fn name(&self) -> &'static str {
        if self.kind == MaterialKind::Climbable { "vine" } else { self.kind.name() }
    }
}

impl TombScene {
    /// The lava, then the water, then the vines.
    pub fn volumes(&self) -> Vec<Volume> {
        let of_kind = |kind| {
            let groups = self.blocks.groups(|material: &Material| material.kind == kind, |_| ());
            groups.into_iter().map(move |cells| Volume { kind, boxes: merged(&cells) })
        };
        let kinds = [MaterialKind::Lava, MaterialKind::Water, MaterialKind::Climbable];
        kinds.into_iter().flat_map(of_kind).collect()
    }
}

/// Grows a box from each of the sorted cells that none holds yet: along x, then z, then y.
fn merged(cells: &[IVec3]) -> Vec<CellBox> {
    let (mut left, mut boxes) = (HashSet::<_>::from_iter(cells.iter().copied()), Vec::new());
    for &first in cells {
        if !left.remove(&first) {
            continue;
        }
        let mut grown = CellBox::cell(first);
        for way in [IVec3::X, IVec3::Z, IVec3::Y] {
            let mut slice = grown.moved(way);
            while slice.cells().all(|cell| left.contains(&cell)) {
                slice.cells().for_each(|cell| _ = left.remove(&cell));
                (grown, slice) = (grown.union(slice), slice.moved(way));
            }
        }
        boxes.push(grown);
    }
    boxes
}
