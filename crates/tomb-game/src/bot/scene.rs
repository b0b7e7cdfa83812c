//! The game as one player's bot reads it.

use tomb_core::{Body, IVec3, MaterialKind, Move, Terrain, Vec3};
use tomb_voxel::{Face, World};

use crate::{Game, Item, Player, Tool, player::tool, world::space::soles_in};

pub(super) const HALF_WIDTH: f32 = Body::STANDARD.width / 2.0;
/// From the soles to about the eye.
pub(super) const TO_EYE: Vec3 = Vec3::new(0.0, 1.6, 0.0);
/// Metres between the places at which a straight walk is checked.
const STRIDE: f32 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) game: &'a Game,
    pub(super) world: &'a World,
    pub(super) player: &'a Player,
}

impl Scene<'_> {
    pub(super) fn feet(&self) -> Vec3 {
        self.player.feet()
    }

    pub(super) fn soles(&self, cell: IVec3) -> Vec3 {
        soles_in(self.world, cell)
    }

    pub(super) fn cell_of(&self, feet: Vec3) -> IVec3 {
        self.game.graph().cell_at(feet)
    }

    /// What the player mines with.
    pub(super) fn pickaxe(&self) -> Tool {
        let has_pickaxe = self.player.inventory().find(Item::Pickaxe).is_some();
        if has_pickaxe { self.player.tool_of(Item::Pickaxe) } else { self.game.rules().hand() }
    }

    pub(super) fn reach(&self) -> f32 {
        self.pickaxe().reach
    }

    /// The damage that an item does in a second, if it reaches as far as the pickaxe.
    pub(super) fn force_of(&self, item: Item) -> f32 {
        let tool = self.player.tool_of(item);
        tool.damage as f32 * tool.rate * f32::from(tool.reach >= self.reach())
    }

    /// The best that the player carries.
    pub(super) fn weapon(&self) -> Item {
        let better =
            |best, item| if self.force_of(item) > self.force_of(best) { item } else { best };
        self.carried().fold(Item::Pickaxe, better)
    }

    pub(super) fn heals(&self, item: Item) -> bool {
        self.game.item_settings(item).is_some_and(|it| it.heals > 0 && it.bomb.is_none())
    }

    pub(super) fn carried(&self) -> impl Iterator<Item = Item> {
        self.player.inventory().slots().filter_map(|(_, stack)| Some(stack?.item))
    }

    pub(super) fn is_held(&self) -> bool {
        self.player.is_swimming() || self.player.is_climbing()
    }

    pub(super) fn is_settled(&self) -> bool {
        self.player.is_grounded() || self.is_held()
    }

    pub(super) fn is_walkable(&self, cell: IVec3) -> bool {
        let graph = self.game.graph();
        if graph.bounds().contains(cell) {
            graph.is_walkable(cell)
        } else {
            Body::STANDARD.footing(self.world, cell).is_some()
        }
    }

    /// Whether a body can stand in a cell, clear of water and vines.
    pub(super) fn is_dry(&self, cell: IVec3) -> bool {
        self.is_walkable(cell)
            && !matches!(self.world.kind_at(cell), MaterialKind::Water | MaterialKind::Climbable)
    }

    /// The safe moves from a cell. The game's graph has no moves that leave its bounds.
    pub(super) fn moves_from(&self, cell: IVec3) -> impl Iterator<Item = Move> {
        let graph = self.game.graph();
        let is_covered = graph.bounds().grown([-3; 3]).contains(cell);
        let slow = (!is_covered).then(|| Body::STANDARD.safe_moves(self.world, cell));
        let baked = is_covered.then(|| graph.moves_from(cell));
        baked.into_iter().flatten().chain(slow.into_iter().flatten())
    }

    /// The cell that bears the player, who may stand on its very edge.
    pub(super) fn foothold(&self) -> Option<IVec3> {
        let under = [Vec3::ZERO].into_iter().chain(corners(HALF_WIDTH));
        under.map(|offset| self.cell_of(self.feet() + offset)).find(|&cell| self.is_walkable(cell))
    }

    /// The level on which a straight walk ends, if a box of this half width has dry ground under all
    /// of it on the way, with single steps at most.
    pub(super) fn walk_ends_on(&self, target: Vec3, half_width: f32) -> Option<i32> {
        let (way, mut level) = ((target - self.feet()).with_y(0.0), self.cell_of(self.feet()).y);
        let strides = (way.length() / STRIDE) as u32 + 1;
        let mut last = None;
        for stride in 1..=strides {
            let middle = self.feet() + way * (stride as f32 / strides as f32);
            let columns = corners(half_width).map(|offset| self.cell_of(middle + offset));
            if last.replace(columns) == Some(columns) {
                continue;
            }
            let mut treads = [level; 4];
            for (tread, column) in treads.iter_mut().zip(columns) {
                let mut levels = [level, level + 1, level - 1].into_iter();
                *tread = levels.find(|&y| self.is_dry(column.with_y(y)))?;
            }
            level = treads.into_iter().max()?;
            let has_room = |(tread, column): (i32, IVec3)| {
                tread == level || Body::STANDARD.fits(self.world, column.with_y(level))
            };
            treads.into_iter().zip(columns).all(has_room).then_some(())?;
        }
        Some(level)
    }

    /// A point to aim at so that a swing from `eye` strikes a block.
    pub(super) fn sight_of(&self, eye: Vec3, cell: IVec3, reach: f32) -> Option<Vec3> {
        let centre = self.world.centre_of(cell);
        let normals = Face::ALL.map(|face| face.normal().as_vec3()).into_iter();
        let facing = normals.filter(|normal| normal.dot(eye - centre) > 0.5);
        facing.map(|normal| centre + normal * 0.45).find(|&point| {
            tool::block_in_reach(self.world, eye, point - eye, reach)
                .is_some_and(|hit| hit.cell == cell)
        })
    }

    /// Whether no block that stops a body is between two points.
    pub(super) fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        self.world.raycast(from, to - from, from.distance(to)).is_none()
    }
}

fn corners(half_width: f32) -> [Vec3; 4] {
    [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
        .map(|[x, z]| Vec3::new(x, 0.0, z) * half_width)
}
