//! A host's own code inside the simulation.

use std::{any::Any, fmt::Debug, ops::Deref, sync::Arc};

use tomb_combat::{Combat, TrapId, TrapSettings};
use tomb_core::{Digest, Facing, IVec3, Stream, Vec3, theme::ShortName};
use tomb_voxel::World;

use crate::{
    Actor, Creature, CreatureId, Event, Game, GameError, Gaze, HostCommand, Input, Item, LoadError,
    PlayerId, Reader, Saved, Writer,
    pieces::{Inventory, Piles},
};

/// Your own rule, such as a score or a spell. It runs at the end of each step, and its state is saved,
/// hashed and rewound with the game's. So all that it does is repeated by a replay.
///
/// ```
/// use tomb_game::{tomb_plan::*, *};
///
/// #[derive(Clone, Debug, Default)]
/// struct Shouts(u32);
///
/// impl GameSystem for Shouts {
///     fn step(&mut self, turn: &mut SystemTurn) {
///         self.0 += turn.commands().filter(|(_, command)| command.code == 1).count() as u32;
///     }
/// }
///
/// impl Saved for Shouts {
///     fn save(&self, out: &mut Writer) {
///         out.put(&self.0);
///     }
///
///     fn load(from: &mut Reader) -> Result<Self, LoadError> {
///         from.take().map(Self)
///     }
/// }
///
/// let mut rules = Rules::default();
/// rules.systems.push(SystemKind::new("shouts", Shouts::default()));
/// let mut game = Game::new(Plan::new(7, &Settings::default())?, rules)?;
/// let (player, mut input) = (game.join(), Input::default());
/// input.command = Some(HostCommand::new(1));
/// game.step(&[(player, input)]);
/// assert_eq!(game.system::<Shouts>().unwrap().0, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait GameSystem: Saved + Clone + Debug + Send + Sync + 'static {
    /// Acts on one step.
    fn step(&mut self, turn: &mut SystemTurn);
}

/// A [`GameSystem`] of any type.
trait AnySystem: Any + Debug + Send + Sync {
    fn run(&mut self, turn: &mut SystemTurn);
    fn write(&self, out: &mut Writer);
    fn read_another(&self, from: &mut Reader) -> Result<Box<dyn AnySystem>, LoadError>;
    fn copy(&self) -> Box<dyn AnySystem>;
}

impl<T: GameSystem> AnySystem for T {
    fn run(&mut self, turn: &mut SystemTurn) {
        self.step(turn);
    }

    fn write(&self, out: &mut Writer) {
        self.save(out);
    }

    fn read_another(&self, from: &mut Reader) -> Result<Box<dyn AnySystem>, LoadError> {
        Ok(Box::new(T::load(from)?))
    }

    fn copy(&self) -> Box<dyn AnySystem> {
        Box::new(self.clone())
    }
}

/// A system as the [rules](crate::Rules::systems) list it.
#[derive(Clone, Debug)]
pub struct SystemKind {
    name: String,
    start: Arc<dyn AnySystem>,
}

impl SystemKind {
    /// Saves know it by its name. It has the state `start` in a new game, and after loading a save
    /// that lacks it.
    pub fn new(name: impl Into<String>, start: impl GameSystem) -> Self {
        Self { name: name.into(), start: Arc::new(start) }
    }

    /// What saves know it by.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The state of each of the rules' systems.
#[derive(Debug, Default)]
pub(crate) struct Systems {
    /// One is taken out while it runs, so that it can borrow the game.
    states: Vec<Option<Box<dyn AnySystem>>>,
    // Kept for their room.
    events: Vec<Event>,
    inputs: Vec<(PlayerId, Input)>,
}

impl Systems {
    pub(crate) fn new(kinds: &[SystemKind]) -> Self {
        Self {
            states: kinds.iter().map(|kind| Some(kind.start.copy())).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn get<T: GameSystem>(&self) -> Option<&T> {
        self.states.iter().flatten().find_map(|state| (&**state as &dyn Any).downcast_ref())
    }

    /// `first` is where the events of this step start. A save does not hold the earlier ones.
    pub(crate) fn step(game: &mut Game, given: &[(PlayerId, Input)], first: usize) {
        if game.systems.states.is_empty() {
            return;
        }
        let mut events = std::mem::take(&mut game.systems.events);
        let mut inputs = std::mem::take(&mut game.systems.inputs);
        events.extend(&game.arena.events[first..]);
        let own =
            game.players.iter().filter_map(|player| given.iter().find(|it| it.0 == player.id()));
        inputs.extend(own.map(|&(id, input)| (id, input.without_nan())));
        for index in 0..game.systems.states.len() {
            let Some(mut state) = game.systems.states[index].take() else { continue };
            state.run(&mut SystemTurn { game, index, events: &events, inputs: &inputs });
            game.systems.states[index] = Some(state);
        }
        events.clear();
        inputs.clear();
        (game.systems.events, game.systems.inputs) = (events, inputs);
    }

    pub(crate) fn save(&self, kinds: &[SystemKind], out: &mut Writer) {
        let states =
            kinds.iter().zip(&self.states).filter_map(|(kind, it)| Some((kind, it.as_ref()?)));
        out.list(Vec::from_iter(states).into_iter(), |(kind, state), out| {
            out.put(&kind.name).piece(|out| state.write(out));
        });
    }

    pub(crate) fn load(kinds: &[SystemKind], from: &mut Reader) -> Result<Self, LoadError> {
        let mut systems = Self::new(kinds);
        let read_one = |from: &mut Reader| {
            let name = from.text()?;
            let index = kinds.iter().position(|kind| kind.name == name);
            let index = index.ok_or_else(|| LoadError::UnknownSystem(format!("{name:.80}")))?;
            let state = from.piece(|from| kinds[index].start.read_another(from));
            systems.states[index] = Some(state.map_err(|error| error.within(name))?);
            Ok(())
        };
        from.since(2, |from| from.list(read_one))?;
        Ok(systems)
    }
}

/// What a [`GameSystem`] can do in a step. It derefs to the [`Game`], for all that only reads.
#[derive(Debug)]
pub struct SystemTurn<'a> {
    game: &'a mut Game,
    index: usize,
    events: &'a [Event],
    inputs: &'a [(PlayerId, Input)],
}

impl Deref for SystemTurn<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.game
    }
}

impl<'a> SystemTurn<'a> {
    /// What has happened in this step. It lacks what systems have done, and what was done between
    /// steps, such as a join. But damage and healing always come: in the next step, if not in this.
    pub fn events(&self) -> &'a [Event] {
        self.events
    }

    /// The input of each player who has one, in the order in which they joined.
    pub fn inputs(&self) -> &'a [(PlayerId, Input)] {
        self.inputs
    }

    /// The commands in those, also of players who are defeated.
    pub fn commands(&self) -> impl Iterator<Item = (PlayerId, HostCommand)> + use<'a> {
        self.inputs.iter().filter_map(|(id, input)| Some((*id, input.command?)))
    }

    /// Random numbers that belong to this system and this step.
    pub fn stream(&self) -> Stream {
        let name = self.rules().systems[self.index].name();
        let key = Digest::default().text(name).number(self.steps()).finish();
        self.plan().seed().numbered_stream("system", key)
    }

    /// Makes a [sound](Game::sounds) at a point.
    pub fn make_sound(&mut self, name: ShortName, point: Vec3) {
        self.game.arena.events.push(Event::Sounded { name, point });
    }

    /// See [`Game::spawn`].
    pub fn spawn(&mut self, kind: &str, feet: impl Into<Vec3>) -> Result<CreatureId, GameError> {
        self.game.spawn(kind, feet)
    }

    /// See [`Game::add_trap`].
    pub fn add_trap(
        &mut self,
        at: impl Into<IVec3>,
        facing: Facing,
        settings: &TrapSettings,
    ) -> Result<TrapId, GameError> {
        self.game.add_trap(at, facing, settings)
    }

    /// See [`Game::teleport`].
    pub fn teleport(&mut self, id: PlayerId, feet: impl Into<Vec3>, gaze: Gaze) -> bool {
        self.game.teleport_unrecorded(id, feet.into(), gaze)
    }

    /// See [`Game::creature_as_mut`].
    pub fn creature_as_mut<T: Creature>(&mut self, id: CreatureId) -> Option<&mut T> {
        self.game.creature_as_mut(id)
    }

    /// See [`Game::inventory_mut`].
    pub fn inventory_mut(&mut self, id: PlayerId) -> Option<&mut Inventory<Item>> {
        self.game.inventory_mut(id)
    }

    /// See [`Game::piles_mut`].
    pub fn piles_mut(&mut self) -> &mut Piles<Item> {
        self.game.piles_mut()
    }

    /// See [`Game::combat_mut`].
    pub fn combat_mut(&mut self) -> &mut Combat<Actor> {
        self.game.combat_mut()
    }

    /// See [`Game::world_mut`].
    pub fn world_mut(&mut self) -> &mut World {
        self.game.world_mut()
    }
}
