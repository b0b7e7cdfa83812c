use std::{fmt, sync::Arc};

use tomb_core::{Facing, Material, Vec3};

use super::Creature;
use crate::{LoadError, Reader, Rules};

type Create = dyn Fn(&Newborn) -> Box<dyn Creature> + Send + Sync;
type Load = dyn Fn(&mut Reader) -> Result<Box<dyn Creature>, LoadError> + Send + Sync;

/// A sort of creature, by name.
#[derive(Clone)]
pub struct CreatureKind {
    /// What bands, nests and portals call it. [Leak](String::leak) a name that you read from a file.
    pub name: &'static str,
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
    pub(super) create: Arc<Create>,
    pub(crate) load: Arc<Load>,
}

impl CreatureKind {
    /// A kind with no range or materials of its own. `create` makes one, and `load` reads all that
    /// one has [saved](Creature::save).
    pub fn new(
        name: &'static str,
        size: [f32; 2],
        create: impl Fn(&Newborn) -> Box<dyn Creature> + Send + Sync + 'static,
        load: impl Fn(&mut Reader) -> Result<Box<dyn Creature>, LoadError> + Send + Sync + 'static,
    ) -> Self {
        let (create, load) = (Arc::new(create), Arc::new(load));
        Self {
            name,
            size,
            active_range: 0.0,
            materials: Vec::new(),
            keeps_apart: true,
            is_recycled: false,
            is_stationary: false,
            is_volatile: false,
            create,
            load,
        }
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
