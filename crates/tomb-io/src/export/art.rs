use tomb_art::Atlas;
use tomb_core::{IVec3, MaterialId};
use tomb_plan::Plan;

/// A plan's atlas, by cells in world space.
pub(crate) struct PlanArt {
    pub(crate) atlas: Atlas,
    origin: IVec3,
}

impl PlanArt {
    pub(crate) fn new(plan: &Plan) -> Self {
        let settings = plan.settings();
        let atlas = Atlas::new(plan.blueprint().materials(), &settings.theme);
        Self { atlas, origin: settings.monument.base_position }
    }

    pub(crate) fn variant_at(&self, material: MaterialId, cell: IVec3) -> usize {
        self.atlas.variant_at(material, cell.wrapping_sub(self.origin))
    }

    pub(crate) fn colour_at(&self, material: MaterialId, cell: IVec3) -> [u8; 3] {
        self.atlas.variants(material)[self.variant_at(material, cell)].colour
    }
}
