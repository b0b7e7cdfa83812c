//! Sponge schematics of version 2, which more programs read than version 3.

mod blocks;
mod nbt;
mod placing;
mod vines;

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use flate2::{Compression, write::GzEncoder};
use nbt::Tags;
use placing::Placer;
use tomb_plan::Plan;

use super::{slab::Slab, too_large::Limit};

/// Minecraft 1.18.2. WorldEdit renames blocks for later versions.
const DATA_VERSION: i32 = 2975;
const BYTES: Limit = Limit { format: "schem", unit: "bytes of blocks", most: i32::MAX as u32 };
/// The lowest layer of Minecraft's world, and how many it has.
const WORLD_FLOOR: i32 = -64;
const HEIGHT: Limit =
    Limit { format: "schem", unit: "layers, as Minecraft's world does", most: 384 };

/// Writes the plan's voxels as a Sponge schematic, for WorldEdit in Minecraft 1.18.2 or later.
///
/// Its origin is `monument.base_position`, raised or lowered as far as it takes for a paste there to
/// land whole between Minecraft's layers -64 and 319. Untouched cells are structure voids, for a paste to skip.
/// A material of your own becomes a block of its kind, in the nearest colour.
///
/// `progress` is told how many steps are done, and how many there are. A box of more than about
/// 2^31 cells, or of more than 384 layers, is [`TooLarge`](crate::TooLarge).
pub fn write_schem(
    plan: &Plan,
    out: impl Write,
    mut progress: impl FnMut(u64, u64),
) -> io::Result<()> {
    let (blueprint, bounds) = (plan.blueprint(), plan.bounds());
    HEIGHT.check(bounds.size().y as u64)?;
    BYTES.check(bounds.volume())?;
    let (mut placer, mut done) = (Placer::new(plan), 0);
    let mut advance = |slab: &Slab| {
        done += slab.cells.size().y as u64;
        progress(done, 2 * bounds.size().y as u64);
    };

    // The palette and the length of the blocks come before them, so count first.
    let (mut palette, mut bytes) = (Palette::default(), 0);
    Slab::each(blueprint, bounds, |slab| {
        placer.place(slab, |state, cells| bytes += (palette.code(state).len() * cells) as u64);
        advance(slab);
        Ok(())
    })?;
    let head = head(plan, &palette, BYTES.check(bytes)?);

    let mut out = GzEncoder::new(out, Compression::default());
    out.write_all(&head.0)?;
    let mut codes = Vec::new();
    Slab::each(blueprint, bounds, |slab| {
        codes.clear();
        placer.place(slab, |state, cells| match *palette.code(state) {
            [byte] => codes.resize(codes.len() + cells, byte),
            ref code => codes.extend(code.repeat(cells)),
        });
        advance(slab);
        out.write_all(&codes)
    })?;
    out.write_all(&Tags::default().close().0)?;
    out.finish().map(drop)
}

/// Block states, each with a number in the order of their first use, and that number's bytes.
#[derive(Default)]
struct Palette(BTreeMap<String, (i32, Vec<u8>)>);

impl Palette {
    fn code(&mut self, state: &str) -> &[u8] {
        if !self.0.contains_key(state) {
            let number = self.0.len() as i32;
            self.0.insert(state.to_owned(), (number, varint(number)));
        }
        &self.0[state].1
    }
}

/// Seven bits to the byte, the lowest first. The top bit says that more follow.
fn varint(mut number: i32) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

/// All that comes before the blocks, which take this many bytes.
fn head(plan: &Plan, palette: &Palette, bytes: u32) -> Tags {
    let bounds = plan.bounds();
    // A blueprint is far smaller than a short can count.
    let [width, height, length] = bounds.size().to_array().map(|cells| cells as u16);
    let corner = bounds.min - plan.settings().monument.base_position;
    let mut tags = Tags::default();
    tags.open("Schematic").int("Version", 2).int("DataVersion", DATA_VERSION);
    tags.open("Metadata").text("Name", &format!("tomb {}", plan.seed()));
    tags.int("WEOffsetX", corner.x).int("WEOffsetY", corner.y).int("WEOffsetZ", corner.z).close();
    tags.short("Width", width).short("Height", height).short("Length", length);
    let highest = WORLD_FLOOR + HEIGHT.most as i32 - bounds.size().y;
    tags.vector("Offset", bounds.min.with_y(bounds.min.y.clamp(WORLD_FLOOR, highest)).to_array());
    tags.int("PaletteMax", palette.0.len() as i32).open("Palette");
    for (state, &(number, _)) in &palette.0 {
        tags.int(&format!("minecraft:{state}"), number);
    }
    tags.close().byte_array("BlockData", bytes);
    tags
}
