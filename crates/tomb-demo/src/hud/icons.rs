//! Small pictures of items, traced from their own textures and models.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions};
use tomb_art::{Part, PartKind};
use tomb_core::{Vec2, Vec3};
use tomb_game::Item;
use tomb_voxel::Face;

use crate::{
    items::{self, Shape},
    scene::Scene,
    style,
};

const SIDE: usize = 80;
/// Rays along each side of a pixel.
const RAYS: usize = 2;
const TEXELS: u32 = 48;
/// The light on faces across x, y and z.
const LIGHT: [f32; 3] = [0.68, 1.12, 0.92];

#[derive(Default)]
pub(super) struct Icons(HashMap<Item, TextureHandle>);

impl Icons {
    pub(super) fn paint(&mut self, painter: &Painter, rect: Rect, item: Item, scene: &Scene) {
        let icon = self.0.entry(item).or_insert_with(|| {
            painter.ctx().load_texture("icon", trace(item, scene), TextureOptions::LINEAR)
        });
        style::picture(painter, icon, rect, Color32::WHITE);
    }
}

fn trace(item: Item, scene: &Scene) -> ColorImage {
    let (parts, textures) = match Shape::of(item, scene) {
        Shape::Parts(parts) => (parts.into_iter().flat_map(solidified).collect(), None),
        Shape::Block(id) => (
            vec![Part::new([255; 3], PartKind::Matte, [[-8.0, 8.0]; 3])],
            Some(
                [Face::South, Face::Up].map(|face| scene.atlas.variants(id)[0].paint(face, TEXELS)),
            ),
        ),
    };
    // A long thing lies along the diagonal, where it can be largest.
    let is_long = items::has_handle(item, scene);
    let (back, upward) = match is_long {
        true => (Vec3::new(0.35, 0.2, 1.0).normalize(), Vec3::new(-0.85, 1.0, 0.0)),
        false => (Vec3::new(0.8, 0.72, 1.0).normalize(), Vec3::Y),
    };
    let right = upward.cross(back).normalize();
    let up = back.cross(right);
    let corners = parts.iter().flat_map(|part| {
        (0..8).map(|n| Vec3::select([1, 2, 4].map(|bit| n & bit != 0).into(), part.max, part.min))
    });
    let seen = corners.map(|corner| Vec2::new(corner.dot(right), corner.dot(up)));
    let (low, high) =
        seen.fold((Vec2::MAX, Vec2::MIN), |(low, high), point| (low.min(point), high.max(point)));

    let colour_at = |share: Vec2| {
        let place = low.midpoint(high) + (share - 0.5) * (high - low).max_element() * 1.02;
        let start = right * place.x + up * place.y + back * 2.0;
        let hits = parts.iter().filter_map(|part| Some((entry(start, -back, part)?, part)));
        let ((distance, axis), part) = hits.min_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
        let colour = textures.as_ref().map_or(part.colour, |textures| {
            let Vec3 { x, y, z } = start - back * distance + 0.5;
            let within =
                [Vec2::new(1.0 - z, 1.0 - y), Vec2::new(x, z), Vec2::new(x, 1.0 - y)][axis];
            let (texel, texture) = ((within * TEXELS as f32).as_uvec2(), &textures[axis % 2]);
            texture.colour[(texel.y * texture.size + texel.x) as usize]
        });
        let light = if part.kind == PartKind::Glowing { 1.0 } else { LIGHT[axis] };
        Some(Vec3::from(colour.map(f32::from)) * light)
    };
    let pixel = |n: usize| {
        let rays = (0..RAYS * RAYS).filter_map(|ray| {
            let (x, y) = (n % SIDE * RAYS + ray % RAYS, n / SIDE * RAYS + ray / RAYS);
            let share = (Vec2::new(x as f32, y as f32) + 0.5) / (SIDE * RAYS) as f32;
            colour_at(share.with_y(1.0 - share.y))
        });
        let (sum, hits) =
            rays.fold((Vec3::ZERO, 0.0), |(sum, hits), colour| (sum + colour, hits + 255.0));
        let [r, g, b, a] =
            [sum.x, sum.y, sum.z, hits].map(|channel| (channel / (RAYS * RAYS) as f32) as u8);
        Color32::from_rgba_premultiplied(r, g, b, a)
    };
    ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(pixel).collect())
}

/// A flame becomes a stack of glowing boxes that taper.
fn solidified(part: Part) -> Vec<Part> {
    if part.kind != PartKind::Flame {
        return vec![part];
    }
    let tiers = [
        (0.5, [255, 226, 130]),
        (0.66, [255, 186, 70]),
        (0.46, [255, 140, 44]),
        (0.2, [240, 96, 36]),
    ];
    let (size, foot) = (part.max - part.min, part.min.midpoint(part.max).with_y(part.min.y));
    let tier = |(n, (width, colour)): (u8, (f32, [u8; 3]))| {
        let extent = size * Vec3::new(width, 0.19, width);
        let min = foot + extent * Vec3::new(-0.5, f32::from(n), -0.5);
        Part::new(colour, PartKind::Glowing, [[0.0; 2]; 3]).between(min, min + extent)
    };
    (0..).zip(tiers).map(tier).collect()
}

/// How far along a ray it enters a box, and across which axis.
fn entry(start: Vec3, way: Vec3, part: &Part) -> Option<(f32, usize)> {
    let (a, b) = ((part.min - start) / way, (part.max - start) / way);
    let near = a.min(b);
    (near.max_element() < a.max(b).min_element()).then(|| (near.max_element(), near.max_position()))
}
