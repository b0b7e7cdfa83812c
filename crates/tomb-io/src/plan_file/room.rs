use serde::{Deserialize, Serialize};
use tomb_core::{Facing, Floor};
use tomb_plan::{AuthoredRoom, PlacedRoom, RoomMarker};

use super::{
    blueprint::BlueprintRecord,
    fields::{BoxRecord, Flaw, each},
    marker_kind::KindRecord,
    names::Name,
};

/// The most rooms. Together, their maps have the limits of one blueprint.
const MOST_ROOMS: usize = 256;
const MAP_SIZE: i32 = 64;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an authored room")]
pub(super) struct AuthoredRecord {
    name: String,
    floors: [u16; 2],
    weight: u32,
    least: u32,
    most: u32,
    /// Since version 2.
    #[serde(default)]
    on_route: bool,
    doorways: Vec<BoxRecord>,
    markers: Vec<RoomMarkerRecord>,
    map: BlueprintRecord,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a room's marker as [kind, at, facing]")]
struct RoomMarkerRecord(KindRecord, [i32; 3], Option<Name<Facing>>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a placed room")]
pub(super) struct PlacedRecord {
    name: String,
    bounds: BoxRecord,
    facing: Name<Facing>,
    floor: u16,
}

impl AuthoredRecord {
    pub(super) fn of_all(rooms: &[AuthoredRoom]) -> Result<Vec<Self>, Flaw> {
        let marker = |marker: &RoomMarker| {
            RoomMarkerRecord(KindRecord(marker.kind), marker.at.into(), marker.facing.map(Name))
        };
        let records = each("rooms", rooms, |room| {
            Ok(Self {
                name: room.name.clone(),
                floors: [*room.floors.start(), *room.floors.end()],
                weight: room.weight,
                least: room.least,
                most: room.most,
                on_route: room.on_route,
                doorways: room.doorways.iter().map(|&doorway| doorway.into()).collect(),
                markers: room.markers.iter().map(marker).collect(),
                map: BlueprintRecord::of(&room.map).map_err(|flaw| flaw.within("map"))?,
            })
        })?;
        check_limits(&records).map(|()| records)
    }

    /// It does not judge the rooms: the plan was made from them, and a later release may be stricter.
    pub(super) fn restore_all(records: Vec<Self>) -> Result<Vec<AuthoredRoom>, Flaw> {
        check_limits(&records)?;
        let marker = |RoomMarkerRecord(KindRecord(kind), at, facing)| {
            RoomMarker::new(kind, at).with_facing(facing.map(|Name(facing)| facing))
        };
        each("rooms", records, |record| {
            let map = record.map.restore().map_err(|flaw| flaw.within("map"))?;
            let mut room = AuthoredRoom::new(record.name, map);
            room.floors = record.floors[0]..=record.floors[1];
            (room.weight, room.least, room.most) = (record.weight, record.least, record.most);
            room.on_route = record.on_route;
            room.doorways = record.doorways.into_iter().map(Into::into).collect();
            room.markers = record.markers.into_iter().map(marker).collect();
            Ok(room)
        })
    }
}

fn check_limits(records: &[AuthoredRecord]) -> Result<(), Flaw> {
    let count = records.len();
    if count > MOST_ROOMS {
        return Err(Flaw::new("rooms", format!("there are {count}; the limit is {MOST_ROOMS}")));
    }
    let check = |record: &AuthoredRecord| {
        let size = record.map.bounds().size();
        if size.max_element() > MAP_SIZE {
            let cause = format!("it spans {size} cells; the limit is {MAP_SIZE} a side");
            return Err(Flaw::new("map", cause));
        }
        record.map.check_share_of_limits(MOST_ROOMS as u64).map_err(|flaw| flaw.within("map"))
    };
    each("rooms", records, check).map(drop)
}

impl PlacedRecord {
    pub(super) fn of(room: &PlacedRoom) -> Self {
        let PlacedRoom { bounds, facing, floor, .. } = *room;
        let name = room.name.clone();
        Self { name, bounds: bounds.into(), facing: Name(facing), floor: floor.0 }
    }

    pub(super) fn restore(self) -> PlacedRoom {
        PlacedRoom::new(self.name, self.bounds.into(), self.facing.0, Floor(self.floor))
    }
}
