//! Authored levels: a level file with its map, or a bare map.

mod spawn_search;
mod spawns;

use std::path::Path;

use tomb_plan::Level;
use toml::de::DeValue;

use crate::{
    ReadError,
    files::{error::Place, text},
    syntax::{document::Document, entry::Entry},
    vox::{
        self, Map,
        colours::{self, Mapping},
    },
};

/// The newest version of the level file. Version 2 only adds keys.
const VERSION: i32 = 2;

/// Reads a level file and the map that it names or, if the name ends in `.vox`, a bare map: what
/// `--level` does. The level is [valid](Level::validate).
///
/// ```no_run
/// let level = tomb_io::read_level("temple-court.toml")?;
/// let plan = tomb_plan::Plan::from_level(7, &Default::default(), &level)?;
/// println!("start at {}", plan.entrance().at);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A level file is as forgiving as a [settings file](crate::SettingsReader). Only `map` is required:
///
/// ```toml
/// version = 2
/// map = "temple-court.vox"
/// depth = 0            # layers under the ground
///
/// [materials]
/// 1 = "sandstone"      # by palette index
/// "#3c96be" = "water"  # by colour
///
/// [players]
/// spawns = [{ at = [24, 3, 1], facing = "north" }, [4, 20, 1]]
///
/// [portals]
/// spawns = [[12, 12, 6], [36, 12, 6], [24, 36, 6]]
/// pick = 2
/// ```
///
/// The cell at MagicaVoxel's world coordinates (x, y, z) is the level's (x, z, -y).
pub fn read_level(path: impl AsRef<Path>) -> Result<Level, ReadError> {
    let path = path.as_ref();
    let name = path.display().to_string();
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("vox")) {
        return level_from_vox(&name, &vox::read_bytes(path)?);
    }
    let document = Document::new(&name, &text::read(path, "level files")?);
    let table = DeValue::Table(document.parse()?);
    colours::check_quotes(&document)?;
    read_file(&Entry::root(&document, &table), path.parent().unwrap_or(path))
}

/// A valid level from the bytes of a MagicaVoxel file. Errors call it `name`.
///
/// Each colour becomes a plain solid named like `vox:c2986c`. A thick base is [sunk](Level::sunk)
/// until it can be walked onto. The player starts where the ground outside can be walked to and back
/// from, and up to four portals hang over ground that can be walked to from there.
pub fn level_from_vox(name: &str, bytes: &[u8]) -> Result<Level, ReadError> {
    let place = Place::whole(name);
    let map = Map::parse(bytes).map_err(|cause| place.error(cause))?;
    let mut level = spawn_search::seated(paint(&map, &Mapping::default(), &place)?);
    level.player_spawns = vec![spawn_search::player_spawn(&level)];
    level.portal_spawns = spawn_search::portal_spawns(&level);
    Ok(level)
}

fn read_file(root: &Entry, folder: &Path) -> Result<Level, ReadError> {
    // First, because a later version may have keys that this one does not know.
    if let Some(version) = root.entries()?.iter().find(|entry| entry.is("version")) {
        let number = version.whole_number()?;
        if !(1..=VERSION).contains(&number) {
            let cause =
                format!("this release reads versions 1 to {VERSION} of level files, not {number}");
            return Err(version.error(cause));
        }
    }
    let [_, map_name, depth, coordinates, materials, players, portals] =
        root.fields(["version", "map", "depth", "coordinates", "materials", "players", "portals"])?;

    let map_name = map_name.ok_or_else(|| root.error("name the map, as in `map = \"my.vox\"`"))?;
    let (map, path) = Map::named_by(&map_name, folder)?;
    let place = Place::whole(path.display());

    let mapping = materials.map(|table| Mapping::read(&table, &map)).transpose()?;
    let level = paint(&map, &mapping.unwrap_or_default(), &place)?;
    spawns::read(level, &map, root, [depth, coordinates, players, portals])
}

/// A level with no spawn points yet.
fn paint(map: &Map, mapping: &Mapping, place: &Place) -> Result<Level, ReadError> {
    let (materials, ids) = mapping.materials(map, |_| false).map_err(|cause| place.error(cause))?;
    let voxels = map.voxels().map(|(cell, slot)| (vox::y_up(cell), ids[usize::from(slot)]));
    Level::from_voxels(&materials, voxels).map_err(|cause| match map.object_count() {
        0 => place.error("the map has no visible voxels"),
        _ => place.error(cause),
    })
}
