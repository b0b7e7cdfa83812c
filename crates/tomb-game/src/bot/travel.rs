//! Getting to a goal: searching, following the route, and searching again.

use tomb_core::{CellBox, IVec3};

use super::{
    goal::Goal,
    intent::Intent,
    route::{Progress, Route},
    scene::Scene,
    search::{Found, Search},
};
use crate::Doing;

/// How many failures are remembered.
const MEMORY: usize = 32;

pub(super) enum Trip {
    Going(Intent),
    Arrived,
    Impossible,
}

#[derive(Debug, Default)]
enum Stage {
    #[default]
    Unplanned,
    Searching(Box<Search>),
    Following(Route),
}

#[derive(Debug, Default)]
pub(super) struct Travel {
    goal: Option<Goal>,
    stage: Stage,
    shunned: Vec<IVec3>,
}

impl Travel {
    pub(super) fn to(&mut self, scene: Scene, goal: Goal, doing: Doing) -> Trip {
        if self.goal.replace(goal) != Some(goal) {
            self.stage = Stage::Unplanned;
        }
        if let Stage::Unplanned = self.stage {
            let Some(start) = scene.foothold().filter(|_| scene.is_settled()) else {
                return Trip::Going(scramble(scene, doing));
            };
            self.stage = Stage::Searching(Box::new(Search::new(scene, start, goal)));
        }
        if let Stage::Searching(search) = &mut self.stage {
            match search.advance(scene, &self.shunned) {
                Found::NotYet => {}
                Found::Route(legs) => self.stage = Stage::Following(Route::new(legs)),
                Found::Nothing => {
                    self.stage = Stage::Unplanned;
                    return Trip::Impossible;
                }
            }
        }
        if let Stage::Following(route) = &mut self.stage {
            match route.follow(scene, doing) {
                Progress::Going(intent) => return Trip::Going(intent),
                Progress::Arrived => {
                    self.stage = Stage::Unplanned;
                    return Trip::Arrived;
                }
                Progress::Lost => {}
                Progress::Failed(cell) => self.shun(cell),
            }
            self.stage = Stage::Unplanned;
        }
        Trip::Going(Intent::still(doing))
    }

    /// Makes a cell dearer to pass, and no place to end in.
    pub(super) fn shun(&mut self, cell: IVec3) {
        self.shunned.insert(0, cell);
        self.shunned.truncate(MEMORY);
    }

    /// Tells it that its last intent was overruled.
    pub(super) fn excuse(&mut self) {
        if let Stage::Following(route) = &mut self.stage {
            route.excuse();
        }
    }
}

/// Makes for the nearest footing: off a cracked slab, out of lava, or in a fall.
pub(super) fn scramble(scene: Scene, doing: Doing) -> Intent {
    let here = scene.cell_of(scene.feet());
    let top = here.y + if scene.is_settled() { 2 } else { 1 };
    let near = CellBox::cell(here).grown([5, 0, 5]).layers(here.y - 2, top).cells();
    let remoteness = |&cell: &IVec3| scene.soles(cell).distance(scene.feet()).to_bits();
    let refuge = near.filter(|&cell| scene.is_walkable(cell)).min_by_key(remoteness);
    let intent =
        refuge.map_or(Intent::still(doing), |cell| Intent::toward(scene, scene.soles(cell), doing));
    Intent { run: true, is_committed: true, ..intent }
}
