//! Searches a navmesh as an engine does: triangles are joined by the edges that they share.

use std::collections::{HashMap, VecDeque};

use tomb_core::Vec3;
use tomb_scene::{NavLink, NavMesh};

use crate::capsule::triangles;

pub(crate) struct Routes {
    pub(crate) triangles: Vec<[Vec3; 3]>,
    exits: Vec<Vec<usize>>,
}

impl Routes {
    /// `is_open` says which objects can be passed.
    pub(crate) fn new(
        navmesh: &NavMesh,
        is_open: impl Fn(usize) -> bool,
        takes: impl Fn(&NavLink) -> bool,
    ) -> Self {
        let regions = navmesh.regions.iter().filter(|it| it.object.is_none_or(&is_open));
        let triangles = Vec::from_iter(regions.flat_map(|region| triangles(&region.triangles)));
        // Godot's grid, by which it takes two vertices for one.
        let key = |point: Vec3| (point * 4.0).floor().as_ivec3();
        let mut sides = HashMap::new();
        for (index, &[a, b, c]) in triangles.iter().enumerate() {
            assert!((b - a).cross(c - a).y > 0.0, "{a} {b} {c}");
            for side in [[a, b], [b, c], [c, a]] {
                assert_eq!(sides.insert(side.map(key), index), None, "{side:?}");
            }
        }
        let mut routes = Self { exits: vec![Vec::new(); triangles.len()], triangles };
        for (&[from, to], &index) in &sides {
            routes.exits[index].extend(sides.get(&[to, from]));
        }
        for link in navmesh.links.iter().filter(|it| takes(it) && it.object.is_none_or(&is_open)) {
            let [from, to] =
                [link.from, link.to].map(|end| routes.under(end).expect("a link's end"));
            routes.exits[from].push(to);
            routes.exits[to].extend(link.is_two_way.then_some(from));
        }
        routes
    }

    /// The triangle that a point is on, to within a ramp's height.
    pub(crate) fn under(&self, point: Vec3) -> Option<usize> {
        self.triangles.iter().position(|&[a, b, c]| {
            let is_left = |[from, to]: [Vec3; 2]| (to - from).cross(point - from).y >= 0.0;
            [[a, b], [b, c], [c, a]].into_iter().all(is_left) && {
                let normal = (b - a).cross(c - a);
                (-0.3..1.2).contains(&(normal.dot(a - point) / normal.y))
            }
        })
    }

    pub(crate) fn leads(&self, from: Vec3, to: Vec3) -> bool {
        let [Some(from), Some(to)] = [from, to].map(|end| self.under(end)) else { return false };
        let (mut open, mut is_seen) = (VecDeque::from([from]), vec![false; self.exits.len()]);
        while let Some(next) = open.pop_front() {
            if !std::mem::replace(&mut is_seen[next], true) {
                open.extend(&self.exits[next]);
            }
        }
        is_seen[to]
    }
}
