//! A gallery that ascends from the entrance hall, the chamber at its top, and a way out to a terrace.

use std::cmp::Reverse;

use tomb_core::{CellBox, Facing, Floor, MarkerKind};

use super::profile::{OVER_HALL, Profile};
use crate::{
    FeatureKind, Form, Square, Squares,
    build::{Builder, Draw, Measure, Site},
    maze::{
        corridors::{CORRIDOR_HEIGHT, gallery_walls},
        stairs::staircase,
    },
    rooms::furniture::{Chamber, pool, statue_niche},
};

const FLOOR: Floor = Floor(0);
/// Layers of a flight or a landing.
const HEADROOM: i32 = 5;

/// The first flight climbs away from the hall on its middle row, and the second back on the next row.
pub(crate) struct UpperRooms {
    /// The wall of the hall that the gallery starts from.
    pub(crate) side: Facing,
    /// The way from the first flight to the second.
    turn: Facing,
    /// The layer of the chamber's floor, which is the top of a tier.
    level: i32,
    squares: Squares,
    height: i32,
    /// Cells from the middle square to the hall's wall, and to the landing.
    wall: i32,
    run: i32,
}

impl UpperRooms {
    /// At the widest terrace that has room for them, if any has.
    pub(crate) fn site(site: &Site, profile: &Profile) -> Option<Self> {
        let stream = &mut site.stream("upper rooms");
        let side = stream.one_of(&[Facing::East, Facing::West]);
        let turn = stream.one_of(&[Facing::North, Facing::South]);
        let (height, longer, wanted) =
            (stream.between(6, 8), stream.between(0, 1), stream.between(16, 26));
        let mut squares = site.light_well();
        (squares.min.row, squares.max.row) = (squares.min.row - longer, squares.max.row + longer);
        let wall = (site.grid.cells(site.entrance_hall()).size().x - site.grid.corridor_width) / 2;

        let ledges =
            profile.ledges().filter(|(under, _)| (OVER_HALL + 1..=26).contains(&under.top()));
        let fitting = ledges.filter_map(|(under, over)| {
            let level = under.top();
            // The second flight passes over the hall.
            let run = (wall + level / 2).max(site.grid.pitch() + 1 + level - level / 2);
            let rooms = Self { side, turn, level, squares, height, wall, run };
            let rank = ((under.reach - over.reach).min(6), Reverse((level - wanted).abs()));
            rooms.fits(site, profile).then_some((rank, rooms))
        });
        let best = fitting.max_by_key(|&(rank, _)| rank);
        best.map(|(_, rooms)| rooms).filter(|_| site.settings.monument.upper_rooms)
    }

    fn fits(&self, site: &Site, profile: &Profile) -> bool {
        let second = self.row(site, 1, 0).side(self.side);
        let treads = (0..=self.level - self.level / 2).map(|up| {
            second.moved((self.side.step() * (self.run + 1 - up)).with_y(self.level / 2 + up))
        });
        let mut ways = treads.chain([self.landing(site)]).map(|floor| floor.courses(0, HEADROOM));
        ways.all(|space| profile.holds(space)) && profile.holds(self.chamber(site).space)
    }

    /// The middle square, or with an offset of 1 the next one toward the second flight.
    fn row(&self, site: &Site, offset: i32, level: i32) -> CellBox {
        let middle = site.grid.at_level(level).cells(site.grid.middle());
        middle.moved(self.turn.step() * offset * site.grid.pitch())
    }

    fn landing(&self, site: &Site) -> CellBox {
        let rows = self.row(site, 0, self.level / 2).union(self.row(site, 1, self.level / 2));
        rows.moved(self.side.step() * (self.run + site.grid.corridor_width))
    }

    fn chamber(&self, site: &Site) -> Chamber {
        Chamber::new(site.grid.at_level(self.level), self.squares, self.height, FLOOR)
    }

    pub(crate) fn build(&self, site: &Site, profile: &Profile, builder: &mut Builder) {
        // A temple has a stair over the middle row.
        let way_out = i32::from(site.design.form == Form::Temple);
        self.gallery(site, builder);
        self.furnish(site, way_out, builder);
        self.terrace(site, profile, way_out, builder);
    }

    fn gallery(&self, site: &Site, builder: &mut Builder) {
        let (p, out, landing) = (builder.palette, self.side.step(), self.landing(site));
        let [lower, upper] = [self.level / 2, self.level - self.level / 2];
        builder.excavate(landing, &gallery_walls(p));
        builder.pave(landing, p.paving);
        builder.sconce(landing, self.side, FLOOR, true);
        let turning = self.row(site, 0, lower).moved(out * (self.run + site.grid.corridor_width));
        staircase(turning, self.side.opposite(), self.run - self.wall, lower, FLOOR, builder);

        let top = self.row(site, 1, self.level).moved(out * (self.run - upper));
        let passage = top.union(self.row(site, 1, self.level).moved(out * site.grid.pitch()));
        builder.excavate(passage, &gallery_walls(p));
        builder.pave(passage, p.paving);
        staircase(top, self.side, upper, upper, FLOOR, builder);
        let all = landing.union(top.side(self.side)).layers(0, self.level + HEADROOM);
        builder.record(FeatureKind::AscendingGallery, all, FLOOR);
    }

    fn furnish(&self, site: &Site, way_out: i32, builder: &mut Builder) {
        let (p, stream, chamber) =
            (builder.palette, &mut site.stream("upper chamber"), self.chamber(site));
        let [plinth, panel] =
            stream.one_of(&[[p.basalt, p.granite], [p.granite, p.lapis], [p.lapis, p.limestone]]);
        let mut walls = vec![panel; self.height as usize - 2];
        walls[..3].copy_from_slice(&[plinth, p.glyphs, p.glyphs]);
        walls.extend([p.gold, p.frieze]);
        let is_doorway = |square: Square, wall: Facing| {
            let offset = (square.row - site.grid.middle().row) * self.turn.step().z;
            (wall, offset) == (self.side, 1) || (wall, offset) == (self.side.opposite(), way_out)
        };
        chamber.excavate(&walls, is_doorway, builder);
        builder.pave(chamber.space, plinth);
        builder.roof(chamber.space, p.stars);
        chamber.wellhead(site.shaft, builder);
        let round_well = site.shaft.widened(2).moved([0, self.level, 0]);
        match stream.below(3) {
            0 => Facing::ALL.into_iter().for_each(|side| pool(round_well.side(side), builder)),
            1 => Facing::ALL.into_iter().for_each(|side| {
                builder.stack(round_well.side(side).centre(), &[p.gold, p.jackal])
            }),
            _ => builder.pave(round_well.widened(1), p.ochre),
        }
        for bay in chamber.bays() {
            match stream.below(3) {
                0 => chamber.chest(bay, builder),
                1 => builder.brazier(bay.at, bay.inward, FLOOR),
                _ => builder.put(bay.at, p.urn),
            }
            statue_niche(bay, p.lapis, builder);
        }
        chamber.mark(builder);
        builder.record(FeatureKind::UpperChamber, chamber.space, FLOOR);
    }

    /// A passage to a framed door, and a bay before that which is open to the sky.
    fn terrace(&self, site: &Site, profile: &Profile, way_out: i32, builder: &mut Builder) {
        let (p, out) = (builder.palette, self.side.opposite());
        let at = |reach: i32| {
            self.row(site, way_out, self.level).side(out).moved(out.step() * (reach + 1))
        };
        let door = profile.reach_at(self.level + CORRIDOR_HEIGHT + 1);
        let passage = at(site.grid.pitch()).union(at(door - 1));
        builder.excavate(passage, &[p.granite, p.glyphs, p.glyphs, p.frieze]);
        builder.pave(passage, p.paving);
        builder.sconce(passage, Facing::North, FLOOR, true);
        builder.lay(at(door).grown([0, 0, 1]).courses(0, CORRIDOR_HEIGHT + 2), p.glyphs);
        builder
            .lay(at(door).grown([0, 0, 1]).courses(CORRIDOR_HEIGHT, CORRIDOR_HEIGHT + 1), p.gold);
        builder.hollow(at(door).courses(0, CORRIDOR_HEIGHT));

        let edge = profile.reach_at(self.level - 1);
        let bay = at(door + 1).union(at(edge)).grown([0, 0, 3 * (1 - way_out)]);
        builder.hollow(bay.courses(0, CORRIDOR_HEIGHT + 4));
        builder.pave(bay.union(at(door)), p.paving);
        if way_out == 0 {
            for side in [Facing::North, Facing::South] {
                builder.brazier(bay.side(self.side).side(side).min, out, FLOOR);
            }
        }
        builder.mark(MarkerKind::Terrace, at(edge.min(door + 4)).centre(), out, FLOOR);
        builder.record(
            FeatureKind::Terrace,
            bay.union(at(door)).courses(0, CORRIDOR_HEIGHT),
            FLOOR,
        );
    }
}
