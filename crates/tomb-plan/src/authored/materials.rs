use tomb_core::{Material, MaterialId, Materials};

use super::AuthoredRoom;
use crate::RoomError;

pub(super) fn adopt(table: &mut Materials, material: &Material) -> Result<MaterialId, RoomError> {
    // Far over what any valid rooms have, and it keeps look-ups by name cheap.
    if table.iter().len() > 16 * AuthoredRoom::MAX_MATERIALS {
        return Err(RoomError::TooManyMaterials);
    }
    table.add(material.clone()).map_err(|_| RoomError::MaterialTaken(material.name.clone()))
}
