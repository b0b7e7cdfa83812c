//! A texture of every colour, from which a model's quads take theirs.
//!
//! Godot's Compatibility renderer takes vertex colours for sRGB. That only dims a wall's light, but it
//! would turn a model's gold to red.

use tomb_art::linear;

/// Of each channel, in sRGB.
const LEVELS: u32 = 64;
/// Red runs across a tile and green down it. Blue counts the tiles.
const TILES: u32 = 8;
pub(super) const SIZE: u32 = LEVELS * TILES;

fn byte(level: u32) -> u8 {
    (level * 255 / (LEVELS - 1)) as u8
}

pub(super) fn pixels() -> Vec<[u8; 3]> {
    let pixel =
        |x: u32, y: u32| [x % LEVELS, y % LEVELS, y / LEVELS * TILES + x / LEVELS].map(byte);
    (0..SIZE * SIZE).map(|n| pixel(n % SIZE, n / SIZE)).collect()
}

/// The linear light halfway from each level to the next.
pub(super) struct Palette(Vec<f32>);

impl Palette {
    pub(super) fn new() -> Self {
        Self((1..LEVELS).map(|level| linear([byte(level) - 2; 3])[0]).collect())
    }

    /// The middle of the nearest pixel, in 65,536ths of the texture.
    pub(super) fn place_of(&self, colour: [f32; 3]) -> [u16; 2] {
        let level = |light| self.0.partition_point(|&halfway| halfway < light) as u32;
        let [red, green, blue] = colour.map(level);
        let pixel = [blue % TILES * LEVELS + red, blue / TILES * LEVELS + green];
        pixel.map(|axis| ((2 * axis + 1) * (1 << 15) / SIZE) as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_found_to_within_half_a_level() {
        let (palette, pixels) = (Palette::new(), pixels());
        for colour in (0..=255_u8).map(|n| [n, 255 - n, n.wrapping_mul(37)]) {
            let [x, y] =
                palette.place_of(linear(colour)).map(|axis| (u32::from(axis) * SIZE) >> 16);
            let found = pixels[(y * SIZE + x) as usize];
            assert!((0..3).all(|n| found[n].abs_diff(colour[n]) <= 3), "{colour:?}: {found:?}");
        }
    }
}
