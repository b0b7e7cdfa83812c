//! What both halls share.

use tomb_core::{CellBox, Facing, Floor, IVec3, Stream};

use crate::{
    Square, Squares,
    build::{Builder, Draw, Measure, Site},
    maze::corridors::gallery_walls,
    rooms::furniture::{Chamber, statue_niche},
};

/// Layers of the highest walls.
pub(super) const TALLEST: i32 = 10;

pub(crate) struct Hall {
    pub(crate) chamber: Chamber,
    /// How often the ceiling steps in.
    corbels: i32,
}

impl Hall {
    pub(super) fn new(
        site: &Site,
        squares: Squares,
        level: i32,
        height: i32,
        corbels: i32,
    ) -> Self {
        let floor = if level < 0 { site.last_floor() } else { Floor(0) };
        Self { chamber: Chamber::new(site.grid.at_level(level), squares, height, floor), corbels }
    }

    /// The first layer over the middle of its ceiling.
    pub(crate) fn ceiling(&self) -> i32 {
        self.chamber.space.max.y + self.corbels
    }

    /// Its space, as high as that is over the lane round its walls.
    pub(crate) fn over_lane(&self) -> CellBox {
        self.chamber.space.courses(0, self.chamber.height() + self.corbels.min(1))
    }

    /// Painted walls with doors on the axis and perhaps on one `side`, kings in niches, and stars.
    pub(super) fn excavate(
        &self,
        site: &Site,
        side: Option<Facing>,
        stream: &mut Stream,
        builder: &mut Builder,
    ) {
        let (p, space, height) = (builder.palette, self.chamber.space, self.chamber.height());
        let [panel, niche] = stream.one_of(&[
            [p.ochre, p.lapis],
            [p.lapis, p.ochre],
            [p.faience, p.basalt],
            [p.limestone, p.ochre],
        ]);
        let mut walls = gallery_walls(p).to_vec();
        walls.resize(height as usize - 2, panel);
        walls.extend([p.gold, p.frieze]);
        let middle = site.grid.middle();
        let is_doorway = |square: Square, wall| {
            square.column == middle.column || square.row == middle.row && Some(wall) == side
        };
        self.chamber.excavate(&walls, is_doorway, builder);
        builder.roof(space, p.stars);
        for corbel in 1..=self.corbels {
            let course = space.widened(-corbel).courses(height + corbel - 1, height + corbel);
            builder.excavate(course, &[p.limestone]);
            builder.roof(course, p.stars);
        }
        self.chamber.bays().into_iter().for_each(|bay| statue_niche(bay, niche, builder));
    }

    /// The floor in its four corners, clear of the lane and of the aisles that cross at the shaft.
    /// Each comes with the way to the main aisle. A narrow hall has none.
    pub(super) fn quarters(&self, site: &Site) -> Vec<(CellBox, Facing)> {
        let middle = self.chamber.middle();
        let crossing = site.shaft.grown([3, 0, 1]).moved([0, middle.min.y, 0]);
        let quarter = |(outer, inner): (IVec3, IVec3)| {
            let out = (outer - crossing.centre()).signum();
            let cells = CellBox::cell(outer).union(CellBox::cell(inner + out));
            let to_aisle = if out.x < 0 { Facing::East } else { Facing::West };
            (middle.grown([-1, 0, -1]).contains(inner + out)).then_some((cells, to_aisle))
        };
        middle.corners().into_iter().zip(crossing.corners()).filter_map(quarter).collect()
    }

    /// Columns at the corners, which leaves the middle open to view, and fires between them.
    pub(super) fn thick_columns(&self, site: &Site, builder: &mut Builder) {
        let Chamber { space, floor, .. } = self.chamber;
        let around_shaft = site.shaft.widened(1).moved([0, space.min.y, 0]);
        let piers = self.chamber.piers().into_iter().filter(|&pier| !around_shaft.contains(pier));
        for pier in piers {
            let from_middle =
                (2 * pier + 1 - space.min - space.max).abs() / (2 * site.grid.pitch());
            if from_middle.x > 0 && from_middle.z > 0 {
                thick_column(pier, self.chamber.height() + self.corbels, builder);
            } else if from_middle.x > 0 || space.size().x < space.size().z {
                builder.brazier(pier, Facing::South, floor);
            }
        }
    }
}

fn thick_column(foot: IVec3, height: i32, builder: &mut Builder) {
    let p = builder.palette;
    let block = CellBox::cell(foot).widened(1);
    builder.place(block, p.granite);
    for arm in [[1, 0, 0], [0, 0, 1]] {
        builder.place(CellBox::cell(foot).grown(arm).courses(1, height), p.column);
    }
    builder.place(block.courses(height - 3, height - 2), p.gold);
    builder.place(block.courses(height - 2, height), p.frieze);
}
