//! The sections that all rules have, and the bands.

use tomb_plan::Allowed::{self, Each, Name, Pair, Real, Switch, Whole};
use tomb_spawn::Entry;

use super::{Binding, bind};
use crate::Rules;

pub(super) const FIXED: [&str; 10] = [
    "game", "player", "vitals", "slabs", "sounds", "spawner", "nests", "portals", "stalkers",
    "landing",
];

pub(super) const HIT_POINTS: Allowed = Whole(1, 1_000_000);
pub(super) const SMALL_COUNT: Allowed = Whole(0, u16::MAX as i32);
const INTERVAL: Allowed = Real(0.1, 3600.0);
const WAIT: Allowed = Real(0.0, 3600.0);

/// Reads or changes the rules of one section.
pub(super) type Editor<'a> = &'a mut dyn FnMut(&mut [Binding]);

impl Rules {
    /// It does nothing if there is no such section.
    pub(super) fn edit(&mut self, section: &str, edit: Editor) {
        match section.split_once('.').unwrap_or((section, "")) {
            ("game", "") => self.edit_game(edit),
            ("player", "") => self.edit_player(edit),
            ("vitals", "") => self.edit_vitals(edit),
            ("slabs", "") => self.edit_slabs(edit),
            ("sounds", "") => self.edit_sounds(edit),
            ("spawner", "") => self.edit_spawner(edit),
            ("nests", "") => self.edit_nests(edit),
            ("portals", "") => self.edit_portals(edit),
            ("stalkers", "") => self.edit_stalkers(edit),
            ("landing", "") => self.edit_landing(edit),
            ("bands", index) => self.edit_band(index.parse().unwrap_or(usize::MAX), edit),
            ("creatures", name) => self.edit_kind(name, edit),
            ("items", name) => self.edit_item(name, edit),
            _ => {}
        }
    }
}

#[rustfmt::skip]
impl Rules {
    fn edit_game(&mut self, edit: Editor) {
        edit(&mut [
            bind("peaceful", &mut self.peaceful, Switch,
                "Whether to leave out the traps and all creatures."),
            bind("gold", &mut self.gold, Name,
                "The material that the door takes."),
            bind("door_takes_tribute", &mut self.door_takes_tribute, Switch,
                "Whether the vault's door answers blows. If not, your own code has to open it."),
            bind("treasure_wins", &mut self.treasure_wins, Switch,
                "Whether taking the treasure wins the game."),
        ]);
    }

    fn edit_player(&mut self, edit: Editor) {
        let it = &mut self.player;
        edit(&mut [
            bind("hit_points", &mut it.hit_points, HIT_POINTS,
                "What a healthy player has."),
            bind("walk_speed", &mut it.walk_speed, Real(3.0, 7.0),
                "Metres a second. The audit's leaps assume this range."),
            bind("run_speed", &mut it.run_speed, Real(3.0, 8.5),
                "Metres a second, and no less than a walk. The audit's leaps assume this range."),
            bind("swim_speed", &mut it.swim_speed, Real(2.0, 4.5),
                "Metres a second. The audit's falls assume this range."),
            bind("climb_speed", &mut it.climb_speed, Real(2.0, 4.5),
                "Metres a second. The audit's falls assume this range."),
            bind("jump_speed", &mut it.jump_speed, Real(8.2, 8.4),
                "Metres a second upward. The audit assumes a jump that clears one block and a gap of two, and no more."),
            bind("may_fly", &mut it.may_fly, Switch,
                "Whether a player may fly, through walls too."),
            bind("may_retry", &mut it.may_retry, Switch,
                "Whether a defeated player may try again."),
            bind("kit", &mut self.kit, Each(&SMALL_COUNT),
                "The items and blocks that a player starts with, besides the pickaxe."),
        ]);
    }

    fn edit_vitals(&mut self, edit: Editor) {
        let it = &mut self.vitals;
        edit(&mut [
            bind("fall_damage", &mut it.fall_damage, SMALL_COUNT,
                "Hit points for each metre of a fall beyond 3.5."),
            bind("lava_damage", &mut it.lava_damage, SMALL_COUNT,
                "Hit points that lava takes, four times a second."),
            bind("healing", &mut it.healing, SMALL_COUNT,
                "Hit points that come back in each second of a rest."),
            bind("rest_after", &mut it.rest_after, WAIT,
                "Seconds without harm until a rest begins."),
        ]);
    }

    fn edit_slabs(&mut self, edit: Editor) {
        edit(&mut [
            bind("warning", &mut self.slab_warning, WAIT,
                "Seconds from the first step on a cracked slab until it falls. With 0, slabs hold."),
        ]);
    }

    fn edit_sounds(&mut self, edit: Editor) {
        edit(&mut [
            bind("trap", &mut self.sounds.trap, Name,
                "The sound of a trap's shot, unless the trap has its own."),
        ]);
    }

    fn edit_spawner(&mut self, edit: Editor) {
        let it = &mut self.spawns;
        edit(&mut [
            bind("min_distance", &mut it.min_distance, Real(0.0, 256.0),
                "Metres from a player within which the bands place nothing."),
            bind("max_distance", &mut it.max_distance, Real(0.0, 256.0),
                "Metres from a player within which the bands' creatures come alive. With 0, none does."),
            bind("cap", &mut it.cap, Whole(0, 1_000_000),
                "Nothing comes alive while this many are near the players."),
        ]);
    }

    fn edit_nests(&mut self, edit: Editor) {
        let (before, it) = (self.nests.offspring.clone(), &mut self.nests);
        edit(&mut [
            bind("offspring", &mut it.offspring, Name,
                "The kind that a nest releases. It is at most 1.25 m wide."),
            bind("interval", &mut it.interval, INTERVAL,
                "Seconds from one release to the next."),
            bind("swell_time", &mut it.swell_time, WAIT,
                "Seconds of swelling before each, up to the interval."),
            bind("cap", &mut it.cap, Whole(0, 1024),
                "The most of one nest's offspring that are alive at once."),
            bind("trigger_range", &mut it.trigger_range, Real(0.0, 1e6),
                "Metres within which a player wakes it."),
        ]);
        self.make_room_if_new(&before, &self.nests.offspring.clone());
    }

    fn edit_portals(&mut self, edit: Editor) {
        let (before, it) = (self.portals.offspring.clone(), &mut self.portals);
        edit(&mut [
            bind("offspring", &mut it.offspring, Name,
                "The kind that a portal drops. It is at most 1.25 m wide."),
            bind("interval", &mut it.interval, INTERVAL,
                "Seconds from one drop to the next."),
            bind("charge_time", &mut it.charge_time, WAIT,
                "Seconds of charging before each, up to the interval."),
            bind("cap", &mut it.cap, Whole(0, 1024),
                "The most of one portal's offspring that are alive at once."),
            bind("trigger_range", &mut it.trigger_range, Real(0.0, 1e6),
                "Metres within which a player wakes it."),
        ]);
        self.make_room_if_new(&before, &self.portals.offspring.clone());
    }

    fn edit_stalkers(&mut self, edit: Editor) {
        let mut is_on = self.stalkers.is_some();
        let it = self.stalkers.take().or(self.idle_stalkers.take()).unwrap_or_default();
        let it = self.idle_stalkers.insert(it);
        edit(&mut [
            bind("enabled", &mut is_on, Switch,
                "Whether something hunts a player who lingers in the lower half of the floors."),
            bind("kind", &mut it.kind, Name,
                "The kind that is sent. It is at most 1.25 m wide and 2 m high."),
            bind("patience", &mut it.patience, WAIT,
                "Seconds in one place until the first is sent."),
            bind("interval", &mut it.interval, Real(1.0, 3600.0),
                "Seconds from one to the next."),
        ]);
        self.stalkers = self.idle_stalkers.take_if(|_| is_on);
    }

    fn edit_landing(&mut self, edit: Editor) {
        let it = &mut self.landing;
        edit(&mut [
            bind("gravity", &mut it.gravity, Real(0.1, 100.0),
                "Metres a second squared, for a creature that walks and has lost its footing."),
            bind("patience", &mut it.patience, INTERVAL,
                "Seconds until a kamikaze that finds no footing vanishes."),
        ]);
    }

    fn edit_band(&mut self, index: usize, edit: Editor) {
        let Some(it) = self.spawns.bands.get_mut(index) else { return };
        let before = Vec::from_iter(it.entries.iter().map(|entry| (entry.kind.clone(), entry.weight)));
        let mut weights = before.clone();
        edit(&mut [
            bind("floors", &mut it.floors, Pair(&SMALL_COUNT),
                "The first and the last floor that it covers, from 0 at the top."),
            bind("density", &mut it.density, Whole(0, 10_000),
                "Creatures for each 10,000 cells of floor that have room."),
            bind("ceiling", &mut it.ceiling, Whole(0, 256),
                "The most that it places in a chunk of 16 cells a side."),
            bind("creatures", &mut weights, Each(&Whole(0, 1_000_000)),
                "How often each kind is drawn, against the others."),
        ]);
        if weights != before {
            it.entries = weights.iter().map(|(kind, weight)| Entry::new(kind.clone(), *weight)).collect();
            weights.iter().for_each(|(kind, _)| self.make_room_for(kind));
        }
    }

    fn make_room_if_new(&mut self, before: &str, kind: &str) {
        if kind != before {
            self.make_room_for(kind);
        }
    }
}
