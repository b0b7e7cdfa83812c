use std::{collections::BTreeMap, sync::Arc};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};
use tomb_art::ArtKind;
use tomb_core::{
    Look, Theme,
    theme::{ShortName, ThemeImage, VoxelModel},
};
use tomb_plan::PlanParts;

use super::fields::Flaw;
use crate::files::png;

/// A theme's own limit, which has to hold before any image is unpacked.
const MOST_IMAGES: usize = 256;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a theme")]
pub(super) struct ThemeRecord {
    /// The tables of a theme file.
    tables: Theme,
    /// PNG files in Base64.
    images: BTreeMap<ShortName, String>,
    models: BTreeMap<ShortName, VoxelModel>,
}

impl ThemeRecord {
    /// `None` for the default.
    pub(super) fn of(theme: &Theme) -> Option<Self> {
        let images = theme.images.iter().map(|(&name, image)| {
            let mut file = Vec::new();
            png::write([image.size() as u32; 2], image.pixels(), &mut file).expect("it has pixels");
            (name, BASE64_STANDARD.encode(file))
        });
        (*theme != Theme::default()).then(|| Self {
            tables: theme.clone(),
            images: images.collect(),
            models: theme.models.clone(),
        })
    }

    pub(super) fn restore(self) -> Result<Arc<Theme>, Flaw> {
        let mut theme = self.tables;
        if self.images.len() > MOST_IMAGES {
            return Err(Flaw::new("theme.images", format_args!("the limit is {MOST_IMAGES}")));
        }
        for (name, text) in self.images {
            let file = BASE64_STANDARD.decode(text).map_err(|cause| cause.to_string());
            let image = file.and_then(|file| png::image(&file, ThemeImage::MAX_SIZE as u32));
            theme.images.insert(
                name,
                image.map_err(|cause| Flaw::new(format_args!("theme.images.{name}"), cause))?,
            );
        }
        theme.models = self.models;
        Ok(theme.into())
    }
}

/// Checks that all of a plan can be drawn.
pub(super) fn check_art(parts: &PlanParts) -> Result<(), Flaw> {
    let theme = &parts.settings.theme;
    tomb_art::check_theme(theme).map_err(|error| Flaw::new("theme", error))?;
    parts.blueprint.materials().iter().skip(2).enumerate().try_for_each(|(index, (_, material))| {
        let check = match &material.look {
            Look::Block(pattern) => ArtKind::Pattern.check(pattern.name(), theme),
            Look::Model(model) => ArtKind::Model.check(model.name(), theme),
            _ => Ok(()),
        };
        check.map_err(|cause| Flaw::new(format_args!("blueprint.materials[{index}].look"), cause))
    })
}
