//! Enums by their names.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tomb_core::{Facing, MaterialKind, Orientation, Role};
use tomb_plan::{
    Age, BurialDesign, Character, ContainerKind, Cycle, FeatureKind, Form, GateKind, Gatehouse,
    HallDesign, RoomKind, Sign, TileKind, VaultDesign,
};

/// An enum that files hold by name.
pub(crate) trait Named: Copy + 'static {
    const WHAT: &str;
    const EVERY: &[Self];

    fn text(self) -> &'static str;
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Name<T>(pub(crate) T);

impl<T: Named> Serialize for Name<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.0.text())
    }
}

impl<'de, T: Named> Deserialize<'de> for Name<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        named(&Cow::<str>::deserialize(input)?, T::WHAT, T::EVERY, |variant| variant.text())
            .map(Self)
    }
}

pub(super) fn named<T: Copy, E: Error>(
    name: &str,
    what: &str,
    every: &[T],
    text: fn(&T) -> &str,
) -> Result<T, E> {
    every.iter().find(|variant| text(variant) == name).copied().ok_or_else(|| {
        let known = every.iter().map(text).collect::<Vec<_>>().join(", ");
        E::custom(format_args!("unknown {what} `{name}`; expected one of {known}"))
    })
}

macro_rules! named {
    ($($type:ty = $what:literal, $every:expr;)*) => {$(
        impl Named for $type {
            const WHAT: &str = $what;
            const EVERY: &[Self] = $every;

            fn text(self) -> &'static str {
                self.name()
            }
        }
    )*};
}

named! {
    Role = "role", Self::ALL;
    Facing = "facing", &Self::ALL;
    FeatureKind = "kind of feature", Self::ALL;
    MaterialKind = "kind of material", Self::ALL;
    Orientation = "orientation", Self::ALL;
    RoomKind = "kind of room", Self::ALL;
    TileKind = "kind of tile", Self::ALL;
    Character = "character", Self::ALL;
    GateKind = "kind of gate", Self::ALL;
    Sign = "sign", Self::ALL;
    Cycle = "cycle", Self::ALL;
    ContainerKind = "kind of container", Self::ALL;
    Form = "form", Self::ALL;
    Gatehouse = "gatehouse", Self::ALL;
    Age = "age", Self::ALL;
    HallDesign = "design", Self::ALL;
    BurialDesign = "design", Self::ALL;
    VaultDesign = "design", Self::ALL;
}
