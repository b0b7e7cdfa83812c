//! Levels that someone built, as opposed to tombs that a seed plans.

mod packing;
mod sinking;

use tomb_core::{
    Blueprint, BlueprintError, Body, CellBox, Facing, Floor, IVec3, Marker, MarkerKind,
    MaterialError, MaterialId, MaterialKind, Materials, Seed, Terrain,
};

use crate::{SettingsError, build::along};

/// An authored map with its spawn points. [`Plan::from_level`](crate::Plan::from_level) places it.
///
/// All cells are in the map's own space, with Y up. As a [`Terrain`], it is the map standing on
/// endless level ground.
///
/// ```
/// use tomb_plan::{Level, Plan, PlayerSpawn, Settings, tomb_core::{CellBox, IVec3}};
///
/// let materials = tomb_plan::materials();
/// let paving = materials.id("paving").unwrap();
/// let yard: Vec<_> = CellBox::new([0, 0, 0], [9, 1, 9]).cells().map(|at| (at, paving)).collect();
///
/// let mut level = Level::from_voxels(&materials, yard)?;
/// level.player_spawns.push(PlayerSpawn::new([4, 1, 8]));
/// level.portal_spawns = vec![IVec3::new(1, 5, 1), IVec3::new(7, 5, 1)];
/// level.portal_count = Some(1);
///
/// let plan = Plan::from_level(7, &Settings::default(), &level)?;
/// assert_eq!(plan.entrance().at, IVec3::new(0, 1, 4));
/// # Ok::<(), tomb_plan::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The voxels and their materials.
    pub map: Blueprint,
    /// Where players can start: at least one place. The seed puts them in order.
    pub player_spawns: Vec<PlayerSpawn>,
    /// The empty cells where portals can hang, within [`Level::PORTAL_MARGIN`] of the map.
    pub portal_spawns: Vec<IVec3>,
    /// How many of those the seed picks, or `None` for all.
    pub portal_count: Option<u32>,
    /// The first layer above the ground, unless that is the map's lowest.
    ground: Option<i32>,
}

/// A place where a player can start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerSpawn {
    /// The cell of the feet: on a solid block or the ground, within [`Level::PLAYER_MARGIN`] of
    /// the map.
    pub at: IVec3,
    /// The way to look, or `None` for toward the middle of the map.
    pub facing: Option<Facing>,
}

impl PlayerSpawn {
    /// A spawn point that looks toward the middle of the map.
    pub fn new(at: impl Into<IVec3>) -> Self {
        Self { at: at.into(), facing: None }
    }

    /// Sets [`facing`](Self::facing).
    #[must_use]
    pub fn with_facing(self, facing: impl Into<Option<Facing>>) -> Self {
        Self { facing: facing.into(), ..self }
    }
}

/// What is wrong with a spawn point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpawnFault {
    /// It is farther from the map than its margin allows.
    #[error("is more than {0} cells outside the map")]
    TooFar(i32),
    /// A block, lava or the ground is in the way.
    #[error("is blocked")]
    Blocked,
    /// A player would fall.
    #[error("has no solid block under it")]
    Unsupported,
}

/// Why a [`Level`] cannot be made or planned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The map paints nothing.
    #[error("the map has no voxels")]
    Empty,
    /// The box around the map passes [`Level::MAX_SIZE`] or [`Level::MAX_VOLUME`].
    #[error(
        "the map is {} by {} cells and {} high; the limits are {side} a side and {volume} in all",
        .0.x, .0.z, .0.y, side = Level::MAX_SIZE, volume = Level::MAX_VOLUME
    )]
    TooLarge(IVec3),
    /// There are more than [`Level::MAX_VOXELS`].
    #[error("the map has more than {limit} voxels", limit = Level::MAX_VOXELS)]
    TooManyVoxels,
    /// So many materials are so finely mixed that the strokes would take over 256 MiB.
    #[error("the map mixes too many materials too finely; use fewer colours")]
    TooIntricate,
    /// There is nowhere for a player to start.
    #[error("there is no player spawn point")]
    NoPlayerSpawn,
    /// A list of spawn points is longer than [`Level::MAX_SPAWNS`].
    #[error("there are {0} spawn points of one kind; the limit is {limit}", limit = Level::MAX_SPAWNS)]
    TooManySpawns(usize),
    /// A player cannot start at one of [`Level::player_spawns`].
    #[error("the player spawn point at {at} {fault}")]
    #[non_exhaustive]
    PlayerSpawn {
        /// Its place in the list.
        index: usize,
        /// Its cell.
        at: IVec3,
        /// What is wrong.
        fault: SpawnFault,
    },
    /// A portal cannot hang at one of [`Level::portal_spawns`].
    #[error("the portal spawn point at {at} {fault}")]
    #[non_exhaustive]
    PortalSpawn {
        /// Its place in the list.
        index: usize,
        /// Its cell.
        at: IVec3,
        /// What is wrong.
        fault: SpawnFault,
    },
    /// [`Level::portal_count`] is more than there are to pick from.
    #[error("cannot pick {wanted} portals from {listed} spawn points")]
    #[non_exhaustive]
    TooFewPortals {
        /// The count.
        wanted: u32,
        /// The length of the list.
        listed: usize,
    },
    /// The map was to be [sunk](Level::sunk) by more than it has above the ground.
    #[error("the map cannot sink by {depth}: it is only {height} high")]
    #[non_exhaustive]
    TooDeep {
        /// The layers that were asked for.
        depth: u32,
        /// Those that it has.
        height: u32,
    },
    /// The map's table has no room for the rock that lines its hollows.
    #[error(transparent)]
    Material(#[from] MaterialError),
    /// A voxel lies out of space, or its material is not in the table.
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    /// The settings are not valid.
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

impl Level {
    /// The most cells that a map spans along each axis.
    pub const MAX_SIZE: i32 = 2000;
    /// The most cells in the box around a map.
    pub const MAX_VOLUME: u64 = 1 << 28;
    /// The most voxels that [`from_voxels`](Self::from_voxels) takes.
    pub const MAX_VOXELS: usize = 1 << 25;
    /// The most spawn points of each kind.
    pub const MAX_SPAWNS: usize = 1024;
    /// How many cells outside the map's box a player can start.
    pub const PLAYER_MARGIN: i32 = 3;
    /// How many cells outside the map's box a portal can hang.
    pub const PORTAL_MARGIN: i32 = 16;

    /// A level with this map, and no spawn points yet.
    pub fn new(map: Blueprint) -> Self {
        let (player_spawns, portal_spawns) = Default::default();
        Self { map, player_spawns, portal_spawns, portal_count: None, ground: None }
    }

    /// A level of these voxels, with no spawn points yet. It goes through them twice.
    ///
    /// Of two voxels in one cell the later wins. Those of `untouched` are left out, and cells with
    /// no voxel stay untouched.
    pub fn from_voxels(
        materials: &Materials,
        voxels: impl IntoIterator<Item = (IVec3, MaterialId), IntoIter: Clone>,
    ) -> Result<Self, LevelError> {
        let voxels = voxels.into_iter().filter(|&(_, material)| material != MaterialId::UNTOUCHED);
        let bounds = measure(voxels.clone().map(|(cell, _)| cell))?;
        let strokes = packing::strokes(bounds, foot_of(bounds), voxels)?;
        Ok(Self::new(Blueprint::new(foot_of(bounds), materials.clone(), strokes)?))
    }

    /// The first layer above the ground: the map's lowest, unless it is [sunk](Self::sunk).
    pub fn ground_level(&self) -> i32 {
        let bounds = self.map.bounds();
        self.ground.unwrap_or(bounds.min.y).min(bounds.max.y).max(bounds.min.y)
    }

    /// Checks the map's size and every spawn point, so that a valid level suits every seed.
    pub fn validate(&self) -> Result<(), LevelError> {
        check_size(self.map.bounds())?;
        if self.player_spawns.is_empty() {
            return Err(LevelError::NoPlayerSpawn);
        }
        let longest = self.player_spawns.len().max(self.portal_spawns.len());
        if longest > Self::MAX_SPAWNS {
            return Err(LevelError::TooManySpawns(longest));
        }
        for (index, &PlayerSpawn { at, .. }) in self.player_spawns.iter().enumerate() {
            self.check_player(at).map_err(|fault| LevelError::PlayerSpawn { index, at, fault })?;
        }
        for (index, &at) in self.portal_spawns.iter().enumerate() {
            self.check_portal(at).map_err(|fault| LevelError::PortalSpawn { index, at, fault })?;
        }
        let listed = self.portal_spawns.len();
        let too_many = self.portal_count.filter(|&wanted| wanted as usize > listed);
        too_many.map_or(Ok(()), |wanted| Err(LevelError::TooFewPortals { wanted, listed }))
    }

    fn check_player(&self, feet: IVec3) -> Result<(), SpawnFault> {
        self.check_margin(feet, Self::PLAYER_MARGIN)?;
        match Body::STANDARD.footing(self, feet) {
            Some(footing) if footing.ground => Ok(()),
            _ if Body::STANDARD.fits(self, feet) => Err(SpawnFault::Unsupported),
            _ => Err(SpawnFault::Blocked),
        }
    }

    fn check_portal(&self, cell: IVec3) -> Result<(), SpawnFault> {
        self.check_margin(cell, Self::PORTAL_MARGIN)?;
        self.kind_at(cell).is_empty().then_some(()).ok_or(SpawnFault::Blocked)
    }

    fn check_margin(&self, cell: IVec3, margin: i32) -> Result<(), SpawnFault> {
        let is_near = self.map.bounds().grown([margin; 3]).contains(cell);
        is_near.then_some(()).ok_or(SpawnFault::TooFar(margin))
    }

    /// The map of a valid level standing on `base`, and the spawn points that the seed picks.
    pub(crate) fn placed(
        &self,
        seed: &Seed,
        base: IVec3,
    ) -> Result<(Blueprint, Vec<Marker>), BlueprintError> {
        let foot = foot_of(self.map.bounds()).with_y(self.ground_level());
        let mut strokes = self.map.strokes().to_vec();
        strokes.iter_mut().for_each(|stroke| stroke.bounds = stroke.bounds.moved(base - foot));

        // Each list has its own stream, so that editing one never changes the other's picks.
        let (mut players, mut portals) = (self.player_spawns.clone(), self.portal_spawns.clone());
        seed.stream("level players").shuffle(&mut players);
        seed.stream("level portals").shuffle(&mut portals);
        portals.truncate(self.portal_count.map_or(usize::MAX, |count| count as usize));

        let marker = |kind, at: IVec3, facing: Option<Facing>| {
            Marker::new(kind, at - foot + base, facing.unwrap_or(along(foot - at)), Floor(0))
        };
        let players =
            players.iter().map(|player| marker(MarkerKind::Entrance, player.at, player.facing));
        let portals = portals.iter().map(|&at| marker(MarkerKind::Portal, at, None));
        let blueprint = Blueprint::new(base, self.map.materials().clone(), strokes)?;
        Ok((blueprint, players.chain(portals).collect()))
    }
}

impl Terrain for Level {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        match self.map.materials()[self.map.block_at(cell)].kind {
            MaterialKind::Untouched if cell.y < self.ground_level() => MaterialKind::Solid,
            kind => kind,
        }
    }
}

/// The cell of a map that goes on the base position.
fn foot_of(bounds: CellBox) -> IVec3 {
    bounds.centre().with_y(bounds.min.y)
}

/// The box around the cells, if they are within the limits. It stores nothing, so it can come first.
fn measure(cells: impl Iterator<Item = IVec3>) -> Result<CellBox, LevelError> {
    let mut bounds = CellBox::EMPTY;
    for (index, cell) in cells.enumerate() {
        if index == Level::MAX_VOXELS {
            return Err(LevelError::TooManyVoxels);
        }
        if !CellBox::SPACE.contains(cell) {
            return Err(BlueprintError::OutOfSpace(CellBox::cell(cell)).into());
        }
        bounds = bounds.union(CellBox::cell(cell));
    }
    check_size(bounds).map(|()| bounds)
}

fn check_size(bounds: CellBox) -> Result<(), LevelError> {
    if bounds.is_empty() {
        Err(LevelError::Empty)
    } else if bounds.size().max_element() > Level::MAX_SIZE || bounds.volume() > Level::MAX_VOLUME {
        Err(LevelError::TooLarge(bounds.size()))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    //! Contract: a level's plan is its voxels on the base, and only the picks depend on the seed.

    use std::collections::{BTreeMap, BTreeSet};

    use super::{
        packing::{BLOCK, FEW_RUNS},
        *,
    };
    use crate::{Plan, Settings};

    fn of(voxels: &[(IVec3, MaterialId)]) -> Result<Level, LevelError> {
        Level::from_voxels(&crate::materials(), voxels.iter().copied())
    }

    fn id(name: &str) -> MaterialId {
        crate::materials().id(name).unwrap()
    }

    /// Nine cells by nine from (100, 50, 100), with a beam at head height over its first corner.
    fn yard() -> Level {
        let floor = CellBox::sized([100, 50, 100], [9, 1, 9]).cells();
        let cells = floor.chain([IVec3::new(100, 52, 100)]);
        let mut level = of(&cells.map(|cell| (cell, id("paving"))).collect::<Vec<_>>()).unwrap();
        level.player_spawns = vec![
            PlayerSpawn::new([101, 51, 104]),
            PlayerSpawn::new([104, 50, 111]).with_facing(Facing::West),
        ];
        level.portal_spawns = (100..105).map(|x| IVec3::new(x, 55, 104)).collect();
        level
    }

    #[test]
    fn a_plan_holds_just_the_voxels_that_came_last_centred_on_the_base() {
        // Too few to fill a block, and enough to paint some over many times.
        [9000, 200_000].into_iter().for_each(check_random_voxels);
    }

    fn check_random_voxels(count: u32) {
        let mut stream = Seed::from(1).stream("voxels");
        let materials = ["rock", "rock", "rock", "gold", "air"].map(id);
        let mut draw = |_| {
            let cell = [(-70, 9), (3, 40), (0, 4)].map(|(low, high)| stream.between(low, high));
            (IVec3::from(cell), *stream.pick(&materials).unwrap())
        };
        let voxels: Vec<_> = (0..count).map(&mut draw).collect();
        let mut level = of(&voxels).unwrap();
        level.player_spawns.push(PlayerSpawn::new([0, 3, -2]));
        let mut settings = Settings::default();
        settings.monument.base_position = IVec3::new(-999_000, 17, 5);
        let plan = Plan::from_level(1, &settings, &level).unwrap();

        assert_eq!(plan.bounds(), CellBox::sized([-999_040, 17, 3], [80, 38, 5]));
        let shift = plan.bounds().min - IVec3::new(-70, 3, 0);
        let last: BTreeMap<[i32; 3], _> =
            voxels.iter().map(|&(cell, id)| ((cell + shift).into(), id)).collect();
        for cell in plan.bounds().grown([1; 3]).cells() {
            let expected = last.get(&cell.to_array()).copied().unwrap_or(MaterialId::UNTOUCHED);
            assert_eq!(plan.blueprint().block_at(cell), expected, "at {cell}");
        }
        let block =
            |cell: IVec3| (cell - settings.monument.base_position).div_euclid([32; 3].into());
        let strokes = plan.blueprint().strokes();
        assert!(
            strokes.iter().all(|stroke| block(stroke.bounds.min) == block(stroke.bounds.max - 1))
        );
        assert!(strokes.len() <= 4 * 2 * 2 * 3 * FEW_RUNS);
    }

    #[test]
    fn a_level_has_nothing_of_a_tomb() {
        let plan = Plan::from_level(1, &Settings::default(), &yard()).unwrap();
        assert!(plan.is_level() && !Plan::new(1, &Settings::default()).unwrap().is_level());
        assert!(plan.floors().is_empty() && plan.features().is_empty());
        assert!(plan.wall_anchors().is_empty());
        assert_eq!(
            [plan.shaft(), plan.entrance_hall(), plan.burial_chamber()],
            [CellBox::EMPTY; 3]
        );
        assert_eq!((plan.floor_at([0; 3]), plan.vault_door(), plan.tribute()), (None, None, 0));
    }

    #[test]
    fn the_seed_picks_the_spawn_points_and_every_one_gets_its_turn() {
        let mut level = yard();
        level.portal_count = Some(2);
        let (mut starts, mut portals) = (BTreeSet::new(), BTreeSet::new());
        for seed in 0..20 {
            let plan = Plan::from_level(seed, &Settings::default(), &level).unwrap();
            assert_eq!(plan, Plan::from_level(seed, &Settings::default(), &level).unwrap());
            assert_eq!(plan.player_spawns().count(), 2);
            assert_eq!(plan.player_spawns().next(), Some(plan.entrance()));
            starts.insert((plan.entrance().at.to_array(), plan.entrance().facing));
            let picked: BTreeSet<_> =
                plan.markers_of(MarkerKind::Portal).map(|marker| marker.at.x).collect();
            assert_eq!(picked.len(), 2);
            portals.extend(picked);
        }
        assert_eq!(starts, [([-3, 1, 0], Facing::East), ([0, 0, 7], Facing::West)].into());
        assert_eq!(portals, (-4..=0).collect());
    }

    #[test]
    fn a_bad_spawn_point_is_named_with_its_fault() {
        let refusal = |change: &dyn Fn(&mut Level)| {
            let mut level = yard();
            change(&mut level);
            Plan::from_level(1, &Settings::default(), &level).unwrap_err()
        };
        for (at, fault) in [
            ([100, 51, 100].into(), SpawnFault::Blocked),
            ([104, 49, 111].into(), SpawnFault::Blocked),
            ([104, 52, 104].into(), SpawnFault::Unsupported),
            ([104, 50, 112].into(), SpawnFault::TooFar(3)),
            (IVec3::MAX, SpawnFault::TooFar(3)),
        ] {
            let found = refusal(&|level| level.player_spawns[1].at = at);
            assert_eq!(found, LevelError::PlayerSpawn { index: 1, at, fault });
        }
        let (at, fault) = (IVec3::new(100, 52, 100), SpawnFault::Blocked);
        let found = refusal(&|level| level.portal_spawns[3] = at);
        assert_eq!(found, LevelError::PortalSpawn { index: 3, at, fault });
        assert_eq!(refusal(&|level| level.player_spawns.clear()), LevelError::NoPlayerSpawn);
        let found = refusal(&|level| level.portal_count = Some(6));
        assert_eq!(found, LevelError::TooFewPortals { wanted: 6, listed: 5 });
    }

    #[test]
    fn a_few_voxels_cannot_ask_for_gigabytes_of_stencils() {
        let materials = crate::materials();
        let ids: Vec<_> = materials.iter().skip(2).take(32).map(|(id, _)| id).collect();
        // In each block, each material has a thin diagonal whose stencil is as large as can be.
        let diagonals = |corner: IVec3| {
            let diagonal = move |(x, &id)| {
                [0, 1, 2, 3, 4, 5, 6, 7, 31].map(|n| (corner + IVec3::new(x, n, n), id))
            };
            (0..).zip(&ids).flat_map(diagonal)
        };
        let corners = CellBox::sized([0; 3], [60, 2, 60]).cells().map(|block| block * BLOCK);
        let voxels: Vec<_> = corners.flat_map(diagonals).collect();
        assert_eq!(of(&voxels), Err(LevelError::TooIntricate));
    }

    #[test]
    fn an_absurd_map_is_refused() {
        let corners = |far: [i32; 3]| of(&[IVec3::ZERO, far.into()].map(|at| (at, id("rock"))));
        assert_eq!(corners([1999, 60, 1999]).unwrap().map.strokes().len(), 2);
        assert_eq!(corners([2000, 0, 0]), Err(LevelError::TooLarge([2001, 1, 1].into())));
        assert_eq!(corners([999; 3]), Err(LevelError::TooLarge([1000; 3].into())));
        assert!(matches!(corners([i32::MAX; 3]), Err(LevelError::Blueprint(_))));
        assert_eq!(of(&[(IVec3::ZERO, MaterialId::UNTOUCHED)]), Err(LevelError::Empty));
        let endless = std::iter::repeat((IVec3::ZERO, id("rock")));
        assert_eq!(
            Level::from_voxels(&crate::materials(), endless),
            Err(LevelError::TooManyVoxels)
        );
    }
}
