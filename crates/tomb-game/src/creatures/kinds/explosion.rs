//! The numbers of a creature that explodes.

use tomb_combat::BlastSettings;

use crate::{Parameter, Turn};

pub(super) struct Explosion(pub(super) [Parameter; 4]);

impl Explosion {
    #[rustfmt::skip]
    pub(super) const fn new(damage: u16, radius: f32, crater: f32) -> Self {
        Self([
            Parameter::count("blast_damage", damage, 1_000_000, "Hit points at the centre of its blast."),
            Parameter::new("blast_radius", radius, [0.1, 32.0], "Metres at which that has fallen to nothing."),
            Parameter::new("crater", crater, [0.0, 8.0], "The radius of its crater, in metres."),
            Parameter::count("power", 40, 65_535, "The hardest block that it breaks. 40 breaks paving, but not granite."),
        ])
    }

    pub(super) fn set_off(&self, turn: &mut Turn) {
        let [damage, radius, crater, power] = self.0.each_ref().map(|it| turn.number(it));
        turn.explode(&BlastSettings::new(damage as u32, radius), crater, power as u16);
    }
}
