//! What the bot does when nothing threatens it.

use tomb_core::{CellBox, IVec3};

use super::{
    goal::Goal,
    hunt::Hunt,
    intent::{Hands, Intent},
    mining,
    scene::Scene,
    travel::{Travel, Trip},
    waypoints::{Errand, Waypoints},
};
use crate::{Doing, Item, Objective};

#[derive(Debug, Default)]
pub(super) struct Tasks {
    pub(super) travel: Travel,
    pub(super) hunt: Hunt,
    /// From its first step on, and how many of them are behind it.
    waypoints: Option<Waypoints>,
    pub(super) passed: usize,
    /// Whether the gold along the way was not enough.
    is_short: bool,
    /// The block that it is mining.
    vein: Option<IVec3>,
    /// The cell from which it last saw no gold.
    barren: Option<IVec3>,
    /// The pile that it is fetching, and those that it has been to.
    pile: Option<IVec3>,
    fetched: Vec<IVec3>,
}

impl Tasks {
    pub(super) fn next(&mut self, scene: Scene, objective: Objective) -> Intent {
        let lacks_gold = matches!(objective, Objective::MineGold { .. });
        self.is_short &= lacks_gold;
        self.hunt
            .next(scene, &mut self.travel)
            .or_else(|| self.collect(scene, lacks_gold))
            .or_else(|| lacks_gold.then(|| self.mine(scene))?)
            .or_else(|| self.descend(scene))
            .unwrap_or_else(|| match scene.game.door().filter(|door| !door.is_open()) {
                Some(_) if self.is_short => self.prospect(scene),
                Some(door) if door.is_paid() => Intent::still(Doing::Paying),
                Some(door) => self.pay(scene, door.standing(), lacks_gold),
                None => self.take_treasure(scene),
            })
    }

    fn collect(&mut self, scene: Scene, lacks_gold: bool) -> Option<Intent> {
        let lacks_pickaxe = scene.player.inventory().find(Item::Pickaxe).is_none();
        let is_wanted = |item: Item| match item {
            Item::Pickaxe => lacks_pickaxe,
            Item::Named(_) => {
                scene.heals(item) || scene.force_of(item) > scene.force_of(scene.weapon())
            }
            _ => lacks_gold && item == scene.game.gold(),
        };
        let lies_there =
            |&cell: &IVec3| scene.game.piles().iter().any(|pile| scene.cell_of(pile.point) == cell);
        self.pile = self.pile.filter(lies_there).or_else(|| {
            scene.is_settled().then(|| mining::pile_of(scene, is_wanted, &self.fetched))?
        });
        match self.travel.to(scene, Goal::Beside(self.pile?), Doing::Collecting) {
            Trip::Going(intent) => return Some(intent),
            // What has just been thrown cannot be picked up at once.
            Trip::Arrived if scene.game.piles().iter().any(|pile| !pile.wait.is_zero()) => {
                return Some(Intent::still(Doing::Collecting));
            }
            Trip::Arrived | Trip::Impossible => self.fetched.extend(self.pile.take()),
        }
        None
    }

    /// Mines what is in reach, once it is under the ground and out of sight of the portals.
    fn mine(&mut self, scene: Scene) -> Option<Intent> {
        let here = scene.cell_of(scene.feet());
        let may_stop = scene.player.is_grounded() && scene.is_walkable(here);
        if !may_stop || self.passed < 2 || self.barren == Some(here) && !self.is_short {
            return None;
        }
        let is_gold = |&cell: &IVec3| Item::Block(scene.world.block_at(cell)) == scene.game.gold();
        let in_sight =
            |cell| Some((cell, scene.sight_of(scene.player.eye(), cell, scene.reach() - 0.2)?));
        let begun = self.vein.filter(is_gold).and_then(in_sight);
        let found = begun.or_else(|| mining::gold_in_reach(scene, scene.feet()));
        (self.vein, self.barren) = (found.map(|vein| vein.0), found.is_none().then_some(here));
        found.map(|(cell, point)| Intent::still(Doing::Mining).using(Hands::Mine(cell), point))
    }

    fn descend(&mut self, scene: Scene) -> Option<Intent> {
        let waypoints = self.waypoints.get_or_insert_with(|| Waypoints::of(scene));
        let floor = scene.player.floor();
        if let Some(floor) = floor.filter(|_| self.passed == 0 && scene.feet().y < 0.0) {
            self.passed = waypoints.ahead(floor, scene);
        }
        let waypoint = *waypoints.stations.get(self.passed)?;
        let doing = match waypoint.errand {
            Some((_, Errand::Visit(_))) => Doing::SeekingKey,
            _ if self.passed == 0 => Doing::CrossingDesert,
            _ => Doing::Descending,
        };
        // After a fall, or by a short cut, a waypoint may be left behind.
        let is_below = scene.is_settled() && floor > Some(waypoint.floor);
        let is_done = is_below || waypoints.is_needless(&waypoint, scene);
        match (!is_done).then(|| self.travel.to(scene, Goal::Within(waypoint.cells), doing)) {
            Some(Trip::Going(intent)) => Some(intent),
            _ => {
                self.passed += 1;
                Some(Intent::still(doing))
            }
        }
    }

    fn prospect(&mut self, scene: Scene) -> Intent {
        match self.travel.to(scene, Goal::Gold, Doing::SeekingGold) {
            Trip::Going(intent) => intent,
            // It would have stopped to mine by now, had the place been any good.
            Trip::Arrived => {
                self.travel.shun(scene.cell_of(scene.feet()));
                Intent::still(Doing::SeekingGold)
            }
            Trip::Impossible => Intent::still(Doing::Stuck),
        }
    }

    fn pay(&mut self, scene: Scene, door: CellBox, lacks_gold: bool) -> Intent {
        let block = door.centre().with_y((door.min.y + 1).min(door.max.y - 1));
        let sight = scene.sight_of(scene.player.eye(), block, 3.0);
        self.is_short = lacks_gold && sight.is_some();
        match sight.filter(|_| scene.is_settled() && !lacks_gold) {
            Some(point) => Intent::still(Doing::Paying).using(Hands::Mine(block), point),
            None => self.go(scene, Goal::Before(block), Doing::SeekingDoor),
        }
    }

    fn take_treasure(&mut self, scene: Scene) -> Intent {
        let Some(cell) = scene.game.treasure() else { return Intent::still(Doing::Done) };
        let mut intent = self.go(scene, Goal::Beside(cell), Doing::SeekingTreasure);
        let (eye, centre) = (scene.player.eye(), scene.world.centre_of(cell));
        if intent.hands == Hands::Idle && scene.sight_of(eye, cell, 8.0).is_some() {
            intent.look_at = Some(centre);
        }
        intent
    }

    /// For a goal that ends the errand before it is quite reached.
    fn go(&mut self, scene: Scene, goal: Goal, doing: Doing) -> Intent {
        match self.travel.to(scene, goal, doing) {
            Trip::Going(intent) => intent,
            Trip::Arrived => {
                self.travel.shun(scene.cell_of(scene.feet()));
                Intent::still(doing)
            }
            Trip::Impossible => Intent::still(Doing::Stuck),
        }
    }
}
