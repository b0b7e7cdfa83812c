//! The numbers and words that describe a tomb.

use strum::VariantNames;
use tomb_core::Floor;

use crate::{
    Age, BurialDesign, Character, Cycle, Design, FloorLayout, Form, Gate, GateKind, Gatehouse,
    HallDesign, RoomKind, Settings, SquareKind, Value, VaultDesign,
};

/// The value of a measure whose subject the tomb lacks.
pub(super) const NONE: &str = "none";

/// How far planning has to go before a measure is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Monument,
    Claims,
    Maze,
}

/// As much as is known of a tomb.
#[derive(Default)]
pub(super) struct Survey<'a> {
    pub(super) design: Design,
    pub(super) height: i32,
    pub(super) has_upper_rooms: bool,
    pub(super) has_vault: bool,
    pub(super) lake: Option<Floor>,
    pub(super) lava: Option<Floor>,
    pub(super) floors: &'a [FloorLayout],
    pub(super) gates: &'a [Gate],
    /// The name of each copy.
    pub(super) own_rooms: Vec<&'a str>,
}

#[derive(Clone, Debug)]
pub(super) enum Reading {
    /// With the words that it can be.
    Word(&'static [&'static str], fn(&Survey) -> Option<&'static str>),
    Number(fn(&Survey) -> Option<usize>),
    /// Added up over the floors.
    Sum(fn(&FloorLayout) -> usize),
    Rooms(RoomKind),
    OwnRooms(String),
    Floors(Character),
    Gates(GateKind),
    Cycles(Cycle),
}

#[derive(Clone, Debug)]
pub(super) struct Measure {
    pub(super) name: String,
    pub(super) stage: Stage,
    pub(super) reading: Reading,
}

impl Measure {
    /// Those of a tomb with these settings.
    #[rustfmt::skip]
    pub(super) fn all(settings: &Settings) -> impl Iterator<Item = Self> {
        use {Reading::*, Stage::*};
        let fixed: [(&str, Stage, Reading); _] = [
            ("monument.form", Monument, Word(Form::VARIANTS, |tomb| Some(tomb.design.form.name()))),
            ("monument.gatehouse", Monument, Word(Gatehouse::VARIANTS, |tomb| Some(tomb.design.gatehouse.name()))),
            ("monument.age", Monument, Word(Age::VARIANTS, |tomb| Some(tomb.design.age.name()))),
            ("monument.height", Monument, Number(|tomb| tomb.height.try_into().ok())),
            ("monument.upper_rooms", Monument, Number(|tomb| Some(tomb.has_upper_rooms.into()))),
            ("halls.entrance", Monument, Word(HallDesign::VARIANTS, |tomb| Some(tomb.design.entrance_hall.name()))),
            ("halls.burial", Monument, Word(BurialDesign::VARIANTS, |tomb| Some(tomb.design.burial_chamber.name()))),
            ("vault.design", Monument, Word(VaultDesign::VARIANTS, |tomb| tomb.has_vault.then(|| tomb.design.vault.name()))),
            ("lake.floor", Claims, Number(|tomb| Some(tomb.lake?.0.into()))),
            ("lava.floor", Claims, Number(|tomb| Some(tomb.lava?.0.into()))),
            ("route_length", Maze, Sum(|floor| floor.route().len())),
            ("dead_ends", Maze, Sum(|floor| floor.dead_ends().count())),
            ("gates", Maze, Number(|tomb| Some(tomb.gates.len()))),
            ("gates.required", Maze, Number(|tomb| Some(tomb.gates.iter().filter(|gate| gate.required).count()))),
            ("keys", Maze, Number(|tomb| Some(tomb.gates.iter().filter(|gate| gate.kind == GateKind::KeyDoor).map(|gate| gate.needs.len()).sum()))),
            ("pits", Claims, Sum(|floor| floor.squares_of(SquareKind::Pit).count())),
            ("cracked_slabs", Claims, Sum(|floor| floor.squares_of(SquareKind::CrackedSlab).count())),
            ("floors", Claims, Sum(|_| 1)),
            ("rooms", Claims, Number(|tomb| Some(tomb.floors.iter().map(|floor| floor.rooms().len()).sum::<usize>() + tomb.own_rooms.len()))),
        ];
        let floors = Character::ALL.iter().map(|&character| (format!("floors.{}", character.name()), Floors(character)));
        let rooms = RoomKind::ALL.iter().map(|&kind| (format!("rooms.{}", kind.name()), Rooms(kind)));
        let own = settings.rooms.iter().map(|room| (format!("own_rooms.{}", room.name), OwnRooms(room.name.clone())));
        let counts = floors.chain(rooms).chain(own).map(|(name, reading)| Self { name, stage: Claims, reading });
        let gates = GateKind::ALL.iter().map(|&kind| (format!("gates.{}", kind.name()), Gates(kind)));
        let cycles = Cycle::ALL.iter().map(|&cycle| (format!("cycles.{}", cycle.name()), Cycles(cycle)));
        let gates = gates.chain(cycles).map(|(name, reading)| Self { name, stage: Maze, reading });
        fixed.map(|(name, stage, reading)| Self { name: name.into(), stage, reading }).into_iter().chain(counts).chain(gates)
    }

    pub(super) fn read(&self, tomb: &Survey) -> Value {
        let floors = tomb.floors.iter();
        let count = match &self.reading {
            Reading::Word(_, read) => return Value::Text(read(tomb).unwrap_or(NONE).into()),
            Reading::Number(read) => read(tomb),
            Reading::Sum(read) => Some(floors.map(read).sum()),
            Reading::Rooms(kind) => {
                Some(floors.flat_map(FloorLayout::rooms).filter(|room| room.kind == *kind).count())
            }
            Reading::OwnRooms(name) => {
                Some(tomb.own_rooms.iter().filter(|&room| room == name).count())
            }
            Reading::Gates(kind) => {
                Some(tomb.gates.iter().filter(|gate| gate.kind == *kind).count())
            }
            Reading::Cycles(cycle) => {
                // Each is counted by its first gate.
                let first = |gate: &&Gate| match gate.kind {
                    GateKind::KeyDoor => *cycle != Cycle::Cage,
                    kind => kind == GateKind::LeverGate,
                };
                Some(
                    tomb.gates
                        .iter()
                        .filter(|gate| gate.cycle == Some(*cycle))
                        .filter(first)
                        .count(),
                )
            }
            Reading::Floors(character) => {
                Some(floors.filter(|floor| floor.character() == *character).count())
            }
        };
        count.map_or_else(|| Value::Text(NONE.into()), |count| Value::Number(count as f64))
    }
}
