use tomb_core::{Blueprint, CellBox, Floor, IVec3, Marker, MarkerKind, Seed};

use super::{
    Check, LAND_REACH, PartsError, box_within, cell_within, each, holds_base, one, require,
};
use crate::{
    Container, DesertParts, Design, Feature, FloorLayout, Gate, HostGround, PlacedRoom, Settings,
    WallAnchor, plan::theming,
};

/// Where a tomb may paint, counted from its base position.
const TOMB_SPACE: CellBox =
    CellBox { min: IVec3::new(-768, -704, -768), max: IVec3::new(768, 896, 768) };
/// The cells that a tomb's bounds may have, and how many more for each stroke. Readers pay for the
/// whole box, so a few far-flung strokes must not claim a vast one.
const TOMB_VOLUME: [u64; 2] = [1 << 24, 1 << 18];
const LEVEL_SIZE: i32 = 2000;
const LEVEL_VOLUME: u64 = 1 << 28;
/// Cells outside the bounds that anything may lie.
const MARGIN: i32 = 32;
const MOST_FLOORS: usize = 128;
const MOST_FEATURES: usize = 256;
const FEATURE_VOLUME: u64 = 1 << 22;
const MOST_ROOMS: usize = 256;
const MOST_PLACED_ROOMS: usize = 4096;
const ROOM_SIZE: i32 = 64;
const ROOM_NAME: usize = 256;
/// Of markers, of wall anchors, and of containers.
pub(super) const MOST_POINTS: usize = 1 << 24;

/// All that a [`Plan`](crate::Plan) is made of, open to change. Cells and boxes are in world space.
///
/// ```
/// use tomb_plan::{Plan, Settings, tomb_core::MarkerKind};
///
/// let mut parts = Plan::new(7, &Settings::default())?.parts().clone();
/// parts.markers.retain(|marker| marker.kind != MarkerKind::Trap);
/// assert!(Plan::from_parts(parts.clone()).is_ok());
///
/// parts.markers.clear();
/// assert_eq!(Plan::from_parts(parts).unwrap_err().part(), "markers");
/// # Ok::<(), tomb_plan::SettingsError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlanParts {
    /// The seed. A game draws its spawns from it.
    pub seed: Seed,
    /// The settings. Each must be in its range, but they need not suit the planner.
    pub settings: Settings,
    /// What was chosen for a tomb. It says nothing of a level.
    pub design: Design,
    /// The voxels. Their bounds hold the base position.
    pub blueprint: Blueprint,
    /// The markers, of which one or more are entrances.
    pub markers: Vec<Marker>,
    /// The floors, from the top down. With none it is a level, and all that follows is empty.
    pub floors: Vec<FloorLayout>,
    /// The upper rooms, and the parts of the underworld.
    pub features: Vec<Feature>,
    /// The places on walls that hold a torch or a trap, or could.
    pub wall_anchors: Vec<WallAnchor>,
    /// The gates, from the top floor down, and the required ones in their order.
    pub gates: Vec<Gate>,
    /// The chests, urns and sarcophagi.
    pub containers: Vec<Container>,
    /// Where the authored rooms are.
    pub placed_rooms: Vec<PlacedRoom>,
    /// The buried mass and the box around the monument.
    pub body: CellBox,
    /// The rock around the river grotto and the vault, which can reach past the mass.
    pub depths: CellBox,
    /// The open space of the hall at ground level.
    pub entrance_hall: CellBox,
    /// The open space of the burial chamber.
    pub burial_chamber: CellBox,
    /// The light shaft.
    pub shaft: CellBox,
    /// The hills that it was fitted to.
    pub host_ground: Option<HostGround>,
    /// Where props and portals go on [land of its own](crate::Plan::with_ground).
    pub own_land: Option<DesertParts>,
}

impl PlanParts {
    /// The parts of a level. Fill in the other fields to make a tomb.
    pub fn new(
        seed: impl Into<Seed>,
        settings: Settings,
        blueprint: Blueprint,
        markers: Vec<Marker>,
    ) -> Self {
        Self {
            seed: seed.into(),
            settings,
            design: Design::default(),
            blueprint,
            markers,
            floors: Vec::new(),
            features: Vec::new(),
            wall_anchors: Vec::new(),
            gates: Vec::new(),
            containers: Vec::new(),
            placed_rooms: Vec::new(),
            body: CellBox::EMPTY,
            depths: CellBox::EMPTY,
            entrance_hall: CellBox::EMPTY,
            burial_chamber: CellBox::EMPTY,
            shaft: CellBox::EMPTY,
            host_ground: None,
            own_land: None,
        }
    }

    /// Checks that the parts refer only to floors that exist, lie near each other, and are of a size
    /// that can be drawn and played. Whether the tomb can be won is for the audit to say.
    pub fn validate(&self) -> Result<(), PartsError> {
        one("settings", self.settings.check_ranges().map_err(|error| error.to_string()))?;
        each("settings.rooms", &self.settings.rooms, MOST_ROOMS, |room| {
            check_room(&room.name, room.map.bounds())
        })?;
        let theme = theming::validate(&self.settings.theme, [self.blueprint.materials()]);
        one("theme", theme.map_err(|error| error.to_string()))?;
        let land = self
            .own_land
            .iter()
            .try_for_each(|land| land.validate(self.settings.monument.base_position));
        one("own_land", land.map_err(|error| error.to_string()))?;
        one("blueprint", self.check_bounds())?;
        let near = self.blueprint.bounds().grown([MARGIN; 3]);
        if self.floors.is_empty() {
            self.check_level()?;
            return self.check_markers(near);
        }
        self.check_floors()?;
        each("features", &self.features, MOST_FEATURES, |feature| {
            let cells = feature.bounds.volume();
            box_within(feature.bounds, near)?;
            require(
                cells <= FEATURE_VOLUME,
                format_args!("it has {cells} cells; the limit is {FEATURE_VOLUME}"),
            )?;
            self.check_floor(feature.floor)
        })?;
        each("wall_anchors", &self.wall_anchors, MOST_POINTS, |anchor| {
            cell_within(anchor.at, near).and_then(|()| self.check_floor(anchor.floor))
        })?;
        each("placed_rooms", &self.placed_rooms, MOST_PLACED_ROOMS, |room| {
            check_room(&room.name, room.bounds)?;
            box_within(room.bounds, near).and_then(|()| self.check_floor(room.floor))
        })?;
        self.check_progress(near)?;
        for (part, cells) in self.landmarks() {
            one(part, box_within(cells, near))?;
        }
        one(
            "host_ground",
            self.host_ground.iter().try_for_each(|ground| self.check_ground(ground, near)),
        )?;
        // A desert's portals may have been added.
        let land = CellBox::cell(self.settings.monument.base_position);
        self.check_markers(near.union(land.grown([LAND_REACH, 0, LAND_REACH])))
    }

    fn check_bounds(&self) -> Check {
        let (bounds, base) = (self.blueprint.bounds(), self.settings.monument.base_position);
        // A level may be sunk until its top is level with the ground.
        holds_base(
            bounds.layers(bounds.min.y, bounds.max.y + i32::from(self.floors.is_empty())),
            base,
        )?;
        let (size, strokes) = (bounds.size(), self.blueprint.strokes().len() as u64);
        if self.floors.is_empty() {
            return require(
                size.max_element() <= LEVEL_SIZE && bounds.volume() <= LEVEL_VOLUME,
                format_args!(
                    "it spans {size} cells; a level's limits are {LEVEL_SIZE} a side and {LEVEL_VOLUME} in all"
                ),
            );
        }
        box_within(bounds, TOMB_SPACE.moved(base))?;
        let most = TOMB_VOLUME[0] + TOMB_VOLUME[1] * strokes;
        require(
            bounds.volume() <= most,
            format_args!("it spans {size} cells; the limit for {strokes} strokes is {most} in all"),
        )
    }

    fn check_ground(&self, ground: &HostGround, near: CellBox) -> Check {
        let base = self.settings.monument.base_position.y;
        let (limit, size) = (
            near.grown([MARGIN; 3]).layers(base - LAND_REACH, base + LAND_REACH),
            ground.heights.size(),
        );
        require(size.min_element() > 0, format_args!("it has no columns"))?;
        cell_within(ground.corner, limit)?;
        box_within(ground.bounds(), limit)
    }

    fn check_level(&self) -> Result<(), PartsError> {
        let lists = [
            ("features", self.features.is_empty()),
            ("wall_anchors", self.wall_anchors.is_empty()),
            ("gates", self.gates.is_empty()),
            ("containers", self.containers.is_empty()),
            ("placed_rooms", self.placed_rooms.is_empty()),
            ("host_ground", self.host_ground.is_none()),
        ];
        let boxes = self.landmarks().map(|(part, cells)| (part, cells == CellBox::EMPTY));
        lists.into_iter().chain(boxes).try_for_each(|(part, is_empty)| {
            one(part, require(is_empty, format_args!("it must be empty in a plan with no floors")))
        })
    }

    fn check_floors(&self) -> Result<(), PartsError> {
        let (mut expected, mut above) = (0, i32::MAX);
        each("floors", &self.floors, MOST_FLOORS, |layout| {
            let (floor, grid) = (layout.floor(), layout.grid());
            require(floor.0 == expected, format_args!("it is numbered {floor}, not {expected}"))?;
            require(grid.level() < above, format_args!("it is not below the floor before it"))?;
            (expected, above) = (expected + 1, grid.level());
            box_within(grid.cells(grid.squares()), self.blueprint.bounds())
        })
    }

    fn check_markers(&self, limit: CellBox) -> Result<(), PartsError> {
        let has_entrance = self.markers.iter().any(|marker| marker.kind == MarkerKind::Entrance);
        one("markers", require(has_entrance, format_args!("none is an `entrance`")))?;
        each("markers", &self.markers, MOST_POINTS, |marker| {
            cell_within(marker.at, limit).and_then(|()| self.check_floor(marker.floor))
        })
    }

    /// All of a level counts as floor 0.
    pub(super) fn check_floor(&self, floor: Floor) -> Check {
        let last = self.floors.len().saturating_sub(1);
        require(
            usize::from(floor.0) <= last,
            format_args!("it is on floor {floor}, but the last is {last}"),
        )
    }

    fn landmarks(&self) -> [(&'static str, CellBox); 5] {
        [
            ("body", self.body),
            ("depths", self.depths),
            ("entrance_hall", self.entrance_hall),
            ("burial_chamber", self.burial_chamber),
            ("shaft", self.shaft),
        ]
    }
}

fn check_room(name: &str, bounds: CellBox) -> Check {
    let size = bounds.size();
    require(
        name.len() <= ROOM_NAME && !name.contains(char::is_control),
        format_args!("its name must be printable, and at most {ROOM_NAME} bytes"),
    )?;
    require(
        size.max_element() <= ROOM_SIZE,
        format_args!("it spans {size} cells; the limit is {ROOM_SIZE} a side"),
    )
}
