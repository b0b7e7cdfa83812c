use std::io::{self, Write};

/// A picture in 8-bit sRGB.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    pub(crate) pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// The most pixels along a side that [`from_fn`](Self::from_fn) makes.
    pub const MAX_SIZE: u32 = 16_384;

    /// A picture of this size, with each pixel from `colour_at(x, y)`. Y counts from the top.
    /// A side of over [`MAX_SIZE`](Self::MAX_SIZE) is cut to that.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut colour_at: impl FnMut(u32, u32) -> [u8; 3],
    ) -> Self {
        let [width, height] = [width, height].map(|side| side.min(Self::MAX_SIZE));
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| colour_at(x, y)).collect() }
    }

    /// The limits of a plan bound its preview, which may pass [`MAX_SIZE`](Self::MAX_SIZE).
    pub(crate) fn blank(width: u32, height: u32, colour: [u8; 3]) -> Self {
        Self { width, height, pixels: vec![colour; width as usize * height as usize] }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixels, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// Writes it as a PNG file. A picture with no pixels is an error.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        crate::files::png::write([self.width, self.height], &self.pixels, out)
    }
}
