use std::{fmt, sync::Arc};

use glam::IVec3;

use super::BlueprintError;
use crate::CellBox;

const WORD: i32 = u64::BITS as i32;

/// Any set of cells in a box, one bit each. [`Stroke::stencil`](crate::Stroke::stencil) makes one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stencil(Arc<Bits>);

/// Behind one pointer, which keeps every stroke small.
#[derive(PartialEq, Eq, Hash)]
struct Bits {
    size: IVec3,
    /// Each row along x starts a new word. Rows run by z, then by y.
    words: Box<[u64]>,
}

impl Stencil {
    /// The most cells in the box around a stencil.
    pub const MAX_VOLUME: u64 = 1 << 24;

    /// The cells of `boxes`, counted from the lowest corner of `bounds`, which encloses them.
    pub(crate) fn new(bounds: CellBox, boxes: &[CellBox]) -> Self {
        let size = bounds.size();
        let layer = word_of(size, IVec3::Y);
        let mut words = vec![0; layer * size.y as usize];
        for cells in boxes {
            let cells = CellBox::sized(cells.min.wrapping_sub(bounds.min), cells.size());
            // Most boxes are tall and thin, so a column at a time.
            for foot in cells.layers(cells.min.y, cells.min.y.saturating_add(1)).cells() {
                let (first, bit) = (word_of(size, foot), 1 << (foot.x % WORD));
                (0..cells.size().y as usize).for_each(|up| words[first + up * layer] |= bit);
            }
        }
        Self(Arc::new(Bits { size, words: words.into() }))
    }

    /// The cells of a box of this size for which `holds` is true. It is asked once about each
    /// offset from the lowest corner, in the order of [`CellBox::cells`].
    pub fn from_fn(
        size: impl Into<IVec3>,
        mut holds: impl FnMut(IVec3) -> bool,
    ) -> Result<Self, BlueprintError> {
        let offsets = CellBox::sized(IVec3::ZERO, size);
        let size = offsets.size();
        if offsets.volume() > Self::MAX_VOLUME {
            return Err(BlueprintError::StencilTooLarge(size));
        }
        let mut words = vec![0; word_of(size, IVec3::Y * size.y)];
        offsets
            .cells()
            .for_each(|at| words[word_of(size, at)] |= u64::from(holds(at)) << (at.x % WORD));
        Ok(Self(Arc::new(Bits { size, words: words.into() })))
    }

    /// The cells along each axis of its box.
    pub fn size(&self) -> IVec3 {
        self.0.size
    }

    /// Whether it holds the cell that is this far from its lowest corner.
    pub fn contains(&self, offset: IVec3) -> bool {
        CellBox::sized(IVec3::ZERO, self.0.size).contains(offset)
            && self.0.words[word_of(self.0.size, offset)] >> (offset.x % WORD) & 1 == 1
    }

    /// Its cells within `clip` as runs along x, when its lowest corner is at `corner`.
    #[inline(always)]
    pub(crate) fn runs(&self, corner: IVec3, clip: CellBox, mut paint: impl FnMut(CellBox)) {
        let clip = CellBox::sized(clip.min - corner, clip.size());
        let CellBox { min, max } = clip.intersection(CellBox::sized(IVec3::ZERO, self.0.size));
        let mut from = min.x;
        while from < max.x {
            let length = (WORD - from % WORD).min(max.x - from);
            let wanted = u64::MAX >> (WORD - length);
            for y in min.y..max.y {
                for z in min.z..max.z {
                    let start = IVec3::new(from, y, z);
                    let mut bits =
                        self.0.words[word_of(self.0.size, start)] >> (from % WORD) & wanted;
                    while bits != 0 {
                        let skipped = bits.trailing_zeros();
                        let run = (bits >> skipped).trailing_ones() as i32;
                        let first = corner + start + IVec3::X * skipped as i32;
                        paint(CellBox::sized(first, [run, 1, 1]));
                        // The carry runs through the lowest run of ones and clears it.
                        bits &= bits.wrapping_add(1 << skipped);
                    }
                }
            }
            from += length;
        }
    }
}

#[inline]
fn word_of(size: IVec3, offset: IVec3) -> usize {
    ((offset.y * size.z + offset.z) * ((size.x + WORD - 1) / WORD) + offset.x / WORD) as usize
}

impl fmt::Debug for Stencil {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stencil").field("size", &self.0.size).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::*;

    #[test]
    fn a_stencil_paints_just_its_boxes_in_any_clip() {
        let mut stream = Seed::from(1).stream("stencils");
        let mut draw_box = |longest| {
            let min = [90, 3, 3].map(|reach| stream.between(-reach, reach));
            CellBox::sized(min, [longest, 4, 4].map(|most| stream.between(0, most)))
        };
        for longest in [3, 20, 150].repeat(30) {
            let boxes = [(); 12].map(|()| draw_box(longest));
            let stroke = Stroke::stencil(&boxes, MaterialId::AIR).unwrap();
            let clip = draw_box(200).grown([0, 1, 1]);
            let mut painted = BTreeSet::new();
            stroke.runs(clip, |run| painted.extend(run.cells().map(<[i32; 3]>::from)));
            for cell in clip.union(stroke.bounds).grown([1; 3]).cells() {
                let expected = boxes.iter().any(|cells| cells.contains(cell));
                assert_eq!(stroke.covers(cell), expected, "at {cell}");
                assert_eq!(painted.contains(&cell.to_array()), expected && clip.contains(cell));
            }
        }
    }

    #[test]
    fn a_stencil_that_would_fill_the_memory_is_refused() {
        let corners = [[0; 3], [4000; 3]].map(CellBox::cell);
        let refusal = Stroke::stencil(&corners, MaterialId::AIR).unwrap_err();
        assert_eq!(refusal, BlueprintError::StencilTooLarge(IVec3::splat(4001)));
        assert!(Stroke::stencil(&[], MaterialId::AIR).unwrap().bounds.is_empty());
    }
}
