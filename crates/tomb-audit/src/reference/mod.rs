//! The rules that the audit judges a tile at a time, stated cell by cell with [`Body::safe_moves`].

mod damage;
mod doors;
mod gates;

use std::collections::{BTreeSet, HashMap, HashSet};

use tomb_core::{MaterialKind::*, *};

use crate::{Brief, Rule, ground::Land};

const BODY: Body = Body::STANDARD;
const UP: IVec3 = IVec3::Y;
const SIDES: [IVec3; 4] = [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z];
const AXES: [IVec3; 6] = [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z, IVec3::NEG_Y, UP];

pub(crate) type Findings = BTreeSet<(Rule, [i32; 3], String)>;

#[derive(Clone, Copy)]
struct World<'a> {
    material_at: &'a dyn Fn(IVec3) -> &'a Material,
    land: &'a Land,
    doors: MaterialKind,
    slabs: MaterialKind,
}

impl Terrain for World<'_> {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        match (self.material_at)(cell).kind {
            Untouched if cell.y < self.land.height(cell) => Solid,
            Untouched => Air,
            Door => self.doors,
            Crumbling => self.slabs,
            kind => kind,
        }
    }
}

impl World<'_> {
    fn flood<I: IntoIterator<Item = IVec3>>(
        &self,
        starts: impl IntoIterator<Item = IVec3>,
        mut next: impl FnMut(IVec3) -> I,
    ) -> HashSet<IVec3> {
        let (mut seen, mut open) = (HashSet::new(), Vec::from_iter(starts));
        while let Some(cell) = open.pop() {
            if self.land.region.contains(cell) && seen.insert(cell) {
                open.extend(next(cell));
            }
        }
        seen
    }

    fn leading_to(&self, goals: impl IntoIterator<Item = IVec3>, drop: u16) -> HashSet<IVec3> {
        let mut sources = HashMap::<_, Vec<_>>::new();
        // Most cells are rock or thin air, and have no moves.
        let may_hold = |&at: &IVec3| {
            self.is_open(at) && [at, at - UP].map(|cell| self.kind_at(cell)) != [Air; 2]
        };
        for from in self.land.region.cells().filter(may_hold) {
            moves(self, from, drop)
                .into_iter()
                .for_each(|to| sources.entry(to).or_default().push(from));
        }
        self.flood(goals, |to| sources.remove(&to).unwrap_or_default())
    }

    fn is_untouched(&self, cell: IVec3) -> bool {
        (self.material_at)(cell).kind == Untouched
    }

    fn is_open(&self, cell: IVec3) -> bool {
        BODY.passes(self.kind_at(cell))
    }

    fn blocks(&self, cell: IVec3) -> bool {
        self.kind_at(cell).blocks_bodies()
    }

    fn is_walkable(&self, cell: IVec3) -> bool {
        self.land.region.contains(cell) && BODY.footing(self, cell).is_some()
    }

    fn brinks(&self, feet: IVec3) -> Vec<IVec3> {
        let mut brinks = Vec::from_iter(self.is_open(feet - UP).then_some(feet - UP));
        for way in SIDES.into_iter().filter(|&way| !self.blocks(feet + way - UP)) {
            let top_of_jump = (0..=3).map(|out| feet + way * out + UP);
            brinks.extend(top_of_jump.take_while(|&cell| BODY.fits(self, cell)).skip(2));
            let mut at = feet;
            for beyond in [0, 0].into_iter().chain(0..) {
                let level = feet.y - (5 * beyond * beyond + 5) / 6;
                while at.y > level.max(self.land.region.min.y) && self.is_open(at - UP) {
                    at.y -= 1;
                }
                if at.y > level || !BODY.fits(self, at + way) {
                    break;
                }
                at += way;
                brinks.push(at);
            }
        }
        brinks
    }

    /// Adds where a fall can end, and returns the layer of any lava that it ends in.
    fn fall(&self, from: IVec3, landings: &mut Vec<IVec3>) -> Option<i32> {
        for feet in (self.land.region.min.y..=from.y).rev().map(|y| from.with_y(y)) {
            let is_caught = matches!(self.kind_at(feet), Water | Climbable);
            landings.extend((is_caught || self.blocks(feet - UP)).then_some(feet));
            match self.kind_at(feet - UP) {
                below if is_caught || below == Solid => break,
                Lava => return Some(feet.y - 1),
                _ => {}
            }
        }
        None
    }

    /// With the slabs gone that a body at `feet` has fallen through, if it has no footing otherwise.
    fn has_way_back(&self, feet: IVec3, escapes: &HashSet<IVec3>) -> bool {
        if self.is_walkable(feet) {
            return escapes.contains(&feet);
        }
        let is_slab = |cell: &IVec3| self.kind_at(*cell) == Crumbling;
        let above = (feet.y..self.land.region.max.y).map(|y| feet.with_y(y));
        let passed = above.take_while(|cell| is_slab(cell) || self.is_open(*cell)).filter(is_slab);
        let gone =
            self.flood(passed, |cell| SIDES.map(|way| cell + way).into_iter().filter(is_slab));
        let terrain = |cell| if gone.contains(&cell) { Air } else { self.kind_at(cell) };
        let onward =
            |cell| if escapes.contains(&cell) { Vec::new() } else { moves(&terrain, cell, 8) };
        !self.flood([feet], onward).is_disjoint(escapes)
    }

    fn check_falls(&self, start: IVec3, note: &mut impl FnMut(Rule, IVec3, &str)) {
        let (land, [standing, fallen]) =
            (self.land, [Solid, Air].map(|slabs| Self { slabs, ..*self }));
        for slab in land.region.cells().filter(|&cell| self.kind_at(cell) == Crumbling) {
            if self.fall(slab, &mut Vec::new()).is_some() {
                note(Rule::Falls, slab, "this cracked slab drops into lava");
            }
        }
        let landings = self.flood([start], |feet| {
            let mut next =
                [&standing, &fallen].map(|terrain| moves(terrain, feet, u16::MAX)).concat();
            for brink in fallen.brinks(feet) {
                let hole = brink.with_y(brink.y.min(feet.y) - 1);
                let has_rim = |way: IVec3| (1..=8).any(|out| self.blocks(hole + way * out));
                if self.fall(brink, &mut next).is_some_and(|lava| hole.y - lava > 1)
                    && !self.blocks(hole)
                    && SIDES.into_iter().any(|way| has_rim(way) && has_rim(-way))
                {
                    note(Rule::Falls, brink, "this pit drops into lava");
                }
            }
            next
        });
        let (escapes, leads_out) = (self.leading_to([start], 8), self.leading_to(land.rim(), 8));
        let (led_back, led_out) =
            (land.leading_to([start].into_iter(), 8), land.leading_to(land.rim(), 8));
        for feet in landings
            .into_iter()
            .filter(|&landing| self.is_walkable(landing) || fallen.is_walkable(landing))
        {
            let is_on_hills =
                land.level.is_none() && feet == land.surface(feet) && self.is_untouched(feet - UP);
            let has_lost_a_way = led_back(feet) || led_out(feet) && !leads_out.contains(&feet);
            if (has_lost_a_way || !is_on_hills) && !self.has_way_back(feet, &escapes) {
                note(Rule::Falls, feet, "a body that lands here has no way back");
            }
        }
    }

    fn gold_near(&self, safe: impl Iterator<Item = IVec3>) -> usize {
        let mut front: Vec<_> = safe.map(|feet| feet + UP).collect();
        let (mut seen, mut gold) = (HashSet::<_>::from_iter(front.clone()), 0);
        for _ in 0..4 {
            let next = front.iter().flat_map(|&cell| AXES.map(|way| cell + way));
            front = next.filter(|&cell| seen.insert(cell)).collect();
            let blocks = front.iter().map(|&cell| (self.material_at)(cell));
            gold += blocks
                .filter(|block| {
                    block.role == tomb_core::Role::Tribute
                        && matches!(block.hardness, Some(..=1000))
                })
                .count();
            front.retain(|&cell| !self.blocks(cell));
        }
        gold
    }

    fn check_blocks(&self, note: &mut impl FnMut(Rule, IVec3, &str)) {
        for cell in
            self.land.region.cells().filter(|&cell| !self.is_untouched(cell) && !self.blocks(cell))
        {
            let kind = self.kind_at(cell);
            let is_dry =
                |way: &IVec3| way.y <= 0 && matches!(self.kind_at(cell + way), Air | Decor);
            if matches!(kind, Water | Lava) && AXES.iter().any(is_dry) {
                note(Rule::Liquids, cell, &format!("this {} would flow away", kind.name()));
            }
            if cell.y < self.land.height(cell)
                && AXES.iter().any(|way| self.is_untouched(cell + way))
            {
                note(Rule::OwnRock, cell, "this hollow touches an untouched cell");
            }
        }
    }
}

fn moves(terrain: &impl Terrain, from: IVec3, drop: u16) -> Vec<IVec3> {
    let mut body = BODY;
    body.drop = drop;
    body.safe_moves(terrain, from).into_iter().map(|step| step.to).collect()
}

/// Every cell that breaks a rule. The audit itself judges rules 3 and 7 and the treasure cell by cell.
fn findings<'a>(
    material_at: &'a dyn Fn(IVec3) -> &'a Material,
    land: &'a Land,
    brief: &Brief,
    start: IVec3,
) -> Findings {
    let mut found = Findings::new();
    let note =
        &mut |rule, at: IVec3, detail: &str| _ = found.insert((rule, at.into(), detail.into()));
    let shut = World { material_at, land, doors: Solid, slabs: Crumbling };
    shut.check_blocks(note);
    if !shut.is_walkable(start) {
        note(Rule::Routes, start, "the body has no footing at the start");
    }
    let is_sealed = land.region.cells().any(|cell| material_at(cell).kind == Door);
    for world in [shut].into_iter().chain(is_sealed.then_some(World { doors: Air, ..shut })) {
        world.check_falls(start, note);
        let reached = world.flood([start], |from| moves(&world, from, BODY.drop));
        let returning = world.leading_to([start], BODY.drop);
        for &Marker { kind, at, .. } in
            brief.markers.iter().filter(|marker| marker.kind.is_destination())
        {
            let troubles = [
                (world.is_walkable(at), "a body cannot stand at"),
                (reached.contains(&at), "no safe moves lead to"),
                (returning.contains(&at), "no safe moves lead back from"),
            ];
            if let Some((_, trouble)) = troubles.iter().find(|(holds, _)| !holds)
                && shut.is_walkable(start)
                && (world.doors == Air)
                    == (is_sealed && matches!(kind, MarkerKind::Vault | MarkerKind::Loot))
            {
                note(Rule::Routes, at, &format!("{trouble} this `{}` marker", kind.name()));
            }
        }
        let safe =
            reached.intersection(&returning).copied().filter(|&feet| world.is_walkable(feet));
        let (gold, wanted) = (world.gold_near(safe), 2 * brief.tribute as usize);
        if world.doors == Solid && gold < wanted {
            let detail =
                format!("{gold} gold blocks are in reach, but twice the tribute is {wanted}");
            note(Rule::Gold, start, &detail);
        }
    }
    found
}
