use std::{fmt, sync::Arc};

use tomb_core::{Facing, Material, Vec3};

use super::{Creature, Parameter};
use crate::{GameError, LoadError, Reader, Rules};

type Create = dyn Fn(&Newborn) -> Box<dyn Creature> + Send + Sync;
type Load = dyn Fn(&mut Reader) -> Result<Box<dyn Creature>, LoadError> + Send + Sync;

/// A sort of creature, by name.
#[derive(Clone)]
pub struct CreatureKind {
    /// What bands, nests, portals and settings call it: any text of up to 64 bytes.
    pub name: String,
    /// The width and the height of its box, in metres: over 0, and at most 8.
    pub size: [f32; 2],
    /// It ticks in every step within the larger of this and the crowd's near range: 0 to 1,000 m.
    pub active_range: f32,
    /// Materials that it places, which the world gets when it is loaded.
    pub materials: Vec<Material>,
    /// Whether it keeps out of players and of other creatures, and they out of it, as it
    /// [slides](crate::Turn::slide) or [chases](crate::Chaser). True by default.
    pub keeps_apart: bool,
    /// Whether it vanishes, with no last tick, when its [`Chaser`](crate::Chaser) finds no footing in
    /// the time that [`Rules::landing`] allows. False by default.
    pub is_recycled: bool,
    /// Whether it never moves, so that the bot need not back away. False by default.
    pub is_stationary: bool,
    /// Whether it explodes when it is defeated, so that the bot backs away first. False by default.
    pub is_volatile: bool,
    /// Whether the bot seeks it out and the viewer shows its health. False by default.
    pub is_boss: bool,
    /// The numbers that settings can change. None by default.
    pub parameters: Vec<Parameter>,
    /// The items and blocks that it leaves when it is defeated, by name. An amount of 1.25 is one,
    /// and a second one time in four.
    pub loot: Vec<(String, f32)>,
    /// The [name](tomb_core::MarkerKind::name) of the markers on each of which one stands from the
    /// start. Empty by default.
    pub marker: String,
    // What its settings say, if anything.
    pub(crate) behaviour: Option<String>,
    pub(crate) hit_points: Option<u32>,
    pub(crate) model: Option<String>,
    pub(crate) is_restyled: bool,
    pub(crate) create: Arc<Create>,
    pub(crate) load: Arc<Load>,
}

impl CreatureKind {
    /// A kind with no range or materials of its own. `create` makes one, and `load` reads all that
    /// one has [saved](Creature::save).
    pub fn new(
        name: impl Into<String>,
        size: [f32; 2],
        create: impl Fn(&Newborn) -> Box<dyn Creature> + Send + Sync + 'static,
        load: impl Fn(&mut Reader) -> Result<Box<dyn Creature>, LoadError> + Send + Sync + 'static,
    ) -> Self {
        let (create, load) = (Arc::new(create), Arc::new(load));
        Self {
            name: name.into(),
            size,
            active_range: 0.0,
            materials: Vec::new(),
            keeps_apart: true,
            is_recycled: false,
            is_stationary: false,
            is_volatile: false,
            is_boss: false,
            parameters: Vec::new(),
            loot: Vec::new(),
            marker: String::new(),
            behaviour: None,
            hit_points: None,
            model: None,
            is_restyled: false,
            create,
            load,
        }
    }

    /// The name of the kind whose code it has.
    pub(crate) fn behaviour(&self) -> &str {
        self.behaviour.as_deref().unwrap_or(&self.name)
    }
}

/// Each kind of some rules, as it is played.
#[derive(Clone, Debug)]
pub(crate) struct Kinds(Vec<Arc<CreatureKind>>);

impl Kinds {
    pub(crate) fn of(rules: &Rules) -> Result<Self, GameError> {
        let kinds = rules.kind_names().into_iter().map(|name| rules.kind(name).map(Arc::new));
        kinds.collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn get(&self, name: &str) -> Result<&Arc<CreatureKind>, GameError> {
        self.iter()
            .find(|kind| kind.name == name)
            .ok_or_else(|| GameError::UnknownKind(name.into()))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<CreatureKind>> {
        self.0.iter()
    }
}

impl fmt::Debug for CreatureKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("CreatureKind");
        fields.field("name", &self.name).field("size", &self.size).finish_non_exhaustive()
    }
}

/// What a [`CreatureKind`] knows when it makes a creature.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Newborn<'a> {
    /// The middle of its soles.
    pub feet: Vec3,
    /// The way that it faces.
    pub facing: Facing,
    /// A number that no other creature of this game has.
    pub serial: u64,
    /// The game's rules.
    pub rules: &'a Rules,
}
