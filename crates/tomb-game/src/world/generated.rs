use std::cell::RefCell;

use tomb_core::{CellBox, IVec3, Material, MaterialId, MaterialKind, Terrain};
use tomb_plan::Plan;

/// A tomb as it was planned, so that a crater never changes which spots there are. It keeps no
/// chunks, and carves just the box that is read.
pub(crate) struct Generated<'a> {
    pub(crate) plan: &'a Plan,
    /// The box that was read last. A search goes on to ask about its cells.
    latest: RefCell<(CellBox, Vec<Block>)>,
}

/// All that a search asks of a material.
#[derive(Clone, Copy)]
struct Block {
    kind: MaterialKind,
    is_opaque: bool,
}

impl From<&Material> for Block {
    fn from(material: &Material) -> Self {
        Self { kind: material.kind, is_opaque: material.is_opaque() }
    }
}

impl<'a> Generated<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Self {
        Self { plan, latest: RefCell::default() }
    }

    pub(crate) fn is_opaque(&self, cell: IVec3) -> bool {
        self.block_at(cell).is_opaque
    }

    fn block_at(&self, cell: IVec3) -> Block {
        let (region, blocks) = &*self.latest.borrow();
        region.index_of(cell).map_or_else(|| self.plan.material_at(cell).into(), |it| blocks[it])
    }
}

impl Terrain for Generated<'_> {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.block_at(cell).kind
    }

    fn read(&self, region: CellBox, kinds: &mut Vec<MaterialKind>) {
        kinds.clear();
        if region.volume() > CellBox::MAX_READ {
            return;
        }
        let blueprint = self.plan.blueprint();
        let block = |id: MaterialId| Block::from(&blueprint.materials()[id]);
        let mut blocks = vec![block(MaterialId::UNTOUCHED); region.volume() as usize];
        tomb_voxel::carve(blueprint, region, &mut blocks, region, block)
            .expect("the array fits the region");
        kinds.extend(blocks.iter().map(|block| block.kind));
        self.latest.replace((region, blocks));
    }
}

#[cfg(test)]
mod tests {
    use tomb_plan::Settings;

    use super::*;

    #[test]
    fn a_box_reads_as_its_cells_do() {
        let plan = Plan::new(3, &Settings::default()).unwrap();
        let tomb = Generated::new(&plan);
        let (mut stream, mut kinds) = (plan.seed().stream("boxes"), Vec::new());
        for _ in 0..40 {
            let corner = [80, 60, 80].map(|reach| stream.between(-reach, reach));
            let region = CellBox::sized(corner, [(); 3].map(|()| stream.between(0, 19)));
            tomb.read(region, &mut kinds);
            assert!(region.cells().map(|cell| plan.material_at(cell).kind).eq(kinds.clone()));
            let mut around = region.grown([1; 3]).cells();
            assert!(around.all(|cell| {
                let material = plan.material_at(cell);
                (tomb.kind_at(cell), tomb.is_opaque(cell)) == (material.kind, material.is_opaque())
            }));
        }
        tomb.read(CellBox::SPACE, &mut kinds);
        assert_eq!(kinds, []);
    }
}
