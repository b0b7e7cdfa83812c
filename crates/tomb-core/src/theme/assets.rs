//! What a theme brings with it.

use std::sync::Arc;

use super::Colour;

/// A square picture that tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThemeImage(Arc<[[u8; 3]]>);

impl ThemeImage {
    /// The most pixels along an edge.
    pub const MAX_SIZE: usize = 512;

    /// From sRGB pixels, row by row from the top. `None` unless they make a square of 1 to
    /// [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn new(pixels: Vec<[u8; 3]>) -> Option<Self> {
        let size = pixels.len().isqrt();
        (size * size == pixels.len() && (1..=Self::MAX_SIZE).contains(&size))
            .then(|| Self(pixels.into()))
    }

    /// Pixels along each edge.
    pub fn size(&self) -> usize {
        self.0.len().isqrt()
    }

    /// The pixels.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.0
    }

    /// The picture at another size. A pixel is the mean of those that it covers, so one that grows
    /// stays sharp.
    pub fn resized(&self, size: usize) -> Vec<[u8; 3]> {
        Self::resize(&self.0, size)
    }

    /// The mean of some colours, each with its weight.
    pub fn mean(weighted: impl IntoIterator<Item = ([u8; 3], u64)>) -> [u8; 3] {
        let (mut sums, mut total) = ([0; 3], 0);
        for (colour, weight) in weighted {
            sums = std::array::from_fn(|n| sums[n] + u64::from(colour[n]) * weight);
            total += weight;
        }
        sums.map(|sum| ((sum + total / 2) / total.max(1)) as u8)
    }

    /// [`resized`](Self::resized) for the pixels of a square of any size.
    pub fn resize(pixels: &[[u8; 3]], size: usize) -> Vec<[u8; 3]> {
        let old = pixels.len().isqrt();
        let covered = |at: usize| at * old / size..((at + 1) * old / size).max(at * old / size + 1);
        let pixel = |n: usize| {
            let rows =
                covered(n / size).filter_map(|y| pixels.get(y * old..)?.get(covered(n % size)));
            Self::mean(rows.flatten().map(|&pixel| (pixel, 1)))
        };
        (0..size * size).map(pixel).collect()
    }
}

/// A model of small cubes, 16 to a cell. It stands in the middle of its cell's floor, and faces +z.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields, expecting = "a model"))]
#[non_exhaustive]
pub struct VoxelModel {
    /// The voxels along x and z of the space that it is centred by.
    pub base: [u16; 2],
    /// Boxes of voxels: the lowest and the highest in each, and their colour.
    pub boxes: Vec<([u8; 3], [u8; 3], Colour)>,
}

impl VoxelModel {
    /// The most boxes. Each is drawn wherever the model is.
    pub const MAX_BOXES: usize = 2048;

    /// One from its parts.
    pub fn new(base: [u16; 2], boxes: Vec<([u8; 3], [u8; 3], Colour)>) -> Self {
        Self { base, boxes }
    }

    /// The mean colour of its voxels.
    pub fn colour(&self) -> Colour {
        let volume = |low: [u8; 3], high: [u8; 3]| {
            (0..3).map(|axis| u64::from(low[axis].abs_diff(high[axis])) + 1).product()
        };
        Colour(ThemeImage::mean(
            self.boxes.iter().map(|&(low, high, colour)| (colour.0, volume(low, high))),
        ))
    }
}
