//! The `[[rooms]]` tables of a settings file.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    path::Path,
};

use tomb_core::{CellBox, IVec3, MarkerKind, MaterialId};
use tomb_plan::{AuthoredRoom, RoomError, RoomMarker};

use crate::syntax::normalise;
use crate::{
    ReadError,
    files::error::Place,
    syntax::entry::Entry,
    vox::{
        self, Map,
        colours::{Mapping, Paints},
    },
};

/// Seven times what fills the largest room. Instances let a tiny file hold millions in one place.
const MAX_VOXELS: usize = 1 << 18;

/// The room of each table, valid by itself, with the line that the table starts on.
pub(super) fn read_all(
    tables: Vec<Entry>,
    folder: &Path,
) -> Result<Vec<(AuthoredRoom, Place)>, ReadError> {
    if let Some(extra) = tables.get(AuthoredRoom::MAX_ROOMS) {
        return Err(extra.error(RoomError::TooManyRooms));
    }
    tables.iter().map(|table| Ok((read(table, folder)?, table.place()))).collect()
}

fn read(table: &Entry, folder: &Path) -> Result<AuthoredRoom, ReadError> {
    let keys = [
        "file",
        "name",
        "doorways",
        "floors",
        "weight",
        "least",
        "most",
        "on_route",
        "materials",
        "markers",
    ];
    let [file, name, doorways, floors, weight, least, most, on_route, materials, markers] =
        table.fields(keys)?;
    let file =
        file.ok_or_else(|| table.error("name the room's file, as in `file = \"my.vox\"`"))?;
    let doorways = doorways.ok_or_else(|| {
        table.error("name the colour that the doorways are filled with, as in `doorways = [255]`")
    })?;
    let (map, path) = Map::named_by(&file, folder)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = name.map_or(Ok(&*stem), |entry| entry.text())?;
    let refuse = |error| {
        let name = normalise::shortened(name);
        table.error(format_args!("the room `{name}`: {}", in_editor_terms(error, &map)))
    };

    if map.voxel_count() > MAX_VOXELS {
        let (count, size) = (map.voxel_count(), AuthoredRoom::MAX_SIZE);
        return Err(file.error(format_args!(
            "the map has {count} voxels, counting each instance; a room may have {MAX_VOXELS}, \
             and span {size} cells"
        )));
    }
    let mapping =
        materials.map(|material| Mapping::read(&material, &map)).transpose()?.unwrap_or_default();
    let signs = read_signs(&doorways, markers, &map, &mapping)?;
    let is_sign = |slot| signs.get(&map, slot).is_some();
    let (table_of_room, ids) =
        mapping.materials(&map, is_sign).map_err(|cause| table.error(cause))?;
    let voxels = map.voxels().map(|(cell, slot)| (vox::y_up(cell), slot));
    let id_of = |slot: u8| if is_sign(slot) { MaterialId::AIR } else { ids[usize::from(slot)] };
    let painted = voxels.clone().map(|(cell, slot)| (cell, id_of(slot)));
    let mut room = AuthoredRoom::from_voxels(name, &table_of_room, painted).map_err(refuse)?;

    // Only now is it known to be small. Where objects overlap, the later one wins.
    let shown = voxels.filter(|&(_, slot)| id_of(slot) != MaterialId::UNTOUCHED);
    let shown: BTreeMap<_, _> = shown.map(|(cell, slot)| (cell.to_array(), slot)).collect();
    let mut openings = BTreeSet::new();
    for (cell, slot) in shown {
        match signs.get(&map, slot) {
            Some(Sign::Doorway) => _ = openings.insert(cell),
            Some(&Sign::Marker(mut marker)) => {
                marker.at = cell.into();
                room.markers.push(marker);
            }
            None => {}
        }
    }
    room.doorways = boxes_around(openings);

    room.floors = floors.map_or(Ok(room.floors), |entry| floor_range(&entry))?;
    let counts = [(weight, &mut room.weight), (least, &mut room.least), (most, &mut room.most)];
    for (entry, count) in counts {
        *count = entry.map_or(Ok(*count), |entry| entry.count())?;
    }
    room.on_route = on_route.map_or(Ok(false), |entry| entry.switch())?;
    room.validate().map_err(refuse).map(|()| room)
}

/// What a colour stands for, when it is no block.
#[derive(Clone, Copy)]
enum Sign {
    Doorway,
    /// With no cell yet.
    Marker(RoomMarker),
}

fn read_signs<'a>(
    doorways: &Entry<'a>,
    markers: Option<Entry<'a>>,
    map: &Map,
    mapping: &Mapping,
) -> Result<Paints<'a, Sign>, ReadError> {
    let mut signs = Paints::default();
    let mut taken = BTreeSet::new();
    let mut add = |key: &str, entry: Entry<'a>, sign| {
        let (slots, key) = (signs.add(key, entry, sign, map)?, normalise::shortened(key));
        if slots.is_empty() {
            Err(entry.error(format_args!("no voxel of the room has the colour `{key}`")))
        } else if slots.iter().any(|&slot| mapping.maps(map, slot)) {
            Err(entry.error(format_args!("the colour `{key}` is in `materials` too")))
        } else if !slots.into_iter().all(|slot| taken.insert(slot)) {
            Err(entry.error(format_args!("the colour `{key}` already stands for something else")))
        } else {
            Ok(())
        }
    };
    for entry in doorways.one_or_more() {
        add(&entry.as_key(), entry, Sign::Doorway)?;
    }
    for entry in markers.map_or(Ok(Vec::new()), |table| table.entries())? {
        add(entry.key, entry, Sign::Marker(marker(&entry)?))?;
    }
    Ok(signs)
}

/// A name, or a table with that as its `name`.
fn marker(entry: &Entry) -> Result<RoomMarker, ReadError> {
    let [name, facing, reachable] = match entry.is_table() {
        true => entry.fields(["name", "facing", "reachable"])?,
        false => [Some(*entry), None, None],
    };
    let name = name.ok_or_else(|| entry.error("this marker lacks its `name`"))?;
    let text = normalise::canonical(name.text()?);
    let kind = match (MarkerKind::ALL.iter().find(|kind| kind.name() == text), reachable) {
        (Some(&kind), None) => kind,
        (Some(_), Some(entry)) => return Err(entry.error("`reachable` is for your own markers")),
        (None, _) => {
            let unknown = |cause| {
                name.error(format!("unknown marker `{}`; {cause}", normalise::shortened(&text)))
            };
            let own = text.parse().map_err(unknown)?;
            match reachable.map_or(Ok(true), |entry| entry.switch())? {
                true => MarkerKind::Destination(own),
                false => MarkerKind::Point(own),
            }
        }
    };
    Ok(RoomMarker::new(kind, IVec3::ZERO)
        .with_facing(facing.map(|entry| entry.facing()).transpose()?))
}

/// `[first, last]`, or one floor.
fn floor_range(entry: &Entry) -> Result<RangeInclusive<u16>, ReadError> {
    let floor = |entry: &Entry| entry.count().ok().and_then(|count| u16::try_from(count).ok());
    match entry.one_or_more().iter().map(floor).collect::<Vec<_>>()[..] {
        [Some(only)] => Ok(only..=only),
        [Some(first), Some(last)] => Ok(first..=last),
        _ => Err(entry.expected("a floor or [first, last], from 0 to 65535")),
    }
}

/// The box around each group of cells that touch.
fn boxes_around(mut cells: BTreeSet<[i32; 3]>) -> Vec<CellBox> {
    let mut boxes = Vec::new();
    while let Some(first) = cells.pop_first() {
        let (mut bounds, mut open) = (CellBox::EMPTY, vec![IVec3::from(first)]);
        while let Some(cell) = open.pop() {
            bounds = bounds.union(CellBox::cell(cell));
            let around = IVec3::AXES.into_iter().flat_map(|axis| [cell - axis, cell + axis]);
            open.extend(around.filter(|next| cells.remove(&next.to_array())));
        }
        boxes.push(bounds);
    }
    boxes
}

/// Gives a cell as MagicaVoxel shows it.
fn in_editor_terms(error: RoomError, map: &Map) -> String {
    let RoomError::Cell { at, fault, .. } = error else { return error.to_string() };
    let (point, space) = match map.object_count() {
        1 => (map.world_to_model(vox::z_up(at)), "model"),
        _ => (vox::z_up(at), "world"),
    };
    format!("at {point}, {fault} (in {space} coordinates, with z up)")
}
