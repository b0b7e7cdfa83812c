pub(crate) mod links;
pub(crate) mod parts;
pub(crate) mod theming;
pub(crate) mod wall_anchor;

use parts::{PartsError, PlanParts};
use tomb_core::{Blueprint, CellBox, Floor, IVec3, Marker, MarkerKind, Material, Seed};
use wall_anchor::WallAnchor;

use crate::{
    Container, Design, Feature, FeatureKind, FloorLayout, Level, LevelError, PlacedRoom, Settings,
    SettingsError, authored,
    build::{Builder, STOREY, Site},
    gates,
    halls::{self, burial, entrance},
    loot,
    maze::{arrangement::Arrangement, corridors, lights, stairs},
    monument::{self, profile::Profile, upper_rooms::UpperRooms},
    rooms, underworld,
};

/// A whole tomb, or an authored [`Level`], as plain data. All cells and boxes are in world space.
///
/// A level has a blueprint and markers, but no floors, features, gates, containers or wall anchors.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan(PlanParts);

impl Plan {
    /// Plans the tomb of this seed. It fails only if the settings are not valid.
    pub fn new(seed: impl Into<Seed>, settings: &Settings) -> Result<Self, SettingsError> {
        let library = settings.checked()?;
        let seed = seed.into();
        let site = Site::new(&seed, settings);

        let mut arrangement = Arrangement::claim(&site, &library.templates);
        arrangement.grow(&site, &library.templates);
        arrangement.weather(&site);
        let Arrangement { caverns, own_rooms, floors, gates, .. } = arrangement;
        let (profile, mut builder) = (Profile::new(&site), Builder::new(&site));
        let (apex, upper_rooms) = (profile.apex(), UpperRooms::site(&site, &profile));

        monument::strata(&site, &mut builder);
        monument::monument(&site, &profile, &mut builder);
        let entrance_hall = entrance::entrance_hall(
            &site,
            upper_rooms.as_ref().map(|rooms| rooms.side),
            &mut builder,
        );
        if let Some(rooms) = upper_rooms {
            rooms.build(&site, &profile, &mut builder);
        }
        let placed_rooms =
            authored::build::authored_rooms(&site, library, &own_rooms, &mut builder);
        for floor in &floors {
            corridors::corridors(&site, floor, &mut builder);
            stairs::stairs_into(floor, &mut builder);
        }
        let mut caves = underworld::caverns(&site, &caverns, &mut builder);
        let grotto = settings.river.enabled.then(|| underworld::river_grotto(&site, &mut builder));
        let depths = grotto.as_ref().map_or(CellBox::EMPTY, |&(_, rock)| rock);
        caves.extend(grotto.map(|(cave, _)| cave));
        let burial_chamber = burial::site_chamber(&site);
        if settings.vines.enabled {
            underworld::vines(&site, &caves, &floors, burial_chamber.over_lane(), &mut builder);
        }
        for (number, floor) in floors.iter().enumerate() {
            rooms::rooms(&site, floors[..number].last(), floor, &mut builder);
        }
        burial::burial_chamber(&site, &burial_chamber, &mut builder);
        let shaft = halls::light_shaft(&site, entrance_hall.ceiling(), apex, &mut builder);
        let gates = gates::build::gates(&site, gates, &mut builder);
        let wall_anchors = lights::torches_and_traps(&site, &floors[0], &mut builder);
        lights::braziers(&site, &floors, &mut builder);

        let placement = site.placement();
        let containers =
            loot::fill(&site, &floors, std::mem::take(&mut builder.containers), placement);
        let (blueprint, markers, features) = builder.finish();
        Ok(Self(PlanParts {
            floors: floors.iter().map(|floor| floor.placed(placement)).collect(),
            body: placement.cells(site.mass().layers(site.mass().min.y, apex)),
            depths: placement.cells(depths),
            entrance_hall: placement.cells(entrance_hall.chamber.space),
            burial_chamber: placement.cells(burial_chamber.chamber.space),
            shaft: placement.cells(shaft),
            settings: settings.clone(),
            design: site.design,
            seed,
            features,
            markers,
            wall_anchors,
            gates,
            containers,
            placed_rooms,
            blueprint: theming::themed(blueprint, &settings.theme),
            host_ground: None,
            own_land: None,
        }))
    }

    /// Places an authored level, and lets the seed pick its spawn points.
    ///
    /// The map is centred on `monument.base_position`, and its lowest layer is at that height, unless
    /// it is [sunk](Level::sunk). No other setting changes the voxels or the markers.
    pub fn from_level(
        seed: impl Into<Seed>,
        settings: &Settings,
        level: &Level,
    ) -> Result<Self, LevelError> {
        settings.validate()?;
        level.validate()?;
        let seed = seed.into();
        let (blueprint, markers) = level.placed(&seed, settings.monument.base_position)?;
        theming::validate(&settings.theme, [blueprint.materials()]).map_err(SettingsError::from)?;
        let blueprint = theming::themed(blueprint, &settings.theme);
        Ok(Self(PlanParts::new(seed, settings.clone(), blueprint, markers)))
    }

    /// Puts a plan together without the planner, if the parts [are valid](PlanParts::validate).
    pub fn from_parts(parts: PlanParts) -> Result<Self, PartsError> {
        parts.validate().map(|()| Self(parts))
    }

    /// All that it is made of.
    pub fn parts(&self) -> &PlanParts {
        &self.0
    }

    /// Adds markers after its own, such as a spawner's nests, for all that reads the plan to see.
    #[must_use]
    pub fn with_markers(mut self, markers: impl IntoIterator<Item = Marker>) -> Self {
        self.0.markers.extend(markers);
        self
    }

    /// Whether it is of an authored [`Level`], and not of a tomb.
    pub fn is_level(&self) -> bool {
        // Every tomb has a floor.
        self.0.floors.is_empty()
    }

    /// The seed that it was planned from.
    pub fn seed(&self) -> &Seed {
        &self.0.seed
    }

    /// The settings that it was planned with.
    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// What the seed and the settings chose for it. A level has the default.
    pub fn design(&self) -> Design {
        self.0.design
    }

    /// The voxels, as strokes. `tomb-voxel` takes this as a generator.
    pub fn blueprint(&self) -> &Blueprint {
        &self.0.blueprint
    }

    /// The smallest box around all that it paints.
    pub fn bounds(&self) -> CellBox {
        self.0.blueprint.bounds()
    }

    /// What one cell is made of. Its kind is `Untouched` where the plan leaves the world alone.
    pub fn material_at(&self, cell: impl Into<IVec3>) -> &Material {
        &self.0.blueprint.materials()[self.0.blueprint.block_at(cell)]
    }

    /// The floors, from the top down. A level has none.
    pub fn floors(&self) -> &[FloorLayout] {
        &self.0.floors
    }

    /// The floor that a cell is on, or `None` beside, above or below the tomb, and all over a level.
    ///
    /// All above the maze counts as floor 0, and all below it as the last floor. All of a cavern
    /// counts as the floor on which it is crossed.
    pub fn floor_at(&self, cell: impl Into<IVec3>) -> Option<Floor> {
        let cell = cell.into();
        let holds = |feature: &&Feature| {
            feature.kind == FeatureKind::Cavern && feature.bounds.contains(cell)
        };
        if let Some(cavern) = self.0.features.iter().find(holds) {
            return Some(cavern.floor);
        }
        (self.0.body.contains(cell) || self.0.depths.contains(cell)).then(|| {
            // The layer that feet stand on goes with them, and the ceiling with the floor below.
            let depth = self.0.settings.monument.base_position.y - 2 - cell.y;
            Floor((depth / STOREY).clamp(0, self.0.floors.len() as i32 - 1) as u16)
        })
    }

    /// The upper rooms and the parts of the underworld, in the order of the descent.
    pub fn features(&self) -> &[Feature] {
        &self.0.features
    }

    /// The first feature of a kind. Only of caverns are there several.
    pub fn feature(&self, kind: FeatureKind) -> Option<&Feature> {
        self.0.features.iter().find(|feature| feature.kind == kind)
    }

    /// Where the [rooms of the settings](Settings::rooms) are, from the top floor down.
    pub fn placed_rooms(&self) -> &[PlacedRoom] {
        &self.0.placed_rooms
    }

    /// The one of those that holds a cell, such as a marker's.
    pub fn placed_room_at(&self, cell: impl Into<IVec3>) -> Option<&PlacedRoom> {
        let cell = cell.into();
        self.0.placed_rooms.iter().find(|room| room.bounds.contains(cell))
    }

    /// The blocks of the offering door, or `None` unless there is a sealed vault.
    pub fn vault_door(&self) -> Option<CellBox> {
        self.feature(FeatureKind::VaultDoor).map(|door| door.bounds)
    }

    /// The gold blocks that it takes to open the vault: 0 unless there is a sealed one.
    pub fn tribute(&self) -> u32 {
        self.vault_door().map_or(0, |_| self.0.settings.vault.tribute)
    }

    /// The chests, urns and sarcophagi, with their loot.
    pub fn containers(&self) -> &[Container] {
        &self.0.containers
    }

    /// Every marker.
    pub fn markers(&self) -> &[Marker] {
        &self.0.markers
    }

    /// The markers of one kind.
    pub fn markers_of(&self, kind: MarkerKind) -> impl Iterator<Item = &Marker> {
        self.0.markers.iter().filter(move |marker| marker.kind == kind)
    }

    /// The markers whose kind has this name, such as `torch` or `mygame:altar`.
    pub fn markers_named(&self, name: &str) -> impl Iterator<Item = &Marker> {
        self.0.markers.iter().filter(move |marker| marker.kind.name() == name)
    }

    /// The marker in a tomb's doorway, facing out. In a level it is the first of the
    /// [player spawns](Self::player_spawns), facing the way to look.
    pub fn entrance(&self) -> &Marker {
        self.markers_of(MarkerKind::Entrance).next().expect("every plan has an entrance")
    }

    /// A level's places for players to stand, in the order that the seed picked: hand them out in
    /// turn. They are its `Entrance` markers, and face the way to look. A tomb has none.
    pub fn player_spawns(&self) -> impl Iterator<Item = &Marker> {
        self.markers_of(MarkerKind::Entrance).filter(|_| self.is_level())
    }

    /// Every place on a wall that holds a torch or a trap, or could.
    pub fn wall_anchors(&self) -> &[WallAnchor] {
        &self.0.wall_anchors
    }

    /// The light shaft, from the floor of the burial chamber to the oculus. Empty in a level.
    pub fn shaft(&self) -> CellBox {
        self.0.shaft
    }

    /// The open space of the hall at ground level. Empty in a level.
    pub fn entrance_hall(&self) -> CellBox {
        self.0.entrance_hall
    }

    /// The open space of the burial chamber. Empty in a level.
    pub fn burial_chamber(&self) -> CellBox {
        self.0.burial_chamber
    }
}
