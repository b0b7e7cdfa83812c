mod glyphs;
mod nature;
mod noise;
mod patterns;
mod texel;

use tomb_core::{Look, Material, Pattern, Vec2, Vec3};
use tomb_voxel::Face;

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

    /// Whether a material's top and bottom look different from its sides.
    pub fn differs_on_top(material: &Material) -> bool {
        matches!(material.look, Look::Block(pattern) if on_top(pattern) != pattern)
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

/// Bands and columns are carved on their sides only, and layers show only where they are cut.
fn on_top(pattern: Pattern) -> Pattern {
    match pattern {
        Pattern::Glyphs | Pattern::Frieze | Pattern::Reeds | Pattern::Slit => Pattern::Ashlar,
        Pattern::Bedding | Pattern::Flowstone => Pattern::Crag,
        other => other,
    }
}

/// Paints one face of a material, with 1 to 512 pixels to the block.
///
/// A material that is not drawn as a block gets its plain colour.
pub fn texture(material: &Material, face: Face, pixels_per_cell: u32) -> Texture {
    let pattern = match material.look {
        Look::Block(pattern) if face.normal().y != 0 => on_top(pattern),
        Look::Block(pattern) => pattern,
        _ => Pattern::Plain,
    };
    let pixels_per_cell = pixels_per_cell.clamp(1, 512);
    let size = Texture::CELLS * pixels_per_cell;
    let base = Vec3::from(material.colour.map(f32::from));
    let texel = |(column, row): (u32, u32)| {
        let at = (Vec2::new(column as f32, (size - 1 - row) as f32) + 0.5) / pixels_per_cell as f32;
        let texel::Texel { colour, relief } = patterns::paint(pattern, base, at);
        (colour.to_array().map(|channel| channel as u8), (relief * 255.0) as u8)
    };
    let places = (0..size).flat_map(|row| (0..size).map(move |column| (column, row)));
    let (colour, relief) = places.map(texel).unzip();
    Texture { size, colour, relief }
}
