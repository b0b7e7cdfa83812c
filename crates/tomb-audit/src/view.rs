use tomb_core::{CellBox, IVec3, MaterialKind, Terrain};

use crate::{Voxels, voxels::KINDS};

/// Cells of open land around the voxels, and of air over them: enough to leap off any edge.
const MARGIN: i32 = 4;

/// The voxels as terrain, with each kind taken for some kind.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) voxels: &'a Voxels,
    pub(crate) ground: i32,
    /// All that a body may go through.
    pub(crate) region: CellBox,
    /// What each of [`KINDS`] is taken for, above ground and below.
    kinds: [[MaterialKind; KINDS.len()]; 2],
}

impl<'a> View<'a> {
    pub(crate) fn new(voxels: &'a Voxels, ground: i32) -> Self {
        let mut kinds = [KINDS; 2];
        [kinds[0][0], kinds[1][0]] = [MaterialKind::Air, MaterialKind::Solid];
        let region = voxels.bounds().union(CellBox::cell(voxels.bounds().min)).grown([MARGIN; 3]);
        Self { voxels, ground, region, kinds }
    }

    pub(crate) fn taking(mut self, kind: MaterialKind, instead: MaterialKind) -> Self {
        if let Some(index) = KINDS.iter().position(|&it| it == kind) {
            self.kinds.iter_mut().for_each(|kinds| kinds[index] = instead);
        }
        self
    }

    pub(crate) fn outside(&self) -> IVec3 {
        self.region.min.with_y(self.ground)
    }

    #[inline]
    fn kinds_at(&self, y: i32) -> &[MaterialKind; KINDS.len()] {
        &self.kinds[usize::from(y < self.ground)]
    }
}

impl Terrain for View<'_> {
    #[inline]
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.kinds_at(cell.y)[self.voxels.block(cell).kind_index()]
    }

    fn read(&self, region: CellBox, kinds: &mut Vec<MaterialKind>) {
        let width = region.size().x as usize;
        let before = (self.voxels.bounds().min.x - region.min.x).clamp(0, width as i32);
        kinds.clear();
        region.row_starts().for_each(|start| {
            let (table, end) = (self.kinds_at(start.y), kinds.len() + width);
            kinds.resize(end, table[0]);
            let row = kinds[end - width + before as usize..].iter_mut();
            row.zip(self.voxels.row(start + IVec3::X * before))
                .for_each(|(kind, block)| *kind = table[block.kind_index()]);
        });
    }
}
