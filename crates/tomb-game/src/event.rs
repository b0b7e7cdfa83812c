use tomb_core::{Floor, IVec3, MaterialId, Vec3, theme::ShortName};
use tomb_voxel::WorldEvent;

use crate::{
    Actor, CreatureId, Item, KindName, PlayerId, Stack,
    rules::pieces::{Offering, SlabEvent},
};

/// Something that happened in a step, or between it and the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Something happened to the blocks.
    World(WorldEvent),
    /// Something was hurt, healed or defeated, or a trap or a bolt did something.
    Combat(tomb_combat::CombatEvent<Actor>),
    /// A creature was made.
    #[non_exhaustive]
    Spawned {
        /// Its handle.
        creature: CreatureId,
        /// The name of its kind.
        kind: KindName,
        /// Where.
        feet: Vec3,
    },
    /// A creature left the game: it was defeated, it exploded, or it was recycled.
    #[non_exhaustive]
    Vanished {
        /// Its handle, which is now stale.
        creature: CreatureId,
        /// The name of its kind.
        kind: KindName,
        /// Where it last was.
        feet: Vec3,
        /// Whether it had lost all its hit points.
        is_defeated: bool,
    },
    /// A player joined.
    Joined(PlayerId),
    /// A player left.
    Left(PlayerId),
    /// A player swung at something, or at nothing.
    #[non_exhaustive]
    Swung {
        /// Who swung.
        player: PlayerId,
        /// What they held.
        item: Option<Item>,
        /// Their eye.
        point: Vec3,
    },
    /// A player used the item that they held.
    #[non_exhaustive]
    Used {
        /// Who used it.
        player: PlayerId,
        /// What it was.
        item: Item,
        /// Their eye.
        point: Vec3,
    },
    /// A walking player set a foot down.
    #[non_exhaustive]
    Stepped {
        /// Who it was.
        player: PlayerId,
        /// Their soles.
        point: Vec3,
        /// What is under the middle of those.
        material: MaterialId,
    },
    /// A creature or a system made a sound, such as that of a fuse.
    #[non_exhaustive]
    Sounded {
        /// Which sound.
        name: ShortName,
        /// Where.
        point: Vec3,
    },
    /// A player's swing destroyed a block, which they then hold.
    #[non_exhaustive]
    Mined {
        /// Who mined it.
        player: PlayerId,
        /// Where it was.
        cell: IVec3,
        /// What it was made of.
        material: MaterialId,
    },
    /// A player placed a block.
    #[non_exhaustive]
    Built {
        /// Who placed it.
        player: PlayerId,
        /// Where it is.
        cell: IVec3,
        /// What it is made of.
        material: MaterialId,
    },
    /// Items came to lie in the world: they were tossed, did not fit, or are loot or blasted gold.
    #[non_exhaustive]
    Dropped {
        /// What, and how many.
        stack: Stack<Item>,
        /// Where they start to fall.
        point: Vec3,
    },
    /// A player picked items up.
    #[non_exhaustive]
    PickedUp {
        /// Who has them.
        player: PlayerId,
        /// What, and how many.
        stack: Stack<Item>,
    },
    /// A cracked slab started to decay, or fell.
    Slab(SlabEvent),
    /// A player struck the offering door.
    #[non_exhaustive]
    Offered {
        /// Who struck it, and has paid if it accepted.
        player: PlayerId,
        /// What it said.
        answer: Offering,
    },
    /// The last of the offering door dissolved. Or, if it takes no tribute, so much of it was taken
    /// away that a player can walk through.
    DoorOpened,
    /// A player took a key, pulled a lever, trod on a plate, lifted a bar or found a secret wall.
    #[non_exhaustive]
    Visited {
        /// Who it was.
        player: PlayerId,
        /// The place of its gate in [`Plan::gates`](tomb_plan::Plan::gates).
        gate: usize,
        /// Its place among that gate's needs.
        need: usize,
    },
    /// The blocks of the gate at this place in the plan's list are gone.
    GateOpened(usize),
    /// The container at this place in the plan's list was opened or broken, and dropped its loot.
    ContainerOpened(usize),
    /// A player took the treasure.
    Won(PlayerId),
    /// A defeated player started a new try, in another place.
    Retried(PlayerId),
    /// A player came down on the ground.
    #[non_exhaustive]
    Landed {
        /// Who landed.
        player: PlayerId,
        /// Metres below the ground that they left; zero if they landed no lower.
        fall: f32,
        /// Their soles.
        point: Vec3,
    },
    /// A player came onto another floor.
    #[non_exhaustive]
    ChangedFloor {
        /// Who it was.
        player: PlayerId,
        /// The new floor, or `None` away from the tomb.
        floor: Option<Floor>,
    },
    /// A player stood in the burial chamber for the first time.
    ReachedBurialChamber(PlayerId),
}
