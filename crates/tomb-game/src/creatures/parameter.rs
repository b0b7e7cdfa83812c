use tomb_plan::Allowed;

/// A number of a kind of creature, which is the setting `creatures.KIND.NAME`. List it in the kind's
/// [`parameters`](crate::CreatureKind::parameters), and read it with
/// [`Turn::number`](crate::Turn::number).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// The last part of its key, in lower case.
    pub name: &'static str,
    /// What it is unless a setting changes it.
    pub value: f32,
    /// The values that it takes.
    pub allowed: Allowed,
    /// What it does, in a sentence.
    pub help: &'static str,
}

impl Parameter {
    /// Any number from the least to the most.
    pub const fn new(
        name: &'static str,
        value: f32,
        [least, most]: [f64; 2],
        help: &'static str,
    ) -> Self {
        Self { name, value, allowed: Allowed::Real(least, most), help }
    }

    /// A whole number from 0 to the most.
    pub const fn count(name: &'static str, value: u16, most: i32, help: &'static str) -> Self {
        Self { name, value: value as f32, allowed: Allowed::Whole(0, most), help }
    }
}
