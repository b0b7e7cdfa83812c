//! Rooms that someone built, and the checks that let any of them into any tomb.

pub(crate) mod build;
mod error;
mod library;
mod materials;
pub(crate) mod site;
mod template;

use std::{collections::BTreeMap, ops::RangeInclusive};

pub use error::{CellFault, RoomError};
pub(crate) use library::Library;
pub(crate) use template::Template;
use tomb_core::{
    Blueprint, CellBox, Facing, Floor, IVec3, MarkerKind, MaterialId, Materials, Stroke,
};

/// A room of your own, and how often it is built. List it in [`Settings::rooms`](crate::Settings).
///
/// All cells are in the room's own space, with Y up. The planner turns and moves it.
///
/// ```
/// use tomb_plan::{AuthoredRoom, Plan, RoomMarker, Settings, tomb_core::*};
///
/// let mut materials = Materials::new();
/// let ice = materials.add(Material::solid("mygame:ice"))?;
/// let (outside, inside) = (CellBox::new([0; 3], [9, 6, 9]), CellBox::new([1; 3], [8, 5, 8]));
/// let doorway = CellBox::new([3, 1, 8], [6, 4, 9]);
/// let walls = outside.cells().filter(|&at| !inside.contains(at) && !doorway.contains(at));
///
/// let mut room = AuthoredRoom::from_voxels("ice house", &materials, walls.map(|at| (at, ice)))?;
/// room.doorways.push(doorway);
/// room.markers.push(RoomMarker::new(MarkerKind::Destination("mygame:yeti".parse()?), [4, 1, 2]));
/// (room.least, room.most) = (1, 1);
///
/// let mut settings = Settings::default();
/// settings.rooms.push(room);
/// let plan = Plan::new(7, &settings)?;
/// let yeti = plan.markers_named("mygame:yeti").next().unwrap();
/// assert_eq!(plan.placed_room_at(yeti.at).unwrap().name, "ice house");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuthoredRoom {
    /// What a [`PlacedRoom`] calls it: 1 to 64 characters, and not the name of another.
    pub name: String,
    /// Its floor, walls and furniture, and its ceiling unless the tomb's stone will do. Untouched
    /// cells are air within the walls, and the tomb's stone outside them.
    pub map: Blueprint,
    /// The parts of its outermost walls that may be open: 1 to 32 boxes, one cell thick and at
    /// least two high, that start in one layer. That layer goes on the level of the maze. In a room
    /// of two storeys, some may start 8 layers higher, and open on to the floor above.
    pub doorways: Vec<CellBox>,
    /// Up to 1,024 markers. Torches, braziers and vines are marked without being listed.
    pub markers: Vec<RoomMarker>,
    /// The floors that it may be on. By default, all.
    pub floors: RangeInclusive<u16>,
    /// How often it is drawn, 0 to 1,000, against the [weights](crate::Settings::room_weights) of the
    /// tomb's kinds, which add up to 60 by default. The default is 10. With 0 there are just the least.
    pub weight: u32,
    /// How many every tomb has: 0 by default, and up to 256 for all rooms together.
    pub least: u32,
    /// The most that a tomb has, from `least` to the default, [`AuthoredRoom::MAX_PLACED`].
    pub most: u32,
    /// Whether its required copies, of which there is then at least one, lie on the route: the only way
    /// on foot to the next floor leads through each. It needs doorways on two sides.
    pub on_route: bool,
}

/// A marker in an [`AuthoredRoom`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomMarker {
    /// A `Destination` or a `Point` of your own, a `Trap`, or the `Room` marker. A room that lists
    /// no `Room` marker gets one near its middle.
    pub kind: MarkerKind,
    /// The cell, in the room's own space.
    pub at: IVec3,
    /// The way that it faces. With `None`, a trap faces away from its wall, and anything else
    /// toward the middle of the room.
    pub facing: Option<Facing>,
}

impl RoomMarker {
    /// A marker with no facing of its own.
    pub fn new(kind: MarkerKind, at: impl Into<IVec3>) -> Self {
        Self { kind, at: at.into(), facing: None }
    }

    /// Sets [`facing`](Self::facing).
    #[must_use]
    pub fn with_facing(self, facing: impl Into<Option<Facing>>) -> Self {
        Self { facing: facing.into(), ..self }
    }
}

/// Where a plan has an [`AuthoredRoom`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PlacedRoom {
    /// Which room it is.
    pub name: String,
    /// The box around it, with its walls, in world space.
    pub bounds: CellBox,
    /// The way that its own south side now faces.
    pub facing: Facing,
    /// The floor that it is on. A room of two storeys reaches through the one above.
    pub floor: Floor,
}

impl PlacedRoom {
    /// A placed room from its parts.
    pub fn new(name: impl Into<String>, bounds: CellBox, facing: Facing, floor: Floor) -> Self {
        Self { name: name.into(), bounds, facing, floor }
    }
}

impl AuthoredRoom {
    /// The most cells along each side. A small maze has room for less.
    pub const MAX_SIZE: i32 = 64;
    /// The most rooms in the settings.
    pub const MAX_ROOMS: usize = 256;
    /// The most authored rooms in one tomb.
    pub const MAX_PLACED: u32 = 4096;
    /// The most materials that are not the tomb's, in all rooms together.
    pub const MAX_MATERIALS: usize = 64;

    /// A room with this map, and no doorways yet.
    pub fn new(name: impl Into<String>, map: Blueprint) -> Self {
        Self {
            name: name.into(),
            map,
            doorways: Vec::new(),
            markers: Vec::new(),
            floors: 0..=u16::MAX,
            weight: 10,
            least: 0,
            most: Self::MAX_PLACED,
            on_route: false,
        }
    }

    /// A room of these voxels, with no doorways yet. Of two voxels in one cell the later wins, and
    /// those of `untouched` are left out.
    pub fn from_voxels(
        name: impl Into<String>,
        materials: &Materials,
        voxels: impl IntoIterator<Item = (IVec3, MaterialId)>,
    ) -> Result<Self, RoomError> {
        let (mut bounds, mut cells) = (CellBox::EMPTY, BTreeMap::new());
        let mut used = (Materials::new(), BTreeMap::new());
        for (cell, id) in voxels.into_iter().filter(|&(_, id)| id != MaterialId::UNTOUCHED) {
            bounds = bounds.union(CellBox::cell(cell));
            check_size(CellBox::cell(cell)).and(check_size(bounds))?;
            let material = materials.get(id).ok_or(CellFault::UnknownMaterial.at(cell))?;
            if !used.1.contains_key(&id) {
                used.1.insert(id, materials::adopt(&mut used.0, material)?);
            }
            cells.insert(cell.to_array(), used.1[&id]);
        }
        let strokes = stencils(cells.into_iter().map(|(cell, id)| (cell.into(), id)));
        let map = Blueprint::new(bounds.min, used.0, strokes).expect("its size has been checked");
        Ok(Self::new(name, map))
    }

    /// Checks all that does not depend on the other settings. A room that passes cannot make a tomb
    /// unplayable.
    pub fn validate(&self) -> Result<(), RoomError> {
        Library::empty().add(self, &[])
    }

    pub(crate) fn required(&self) -> u32 {
        self.least.max(self.on_route.into())
    }

    /// Checks the name, the numbers and the lengths of the lists.
    fn check_ranges(&self) -> Result<(), RoomError> {
        let length = self.name.chars().count();
        if !(1..=64).contains(&length) || self.name.contains(char::is_control) {
            return Err(RoomError::BadName);
        }
        let (first, last) = (*self.floors.start(), *self.floors.end());
        if first > last {
            return Err(RoomError::FloorsReversed { first, last });
        }
        check_range("`weight`", self.weight, 0, 1000)?;
        check_range("`least`", self.least, 0, error::MAX_REQUIRED)?;
        check_range("`most`", self.most, self.required(), Self::MAX_PLACED)?;
        check_range("number of doorways", self.doorways.len(), 1, 32)?;
        check_range("number of markers", self.markers.len(), 0, 1024)
    }
}

fn check_range(
    field: &'static str,
    value: impl TryInto<u32>,
    least: u32,
    most: u32,
) -> Result<(), RoomError> {
    let value = value.try_into().unwrap_or(u32::MAX);
    let error = RoomError::OutOfRange { field, value, least, most };
    (least..=most).contains(&value).then_some(()).ok_or(error)
}

/// Passes a box that is small enough, and far enough within space for a body to move round it.
fn check_size(bounds: CellBox) -> Result<(), RoomError> {
    if !CellBox::SPACE.grown([-8; 3]).encloses(bounds) || bounds.min.max_element() == i32::MAX {
        Err(CellFault::OutOfSpace.at(bounds.min))
    } else if bounds.size().max_element() > AuthoredRoom::MAX_SIZE {
        Err(RoomError::TooLarge)
    } else {
        Ok(())
    }
}

/// A stroke for each material of a room's voxels.
pub(crate) fn stencils(voxels: impl Iterator<Item = (IVec3, MaterialId)>) -> Vec<Stroke> {
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    voxels.for_each(|(cell, id)| cells.entry(id).or_default().push(CellBox::cell(cell)));
    let stencil = |(id, cells): (_, Vec<_>)| Stroke::stencil(&cells, id).expect("a room is small");
    cells.into_iter().map(stencil).collect()
}
