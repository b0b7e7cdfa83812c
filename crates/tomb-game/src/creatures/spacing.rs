//! The room that each creature takes up, so that they can keep apart.

use tomb_core::{Body, CellBox, IVec3, Vec3};
use tomb_voxel::Aabb;

/// The side of a bucket, in metres.
const BUCKET: f32 = 2.0;
const BUCKETS: usize = 4096;
const END: u32 = u32::MAX;
/// Boxes that overlap by less than this only touch.
const SLACK: f32 = 0.002;

/// A creature's place in the [`Spacing`], until that is refilled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoomId(u32);

/// A hashed grid of boxes, filled anew when it is worn. No answer may depend on the order in which they
/// were added, which a save does not keep.
#[derive(Debug)]
pub(crate) struct Spacing {
    rooms: Vec<Option<Aabb>>,
    /// The first link of each bucket. A room that has moved on keeps its old links.
    heads: Vec<u32>,
    links: Vec<(RoomId, u32)>,
    /// How many links there were when it was last filled.
    fresh_links: usize,
}

impl Default for Spacing {
    fn default() -> Self {
        Self { rooms: Vec::new(), heads: vec![END; BUCKETS], links: Vec::new(), fresh_links: 0 }
    }
}

impl Spacing {
    /// Takes all rooms out, for `fill` to add those that are still there.
    pub(crate) fn refill(&mut self, fill: impl FnOnce(&mut Self)) {
        self.heads.fill(END);
        self.rooms.clear();
        self.links.clear();
        fill(self);
        self.fresh_links = self.links.len();
    }

    /// Whether so many links are old that they slow a search.
    pub(crate) fn is_worn(&self) -> bool {
        self.links.len() > self.fresh_links + self.fresh_links / 4 + 16
    }

    pub(crate) fn add(&mut self, room: Aabb) -> RoomId {
        let id = RoomId(self.rooms.len() as u32);
        self.rooms.push(None);
        // So that where they happen to go does not make a step allocate.
        self.links.reserve((32 * self.rooms.len()).saturating_sub(self.links.len()));
        self.set(id, Some(room));
        id
    }

    pub(crate) fn set(&mut self, id: RoomId, room: Option<Aabb>) {
        let old = std::mem::replace(&mut self.rooms[id.0 as usize], room);
        if old == room {
            return;
        }
        let [old, new] = [old, room].map(|aabb| aabb.map_or(CellBox::EMPTY, buckets));
        for bucket in new.cells().filter(|&cell| !old.contains(cell)) {
            let next = std::mem::replace(&mut self.heads[head(bucket)], self.links.len() as u32);
            self.links.push((id, next));
        }
    }

    /// The rooms of the others that overlap a box. One may come several times.
    pub(crate) fn meeting(&self, aabb: Aabb, own: RoomId) -> impl Iterator<Item = Aabb> {
        let link = |index: u32| self.links.get(index as usize);
        let links = buckets(aabb).cells().flat_map(move |bucket| {
            std::iter::successors(link(self.heads[head(bucket)]), move |entry| link(entry.1))
        });
        let others = links.filter(move |link| link.0 != own);
        others
            .filter_map(|other| self.rooms[other.0.0 as usize])
            .filter(move |&other| meet(other, aabb))
    }
}

/// Rooms are low against their spread, so the grid is flat within each storey.
fn buckets(aabb: Aabb) -> CellBox {
    let size = Vec3::new(BUCKET, 4.0 * BUCKET, BUCKET);
    let [min, max] = [aabb.min, aabb.max].map(|corner| (corner / size).floor().as_ivec3());
    CellBox::new(min, max.saturating_add(IVec3::ONE))
}

fn head(bucket: IVec3) -> usize {
    let mixed = bucket.wrapping_mul(IVec3::new(1, 1237, 67));
    mixed.x.wrapping_add(mixed.y).wrapping_add(mixed.z) as usize % BUCKETS
}

/// The box of a body of this width and height.
pub(crate) fn box_at(feet: Vec3, [width, height]: [f32; 2]) -> Aabb {
    let half = Vec3::new(width, 0.0, width) / 2.0;
    Aabb { min: feet - half, max: feet + half.with_y(height) }
}

pub(crate) fn player_box(feet: &Vec3) -> Aabb {
    Aabb::of_body(&Body::STANDARD, *feet)
}

pub(crate) fn union(a: Aabb, b: Aabb) -> Aabb {
    Aabb { min: a.min.min(b.min), max: a.max.max(b.max) }
}

pub(crate) fn meet(a: Aabb, b: Aabb) -> bool {
    (a.max.min(b.max) - a.min.max(b.min)).min_element() > SLACK
}

/// The shortest level motion that takes `own` out of `other`. Of equals, the one that `tie` points to.
pub(crate) fn way_out(own: Aabb, other: Aabb, tie: Vec3) -> Vec3 {
    let (on, back) = (other.max - own.min, other.min - own.max);
    let ways = [Vec3::X * on.x, Vec3::X * back.x, Vec3::Z * on.z, Vec3::Z * back.z];
    let length = |way: &Vec3| way.length() - SLACK * way.normalize_or_zero().dot(tie);
    ways.into_iter().min_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tomb_core::Seed;

    use super::*;

    #[test]
    fn it_finds_what_a_look_at_every_room_finds() {
        let (mut stream, mut spacing, mut found) =
            (Seed::from(1).stream("rooms"), Spacing::default(), 0);
        let mut draw = || {
            let feet =
                Vec3::from([200, 90, 200].map(|most| stream.between(-most, most) as f32 / 10.0));
            box_at(feet, [(); 2].map(|()| stream.between(1, 60) as f32 / 10.0))
        };
        let bits =
            |aabb: Aabb| [aabb.min, aabb.max].map(|corner| corner.to_array().map(f32::to_bits));
        for _ in 0..5 {
            spacing.refill(|_| {});
            let mut rooms: Vec<_> =
                (0..100).map(|_| draw()).map(|aabb| (spacing.add(aabb), Some(aabb))).collect();
            for turn in 0..300 {
                let (id, asked) = (rooms[turn % 100].0, draw());
                rooms[turn % 100].1 = (turn % 7 > 0).then(&mut draw);
                spacing.set(id, rooms[turn % 100].1);
                let others = rooms.iter().filter(|room| room.0 != id).filter_map(|room| room.1);
                let slow: BTreeSet<_> =
                    others.filter(|&other| meet(other, asked)).map(bits).collect();
                assert_eq!(spacing.meeting(asked, id).map(bits).collect::<BTreeSet<_>>(), slow);
                found += slow.len();
            }
        }
        assert!(found > 500, "{found}");
    }
}
