//! The spawn points of a level file, and their faults in the file's own terms.

use tomb_core::{Facing, IVec3, Terrain};
use tomb_plan::{Level, LevelError, PlayerSpawn, SpawnFault};

use super::spawn_search;
use crate::{
    ReadError,
    syntax::entry::Entry,
    vox::{self, Map},
};

/// Which of MagicaVoxel's two editors the points were read off.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Coordinates {
    Model,
    World,
}

impl Coordinates {
    fn read(entry: Option<Entry>, map: &Map) -> Result<Self, ReadError> {
        let objects = map.object_count();
        let Some(entry) = entry else {
            return Ok(if objects == 1 { Self::Model } else { Self::World });
        };
        match entry.one_of(&[("model", Self::Model), ("world", Self::World)])? {
            Self::Model if objects > 1 => Err(entry.error(format_args!(
                "model coordinates need a map of one object, and this has {objects}; use \"world\""
            ))),
            chosen => Ok(chosen),
        }
    }

    fn to_level(self, point: IVec3, map: &Map) -> IVec3 {
        vox::y_up(if self == Self::Model { map.model_to_world(point) } else { point })
    }

    fn name(self) -> &'static str {
        if self == Self::Model { "model" } else { "world" }
    }
}

/// A spawn point as the file gives it.
struct Listed<'a> {
    entry: Entry<'a>,
    point: IVec3,
    facing: Option<Facing>,
}

/// Seats the level, fills in its spawn points, and validates it. What the file leaves out is found.
pub(super) fn read(
    level: Level,
    map: &Map,
    root: &Entry,
    [depth, coordinates, players, portals]: [Option<Entry>; 4],
) -> Result<Level, ReadError> {
    let coordinates = Coordinates::read(coordinates, map)?;
    let [player_list] = players.map_or(Ok([None]), |table| table.fields(["spawns"]))?;
    let [portal_list, pick] =
        portals.map_or(Ok([None; 2]), |table| table.fields(["spawns", "pick"]))?;
    let (players, portals) = (list(player_list, true)?, list(portal_list, false)?);
    let cell = |listed: &Listed| coordinates.to_level(listed.point, map);
    let mut level = match depth {
        Some(entry) => level.sunk(entry.count()?).map_err(|error| entry.error(error))?,
        // Sinking could bury a point of the file's.
        None if players.is_empty() && portals.is_empty() => spawn_search::seated(level),
        None => level,
    };

    let spawn =
        |listed: &Listed| PlayerSpawn::new(feet(&level, cell(listed))).with_facing(listed.facing);
    level.player_spawns = match player_list {
        Some(_) => players.iter().map(spawn).collect(),
        None => vec![spawn_search::player_spawn(&level)],
    };
    level.portal_spawns = match portal_list {
        Some(_) => portals.iter().map(cell).collect(),
        None => spawn_search::portal_spawns(&level),
    };
    level.portal_count = pick.map(|entry| entry.count()).transpose()?;

    let misplaced = |kind: &str, listed: &Listed, fault: SpawnFault| {
        let (point, space) = (listed.point, coordinates.name());
        listed.entry.error(format_args!(
            "the {kind} spawn point {point} {fault} (in {space} coordinates, with z up)"
        ))
    };
    level.validate().map_err(|error| match error {
        LevelError::PlayerSpawn { index, fault, .. } if index < players.len() => {
            misplaced("player", &players[index], fault)
        }
        LevelError::PortalSpawn { index, fault, .. } if index < portals.len() => {
            misplaced("portal", &portals[index], fault)
        }
        LevelError::NoPlayerSpawn => player_list.unwrap_or(*root).error(error),
        LevelError::TooFewPortals { .. } => pick.unwrap_or(*root).error(error),
        _ => root.error(error),
    })?;
    Ok(level)
}

/// Each item is `[x, y, z]`, or a table with that as its `at`.
fn list(entry: Option<Entry>, can_face: bool) -> Result<Vec<Listed>, ReadError> {
    let items = entry.map_or(Ok(Vec::new()), |entry| entry.items())?;
    items.into_iter().map(|entry| listed(entry, can_face)).collect()
}

fn listed(entry: Entry, can_face: bool) -> Result<Listed, ReadError> {
    let [at, facing] = match (entry.is_table(), can_face) {
        (true, true) => entry.fields(["at", "facing"])?,
        (true, false) => entry.fields(["at"]).map(|[at]| [at, None])?,
        (false, _) => [Some(entry), None],
    };
    let at = at.ok_or_else(|| entry.error("this spawn point lacks its `at = [x, y, z]`"))?;
    let facing = facing.map(|entry| entry.facing()).transpose()?;
    Ok(Listed { entry, point: at.cell()?, facing })
}

/// An editor shows the coordinates of blocks and not of the air, so a block means "on this".
fn feet(level: &Level, cell: IVec3) -> IVec3 {
    if level.kind_at(cell).blocks_bodies() { cell + IVec3::Y } else { cell }
}
