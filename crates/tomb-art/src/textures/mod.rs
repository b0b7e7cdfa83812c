mod catalogue;
mod doors;
mod masonry;
mod metalwork;
mod nature;
mod noise;
mod overlays;
mod reliefs;
mod signs;
mod texel;

use catalogue::Painter;
pub(crate) use catalogue::{PATTERNS, pattern};
pub(crate) use overlays::OVERLAYS;
use overlays::Overlay;
use texel::Texel;
use tomb_core::{Vec2, Vec3, theme::ThemeImage};
use tomb_voxel::Face;

use crate::colours::{Colours, bytes};

/// A square picture that tiles, and covers [`CELLS`](Self::CELLS) blocks each way.
///
/// Map it by world position, so that it runs on from one block to the next. Its first row is the
/// top: on a wall, the height of a whole multiple of `CELLS`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texture {
    /// Pixels along each edge.
    pub size: u32,
    /// The sRGB colour of each pixel, row by row.
    pub colour: Vec<[u8; 3]>,
    /// The height of each pixel, for bump mapping. The whole range spans about 5 cm.
    pub relief: Vec<u8>,
}

impl Texture {
    /// Blocks along each edge.
    pub const CELLS: u32 = 4;

    fn size_for(pixels_per_cell: u32) -> u32 {
        Self::CELLS * pixels_per_cell.clamp(1, 512)
    }

    pub(crate) fn plain(colour: [u8; 3], pixels_per_cell: u32) -> Self {
        let size = Self::size_for(pixels_per_cell);
        let pixels = (size * size) as usize;
        Self { size, colour: vec![colour; pixels], relief: vec![127; pixels] }
    }

    /// The texture coordinates of a point on a face, upright and unmirrored seen from the side or
    /// from above. They run right and down, and one unit is the whole picture.
    pub fn coordinates(face: Face, point: impl Into<Vec3>) -> Vec2 {
        let (point, normal) = (point.into(), face.normal().as_vec3());
        let [across, down] =
            if normal.y == 0.0 { [Vec3::Y.cross(normal), Vec3::NEG_Y] } else { [Vec3::X, Vec3::Z] };
        Vec2::new(point.dot(across), point.dot(down)) / Self::CELLS as f32
    }

    /// Its pixels with the relief in alpha, and then at half the size, rounded down, again and again
    /// down to one pixel.
    pub fn mip_levels(&self) -> impl Iterator<Item = Vec<[u8; 4]>> + use<> {
        let pixels = self.colour.iter().zip(&self.relief);
        let full: Vec<_> = pixels.map(|(&[r, g, b], &relief)| [r, g, b, relief]).collect();
        std::iter::successors(Some(full), |larger| (larger.len() >= 4).then(|| halved(larger)))
    }
}

fn halved(pixels: &[[u8; 4]]) -> Vec<[u8; 4]> {
    let size = pixels.len().isqrt();
    let blocks = (0..size / 2).flat_map(|y| (0..size / 2).map(move |x| 2 * (y * size + x)));
    let mean = |block: usize, channel: usize| {
        let four = [0, 1, size, size + 1].map(|step| u16::from(pixels[block + step][channel]));
        ((four.iter().sum::<u16>() + 2) / 4) as u8
    };
    blocks.map(|block| std::array::from_fn(|channel| mean(block, channel))).collect()
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Pattern(Painter),
    /// With the blocks that it spans.
    Image(ThemeImage, f32),
}

/// All that decides one texture.
#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub(crate) source: Source,
    /// With its cover.
    pub(crate) overlay: Option<(Overlay, f32)>,
    pub(crate) colours: Colours,
}

impl Design {
    pub(crate) fn paint(&self, pixels_per_cell: u32) -> Texture {
        let size = Texture::size_for(pixels_per_cell);
        let (repeats, tile) = match &self.source {
            Source::Image(image, span) => {
                let repeats = ((Texture::CELLS as f32 / span) as u32).clamp(1, 16);
                (repeats, image.resized(size.div_ceil(repeats) as usize))
            }
            Source::Pattern(_) => (1, Vec::new()),
        };
        let texel = |(column, row): (u32, u32)| {
            let at = (Vec2::new(column as f32, (size - 1 - row) as f32) + 0.5)
                / (size / Texture::CELLS) as f32;
            let mut texel = match self.source {
                Source::Pattern(paint) => paint(&self.colours, at),
                Source::Image(..) => {
                    let side = size.div_ceil(repeats);
                    let [x, y] = [column, row].map(|pixel| pixel * repeats % size * side / size);
                    let colour = Vec3::from(tile[(y * side + x) as usize].map(f32::from));
                    // What is dark in a picture of a wall mostly lies deep.
                    Texel { colour, relief: 0.6 + 0.25 * colour.element_sum() / 765.0 }
                }
            };
            if let Some((overlay, cover)) = self.overlay {
                texel = overlay(texel, &self.colours, at, cover);
            }
            (bytes(texel.colour), (texel.relief * 255.0) as u8)
        };
        let places = (0..size).flat_map(|row| (0..size).map(move |column| (column, row)));
        let (colour, relief) = places.map(texel).unzip();
        Texture { size, colour, relief }
    }
}
