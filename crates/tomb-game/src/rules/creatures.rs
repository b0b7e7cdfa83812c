//! Kinds of creature, as their code and their settings make them.

use std::collections::BTreeMap;

use crate::{CreatureKind, GameError, Rules, save::record};

/// What [`Rules::creatures`] changes in a kind. All that it leaves out is as the kind's code has it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CreatureSettings {
    /// The one of [`Rules::kinds`] whose code it has, unless that is the one of its own name. This
    /// is how to make a new kind.
    pub behaviour: Option<String>,
    /// What it starts with: 1 to 1,000,000.
    pub hit_points: Option<u32>,
    /// In place of the one that its [`Appearance`](crate::Appearance) names.
    pub model: Option<String>,
    /// Its [`size`](CreatureKind::size). With this or a `model`, its appearance
    /// [fills its box](crate::Appearance::fills_box).
    pub size: Option<[f32; 2]>,
    /// Its [`loot`](CreatureKind::loot).
    pub loot: Option<Vec<(String, f32)>>,
    /// Its [`marker`](CreatureKind::marker). A new kind has none but this.
    pub marker: Option<String>,
    /// Its [`parameters`](CreatureKind::parameters), by name.
    pub numbers: BTreeMap<String, f32>,
}

record!(CreatureSettings { behaviour, hit_points, model, size, loot, marker, numbers });

impl Rules {
    /// A kind as it is played: its code, with its [settings](Self::creatures) applied.
    pub fn kind(&self, name: &str) -> Result<CreatureKind, GameError> {
        let Some(settings) = self.creatures.get(name) else { return self.code_of(name).cloned() };
        let mut kind = self.untuned(name, settings.behaviour.as_deref().unwrap_or(name))?;
        let size = settings.size.unwrap_or(kind.size);
        kind.is_restyled = settings.size.is_some() || settings.model.is_some();
        (kind.size, kind.hit_points, kind.model) =
            (size, settings.hit_points, settings.model.clone());
        kind.loot = settings.loot.clone().unwrap_or(kind.loot);
        kind.marker = settings.marker.clone().unwrap_or(kind.marker);
        for (number, &value) in &settings.numbers {
            let parameter = kind.parameters.iter_mut().find(|it| it.name == number);
            let unknown = || GameError::UnknownRule(format!("creatures.{name}.{number}"));
            parameter.ok_or_else(unknown)?.value = value;
        }
        Ok(kind)
    }

    /// The name of each kind, once: those in code, and then the others.
    pub(crate) fn kind_names(&self) -> Vec<&str> {
        let all = self.kinds.iter().map(|kind| &kind.name).chain(self.creatures.keys());
        all.fold(Vec::new(), |mut names, name| {
            names.extend((!names.contains(&&**name)).then_some(&**name));
            names
        })
    }

    /// A behaviour under a name, with no other setting.
    pub(super) fn untuned(&self, name: &str, behaviour: &str) -> Result<CreatureKind, GameError> {
        let mut kind = self.code_of(behaviour)?.clone();
        if name != behaviour {
            kind.behaviour = Some(std::mem::replace(&mut kind.name, name.to_owned()));
            kind.marker.clear();
        }
        Ok(kind)
    }

    fn code_of(&self, name: &str) -> Result<&CreatureKind, GameError> {
        let found = self.kinds.iter().rfind(|kind| kind.name == name);
        found.ok_or_else(|| GameError::UnknownKind(name.to_owned()))
    }

    /// Gives a kind the room that it needs in each band, and as offspring.
    pub(super) fn make_room_for(&mut self, name: &str) {
        let Ok(CreatureKind { size, .. }) = self.kind(name) else { return };
        let (width, height) = (cells_across(size[0]), (size[1].ceil() as u8).max(2));
        let entries = self.spawns.bands.iter_mut().flat_map(|band| &mut band.entries);
        for entry in entries.filter(|entry| entry.kind == name) {
            (entry.width, entry.height) = (width, height);
        }
        if self.nests.offspring == name {
            self.nests.offspring_height = height;
        }
        if self.portals.offspring == name {
            self.portals.offspring_height = height;
        }
    }
}

/// A spot has a free cell on each side, so a little may stick out.
pub(super) fn cells_across(width: f32) -> u8 {
    ((width - 0.25).ceil() as u8).max(1)
}
