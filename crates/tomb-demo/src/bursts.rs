//! Explosions and breakages, which the viewer remembers for as long as it shows them.

use tomb_core::Vec3;
use tomb_game::{Actor, Event, Game, tomb_combat::Event as Fight};
use tomb_voxel::WorldEvent;

#[derive(Clone, Copy)]
pub(crate) struct Burst {
    pub(crate) at: Vec3,
    /// The radius of its fireball, or `None` if something only broke.
    pub(crate) fire: Option<f32>,
    pub(crate) step: u64,
}

impl Burst {
    pub(crate) const STEPS: u64 = 54;

    pub(crate) fn of(game: &Game, event: &Event) -> Option<Self> {
        let (at, fire) = match *event {
            Event::World(WorldEvent::Cratered { centre, radius, .. }) => (centre, Some(radius)),
            Event::Combat(Fight::Damaged { tag: Actor::Creature(_), point, .. }) => (point, None),
            _ => return None,
        };
        Some(Self { at, fire, step: game.steps() })
    }
}
