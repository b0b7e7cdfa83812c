//! Carving into a host's own block type.

use tomb_core::{Blueprint, CellBox, Material};

use super::{CarveError, carve};
use crate::Strides;

/// A blueprint, with one of your own blocks for each material that it paints.
///
/// Make it once and carve each of your chunks with it, in any order and on any thread.
///
/// ```
/// use tomb_voxel::{Carver, tomb_core::*};
///
/// let mut materials = Materials::new();
/// let stone = materials.add(Material::solid("stone"))?;
/// let strokes = vec![
///     Stroke::cuboid(CellBox::new([1, 0, 0], [4, 1, 1]), stone),
///     Stroke::cuboid(CellBox::cell([2, 0, 0]), MaterialId::AIR),
/// ];
/// let wall = Blueprint::new([0, 0, 0], materials, strokes)?;
///
/// let carver = Carver::by_name(&wall, [("stone", b'#'), ("air", b' ')])?;
/// let mut row = *b"~~~~~";
/// carver.carve(CellBox::new([0, 0, 0], [5, 1, 1]), &mut row, [1, 5, 5])?;
/// assert_eq!(&row, b"~# #~");
///
/// let error = Carver::by_name(&wall, [("air", b' ')]).unwrap_err();
/// assert_eq!(error.to_string(), "the material map has no block for `stone`");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Carver<T> {
    blueprint: Blueprint,
    /// By material id. `None` for those that no stroke has.
    blocks: Vec<Option<T>>,
}

impl<T: Clone> Carver<T> {
    /// Asks `block_for` once about each material that a stroke paints, `air` included, and about no
    /// other. If it gives `None` for any, the error names them all.
    pub fn new(
        blueprint: &Blueprint,
        mut block_for: impl FnMut(&Material) -> Option<T>,
    ) -> Result<Self, CarveError> {
        let materials = blueprint.materials();
        let mut is_painted = vec![false; materials.iter().len()];
        for stroke in blueprint.strokes().iter().filter(|stroke| !stroke.bounds.is_empty()) {
            is_painted[usize::from(stroke.material.index())] = true;
        }
        let (mut blocks, mut names) = (Vec::new(), Vec::new());
        for ((_, material), is_painted) in materials.iter().zip(is_painted) {
            let block = is_painted.then(|| block_for(material)).flatten();
            if is_painted && block.is_none() {
                names.push(material.name.clone());
            }
            blocks.push(block);
        }
        if !names.is_empty() {
            return Err(CarveError::Unmapped { names });
        }
        Ok(Self { blueprint: blueprint.clone(), blocks })
    }

    /// As [`new`](Self::new), from pairs of a material's name and your block. Names that the
    /// blueprint does not paint are ignored. Of two pairs with one name, the later counts.
    pub fn by_name(
        blueprint: &Blueprint,
        blocks: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    ) -> Result<Self, CarveError> {
        let blocks: Vec<_> = blocks.into_iter().collect();
        Self::new(blueprint, |material| {
            let pair = blocks.iter().rfind(|(name, _)| name.as_ref() == material.name);
            pair.map(|(_, block)| block.clone())
        })
    }

    /// Writes the blocks within `region` into your array. Untouched cells keep what they held, and
    /// so does all of the array if there is an error.
    pub fn carve(
        &self,
        region: CellBox,
        array: &mut [T],
        strides: impl Into<Strides>,
    ) -> Result<(), CarveError> {
        carve(&self.blueprint, region, array, strides, |id| {
            self.blocks[usize::from(id.index())].clone().expect("all that is painted is mapped")
        })
    }
}
