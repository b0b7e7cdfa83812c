//! Sponge schematics of version 2, which more programs read than version 3.

mod blocks;
mod header;
mod neighbours;
mod placing;
mod vines;

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use flate2::{Compression, write::GzEncoder};
use placing::Placer;
use tomb_plan::Plan;

use super::{PlanArt, slab::Slab, too_large::Limit};

const BYTES: Limit = Limit { format: "schem", unit: "bytes of blocks", most: i32::MAX as u32 };
const HEIGHT: Limit = Limit {
    format: "schem",
    unit: "layers, as Minecraft's world does",
    most: header::WORLD_HEIGHT as u32,
};

/// Writes the plan's voxels as a Sponge schematic, for WorldEdit in Minecraft 1.18.2 or later.
///
/// Its origin is `monument.base_position`, raised or lowered as far as it takes for a paste there to
/// land whole between Minecraft's layers -64 and 319. Untouched cells are structure voids, for a paste to skip.
/// A material that the theme names no block for becomes a block of its kind, in the nearest colour.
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
    let art = PlanArt::new(plan);
    let (mut placer, mut done) = (Placer::new(plan, &art), 0);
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
    let states = palette.0.iter().map(|(state, &(number, _))| {
        (if state.contains(':') { state.clone() } else { format!("minecraft:{state}") }, number)
    });
    let header = header::header(plan, states.collect(), BYTES.check(bytes)?)?;

    let mut out = GzEncoder::new(out, Compression::default());
    out.write_all(&header)?;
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
    out.write_all(&[header::END])?;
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
