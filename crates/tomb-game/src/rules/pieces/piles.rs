use std::time::Duration;

use tomb_core::{Body, IVec3, MaterialKind, Terrain, Vec3};

use super::{Inventory, cell_at};
use crate::{
    LoadError, Reader, Saved, Stack, Writer,
    world::limits::{confined, is_confined},
};

/// Metres a second: under a cell in a step.
const FALL_SPEED: f32 = 7.0;
/// Metres within which a new pile joins one of the same item.
const MERGE_RANGE: f32 = 0.75;

/// Items that lie in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pile<I> {
    /// What, and how many.
    pub stack: Stack<I>,
    /// The middle of its underside.
    pub point: Vec3,
    /// The time until it can be picked up.
    pub wait: Duration,
}

/// All the items that lie in a world. They fall, float on water and lava, and rise out of a block
/// that is put on them. None ever vanishes. A new pile joins one of the same item that it lands on.
///
/// ```
/// use std::time::Duration;
/// use tomb_game::{pieces::*, tomb_core::*};
///
/// let world = |cell: IVec3| if cell.y < 0 { MaterialKind::Solid } else { MaterialKind::Air };
/// let (mut piles, mut bag) = (Piles::default(), Inventory::new(4, 64));
/// piles.add(Stack { item: "gold", count: 3 }, [0.5, 9.0, 0.5], Duration::ZERO);
/// piles.step(Duration::from_secs(2), &world, IVec3::ZERO);
/// piles.collect([1.0, 0.0, 1.0], &mut bag, |stack| assert_eq!(stack.count, 3));
/// assert_eq!((bag.count("gold"), piles.iter().len()), (3, 0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Piles<I>(Vec<Pile<I>>);

impl<I> Default for Piles<I> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<I: Copy + PartialEq> Piles<I> {
    /// Metres from the middle of a body within which it picks a pile up.
    pub const REACH: f32 = 2.0;

    /// The piles, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Pile<I>> {
        self.0.iter()
    }

    /// Drops items at a point, where nobody picks them up until `wait` is over. A point that is not
    /// finite counts as the origin. No pile is ever more than 1,000 km from that along an axis.
    pub fn add(&mut self, stack: Stack<I>, point: impl Into<Vec3>, wait: Duration) {
        if stack.count == 0 {
            return;
        }
        let point =
            confined(Some(point.into()).filter(|point| point.is_finite()).unwrap_or_default());
        // Two cells that share only an edge may have a wall between them.
        let is_beside = |other: Vec3| {
            other.distance(point) < MERGE_RANGE
                && (other.floor() - point.floor()).abs().element_sum() <= 1.0
        };
        let alike = self.0.iter_mut().filter(|pile| {
            pile.stack.item == stack.item
                && is_beside(pile.point)
                && pile.stack.count.checked_add(stack.count).is_some()
        });
        let nearest =
            alike.min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)));
        match nearest {
            Some(pile) => (pile.stack.count, pile.wait) = (pile.stack.count + stack.count, wait),
            None => self.0.push(Pile { stack, point, wait }),
        }
    }

    /// Lets time pass: up to ten seconds of falling. Untouched cells below the origin count as rock.
    pub fn step(&mut self, delta: Duration, terrain: &impl Terrain, origin: impl Into<IVec3>) {
        let origin = origin.into();
        let bears = |point: Vec3| match terrain.kind_at(cell_at(origin, point)) {
            MaterialKind::Water | MaterialKind::Lava => true,
            MaterialKind::Untouched => point.y < 0.0,
            kind => kind.blocks_bodies(),
        };
        for Pile { point, wait, .. } in &mut self.0 {
            *wait = wait.saturating_sub(delta);
            if bears(*point) {
                // To the side if that is open, so that it does not climb through a wall.
                let ways = [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y];
                let way = ways.into_iter().find(|&way| !bears(*point + way));
                *point = confined(*point + way.unwrap_or(Vec3::Y));
                continue;
            }
            let goal = point.y - FALL_SPEED * delta.as_secs_f32().min(10.0);
            let mut level = point.y.floor();
            while level > goal && !bears(point.with_y(level - 0.5)) {
                level -= 1.0;
            }
            *point = confined(point.with_y(level.max(goal)));
        }
    }

    /// Moves what is within reach of a standard body into its inventory, as far as that has room,
    /// and tells `taken` of each stack. It knows no walls: among those, use
    /// [`collect_where`](Self::collect_where).
    pub fn collect(
        &mut self,
        feet: impl Into<Vec3>,
        inventory: &mut Inventory<I>,
        taken: impl FnMut(Stack<I>),
    ) {
        self.collect_where(feet, |_| true, inventory, taken);
    }

    /// Like [`collect`](Self::collect), for the piles whose points pass a test, such as a raycast.
    pub fn collect_where(
        &mut self,
        feet: impl Into<Vec3>,
        mut is_at_hand: impl FnMut(Vec3) -> bool,
        inventory: &mut Inventory<I>,
        mut taken: impl FnMut(Stack<I>),
    ) {
        let middle = feet.into() + Vec3::Y * Body::STANDARD.height / 2.0;
        self.0.retain_mut(|Pile { stack, point, wait }| {
            if wait.is_zero() && point.distance(middle) <= Self::REACH && is_at_hand(*point) {
                let left = inventory.add(stack.item, stack.count);
                let count = std::mem::replace(&mut stack.count, left) - left;
                (count > 0).then(|| taken(Stack { count, ..*stack }));
            }
            stack.count > 0
        });
    }
}

impl<I: Saved> Saved for Piles<I> {
    fn save(&self, out: &mut Writer) {
        out.list(self.0.iter(), |pile, out| {
            _ = out.put(&pile.stack).put(&pile.point).put(&pile.wait)
        });
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let piles = from.list(|from| {
            Ok(Pile { stack: from.take()?, point: from.take()?, wait: from.take()? })
        })?;
        let is_sound = piles.iter().all(|pile| pile.stack.count > 0 && is_confined(pile.point));
        LoadError::unless(is_sound, "a pile is empty or too far").map(|()| Self(piles))
    }
}
