//! The moves of [`Body::safe_moves`] for the standard body, made by a tile full of bodies at once.

use tomb_core::{Body, IVec3, MaterialKind::*};

use crate::{
    cells::Cells,
    flood,
    kinds::Kinds,
    site::Site,
    tiles::{Patch, each_way},
};

pub(crate) const LEAP: i32 = Body::STANDARD.leap as i32;

// The rest of the body is written into the moves.
const _: () = {
    let Body { width, height, step, swims, climbs, .. } = Body::STANDARD;
    assert!(width <= 1.0 && height > 1.0 && height <= 2.0 && step == 1 && swims && climbs);
};

/// A site as a body finds it. Each method that takes cells returns those of them that it names.
#[derive(Clone, Copy)]
pub(crate) struct Ways<'a> {
    pub(crate) site: &'a Site<'a>,
    /// All ones if slabs are taken for rock, and if they are taken for air.
    standing: u64,
    fallen: u64,
}

impl<'a> Ways<'a> {
    /// Slabs neither carry a body nor let it pass.
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        Self { site, standing: 0, fallen: 0 }
    }

    pub(crate) fn with_slabs_standing(self) -> Self {
        Self { standing: u64::MAX, ..Self::new(self.site) }
    }

    pub(crate) fn with_slabs_fallen(self) -> Self {
        Self { fallen: u64::MAX, ..Self::new(self.site) }
    }

    #[inline]
    pub(crate) fn open(self, cells: Patch) -> Patch {
        let it = self.site.tiles[cells.tile];
        cells.only(it.open() | it.of(Crumbling) & self.fallen)
    }

    #[inline]
    pub(crate) fn blocking(self, cells: Patch) -> Patch {
        let it = self.site.tiles[cells.tile];
        cells.only(it.of(Solid) | it.of(Crumbling) & !self.fallen)
    }

    /// In water or vines.
    #[inline]
    pub(crate) fn held(self, feet: Patch) -> Patch {
        feet.only(self.site.tiles[feet.tile].holding())
    }

    #[inline]
    pub(crate) fn fitting(self, feet: Patch) -> Patch {
        self.open(feet).only(self.open(feet.raised(1)).bits)
    }

    #[inline]
    fn on_ground(self, feet: Patch) -> Patch {
        let below = self.site.tiles[feet.tile - 1];
        feet.only(below.of(Solid) | below.of(Crumbling) & self.standing)
    }

    /// With room for a body, and a footing.
    #[inline(always)]
    pub(crate) fn footed(self, feet: Patch) -> Patch {
        self.stopped(self.fitting(feet))
    }

    #[inline]
    fn stopped(self, feet: Patch) -> Patch {
        feet.only(self.on_ground(feet).bits | self.held(feet).bits)
    }

    /// With a free cell over the head.
    #[inline]
    fn roomy(self, feet: Patch) -> Patch {
        feet.only(self.open(feet.raised(2)).bits)
    }

    /// With three free cells, and no water or vines in them.
    #[inline]
    fn clear(self, feet: Patch) -> Patch {
        let dry = |kinds: &Kinds| kinds.of(Air) | kinds.of(Crumbling) & self.fallen;
        self.site.tiles[feet.tile..][..3].iter().map(dry).fold(feet, Patch::only)
    }

    pub(crate) fn is_walkable(self, cell: IVec3) -> bool {
        self.site.patch_of(cell).is_some_and(|feet| !self.footed(feet).is_empty())
    }

    pub(crate) fn leading_from(self, start: IVec3, drop: u16) -> Cells {
        flood::over(self, self.site.patch_of(start), |feet, flood| {
            self.moves_from(feet, drop, |to| flood.visit(to))
        })
    }

    pub(crate) fn leading_to(self, goals: impl IntoIterator<Item = IVec3>, drop: u16) -> Cells {
        let goals = goals.into_iter().filter_map(|goal| self.site.patch_of(goal));
        flood::over(self, goals, |feet, flood| {
            self.moves_into(feet, drop, |from| flood.visit(from))
        })
    }

    /// Where bodies get in one move, with drops onto ground of up to `drop`.
    #[inline]
    pub(crate) fn moves_from(self, feet: Patch, drop: u16, mut found: impl FnMut(Patch)) {
        let (grid, feet, mut has_gap) = (&self.site.grid, self.footed(feet), false);
        grid.beside(feet, |beside| {
            let mut falling = self.fitting(beside);
            for depth in 0.. {
                let landed = self.stopped(falling);
                found(if depth <= drop { landed } else { self.site.only(landed, Water) });
                if falling.bits == landed.bits {
                    break;
                }
                has_gap = true;
                falling = self.open((falling - landed).raised(-1));
            }
        });
        grid.beside(self.roomy(feet), |beside| {
            found(self.fitting(self.on_ground(beside.raised(1))))
        });
        self.moves_both_ways(feet, has_gap, &mut found);
    }

    /// Where bodies come from in one move.
    #[inline]
    pub(crate) fn moves_into(self, feet: Patch, drop: u16, mut found: impl FnMut(Patch)) {
        let (grid, feet, mut has_gap) = (&self.site.grid, self.footed(feet), false);
        grid.beside(feet, |beside| {
            let fitting = self.fitting(beside);
            found(self.stopped(fitting));
            has_gap |= fitting.bits != self.stopped(fitting).bits;
        });
        let (mut falling, wet) = (feet, self.site.only(feet, Water));
        for depth in 0.. {
            let above = falling.raised(1).only(if depth < drop { u64::MAX } else { wet.bits });
            falling = self.fitting(above - self.stopped(above));
            if falling.is_empty() {
                break;
            }
            grid.beside(falling, |beside| {
                let stopped = self.stopped(beside);
                if !stopped.is_empty() {
                    found(self.fitting(stopped));
                }
            });
        }
        grid.beside(self.on_ground(feet).raised(-1), |beside| {
            found(self.roomy(self.footed(beside)))
        });
        self.moves_both_ways(feet, has_gap, &mut found);
    }

    /// Up and down in water and vines, and leaps if there is a gap beside the feet.
    #[inline]
    fn moves_both_ways(self, feet: Patch, has_gap: bool, found: &mut impl FnMut(Patch)) {
        let held = self.held(feet);
        if !held.is_empty() {
            for layers in [-1, 1] {
                found(self.fitting(self.held(held.raised(layers))));
            }
        }
        if has_gap {
            self.leaps(self.clear(feet), found);
        }
    }

    /// One cell out, a leap is just a walk.
    #[inline]
    fn leaps(self, feet: Patch, found: &mut impl FnMut(Patch)) {
        let over_gap = |cells| self.clear(cells) - self.on_ground(cells);
        each_way(
            #[inline(always)]
            |way| {
                for cells in self.site.grid.along(feet, way, LEAP + 1, over_gap) {
                    found(self.on_ground(self.clear(cells)));
                }
            },
        );
    }
}
