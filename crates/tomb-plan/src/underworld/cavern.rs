//! The dome of a cavern, its doorways, and the way across when it is dry.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind, MaterialId, Stream};

use super::{
    cave::{Cave, Column},
    siting::CavernSite,
};
use crate::{
    build::{Builder, Draw, FULL, Measure, STOREY, Site, ValueNoise, dome, wave},
    maze::{corridors::CORRIDOR_HEIGHT, grid::WALL},
};

/// Cells of level ground inside each doorway.
pub(super) const LANDING: i32 = 3;
/// Cells to each side of the way across that stay open. The widest doorway is within them.
pub(super) const VERGE: i32 = 3;

pub(super) struct Cavern {
    pub(super) cave: Cave,
    pub(super) lane: Lane,
    /// The first layer over the highest that the dome may reach.
    pub(super) top: i32,
    /// The columns just inside the two doorways.
    sills: [CellBox; 2],
}

/// The straight line from one doorway to the other, and places measured along it and to its right.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    start: IVec3,
    pub(super) onward: Facing,
    pub(super) length: i32,
}

impl Lane {
    pub(super) fn at(self, along: i32, aside: i32) -> IVec3 {
        self.start + self.onward.step() * along + self.onward.turned(1).step() * aside
    }

    pub(super) fn measure(self, at: IVec3) -> [i32; 2] {
        [self.onward, self.onward.turned(1)].map(|way| (at - self.start).dot(way.step()))
    }

    /// The cells from one place along it to another, both included, and `reach` to each side.
    pub(super) fn stretch(self, from: i32, to: i32, reach: i32) -> CellBox {
        CellBox::cell(self.at(from, -reach)).union(CellBox::cell(self.at(to, reach)))
    }

    pub(super) fn landings(self) -> [CellBox; 2] {
        [0, self.length - LANDING].map(|from| self.stretch(from, from + LANDING - 1, VERGE))
    }

    pub(super) fn ends(self) -> [IVec3; 2] {
        [0, self.length - 1].map(|along| self.at(along, 0))
    }
}

impl Cavern {
    /// A dome over level ground, with headlands, bays and spurs in its walls.
    pub(super) fn new(site: &Site, place: &CavernSite) -> Self {
        let (grid, onward) = (site.grid_of(place.floor), place.onward);
        let area = grid.cells(place.squares);
        let sills = [
            grid.cells(place.entry()).side(onward.opposite()),
            grid.cells(place.exit).side(onward),
        ];
        let length = area.size().dot(onward.step().abs());
        let lane = Lane { start: sills[0].centre(), onward, length };
        // Over the first floor the dome rises into the monument, whose flank may be close.
        let height = if place.floor == Floor(0) { 2 * STOREY - 5 } else { 2 * STOREY - 2 };

        let number = place.floor.0.into();
        let stream = &mut site.numbered_stream("caverns", number);
        let [bays, spurs, vaults] = [11, 4, 6].map(|length| ValueNoise::new(area, length, stream));
        let headlands = headlands(area, lane, stream);
        let column = |at: IVec3| {
            let outward =
                (2 * at + 1 - area.min - area.max).abs() * FULL / (area.size() - 1).max(IVec3::ONE);
            let (far, near) = (outward.x.max(outward.z), outward.x.min(outward.z));
            let oval = FULL - (far * far + near * near / 2) / FULL;
            let by_lane = 12 * (VERGE + 1 - lane.measure(at)[1].abs());
            let off_land = |&(tip, radius): &(IVec3, i32)| {
                FULL * (at - tip).length_squared() / (radius * radius) - FULL
            };
            let oval = headlands.iter().map(off_land).fold(oval, i32::min);
            let inward = (oval - bays.at(at) * 3 / 10 - spurs.at(at) / 6).max(by_lane);
            let rise = 2 + dome(inward * 4 / 3, height - 3) + vaults.at(at) * 3 / FULL;
            let (ground, roof) = (area.min.y, area.min.y + rise.min(height));
            Column { inward, ground, roof, ..Column::default() }
        };
        let cave = Cave::new(area, place.floor, number, column);
        Self { cave, lane, top: area.min.y + height, sills }
    }

    /// The natural rock around it: down to the paving of the floor below.
    pub(super) fn rock(&self) -> CellBox {
        self.cave.area.widened(1).layers(self.cave.level() - STOREY - 1, self.top + 1)
    }

    /// Rolling ground that banks up against the walls, with a trodden way across.
    pub(super) fn leave_dry(&mut self, site: &Site, builder: &mut Builder) {
        let (area, level) = (self.cave.area, self.cave.level());
        let hills = ValueNoise::new(area, 9, &mut self.cave.stream(site, "cavern ground"));
        self.cave.reshape(|at, column| {
            column.ground = level + hills.at(at) * 4 / FULL - column.inward.max(0) / 55;
        });
        self.cave.ease_slopes();
        let [near, far] = self.lane.landings();
        self.cave.reshape(|at, column| {
            let away = near.distance_to(at).min(far.distance_to(at));
            column.ground = column.ground.clamp(level - away, level + away);
        });
        let way = self.wind_way(site, builder.palette.shingle);
        self.cave.settle(self.lane.ends());
        self.light_way(&way, builder);
    }

    /// Opens, covers and takes a way that swings to one side and then the other. Returns its middle.
    pub(super) fn wind_way(&mut self, site: &Site, cover: MaterialId) -> Vec<IVec3> {
        let (lane, stream) = (self.lane, &mut self.cave.stream(site, "way across"));
        let most = self.room_aside().into_iter().min().unwrap_or(0).min(lane.length / 2) / 3;
        let swing = if stream.chance(1, 2) { most } else { -most };
        let between = lane.length - 2 * LANDING;
        let offset = |along: i32| swing * wave((along - LANDING).clamp(0, between), between) / FULL;
        let landings = lane.landings();
        self.cave.reshape(|at, column| {
            let [along, aside] = lane.measure(at);
            let off_way = (aside - offset(along)).abs();
            column.inward = column.inward.max(VERGE + 1 - off_way);
            column.taken = off_way <= 1 || landings.iter().any(|landing| landing.contains(at));
            column.cover = column.taken.then_some(cover);
        });
        (0..lane.length).map(|along| lane.at(along, offset(along))).collect()
    }

    /// Braziers beside the way, on one side and then the other.
    pub(super) fn light_way(&mut self, way: &[IVec3], builder: &mut Builder) {
        let right = self.lane.onward.turned(1);
        let places = way[LANDING as usize..way.len() - LANDING as usize].iter().skip(4).step_by(8);
        for (&at, side) in places.zip([right, right.opposite()].into_iter().cycle()) {
            let foot = self.cave.surface(at + side.step());
            builder.brazier(foot, side.opposite(), self.cave.floor);
        }
    }

    /// Columns of the area to the left of the lane, and to the right.
    pub(super) fn room_aside(&self) -> [i32; 2] {
        let area = self.cave.area;
        let [a, b] = [area.min, area.max - 1].map(|corner| self.lane.measure(corner)[1]);
        [-a.min(b), a.max(b)]
    }

    /// A dressed portal at each end, between two braziers.
    pub(super) fn doorways(&self, builder: &mut Builder) {
        let (p, lane, floor) = (builder.palette, self.lane, self.cave.floor);
        let across = lane.onward.turned(1).step().abs();
        for (sill, out) in self.sills.into_iter().zip([lane.onward.opposite(), lane.onward]) {
            let door = sill.moved(out.step());
            let passage = door.union(sill.moved(out.step() * WALL));
            builder.lay(passage.grown(across).courses(-1, CORRIDOR_HEIGHT), p.limestone);
            builder.lay(door.grown(across).courses(1, CORRIDOR_HEIGHT), p.glyphs);
            builder.lay(door.grown(across).courses(CORRIDOR_HEIGHT, CORRIDOR_HEIGHT + 1), p.frieze);
            builder.hollow(passage.courses(0, CORRIDOR_HEIGHT));
        }
        for along in [LANDING - 1, lane.length - LANDING] {
            for aside in [-VERGE + 1, VERGE - 1] {
                builder.brazier(lane.at(along, aside), lane.onward, floor);
            }
        }
        builder.mark(MarkerKind::Cavern, lane.at(1, 0), lane.onward, floor);
    }
}

/// Round masses of rock that give a cavern its outline, each with its middle and its radius.
fn headlands(area: CellBox, lane: Lane, stream: &mut Stream) -> Vec<(IVec3, i32)> {
    let (half, hand) = (area.size().x.min(area.size().z) / 2, stream.one_of(&[-1, 1]));
    // In hundredths of the lane's length, and of half the width: along, aside, and the radius.
    let outlines: [&[[i32; 3]]; 5] = [
        // An oval, a crescent, an hourglass, an S, and a ring round a pillar.
        &[],
        &[[50, 115, 75]],
        &[[42, 110, 50], [42, -110, 50]],
        &[[25, 100, 60], [80, -105, 55]],
        &[[40, 50, 16]],
    ];
    let headland = |&[along, aside, radius]: &[i32; 3]| {
        (
            lane.at(lane.length * along / 100, hand * half * aside / 100),
            (half * radius / 100).max(1),
        )
    };
    stream.one_of(&outlines).iter().map(headland).collect()
}
