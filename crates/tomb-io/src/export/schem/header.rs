//! The NBT that comes before a schematic's blocks.

use std::{collections::BTreeMap, io};

use fastnbt::{ByteArray, IntArray, SerOpts};
use serde::Serialize;
use tomb_plan::Plan;

/// Minecraft 1.18.2. WorldEdit renames blocks for later versions.
const DATA_VERSION: i32 = 2975;
const WORLD_FLOOR: i32 = -64;
pub(super) const WORLD_HEIGHT: i32 = 384;
/// Of up to six bytes each. Some readers take a text's length to be a signed short.
const NAME_CHARACTERS: usize = 5000;
/// The tag that closes a compound.
pub(super) const END: u8 = 0;

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic {
    version: i32,
    data_version: i32,
    metadata: BTreeMap<&'static str, fastnbt::Value>,
    width: i16,
    height: i16,
    length: i16,
    offset: IntArray,
    palette_max: i32,
    palette: BTreeMap<String, i32>,
    block_data: ByteArray,
}

/// So many bytes of blocks have to follow, and then [`END`].
pub(super) fn header(
    plan: &Plan,
    palette: BTreeMap<String, i32>,
    bytes: u32,
) -> io::Result<Vec<u8>> {
    let bounds = plan.bounds();
    // A blueprint is far smaller than a short can count.
    let [width, height, length] = bounds.size().to_array().map(|cells| cells as i16);
    let corner = bounds.min - plan.settings().monument.base_position;
    let name: String = format!("tomb {}", plan.seed()).chars().take(NAME_CHARACTERS).collect();
    let offsets =
        ["WEOffsetX", "WEOffsetY", "WEOffsetZ"].into_iter().zip(corner.to_array().map(Into::into));
    let lowest = bounds.min.y.clamp(WORLD_FLOOR, WORLD_FLOOR + WORLD_HEIGHT - bounds.size().y);
    let schematic = Schematic {
        version: 2,
        data_version: DATA_VERSION,
        metadata: offsets.chain([("Name", name.into())]).collect(),
        width,
        height,
        length,
        offset: IntArray::new(bounds.min.with_y(lowest).to_array().into()),
        palette_max: palette.len() as i32,
        palette,
        block_data: ByteArray::new(Vec::new()),
    };
    let options = SerOpts::new().root_name("Schematic");
    let mut nbt = fastnbt::to_bytes_with_opts(&schematic, options).map_err(io::Error::other)?;
    // The blocks are streamed, so the empty array's length and the end make way for the true length.
    nbt.truncate(nbt.len() - 5);
    nbt.extend(bytes.to_be_bytes());
    Ok(nbt)
}
