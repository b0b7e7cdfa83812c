//! Rectangles and text on a [`Picture`].

use std::convert::Infallible;

use embedded_graphics::{
    mono_font::{MonoFont, MonoTextStyle},
    pixelcolor::Rgb888,
    prelude::*,
    text::{Baseline, Text},
};
use tomb_core::IVec2;

use crate::Picture;

pub(super) type Colour = [u8; 3];

pub(super) const PAPER: Colour = [24, 21, 20];
pub(super) const INK: Colour = [232, 220, 196];

pub(super) struct Sketch(pub(super) Picture);

impl Sketch {
    pub(super) fn new(size: IVec2) -> Self {
        Self(Picture::blank(size.x as u32, size.y as u32, PAPER))
    }

    pub(super) fn extent(&self) -> IVec2 {
        IVec2::new(self.0.width() as i32, self.0.height() as i32)
    }

    pub(super) fn rectangle(&mut self, corner: IVec2, size: IVec2, colour: Colour) {
        let extent = self.extent();
        let [min, max] = [corner, corner + size].map(|at| at.clamp(IVec2::ZERO, extent));
        for y in min.y..max.y {
            self.0.pixels[(y * extent.x + min.x) as usize..(y * extent.x + max.x) as usize]
                .fill(colour);
        }
    }

    /// A disc with a dark rim, which shows on any ground.
    pub(super) fn dot(&mut self, middle: IVec2, colour: Colour) {
        for (radius, colour) in [(8_i32, PAPER), (6, colour)] {
            for y in -radius..radius {
                let reach = (radius * radius - y * (y + 1)).isqrt();
                self.rectangle(middle + IVec2::new(-reach, y), IVec2::new(2 * reach, 1), colour);
            }
        }
    }

    pub(super) fn paste(&mut self, corner: IVec2, other: &Self) {
        for (y, row) in (0..).zip(other.0.pixels.chunks(other.0.width() as usize)) {
            let start = (corner.y + y) * self.extent().x + corner.x;
            self.0.pixels[start as usize..][..row.len()].copy_from_slice(row);
        }
    }

    /// The same picture at another width. Each pixel is the mean of those that it covers.
    pub(super) fn scaled_to(&self, width: i32) -> Self {
        let extent = self.extent();
        let pixel = |x: u32, y: u32| {
            let [min, max] =
                [0, 1].map(|end| (IVec2::new(x as i32, y as i32) + end) * extent.x / width);
            let max = max.max(min + 1).min(extent);
            let rows = (min.y..max.y)
                .map(|y| &self.0.pixels[(y * extent.x) as usize..][min.x as usize..max.x as usize]);
            let sum = |channel: usize| {
                rows.clone().flatten().map(|pixel| i32::from(pixel[channel])).sum::<i32>()
            };
            [0, 1, 2].map(|channel| (sum(channel) / (max - min).element_product()) as u8)
        };
        Self(Picture::from_fn(width as u32, (extent.y * width / extent.x) as u32, pixel))
    }

    pub(super) fn text(&mut self, corner: IVec2, text: &str, font: &MonoFont) {
        let style = MonoTextStyle::new(font, Rgb888::new(INK[0], INK[1], INK[2]));
        let Ok(_) = Text::with_baseline(text, Point::new(corner.x, corner.y), style, Baseline::Top)
            .draw(self);
    }
}

impl OriginDimensions for Sketch {
    fn size(&self) -> Size {
        Size::new(self.0.width(), self.0.height())
    }
}

impl DrawTarget for Sketch {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            let colour = [colour.r(), colour.g(), colour.b()];
            self.rectangle(IVec2::new(at.x, at.y), IVec2::ONE, colour);
        }
        Ok(())
    }
}

/// The colour at `percent` of its brightness.
pub(super) fn shaded(colour: Colour, percent: u32) -> Colour {
    colour.map(|channel| (u32::from(channel) * percent / 100).min(255) as u8)
}

pub(super) const BRAZIER: Colour = [255, 70, 160];

pub(super) const WATER: Colour = [40, 110, 200];
