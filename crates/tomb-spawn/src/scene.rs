//! What nests and portals see of the world, and what they put into it.

use tomb_core::{Body, CellBox, Digest, Facing, IVec3, MaterialKind, Seed, Terrain, Vec3};

/// What a [`Nest`](crate::Nest) or a [`Portal`](crate::Portal) sees. Make one each frame for all of
/// them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scene<'a, T> {
    /// The seed that their choices come from.
    pub seed: &'a Seed,
    /// The cell that points are relative to.
    pub origin: IVec3,
    /// The terrain as it is now.
    pub terrain: &'a T,
    /// The middle of each player's soles. Those that are not finite do not count.
    pub players: &'a [Vec3],
    /// The players' size. It is the standard body unless you change it.
    pub player_body: Body,
}

/// A creature for you to create.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Release<K> {
    /// What it is.
    pub kind: K,
    /// The cell of its feet.
    pub at: IVec3,
    /// The middle of its soles, relative to the origin.
    pub point: Vec3,
    /// The way that it faces.
    pub facing: Facing,
}

impl<'a, T: Terrain> Scene<'a, T> {
    /// A scene from its parts.
    pub fn new(
        seed: &'a Seed,
        origin: impl Into<IVec3>,
        terrain: &'a T,
        players: &'a [Vec3],
    ) -> Self {
        Self { seed, origin: origin.into(), terrain, players, player_body: Body::STANDARD }
    }

    pub(crate) fn has_player_within(&self, range: f32, cell: IVec3) -> bool {
        nearest_squared(self.players, soles(self.origin, CellBox::cell(cell))) <= range * range
    }

    /// The four sides in the order in which one release tries them.
    pub(crate) fn sides(&self, purpose: &str, serial: u64, released: u64) -> [Facing; 4] {
        let (key, mut sides) =
            (Digest::default().number(serial).number(released).finish(), Facing::ALL);
        self.seed.numbered_stream(purpose, key).shuffle(&mut sides);
        sides
    }

    /// Whether a column of cells holds nothing but air and decor, and no part of a player.
    pub(crate) fn is_free(&self, feet: IVec3, height: u8) -> bool {
        let column = CellBox::sized(feet, [1, height.into(), 1]);
        let [low, high] =
            [column.min, column.max].map(|end| end.saturating_sub(self.origin).as_vec3());
        let Body { width, height, .. } = self.player_body;
        let half = Vec3::new(width / 2.0, 0.0, width / 2.0);
        let overlaps = |&player: &Vec3| {
            (player - half).cmplt(high).all() && (player + half.with_y(height)).cmpgt(low).all()
        };
        CellBox::SPACE.contains(feet)
            && column.cells().all(|cell| is_hollow(self.terrain.kind_at(cell)))
            && !self.players.iter().any(overlaps)
    }

    /// Whether a block is under a cell, no farther down than a safe drop. A crater beside a nest
    /// must not stop it.
    pub(crate) fn has_ground_under(&self, feet: IVec3) -> bool {
        let depths = 1..=i32::from(Body::STANDARD.drop) + 1;
        let mut kinds = depths.map(|depth| self.terrain.kind_at(feet - IVec3::Y * depth));
        kinds.find(|&kind| !is_hollow(kind)).is_some_and(MaterialKind::blocks_bodies)
    }

    pub(crate) fn release<K: Clone>(&self, kind: &K, at: IVec3, facing: Facing) -> Release<K> {
        Release { kind: kind.clone(), at, point: soles(self.origin, CellBox::cell(at)), facing }
    }
}

fn is_hollow(kind: MaterialKind) -> bool {
    kind.is_empty() || kind == MaterialKind::Decor
}

/// The middle of the underside of a box, relative to the origin.
pub(crate) fn soles(origin: IVec3, body: CellBox) -> Vec3 {
    body.min.saturating_sub(origin).as_vec3() + body.size().with_y(0).as_vec3() / 2.0
}

/// The square of the distance to the nearest player: infinite if there is none.
pub(crate) fn nearest_squared(players: &[Vec3], point: Vec3) -> f32 {
    players.iter().map(|player| player.distance_squared(point)).fold(f32::INFINITY, f32::min)
}
