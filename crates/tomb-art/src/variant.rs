use tomb_core::{
    Facing, Look, Material, MaterialKind, Orientation, Theme, Vec3,
    theme::{Colour, ShortName, Skin},
};
use tomb_voxel::{Face, Fixture};

use crate::{
    Finish, Part, Style, Texture,
    colours::Colours,
    models::{self, mounting},
    textures::{self, Design, Source},
};

/// One of the ways in which a material is drawn. Most have just one.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its main colour, in sRGB.
    pub colour: [u8; 3],
    /// How its blocks take light.
    pub finish: Finish,
    /// The Minecraft block that the theme names for it.
    pub minecraft: Option<String>,
    /// For the sides, and for the top and bottom if those differ. Plain colour needs none.
    designs: Vec<Design>,
    /// The layer of the first design.
    pub(crate) layer: Option<u8>,
    /// Facing south.
    parts: Vec<Part>,
    is_mounted: bool,
}

impl Variant {
    /// `skin` has the material's pattern or model and its colour.
    pub(crate) fn new(material: &Material, skin: &Skin, theme: &Theme) -> Self {
        let pattern = skin.pattern.and_then(|name| textures::pattern(name.as_str()));
        let mut finish = pattern.map_or(Finish::STONE, |pattern| pattern.finish);
        let share = |share: Option<f32>, usual| share.map_or(usual, |share| (share * 255.0) as u8);
        (finish.metal, finish.gloss) =
            (share(skin.metal, finish.metal), share(skin.gloss, finish.gloss));
        if material.kind == MaterialKind::Water && finish.style == Style::Solid {
            finish.style = Style::Liquid;
        }
        let fire = material.emission.map(|level| level.min(15) * 17);
        Self {
            colour: skin.colour.unwrap_or_default().0,
            finish,
            minecraft: skin.minecraft.clone(),
            designs: designs(skin, theme),
            layer: None,
            parts: skin.model.map_or(Vec::new(), |name| models::parts(name, skin, theme, fire)),
            is_mounted: matches!(material.look, Look::Model(model) if model.orientation() == Orientation::Mounted),
        }
    }

    /// How many textures it has: none for plain colour or a model, or two if its top differs.
    pub fn textures(&self) -> u8 {
        self.designs.len() as u8
    }

    /// Which of them a face shows, if it has any.
    pub fn texture_of(&self, face: Face) -> Option<u8> {
        self.textures().checked_sub(1).map(|last| if face.normal().y == 0 { 0 } else { last })
    }

    /// The layer of its [`Atlas`](crate::Atlas) that a face shows.
    pub fn layer(&self, face: Face) -> Option<u8> {
        Some(self.layer? + self.texture_of(face)?)
    }

    /// Paints one face, with 1 to 512 pixels to the block. With no texture it is plain colour.
    pub fn paint(&self, face: Face, pixels_per_cell: u32) -> Texture {
        match self.texture_of(face) {
            Some(index) => self.designs[usize::from(index)].paint(pixels_per_cell),
            None => Texture::plain(self.colour, pixels_per_cell),
        }
    }

    /// The boxes of its model, turned to face a way. A block has none.
    pub fn parts(&self, facing: Facing) -> impl Iterator<Item = Part> {
        let (ahead, right) = (facing.step().as_vec3(), facing.turned(3).step().as_vec3());
        let turned =
            move |Vec3 { x, y, z }| right * (x - 0.5) + ahead * (z - 0.5) + Vec3::new(0.5, y, 0.5);
        self.parts.iter().map(move |part| {
            let [a, b] = [part.min, part.max].map(turned);
            part.between(a.min(b), a.max(b))
        })
    }

    /// Whether it is fixed to a wall, as a torch is.
    pub fn is_mounted(&self) -> bool {
        self.is_mounted
    }

    /// Its boxes as something that is carried: out of any wall bracket.
    pub fn loose_parts(&self) -> Vec<Part> {
        if self.is_mounted { mounting::unmounted(&self.parts) } else { self.parts.clone() }
    }

    /// Its boxes as a fixture has them: turned, and on the wall, floor or ceiling that holds it.
    pub fn parts_of(&self, fixture: &Fixture) -> Vec<Part> {
        match fixture.support {
            Face::Up if self.is_mounted => mounting::hanging(&self.parts),
            Face::Down if self.is_mounted => mounting::standing(&self.parts),
            _ => self.parts(fixture.facing).collect(),
        }
    }
}

/// A material's own look as a skin. The theme adds to it only if the two are of one pattern or model.
pub(crate) fn skin_of(material: &Material, theme: &Theme) -> Skin {
    let (pattern, model) = match &material.look {
        Look::Block(pattern) => (ShortName::new(pattern.name()), None),
        Look::Model(model) => (None, ShortName::new(model.name())),
        _ => (None, None),
    };
    let agrees =
        |skin: &&Skin| skin.pattern.or(pattern) == pattern && skin.model.or(model) == model;
    let mut skin = theme.materials.get(&material.name).filter(agrees).cloned().unwrap_or_default();
    (skin.pattern, skin.model, skin.colour) = (pattern, model, Some(Colour(material.colour)));
    skin
}

fn designs(skin: &Skin, theme: &Theme) -> Vec<Design> {
    let source = |name: &str| match ShortName::new(name).and_then(|name| theme.images.get(&name)) {
        Some(image) => Source::Image(image.clone(), skin.scale.unwrap_or(1.0)),
        None => Source::Pattern(textures::pattern(name).unwrap_or(&textures::PATTERNS[0]).paint),
    };
    let Some(sides) = skin.pattern else { return Vec::new() };
    let usual_top = textures::pattern(sides.as_str()).and_then(|pattern| pattern.top);
    let top =
        skin.top.as_ref().map(ShortName::as_str).or(usual_top).filter(|&top| top != sides.as_str());
    if sides.as_str() == "plain" && top.is_none() && skin.overlay.is_none() {
        return Vec::new();
    }
    let overlay = textures::OVERLAYS.iter().find(|(name, _)| skin.overlay == ShortName::new(name));
    let design = |name| Design {
        source: source(name),
        overlay: overlay.map(|&(_, overlay)| (overlay, skin.cover.unwrap_or(0.5))),
        colours: Colours::of(skin, theme),
    };
    [sides.as_str()].into_iter().chain(top).map(design).collect()
}
