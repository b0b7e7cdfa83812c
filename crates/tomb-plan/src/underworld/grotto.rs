//! The grotto that winds across under the maze, and the river in it.

use tomb_core::{CellBox, Facing, IVec3, MarkerKind, glam::ivec3};

use super::{
    cave::{Cave, Column, Liquid},
    vault_site::VaultSite,
};
use crate::{
    FeatureKind,
    build::{Builder, Draw, FULL, Measure, Site, ValueNoise, dome, wave},
};

/// Layers from the quays down to the water.
pub(super) const FREEBOARD: i32 = 3;
/// Cells of level ground at each end of the bridge.
pub(super) const QUAY: i32 = 3;
/// Cells by which the widest pool is wider than the river.
const WIDEST_POOL: i32 = 10;
const DEPTH: i32 = 3;
const HEIGHT: i32 = 13;
/// Cells from the axis to each end, at the most.
const REACH: i32 = 90;

pub(super) struct Grotto {
    pub(super) cave: Cave,
    /// The axis from the burial chamber to the grotto, at the height of the chamber's floor.
    pub(super) passage: CellBox,
    /// The axis from one wall of the grotto to the other, at the height of the quays.
    pub(super) crossing: CellBox,
    pub(super) vault: VaultSite,
}

impl Grotto {
    pub(super) fn new(site: &Site) -> Self {
        let (settings, stream) = (&site.settings.river, &mut site.stream("river"));
        let (width, meander) = (settings.width as i32, settings.meander as i32);
        let chamber = site.grid.at_level(site.burial_level()).cells(site.burial_chamber());
        let descent = stream.between(3, 7);
        let near = chamber.min.z - stream.between(descent + 4, 11);
        let (level, span) = (chamber.min.y - descent, width + 2 * (QUAY + FREEBOARD));
        let passage = site.axis(near, chamber.min.z, chamber.min.y);
        let crossing = site.axis(near - span, near, level);
        let vault = VaultSite::new(site, crossing);
        let forecourt = vault.frontage(crossing);
        let reach = (site.base.size().x / 2 - 4).min(REACH);
        let straight = CellBox::new([-reach, level, near - span], [reach, level + 1, near]);
        let area = straight.grown([0, 0, meander + 3 + WIDEST_POOL / 2]);

        // The bends open out only where they are clear of the burial chamber and the vault.
        let arms =
            [(); 2].map(|()| (stream.between(48, 84), stream.between(meander * 2 / 3, meander)));
        // Both arms swing the same way first in a bow, and opposite ways in an S.
        let hands = [(); 2].map(|()| stream.one_of(&[-1, 1]));
        let straight = (chamber.size().x / 2 - 9).max(4);
        let bend = |x: i32| {
            let ((period, swing), hand) = (arms[usize::from(x > 0)], hands[usize::from(x > 0)]);
            hand * swing.min((x.abs() - straight).max(0) * 2 / 3) * wave(x, period) / FULL
        };
        // Each arm may widen into a pool, and part there round an island.
        let pools = [-1, 1].map(|side| {
            let (middle, length) = (
                side * stream.between(reach / 2, reach * 2 / 3),
                stream.between(reach / 5, reach / 3),
            );
            (
                middle,
                length,
                stream.one_of(&[0, WIDEST_POOL * 2 / 3, WIDEST_POOL]),
                stream.chance(2, 3),
            )
        });
        let course = |x: i32| {
            let (middle, length, widest, has_island) = pools[usize::from(x > 0)];
            let pool = widest * wave((length - (x - middle).abs()).max(0), 4 * length) / FULL;
            (bend(x), pool, if has_island { pool } else { 0 })
        };
        let courses: Vec<_> = (-reach..reach).map(course).collect();
        let [bays, spurs, vaults, banks] =
            [10, 4, 6, 7].map(|length| ValueNoise::new(area, length, stream));
        let masonry = [chamber.widened(2), passage.widened(2), vault.shell().widened(1)];
        let surface = level - FREEBOARD;
        let column = |at: IVec3| {
            let (bend, pool, island) = courses[(at.x + reach) as usize];
            // Twice the distance, so that it is whole when the width is even.
            let off_middle = (2 * (at.z - bend) + 1 - crossing.min.z - crossing.max.z).abs();
            let to_end = reach - at.x.abs();
            let opening = dome(
                to_end * FULL / 14,
                span + pool + 4 - (bays.at(at) * 8 + spurs.at(at) * 4) / FULL,
            );
            let natural = FULL - off_middle * off_middle * FULL / (opening * opening).max(1);
            let taken = forecourt.distance_to(at) == 0;
            let inward = match taken {
                true => natural.max(FULL / 2),
                false => {
                    masonry.iter().map(|wall| wall.distance_to(at) * 40).fold(natural, i32::min)
                }
            };
            let ashore = (off_middle - width - pool).max(island - off_middle - 4);
            let up_bank = (ashore + banks.at(at) * 4 / FULL - 2).div_euclid(2);
            let ground = surface + if up_bank < 0 { up_bank.max(-DEPTH) } else { up_bank / 2 };
            let height = (HEIGHT + FREEBOARD - 4).min(3 + to_end / 2);
            let roof = surface + 2 + dome(inward, height) + vaults.at(at) * 3 / (FULL + 1);
            Column { inward, ground, roof, taken, cover: None }
        };
        let mut cave = Cave::new(area, site.last_floor(), u64::MAX, column);
        cave.pool = Some((Liquid::Water, surface));
        let mut grotto = Self { cave, passage, crossing, vault };
        grotto.raise_quays(forecourt);
        grotto
    }

    /// The natural rock around the grotto, the passage to it and the vault.
    pub(super) fn rock(&self) -> CellBox {
        let (all, level) = (self.cave.area.union(self.vault.shell()), self.cave.level());
        all.widened(1).union(self.passage).layers(level - FREEBOARD - DEPTH - 2, level + HEIGHT + 1)
    }

    /// Level ground before the gateway and the vault, from which the banks slope to the water.
    fn raise_quays(&mut self, forecourt: CellBox) {
        let (level, middle) = (self.cave.level(), self.crossing.centre());
        let quays = [Facing::South, Facing::North].map(|end| {
            forecourt.side(end).union(forecourt.side(end).moved(-end.step() * (QUAY - 1)))
        });
        let channel = self.crossing.grown([0, 0, -QUAY - FREEBOARD]);
        self.cave.reshape(|at, column| {
            let deepest = level - FREEBOARD - 1 + channel.distance_to(at);
            column.ground = column.ground.min(level).min(deepest);
        });
        self.cave.ease_slopes();
        self.cave.reshape(|at, column| {
            let away = quays[0].distance_to(at).min(quays[1].distance_to(at));
            column.ground = column.ground.max(level - away);
        });
        self.cave.settle([self.crossing.max.z - 1, self.crossing.min.z].map(|z| middle.with_z(z)));
    }

    pub(super) fn river(&mut self, builder: &mut Builder) {
        let (p, level) = (builder.palette, self.cave.level());
        self.cave.reshape(|_, column| {
            column.cover = match column.ground {
                ground if ground <= level - FREEBOARD => Some(p.shingle),
                ground if column.taken => {
                    Some(if ground == level { p.paving } else { p.limestone })
                }
                _ => None,
            };
        });
        let cave = &self.cave;
        cave.fill(p.water, FeatureKind::River, builder);
        // On a low step of each quay, where their light falls on the bridge's flanks.
        let by_water = self.vault.frontage(self.crossing).grown([-1, 0, 2 - QUAY - FREEBOARD]);
        for at in by_water.corners() {
            builder.brazier(cave.surface(at), Facing::South, cave.floor);
        }
        let steps = (0..self.crossing.size().z).map(|n| self.crossing.max + ivec3(2, 0, -1 - n));
        if let Some((at, way)) = steps.filter_map(|at| Some((at, cave.way_to_pool(at)?))).next() {
            builder.mark(MarkerKind::River, cave.surface(at), way, cave.floor);
        }
    }
}
