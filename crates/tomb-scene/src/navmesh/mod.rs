//! The walk graph as polygons and links.

mod ground;
pub(crate) mod links;
mod patches;
mod triangulation;

use ground::Ground;

use crate::{NavLink, TombScene, Triangles};

/// Where a capsule of 0.6 by 1.8 m can go on the scene's colliders, with every gate open.
///
/// It keeps 0.375 m from walls and edges, and has no lava, cracked slab, or water over the head. It has
/// what can be reached from the places that the plan marks.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavMesh {
    /// Its parts. Triangles that touch share a whole edge, also from one part to the next.
    pub regions: Vec<NavRegion>,
    /// The moves that are not walks.
    pub links: Vec<NavLink>,
}

/// A part of a [`NavMesh`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavRegion {
    /// Such as `chunk_0_-1_2_navigation` or `key_door_3_navigation`.
    pub name: String,
    /// The place in [`TombScene::objects`] of the gate or the door that it leads through. Switch it off
    /// while that is shut. A chunk's has none.
    pub object: Option<usize>,
    /// They lie 1/16 m over the ground.
    pub triangles: Triangles,
}

impl TombScene {
    /// Builds the navmesh.
    pub fn navmesh(&self) -> NavMesh {
        let ground = Ground::new(self);
        let mut links = links::between(&ground);

        let starts = self.plan().markers().iter().filter(|marker| marker.kind.is_destination());
        let mut open = Vec::from_iter(starts.filter_map(|marker| ground.island_at(marker.at)));
        let mut exits = vec![Vec::new(); ground.islands];
        for &(link, [from, to]) in &links {
            exits[from].push(to);
            exits[to].extend(link.is_two_way.then_some(from));
        }
        let mut is_reached = vec![false; ground.islands];
        while let Some(island) = open.pop() {
            if !std::mem::replace(&mut is_reached[island], true) {
                open.append(&mut exits[island]);
            }
        }
        links.retain(|&(_, [from, _])| is_reached[from]);

        NavMesh {
            regions: triangulation::regions(&patches::merged(&ground, &is_reached), self),
            links: links.into_iter().map(|(link, _)| link).collect(),
        }
    }
}
