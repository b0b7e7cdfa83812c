//! Which floors have which gates.

use tomb_core::Stream;

use crate::{
    Cycle, GateKind, Square,
    build::{Draw, Site},
};

/// Squares of a floor for each closet that it may have.
const SQUARES_PER_CLOSET: usize = 60;

#[derive(Clone, Default)]
pub(super) struct FloorScheme {
    /// That of its required gate.
    pub(super) cycle: Option<Cycle>,
    pub(super) cage: Option<Square>,
    /// The others, each with the kind of its gate.
    pub(super) closets: Vec<(Square, GateKind)>,
}

pub(crate) struct Scheme {
    pub(super) floors: Vec<FloorScheme>,
    /// How many gates of each kind have no place yet.
    left: [u32; GateKind::ALL.len()],
}

impl Cycle {
    /// The key doors and the lever gates that it requires.
    const fn gates(self) -> [u32; 2] {
        match self {
            Self::Loop | Self::Hub => [1, 0],
            Self::Plates | Self::TwoWays => [0, 1],
            Self::Cage => [1, 1],
            Self::Treasure => [0, 0],
        }
    }
}

impl Scheme {
    /// Gives floors a cycle each until the chain is deep enough. `split` parts one, if it can.
    pub(crate) fn draw(site: &Site, mut split: impl FnMut(usize) -> bool) -> Self {
        let (wanted, stream) = (&site.settings.gates, &mut site.stream("cycles"));
        let counts =
            [wanted.key_doors, wanted.lever_gates, wanted.barred_doors, wanted.secret_walls];
        let mut scheme = Self {
            floors: vec![FloorScheme::default(); site.settings.maze.floors as usize],
            left: counts.map(|count| count * u32::from(wanted.enabled)),
        };
        let (mut order, mut depth) = (Vec::from_iter(0..scheme.floors.len()), wanted.depth);
        stream.shuffle(&mut order);
        while let Some(floor) = order.pop() {
            let uses = |cycle| scheme.floors.iter().filter(|it| it.cycle == Some(cycle)).count();
            let fits = |cycle: &Cycle| {
                let [doors, gates] = cycle.gates();
                (1..=depth).contains(&(doors + gates))
                    && doors <= scheme.left[0]
                    && gates <= scheme.left[1]
            };
            // A new one is likelier, and two gates at once are sure where the floors would run out.
            let fitting = Cycle::ALL.iter().copied().filter(fits);
            let needs_cage = depth as usize > order.len() + 1 && fits(&Cycle::Cage);
            let weight = |cycle| match needs_cage {
                true => u32::from(cycle == Cycle::Cage),
                false => {
                    if uses(cycle) == 0 {
                        4
                    } else {
                        1
                    }
                }
            };
            let drawn = stream.by_weight(fitting.map(|cycle| (cycle, weight(cycle))));
            if let Some(cycle) = drawn.filter(|_| split(floor)) {
                let [doors, gates] = cycle.gates();
                (scheme.left[0], scheme.left[1]) = (scheme.left[0] - doors, scheme.left[1] - gates);
                (scheme.floors[floor].cycle, depth) = (Some(cycle), depth - doors - gates);
            }
        }
        scheme
    }

    /// A cage that finds no place leaves its key in the open.
    pub(crate) fn claim_cages(&mut self, mut claim: impl FnMut(usize) -> Option<Square>) {
        for (number, floor) in self.floors.iter_mut().enumerate() {
            if floor.cycle == Some(Cycle::Cage) {
                floor.cage = claim(number);
                floor.cycle = Some(floor.cage.map_or(Cycle::Loop, |_| Cycle::Cage));
            }
        }
    }

    /// Deals a closet to each floor in turn for the secret walls, and for the gates that are left over.
    pub(crate) fn claim_closets(
        &mut self,
        site: &Site,
        mut claim: impl FnMut(usize, GateKind, &mut Stream) -> Option<Square>,
    ) {
        let (stream, count) = (&mut site.stream("closets"), self.floors.len());
        let mut order = Vec::from_iter(0..count);
        stream.shuffle(&mut order);
        let mut turns =
            order.into_iter().cycle().take(count * (site.grid.count() / SQUARES_PER_CLOSET));
        for kind in [GateKind::SecretWall, GateKind::LeverGate, GateKind::KeyDoor] {
            for _ in 0..std::mem::take(&mut self.left[kind as usize]) {
                let found = turns.find_map(|floor| Some((floor, claim(floor, kind, stream)?)));
                let Some((floor, square)) = found else { return };
                self.floors[floor].closets.push((square, kind));
            }
        }
    }

    pub(super) fn barred_doors(&self) -> usize {
        self.left[GateKind::BarredDoor as usize] as usize
    }
}
