//! What a creature knows of the players and of the others.

use tomb_combat::BodyId;
use tomb_core::{IVec3, Material, Vec3};

use crate::{CreatureId, Turn};

/// Another creature, as one sees it in its turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour<'a> {
    /// Its handle.
    pub id: CreatureId,
    /// The name of its kind.
    pub kind: &'a str,
    /// The middle of its soles.
    pub feet: Vec3,
    /// Its body, if it can be hit.
    pub body: Option<BodyId>,
}

impl Turn<'_> {
    /// The feet of each player who is not defeated.
    pub fn players(&self) -> &[Vec3] {
        &self.arena.prey
    }

    /// The nearest of those; of equals, the one who joined first.
    pub fn nearest_player(&self) -> Option<Vec3> {
        let distance = |feet: &Vec3| feet.distance_squared(self.feet);
        self.players().iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Whether no opaque block is between its head and a point. It sees none that is not finite.
    pub fn can_see(&self, point: Vec3) -> bool {
        let eye = self.eye();
        point.is_finite()
            && self
                .world()
                .raycast_where(eye, point - eye, eye.distance(point), Material::is_opaque)
                .is_none()
    }

    /// Whether some creature has its feet in a cell. It looks at them all, so ask seldom.
    pub fn is_occupied(&self, cell: IVec3) -> bool {
        let crowd = self.others.scheduler();
        let mut places = crowd.ids().filter_map(|id| crowd.position(id));
        places.any(|centre| self.world().cell_at(centre) == cell)
    }

    /// The other creatures whose feet are within so many metres of its own, walls or no walls, in an
    /// order that a replay repeats. It looks at them all, so ask seldom.
    pub fn neighbours(&self, range: f32) -> impl Iterator<Item = Neighbour<'_>> {
        let others =
            self.others.scheduler().ids().filter_map(|id| Some((id, self.others.get(id)?)));
        others.filter(move |(_, other)| other.feet.distance(self.feet) <= range).map(
            |(id, other)| {
                let (kind, body) = (&*other.standing.kind.name, other.standing.body);
                Neighbour { id: CreatureId(id), kind, feet: other.feet, body }
            },
        )
    }
}
