//! The built-in patterns.

use tomb_core::Vec2;

use super::{doors, masonry, metalwork, nature, reliefs, texel::Texel};
use crate::{Finish, Style, colours::Colours};

pub(crate) type Painter = fn(&Colours, Vec2) -> Texel;

pub(crate) struct PatternEntry {
    pub(crate) name: &'static str,
    pub(crate) paint: Painter,
    /// Bands and columns are carved on their sides only, and layers show only where they are cut.
    pub(crate) top: Option<&'static str>,
    pub(crate) finish: Finish,
}

const STONE: Finish = Finish::STONE;
const WORN: Finish = Finish::new(0, 70, Style::Solid);
const DAMP: Finish = Finish::new(0, 90, Style::Solid);
const POLISHED: Finish = Finish::new(0, 150, Style::Solid);
const WET: Finish = Finish::new(0, 235, Style::Solid);
const GEM: Finish = Finish::new(90, 230, Style::Solid);
const METAL: Finish = Finish::new(255, 200, Style::Solid);
const DRIFT: Finish = Finish::new(0, 10, Style::Drift);
const LIQUID: Finish = Finish::new(0, 255, Style::Liquid);
const FALLING: Finish = Finish::new(0, 255, Style::Falling);
const LAVA: Finish = Finish::new(0, 0, Style::Lava);

const fn entry(
    name: &'static str,
    paint: Painter,
    top: Option<&'static str>,
    finish: Finish,
) -> PatternEntry {
    PatternEntry { name, paint, top, finish }
}

/// The first stands in for any that is unknown.
pub(crate) const PATTERNS: &[PatternEntry] = &[
    entry("plain", |c, _| Texel { colour: c.main, relief: 0.5 }, None, STONE),
    entry("sand", nature::sand, None, DRIFT),
    entry("snow", nature::snow, None, DRIFT),
    entry("grass", nature::grass, None, DRIFT),
    entry("ashlar", masonry::ashlar, None, STONE),
    entry("courses", masonry::courses, None, STONE),
    entry("polygonal", masonry::polygonal, None, STONE),
    entry("ice_bricks", masonry::ice_bricks, None, WET),
    entry("staves", masonry::staves, None, STONE),
    entry("granite", masonry::granite, None, POLISHED),
    entry("paving", masonry::paving, None, WORN),
    entry("cracked", masonry::cracked, None, STONE),
    entry("tiles", masonry::tiles, None, POLISHED),
    entry("panels", masonry::panels, None, WORN),
    entry("glyphs", reliefs::glyphs, Some("ashlar"), STONE),
    entry("frieze", reliefs::frieze, Some("ashlar"), STONE),
    entry("reeds", reliefs::reeds, Some("ashlar"), STONE),
    entry("slit", reliefs::slit, Some("ashlar"), STONE),
    entry("stars", reliefs::stars, None, STONE),
    entry("masks", reliefs::masks, Some("ashlar"), STONE),
    entry("fret", reliefs::fret, Some("ashlar"), STONE),
    entry("coils", reliefs::coils, Some("ashlar"), STONE),
    entry("coffers", reliefs::coffers, None, STONE),
    entry("runes", reliefs::runes, Some("ashlar"), STONE),
    entry("knotwork", reliefs::knotwork, Some("ashlar"), STONE),
    entry("flakes", reliefs::flakes, None, STONE),
    entry("metal", metalwork::metal, None, METAL),
    entry("seals", metalwork::seals, None, METAL),
    entry("shields", metalwork::shields, None, GEM),
    entry("jade", metalwork::jade, None, GEM),
    entry("wheels", metalwork::wheels, None, GEM),
    entry("disc", doors::disc, None, POLISHED),
    entry("triangle", doors::triangle, None, POLISHED),
    entry("diamond", doors::diamond, None, POLISHED),
    entry("cross", doors::cross, None, POLISHED),
    entry("bedding", nature::bedding, Some("crag"), STONE),
    entry("crag", nature::crag, None, DAMP),
    entry("flowstone", nature::flowstone, Some("crag"), DAMP),
    entry("pebbles", nature::pebbles, None, STONE),
    entry("moss", nature::moss, None, STONE),
    entry("ice", nature::ice, None, WET),
    entry("leaves", nature::leaves, None, WORN),
    entry("needles", nature::needles, None, STONE),
    entry("bark", nature::bark, None, STONE),
    entry("waves", nature::waves, None, LIQUID),
    entry("streaks", nature::streaks, None, FALLING),
    entry("crust", nature::crust, None, LAVA),
];

pub(crate) fn pattern(name: &str) -> Option<&'static PatternEntry> {
    PATTERNS.iter().find(|pattern| pattern.name == name)
}
