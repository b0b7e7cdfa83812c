//! The limits of a theme. Saved themes must pass them in every later release.

use std::{fmt::Display, ops::RangeInclusive};

use super::{Arrangement, PropDesign, PropShape, Skin, Theme, VoxelModel};
use crate::{Look, Material, MaterialKind};

const MOST_SKINS: usize = 1024;
const MOST_VARIANTS: usize = 8;
const MOST_ASSETS: usize = 256;
const MOST_PROPS: usize = 64;
const MOST_SHAPES: usize = 1024;
const LONGEST_WORD: usize = 40;

/// What is wrong with a theme. It displays as `key: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}`: {cause}", keys.join("."))]
pub struct ThemeError {
    keys: Vec<String>,
    cause: String,
}

impl ThemeError {
    /// An error in the value that these keys lead to. In a list, a key is an index.
    pub fn new(keys: &[impl AsRef<str>], cause: impl Display) -> Self {
        let keys = keys.iter().map(|key| format!("{:.60}", key.as_ref())).collect();
        Self { keys, cause: cause.to_string() }
    }

    /// The keys, from the outermost in.
    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// The same error, counted from farther out.
    #[must_use]
    pub fn within(mut self, keys: &[impl AsRef<str>]) -> Self {
        self.keys.splice(..0, Self::new(keys, "").keys);
        self
    }
}

type Check = Result<(), ThemeError>;

fn require(holds: bool, key: &str, cause: impl Display) -> Check {
    if holds { Ok(()) } else { Err(ThemeError::new(&[key], cause)) }
}

fn within<T: PartialOrd + Display>(key: &str, value: Option<T>, range: RangeInclusive<T>) -> Check {
    let (low, high) = (range.start(), range.end());
    value.iter().try_for_each(|value| {
        require(
            range.contains(value),
            key,
            format_args!("it is {value}, but must be from {low} to {high}"),
        )
    })
}

fn at_most(key: &str, count: usize, most: usize) -> Check {
    require(count <= most, key, format_args!("there are {count}; the limit is {most}"))
}

fn word(text: &Option<String>) -> Check {
    let fits = |text: &String| {
        (1..=LONGEST_WORD).contains(&text.chars().count()) && !text.contains(char::is_control)
    };
    let rule = format_args!("it must be one line of 1 to {LONGEST_WORD} characters");
    require(text.iter().all(fits), "word", rule)
}

impl Theme {
    /// Checks each value's range, and that each key has a use where it stands. Whether its names
    /// exist is for the planner and the art to say.
    pub fn validate(&self) -> Check {
        at_most("materials", self.materials.len(), MOST_SKINS)?;
        at_most("creatures", self.creatures.len(), MOST_SKINS)?;
        at_most("items", self.items.len(), MOST_SKINS)?;
        at_most("props", self.props.len(), MOST_PROPS)?;
        at_most("images", self.images.len(), MOST_ASSETS)?;
        at_most("models", self.models.len(), MOST_ASSETS)?;
        for model in self.models.values() {
            at_most("boxes", model.boxes.len(), VoxelModel::MAX_BOXES)
                .map_err(|error| error.within(&["models"]))?;
        }
        for (keys, skin) in self.skins() {
            skin.check_ranges().map_err(|error| error.within(&keys))?;
        }
        for (table, skins, keys) in
            [("creatures", &self.creatures, "legs"), ("items", &self.items, "word")]
        {
            for (name, skin) in skins {
                let check = self.check_keys(skin, skin, false, &[keys]);
                check.map_err(|error| error.within(&[table, name]))?;
            }
        }
        for (name, prop) in &self.props {
            prop.check().map_err(|error| error.within(&["props", name.as_str()]))?;
        }
        let (sun, sky, fog, land) = (&self.sun, &self.sky, &self.fog, &self.land);
        let numbers = [
            ("sun", "strength", sun.strength, 0.0..=4.0),
            ("sun", "height", sun.height, 1.0..=89.0),
            ("sun", "bearing", sun.bearing, -180.0..=180.0),
            ("sky", "cloud_cover", sky.cloud_cover, 0.0..=1.0),
            ("sky", "stars", sky.stars, 0.0..=1.0),
            ("sky", "hill_height", sky.hill_height, 0.0..=8.0),
            ("fog", "haze", fog.haze, 0.0..=100.0),
            ("fog", "density", fog.density, 0.0..=10.0),
            ("land", "density", land.density, 0.0..=16.0),
        ];
        for (table, key, value, range) in numbers {
            within(key, value, range).map_err(|error| error.within(&[table]))?;
        }
        word(&land.word).map_err(|error| error.within(&["land"]))
    }

    /// Checks that its skin for a material, if it has one, suits that material.
    pub fn validate_for(&self, material: &Material) -> Check {
        let Some(skin) = self.materials.get(&material.name) else { return Ok(()) };
        let is_block = matches!(material.look, Look::Block(_));
        let check = |part: &Skin, whole: &Skin, keys: &[&str]| {
            part.misfit(material).map_or(Ok(()), |(key, cause)| require(false, key, cause))?;
            self.check_keys(part, whole, is_block, keys)
        };
        let (in_patches, own_key): (_, &[_]) = match skin.arrange.unwrap_or_default() {
            Arrangement::Weight => (true, &["minecraft", "weight"]),
            Arrangement::Checker => (true, &["minecraft"]),
            Arrangement::Stripe | Arrangement::Depth => (false, &["minecraft", "layers"]),
        };
        let mut keys = vec!["word", "minecraft", "kind", "emission", "variants"];
        keys.extend(is_block.then_some("opacity"));
        if skin.variants.as_ref().is_some_and(|variants| !variants.is_empty()) {
            keys.extend(["arrange"].into_iter().chain(in_patches.then_some("patch")));
        }
        let place = |error: ThemeError| error.within(&["materials", &material.name]);
        let keeps_kind = skin.kind.is_none_or(|kind| kind == material.kind);
        require(keeps_kind, "kind", "a theme cannot change a material's kind").map_err(place)?;
        check(skin, skin, &keys).map_err(place)?;
        for (index, variant) in skin.variants.iter().flatten().enumerate() {
            let check = check(variant, &variant.over(skin), own_key);
            check.map_err(|error| place(error.within(&["variants", &index.to_string()])))?;
        }
        Ok(())
    }

    /// Refuses a key of `part` that would do nothing. `whole` is that with all that it takes over.
    fn check_keys(&self, part: &Skin, whole: &Skin, is_block: bool, more: &[&str]) -> Check {
        let is_image = |name: &Option<_>| name.is_some_and(|name| self.images.contains_key(&name));
        let has_image = is_image(&whole.pattern) || is_image(&whole.top);
        let is_voxels = whole.model.is_some_and(|name| self.models.contains_key(&name));
        let has_use = |key: &&str| match *key {
            "colour" | "paints" | "metal" => true,
            "pattern" | "top" | "overlay" | "gloss" => is_block,
            "cover" => whole.overlay.is_some(),
            "model" => !is_block,
            "scale" => !is_block || has_image,
            "glowing" | "flame" => is_voxels,
            key => more.contains(&key),
        };
        if let Some(key) = part.given().find(|key| !has_use(key)) {
            let needs = match key {
                "cover" => "an `overlay`",
                "scale" => "a model or an image",
                "glowing" | "flame" => "a .vox model",
                "arrange" => "`variants`",
                "patch" => "`variants` by weight or in a checker",
                "weight" => "a variant by weight",
                "layers" => "a variant by stripe or depth",
                "pattern" | "top" | "overlay" | "gloss" => "a block",
                _ => return require(false, key, "it has no use here"),
            };
            return require(false, key, format_args!("it has no use here, as it is for {needs}"));
        }
        let tiles = part.scale.is_none_or(|scale| [0.25, 0.5, 1.0, 2.0, 4.0].contains(&scale));
        require(tiles || !is_block, "scale", "an image spans 0.25, 0.5, 1, 2 or 4 blocks")?;
        let boxes = whole
            .model
            .and_then(|name| self.models.get(&name))
            .map_or(&[][..], |model| &model.boxes);
        let named = part.glowing.iter().flatten().map(|colour| ("glowing", colour));
        named.chain(part.flame.iter().map(|colour| ("flame", colour))).try_for_each(
            |(key, colour)| {
                let is_there = boxes.iter().any(|(.., other)| other == colour);
                require(is_there, key, format_args!("no voxel of the model is {colour}"))
            },
        )
    }
}

impl Skin {
    fn check_ranges(&self) -> Check {
        word(&self.word)?;
        within("cover", self.cover, 0.0..=1.0)?;
        within("metal", self.metal, 0.0..=1.0)?;
        within("gloss", self.gloss, 0.0..=1.0)?;
        within("scale", self.scale, 0.05..=8.0)?;
        within("opacity", self.opacity, 1..=u8::MAX)?;
        within("emission", self.emission.and_then(|levels| levels.into_iter().max()), 0..=15)?;
        within("patch", self.patch, 1..=64)?;
        within("weight", self.weight, 1..=100)?;
        within("layers", self.layers, 1..=999)?;
        at_most("variants", self.variants.as_ref().map_or(0, Vec::len), MOST_VARIANTS)?;
        at_most("glowing", self.glowing.as_ref().map_or(0, Vec::len), 255)?;
        let is_harmless = |kind| matches!(kind, MaterialKind::Solid | MaterialKind::Decor);
        require(self.kind.is_none_or(is_harmless), "kind", "it must be \"solid\" or \"decor\"")?;
        let rule = "it must be a block such as \"mossy_cobblestone\" or \"oak_log[axis=y]\"";
        require(self.minecraft.as_deref().is_none_or(is_block_state), "minecraft", rule)
    }
}

/// `namespace:name[key=value,...]`, of which only the name is required.
fn is_block_state(text: &str) -> bool {
    let is_word = |word: &str| {
        let is_letter =
            |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.' | b'-' | b'/');
        !word.is_empty() && word.bytes().all(is_letter)
    };
    let is_pair = |pair: &str| {
        pair.split_once('=').is_some_and(|(key, value)| is_word(key) && is_word(value))
    };
    let (name, state) =
        text.split_once('[').map_or((text, None), |(name, rest)| (name, Some(rest)));
    text.len() <= 256
        && name.splitn(2, ':').all(is_word)
        && state.is_none_or(|rest| {
            rest.strip_suffix(']').is_some_and(|pairs| pairs.split(',').all(is_pair))
        })
}

impl PropDesign {
    fn check(&self) -> Check {
        within("weight", self.weight, 0..=100)?;
        within("stretch", self.stretch, 0..=8)?;
        let shapes = self.shapes.as_deref().unwrap_or_default();
        at_most("shapes", shapes.len(), MOST_SHAPES)?;
        match shapes.iter().position(|shape| !PropShape::SPACE.encloses(shape.cells())) {
            Some(index) => {
                let cause = "a prop reaches at most 12 cells to each side, from layer -2 up to 23";
                Err(ThemeError::new(&["shapes", &index.to_string()], cause))
            }
            None => Ok(()),
        }
    }
}
