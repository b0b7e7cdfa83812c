//! The layout of a snapshot: each value as a run of `u64`s.

use core::{slice, time::Duration};

use glam::Vec3;

use super::Snapshot;
use crate::{
    Attacker, BodyId, BodySettings, BodyShape, BodyState, BoltEnd, BoltId, BoltKind, BoltSettings,
    Cause, CombatEvent, TrapId, TrapSettings, flight::Flight, trap::Mechanism,
};

/// No saved time is later, which leaves the clock far more room than any game can use.
const MAX_SECONDS: u64 = 1 << 48;

/// A value with a place in a snapshot whose tags are `T`s.
pub(crate) trait Saved<T>: Sized {
    fn save(&self, snapshot: &mut Snapshot<T>);
    fn load(reader: &mut Reader<'_, T>) -> Option<Self>;
}

impl<T> Snapshot<T> {
    pub(crate) fn list<'a, V: Saved<T> + 'a>(&mut self, values: impl IntoIterator<Item = &'a V>) {
        let count = self.words.len();
        self.words.push(0);
        for value in values {
            self.words[count] += 1;
            value.save(self);
        }
    }
}

pub(crate) struct Reader<'a, T> {
    words: slice::Iter<'a, u64>,
    tags: slice::Iter<'a, T>,
}

impl<'a, T> Reader<'a, T> {
    pub(crate) fn new(snapshot: &'a Snapshot<T>) -> Self {
        Self { words: snapshot.words.iter(), tags: snapshot.tags.iter() }
    }

    pub(crate) fn list<V: Saved<T>>(&mut self) -> Option<Vec<V>> {
        (0..u64::load(self)?).map(|_| V::load(self)).collect()
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.words.len() == 0 && self.tags.len() == 0
    }
}

/// Values of one word, with the ways there and back.
macro_rules! words {
    ($($type:ty: $to_word:expr, $from_word:expr;)*) => {$(
        impl<T> Saved<T> for $type {
            fn save(&self, snapshot: &mut Snapshot<T>) {
                snapshot.words.push($to_word(*self));
            }

            fn load(reader: &mut Reader<'_, T>) -> Option<Self> {
                reader.words.next().copied().and_then($from_word)
            }
        }
    )*};
}

/// Structs, field by field. The one after `tag` goes among the tags, and the one after `rebuilt` is
/// left out.
macro_rules! structs {
    ($($type:ty { $($field:ident),* $(; tag $tag:ident)? $(; rebuilt $rebuilt:ident)? })*) => {$(
        impl<T: Clone> Saved<T> for $type {
            fn save(&self, snapshot: &mut Snapshot<T>) {
                $(self.$field.save(snapshot);)*
                $(snapshot.tags.push(self.$tag.clone());)?
            }

            fn load(reader: &mut Reader<'_, T>) -> Option<Self> {
                Some(Self {
                    $($field: Saved::load(reader)?,)*
                    $($tag: reader.tags.next()?.clone(),)?
                    $($rebuilt: Default::default(),)?
                })
            }
        }
    )*};
}

/// Enums, as the number of a variant and then its fields.
macro_rules! enums {
    ($($type:ty {$(
        $number:literal => $variant:ident
            $(($inner:ident))? $({ $($field:ident),* $(; tag $tag:ident)? })?,
    )*})*) => {$(
        impl<T: Clone> Saved<T> for $type {
            fn save(&self, snapshot: &mut Snapshot<T>) {
                match self {$(
                    Self::$variant $(($inner))? $({ $($field,)* $($tag)? })? => {
                        snapshot.words.push($number);
                        $($inner.save(snapshot);)?
                        $($($field.save(snapshot);)* $(snapshot.tags.push($tag.clone());)?)?
                    }
                )*}
            }

            fn load(reader: &mut Reader<'_, T>) -> Option<Self> {
                match u64::load(reader)? {
                    $($number => {
                        $(let $inner = Saved::load(reader)?;)?
                        $(
                            $(let $field = Saved::load(reader)?;)*
                            $(let $tag = reader.tags.next()?.clone();)?
                        )?
                        Some(Self::$variant $(($inner))? $({ $($field,)* $($tag)? })?)
                    })*
                    _ => None,
                }
            }
        }
    )*};
}

words! {
    u64: u64::from, Some;
    u32: u64::from, |word| word.try_into().ok();
    bool: u64::from, |word| (word < 2).then_some(word == 1);
    f32: |number: f32| number.to_bits().into(), |word| word.try_into().ok().map(f32::from_bits);
    BoltKind: |kind: BoltKind| kind.0.into(), |word| word.try_into().ok().map(BoltKind);
    BodyId: BodyId::to_bits, |word| Some(BodyId(word));
    TrapId: TrapId::to_bits, |word| Some(TrapId(word));
    BoltId: BoltId::to_bits, |word| Some(BoltId(word));
}

structs! {
    Vec3 { x, y, z }
    BodySettings { shape, max_hit_points, teams, remove_on_defeat, triggers_traps }
    BoltSettings { kind, damage, speed, range, hit_radius, hurts }
    TrapSettings { interval, tell, phase, trigger_range, bolt, sound }
    BodyState<T> { id, position, settings, hit_points, ready_at; tag tag }
    Mechanism { id, position, direction, settings, wakes_at, is_telling; rebuilt bolts_in_flight }
    Flight { id, origin, direction, settings, attacker, fired_at; rebuilt stop }
}

enums! {
    Option<u32> { 0 => None, 1 => Some(value), }
    Option<f32> { 0 => None, 1 => Some(value), }
    Option<Attacker> { 0 => None, 1 => Some(value), }
    BodyShape { 0 => Capsule { radius, height }, 1 => Cuboid { size }, }
    Attacker { 0 => Body(id), 1 => Trap(id), }
    BoltEnd { 0 => Body(id), 1 => Wall, 2 => Range, }
    Cause { 0 => Melee, 1 => Bolt(kind), 2 => Blast, 3 => Fall, 4 => Lava, 5 => Custom(number), }
    CombatEvent<T> {
        0 => Damaged { body, position, point, amount, remaining, attacker, cause; tag tag },
        1 => Defeated { body, position, attacker, cause; tag tag },
        2 => Healed { body, position, amount, remaining; tag tag },
        // Only a step makes these three, and it reports them, so no snapshot has held one.
        3 => TrapWarned { trap, position, direction, tell, sound },
        4 => TrapFired { trap, position, direction, bolt, kind, sound },
        5 => BoltEnded { bolt, kind, position, direction, attacker, end },
    }
}

impl<T> Saved<T> for Duration {
    fn save(&self, snapshot: &mut Snapshot<T>) {
        snapshot.words.extend([self.as_secs(), self.subsec_nanos().into()]);
    }

    fn load(reader: &mut Reader<'_, T>) -> Option<Self> {
        let (seconds, nanos) = (u64::load(reader)?, u32::load(reader)?);
        (seconds <= MAX_SECONDS && nanos < 1_000_000_000).then(|| Self::new(seconds, nanos))
    }
}
