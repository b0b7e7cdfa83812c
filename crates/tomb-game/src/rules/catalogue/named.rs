//! The section of each kind of creature, and of each item.

use tomb_core::{Facing, Vec3};
use tomb_plan::Allowed::{Each, Name, Pair, Real, Switch, Text, Whole};

use super::{
    Binding, bind,
    sections::{Editor, HIT_POINTS, SMALL_COUNT},
};
use crate::{CreatureKind, CreatureSettings, Newborn, Rules};

/// All that settings can change in a kind, with its code's values where they do not.
#[derive(Clone, PartialEq)]
struct Tuning {
    behaviour: String,
    /// 0 if nothing can hit it.
    hit_points: u32,
    model: String,
    size: [f32; 2],
    loot: Vec<(String, f32)>,
    marker: String,
    numbers: Vec<f32>,
}

impl Tuning {
    fn of(kind: &CreatureKind, rules: &Rules) -> Self {
        let newborn = Newborn { feet: Vec3::ZERO, facing: Facing::South, serial: 0, rules };
        let sample = (kind.create)(&newborn);
        Self {
            behaviour: kind.behaviour().to_owned(),
            hit_points: kind.hit_points.or(sample.hit_points()).unwrap_or(0),
            model: kind.model.clone().unwrap_or_else(|| sample.appearance().model.to_owned()),
            size: kind.size,
            loot: kind.loot.clone(),
            marker: kind.marker.clone(),
            numbers: kind.parameters.iter().map(|parameter| parameter.value).collect(),
        }
    }

    /// Only what differs is kept, so that a file of the defaults gives the default game's hash.
    fn over(self, usual: Self, kind: &CreatureKind) -> CreatureSettings {
        fn own<T: PartialEq>(value: T, usual: T) -> Option<T> {
            (value != usual).then_some(value)
        }
        let numbers = kind.parameters.iter().zip(self.numbers).zip(usual.numbers);
        let numbers = numbers.filter_map(|((it, new), old)| Some((it.name.into(), own(new, old)?)));
        CreatureSettings {
            behaviour: kind.behaviour.clone(),
            hit_points: own(self.hit_points, usual.hit_points),
            model: own(self.model, usual.model),
            size: own(self.size, usual.size),
            loot: own(self.loot, usual.loot),
            marker: own(self.marker, usual.marker),
            numbers: numbers.collect(),
        }
    }
}

#[rustfmt::skip]
impl Rules {
    pub(super) fn edit_kind(&mut self, name: &str, edit: Editor) {
        let Ok(kind) = self.kind(name) else { return };
        let Ok(untuned) = self.untuned(name, kind.behaviour()) else { return };
        let (usual, before) = (Tuning::of(&untuned, self), Tuning::of(&kind, self));
        let mut it = before.clone();
        let common = [
            bind("behaviour", &mut it.behaviour, Name,
                "The kind in code that it acts like, and whose numbers it starts from."),
            bind("hit_points", &mut it.hit_points, if usual.hit_points > 0 { HIT_POINTS } else { Whole(0, 1_000_000) },
                if usual.hit_points > 0 { "The damage that defeats it." } else { "The damage that defeats it. With 0, nothing can hit it." }),
            bind("model", &mut it.model, Name,
                "How it looks: one of the theme's creatures, or a built-in creature's model."),
            bind("size", &mut it.size, Pair(&Real(0.01, 8.0)),
                "Its width and its height, in metres."),
            bind("loot", &mut it.loot, Each(&Real(0.0, 1000.0)),
                "The items and blocks that it leaves when it is defeated. 1.25 is one, and a second one time in four."),
            bind("marker", &mut it.marker, Text,
                "A kind of marker, on each of which one stands from the start. Empty for none."),
        ];
        let numbers = kind.parameters.iter().zip(&mut it.numbers);
        let own = numbers.map(|(it, number)| bind(it.name, number, it.allowed, it.help));
        edit(&mut Vec::from_iter(common.into_iter().chain(own)));

        let is_resized = it.size != before.size || it.behaviour != before.behaviour;
        let settings = match it.behaviour == before.behaviour {
            true => it.over(usual, &untuned),
            // Another behaviour has other numbers.
            false => CreatureSettings {
                behaviour: Some(it.behaviour).filter(|behaviour| behaviour != name),
                numbers: Default::default(),
                ..self.creatures.remove(name).unwrap_or_default()
            },
        };
        match settings == CreatureSettings::default() {
            true => self.creatures.remove(name),
            false => self.creatures.insert(name.to_owned(), settings),
        };
        if is_resized {
            self.make_room_for(name);
        }
    }

    pub(super) fn edit_item(&mut self, name: &str, edit: Editor) {
        let hand = self.hand();
        let Some(it) = self.items.get_mut(name) else { return };
        let (is_tool, is_bomb) = (it.tool.is_some(), it.bomb.is_some());
        let (mut tool, mut bomb) = (it.tool.unwrap_or(hand), it.bomb.unwrap_or_default());
        let common = [
            bind("look", &mut it.look, Name,
                "How it looks: one of the theme's items."),
            bind("title", &mut it.title, Text,
                "What the HUD calls it, unless this is empty."),
            bind("stack", &mut it.stack, Whole(1, u16::MAX as i32),
                "The most that one slot holds."),
            bind("heals", &mut it.heals, Whole(0, 1_000_000),
                "Hit points that using it gives back, which uses it up."),
            bind("is_consumed", &mut it.is_consumed, Switch,
                "Whether any use takes one away, for an effect that your own code gives."),
        ];
        let as_tool = [
            bind("damage", &mut tool.damage, HIT_POINTS,
                "Hit points that a blow with it takes."),
            bind("reach", &mut tool.reach, Real(0.5, 32.0),
                "Metres from the eye that it strikes."),
            bind("rate", &mut tool.rate, Real(0.05, 60.0),
                "Swings a second."),
            bind("mining", &mut tool.mining, SMALL_COUNT,
                "What a blow takes from a block's hardness."),
        ];
        let as_bomb = [
            bind("blast_damage", &mut bomb.damage, Whole(0, 1_000_000),
                "Hit points at the centre of its blast, after it is thrown."),
            bind("blast_radius", &mut bomb.radius, Real(0.1, 32.0),
                "Metres at which that has fallen to nothing."),
            bind("crater", &mut bomb.crater, Real(0.0, 8.0),
                "The radius of its crater, in metres."),
            bind("power", &mut bomb.power, SMALL_COUNT,
                "The hardest block that it breaks."),
            bind("fuse", &mut bomb.fuse, Real(0.0, 60.0),
                "Seconds from the throw to the blast."),
        ];
        let as_tool = as_tool.map(|binding| Binding { is_in_use: is_tool, ..binding });
        let as_bomb = as_bomb.map(|binding| Binding { is_in_use: is_bomb, ..binding });
        edit(&mut Vec::from_iter(common.into_iter().chain(as_tool).chain(as_bomb)));
        it.tool = (is_tool || tool != hand).then_some(tool);
        it.bomb = (is_bomb || bomb != Default::default()).then_some(bomb);
    }
}
