use std::{io::Write, str::FromStr};

use tomb_scene::LightMode;

use crate::{EmbedError, EmbeddedTomb, error::named};

/// A kind of file. Its [extension](Self::extension) parses as it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// NumPy.
    Npy,
    /// MagicaVoxel.
    Vox,
    /// WorldEdit.
    Schem,
    /// Binary glTF.
    Glb,
    /// A plan file.
    Json,
}

impl Format {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Npy, Self::Vox, Self::Schem, Self::Glb, Self::Json];

    /// The ending of its files, without the dot.
    pub const fn extension(self) -> &'static str {
        ["npy", "vox", "schem", "glb", "json"][self as usize]
    }
}

impl FromStr for Format {
    type Err = EmbedError;

    fn from_str(extension: &str) -> Result<Self, EmbedError> {
        named("format", extension, Self::ALL, Self::extension)
    }
}

/// What to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The kind of file.
    pub format: Format,
    /// Whether to [add the land](tomb_game::with_land). A plan file cannot have it.
    pub land: bool,
    /// Whether a `.glb` has a real light for every flame, in place of baked light.
    pub all_lights: bool,
}

impl Export {
    /// The tomb alone, with baked light.
    pub fn new(format: Format) -> Self {
        Self { format, land: false, all_lights: false }
    }
}

impl EmbeddedTomb {
    /// Writes a file, with the same bytes as `tomb export`. `progress` is told how many steps are
    /// done, and how many there are.
    // Inlined, so that a wasm which never asks for the land does not link the game.
    #[inline(always)]
    pub fn export(
        &self,
        Export { format, land, all_lights }: Export,
        out: impl Write,
        progress: impl FnMut(u64, u64),
    ) -> Result<(), EmbedError> {
        let refuse = |option| Err(EmbedError::NoEffect { option, format: format.extension() });
        if land && format == Format::Json {
            return refuse("the land");
        } else if all_lights && format != Format::Glb {
            return refuse("lights");
        }
        // Finding the nests takes a while, and only a format that has markers shows them.
        let has_markers = matches!(format, Format::Glb | Format::Json);
        let plan = if has_markers { self.plan_with_nests()? } else { self.plan() };
        let landed = land.then(|| tomb_game::with_land(plan)).transpose()?;
        let plan = landed.as_ref().unwrap_or(plan);
        let lighting = if all_lights { LightMode::RealTime } else { LightMode::Baked };
        Ok(match format {
            Format::Npy => tomb_io::write_npy(plan, out, progress),
            Format::Vox => tomb_io::write_vox(plan, out, progress),
            Format::Schem => tomb_io::write_schem(plan, out, progress),
            Format::Glb => tomb_io::write_glb_with(plan, lighting, out, progress),
            Format::Json => tomb_io::write_plan(plan, out),
        }?)
    }
}
