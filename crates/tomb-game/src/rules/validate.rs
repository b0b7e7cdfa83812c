//! Whether rules can be played by.

use tomb_core::{MarkerKind, Materials, theme::ShortName};
use tomb_spawn::SpawnError;

use super::creatures::cells_across;
use crate::{CreatureKind, GameError, KindName, Rules};

/// The most kinds that have settings, and the most items.
pub(super) const MOST_NAMES: usize = 256;

/// What is wrong with some rules, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct RuleError {
    /// The [keys](crate::RuleSetting::key) that may be at fault, the likeliest first.
    pub keys: Vec<String>,
    /// What is wrong.
    pub cause: GameError,
}

impl RuleError {
    /// For `map_err`.
    pub(super) fn at<E: Into<GameError>>(key: impl ToString) -> impl FnOnce(E) -> Self {
        move |cause| Self { keys: vec![key.to_string()], cause: cause.into() }
    }

    fn in_section(section: &str) -> impl FnOnce(SpawnError) -> Self {
        move |cause| {
            let field = match &cause {
                SpawnError::OutOfRange { field, .. } => field.replace('[', ".").replace(']', ""),
                _ => String::new(),
            };
            let is_band = field.starts_with("bands.");
            Self::at(if is_band { field } else { format!("{section}.{field}") })(cause)
        }
    }
}

impl From<RuleError> for GameError {
    fn from(error: RuleError) -> Self {
        error.cause
    }
}

impl Rules {
    /// Checks each setting, and that each name has a kind that fits where it is placed.
    pub fn validate(&self) -> Result<(), GameError> {
        Ok(self.check_settings()?)
    }

    /// Like [`validate`](Self::validate), for an editor or a reader that has to point at the fault.
    /// It also checks that each item that they name is defined, or is a material that `exists`.
    pub fn check(&self, exists: impl Fn(&str) -> bool) -> Result<(), RuleError> {
        self.check_settings()?;
        let is_block = |name: &str| exists(name) || self.own_materials().any(|it| it.name == name);
        let require = |key: &str, name: &str, is_known: bool| match is_known {
            true => Ok(()),
            false => Err(RuleError::at(key)(GameError::UnknownMaterial(name.to_owned()))),
        };
        let no_blocks = Materials::new();
        let item = |key: &str, name: &str| {
            require(key, name, is_block(name) || self.item(name, &no_blocks).is_ok())
        };
        require("game.gold", &self.gold, is_block(&self.gold))?;
        self.kit.iter().try_for_each(|(name, _)| item("player.kit", name))?;
        self.kind_names().into_iter().flat_map(|name| self.kind(name)).try_for_each(|kind| {
            let key = format!("creatures.{}.loot", kind.name);
            kind.loot.iter().try_for_each(|(name, _)| item(&key, name))
        })
    }

    fn check_settings(&self) -> Result<(), RuleError> {
        self.spawns.validate().map_err(RuleError::in_section("spawner"))?;
        self.nests.validate().map_err(RuleError::in_section("nests"))?;
        self.portals.validate().map_err(RuleError::in_section("portals"))?;
        self.landing.validate().map_err(RuleError::in_section("landing"))?;
        self.crowd.validate().map_err(RuleError::at("crowd"))?;
        if self.creatures.len().max(self.items.len()) > MOST_NAMES {
            return Err(RuleError::at("creatures")(GameError::TooManyNames));
        }
        if let Some(name) = self.items.keys().find(|name| ShortName::new(name).is_none()) {
            return Err(RuleError::at(format!("items.{name}.look"))(GameError::BadItem(
                name.clone(),
            )));
        }
        for (index, system) in self.systems.iter().enumerate() {
            if self.systems[..index].iter().any(|earlier| earlier.name() == system.name()) {
                return Err(RuleError::at("systems")(GameError::SystemTwice(system.name().into())));
            }
        }
        self.kind_names().into_iter().try_for_each(|name| self.check_kind(name))?;
        let kinds = self.creatures.keys().map(|name| format!("creatures.{name}"));
        let items = self.items.keys().map(|name| format!("items.{name}"));
        self.check_ranges(kinds.chain(items).chain(["player".to_owned()]))?;
        if self.player.run_speed < self.player.walk_speed {
            let keys = ["player.run_speed", "player.walk_speed"].map(String::from).into();
            return Err(RuleError { keys, cause: GameError::SlowRun });
        }
        self.kind("portal").map_err(RuleError::at("portals"))?;
        self.check_room()
    }

    fn check_kind(&self, name: &str) -> Result<(), RuleError> {
        let at = |field| RuleError::at(format!("creatures.{name}.{field}"));
        let kind = self.kind(name).map_err(at("behaviour"))?;
        let is_sound = kind.size.iter().all(|&side| side > 0.0 && side <= 8.0)
            && (0.0..=1000.0).contains(&kind.active_range)
            && name.len() <= KindName::MAX_LENGTH;
        is_sound.then_some(()).ok_or_else(|| at("size")(GameError::BadKind(name.to_owned())))?;
        let is_ours = MarkerKind::ALL.iter().any(|marker| marker.name() == kind.marker);
        let is_known = is_ours || kind.marker.is_empty() || kind.marker.contains(':');
        is_known.then_some(()).ok_or_else(|| at("marker")(GameError::UnknownMarker(kind.marker)))
    }

    fn check_room(&self) -> Result<(), RuleError> {
        let check = |key: &str, name: &str, room: [u8; 2], place| {
            let CreatureKind { name: kind, size, .. } =
                self.kind(name).map_err(RuleError::at(key))?;
            if cells_across(size[0]) <= room[0] && size[1] <= f32::from(room[1]) {
                return Ok(());
            }
            let keys = vec![format!("creatures.{kind}.size"), key.to_owned()];
            Err(RuleError { keys, cause: GameError::NoRoom { kind, size, room, place } })
        };
        for (index, band) in self.spawns.bands.iter().enumerate() {
            let key = format!("bands.{index}.creatures");
            band.entries.iter().try_for_each(|entry| {
                check(&key, &entry.kind, [entry.width, entry.height], "its entry in a band")
            })?;
        }
        let (nests, portals) = (&self.nests, &self.portals);
        check("nests.offspring", &nests.offspring, [1, nests.offspring_height], "a nest")?;
        check("portals.offspring", &portals.offspring, [1, portals.offspring_height], "a portal")?;
        self.stalkers.iter().try_for_each(|stalkers| {
            check("stalkers.kind", &stalkers.kind, [1, 2], "the hunt for a lingerer")
        })
    }
}
