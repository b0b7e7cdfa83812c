//! What a creature is, ours or yours.

mod attacks;
mod birth;
mod chaser;
mod crowd;
mod kind;
pub mod kinds;
mod motion;
mod name;
mod parameter;
mod saving;
mod senses;
mod spacing;
mod turn;

use std::{any::Any, fmt::Debug};

pub(crate) use birth::Birth;
pub use chaser::{Chaser, Journey};
pub(crate) use crowd::Crowd;
pub(crate) use kind::Kinds;
pub use kind::{CreatureKind, Newborn};
pub use name::KindName;
pub use parameter::Parameter;
pub use senses::Neighbour;
pub(crate) use spacing::Spacing;
use tomb_core::Vec3;
pub use turn::Turn;

use crate::{CreatureId, Writer};

/// Something that acts by itself: a monster, a nest, a portal. The game keeps its place and its hit
/// points. Ours are in [`kinds`](crate::kinds), and use nothing that yours cannot.
///
/// ```
/// use tomb_game::{tomb_core::*, tomb_plan::*, *};
///
/// #[derive(Debug)]
/// struct Wisp {
///     speed: f32,
/// }
///
/// impl Creature for Wisp {
///     fn tick(&mut self, turn: &mut Turn) {
///         turn.slide(Vec3::Y * self.speed * turn.seconds());
///     }
///
///     fn appearance(&self) -> Appearance<'_> {
///         Appearance::new("wisp", Vec3::Z)
///     }
///
///     fn save(&self, out: &mut Writer) {
///         out.put(&self.speed);
///     }
/// }
///
/// let mut rules = Rules::default();
/// rules.kinds.push(CreatureKind::new(
///     "wisp",
///     [0.4; 2],
///     |_| Box::new(Wisp { speed: 1.0 }),
///     |from| Ok(Box::new(Wisp { speed: from.take()? })),
/// ));
/// let mut game = Game::new(Plan::new(7, &Settings::default())?, rules)?;
/// let wisp = game.spawn("wisp", [0.0, 0.0, 90.0])?;
/// (0..120).for_each(|_| _ = game.step(&[]));
/// assert!(game.creature(wisp).unwrap().feet.y > 1.8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Creature: Any + Debug + Send + Sync {
    /// Acts for [`turn.delta()`](Turn::delta): one step near a player, and several far from all.
    fn tick(&mut self, turn: &mut Turn);

    /// The hit points that it starts with, from 1. With none, as by default, nothing can hit it.
    /// The setting `creatures.KIND.hit_points` overrules this.
    fn hit_points(&self) -> Option<u32> {
        None
    }

    /// How to draw it now.
    fn appearance(&self) -> Appearance<'_>;

    /// Writes all of its own state, for its kind to [load](CreatureKind::new). This is also its
    /// part of the game's [hash](crate::Game::state_hash).
    fn save(&self, out: &mut Writer);
}

/// How a creature looks at one moment. What a model looks like is up to the viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appearance<'a> {
    /// The name of its model.
    pub model: &'a str,
    /// The level direction that it faces, at unit length.
    pub ahead: Vec3,
    /// Its width and its height, as multiples of the usual.
    pub stretch: [f32; 2],
    /// How far its inner light has flared up, from 0 to 1.
    pub glow: f32,
    /// Metres that it has walked, for the swing of its limbs.
    pub walked: f32,
    /// Whether the model is to be scaled to the creature's size, as it was not made for that.
    pub fills_box: bool,
}

impl<'a> Appearance<'a> {
    /// A model at rest.
    pub fn new(model: &'a str, ahead: Vec3) -> Self {
        Self { model, ahead, stretch: [1.0; 2], glow: 0.0, walked: 0.0, fills_box: false }
    }
}

/// A creature, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CreatureState<'a> {
    /// Its handle.
    pub id: CreatureId,
    /// The name of its kind.
    pub kind: &'a str,
    /// The one that released it, which may be gone.
    pub parent: Option<CreatureId>,
    /// Its body in the game's [`combat`](crate::Game::combat), if it can be hit.
    pub body: Option<tomb_combat::BodyId>,
    /// What it has left and what it has at full health, if it can be hit.
    pub hit_points: Option<[u32; 2]>,
    /// Whether its kind [is a boss](CreatureKind::is_boss).
    pub is_boss: bool,
    /// The middle of its soles.
    pub feet: Vec3,
    /// Metres a second in its last tick, for drawing it between steps.
    pub velocity: Vec3,
    /// The width and the height of its box.
    pub size: [f32; 2],
    /// How to draw it.
    pub appearance: Appearance<'a>,
    /// False while all the chunks that it touches are [occluded](crate::Game::set_occluded).
    pub is_shown: bool,
    /// Whether to sample the light on it afresh. False while it is far, if the crowd's settings
    /// suspend lighting: keep the last sample then.
    pub samples_light: bool,
}
