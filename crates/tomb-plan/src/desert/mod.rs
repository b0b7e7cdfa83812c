//! The land around the tomb: a second plan, with a blueprint of its own.
//!
//! As with the tomb, passes work with the base at zero and the entrance facing south, and the
//! result is turned and moved at the end.

mod clearing;
mod dunes;
mod footpaths;
mod land;
mod monuments;
mod portals;
mod props;
mod rifts;
mod rough;
mod strata;
mod tiles;

use clearing::Clearing;
use land::Land;
pub use props::{Prop, PropKind};
pub use tiles::{Tile, TileKind};
use tomb_core::{Blueprint, CellBox, Facing, HeightField, IVec3, Marker, Materials, Stream, Theme};

use crate::{
    DesertParts, PartsError, Plan,
    build::{Frame, Measure},
    plan::theming::themed,
};

/// Cells of a host's ground around a tomb's clearing that get portals and props.
const HOST_MARGIN: i32 = 76;
/// Layers above and below the base beyond which a host's ground is cut off.
const HOST_RELIEF: i32 = 512;

/// A pass that shapes the land of one tile.
type Landform = fn(&Tile, &mut Land, &mut Stream);

/// The desert around a tomb, as plain data. All cells and boxes are in world space.
///
/// Its blueprint reshapes level ground whose top layer is the one under the tomb's base position.
/// Paint that ground first, then the desert, then the tomb. From any column of it a body can walk
/// to any other, in steps of one cell.
///
/// ```
/// use tomb_plan::{Desert, Plan, Settings};
///
/// let plan = Plan::new("Khufu", &Settings::default())?;
/// let desert = Desert::around(&plan).expect("it is switched on by default");
///
/// assert_eq!(desert.tiles().len(), 25);
/// let portal = desert.markers()[0].at;
/// assert_eq!(portal.y - desert.ground_at(portal), Desert::PORTAL_HEIGHT);
/// # Ok::<(), tomb_plan::SettingsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Desert {
    /// The layer of the base position.
    level: i32,
    parts: DesertParts,
}

impl Desert {
    /// Cells from the ground up to a portal.
    pub const PORTAL_HEIGHT: i32 = 7;

    /// Plans the desert of a tomb's seed and settings, or `None` if `desert.enabled` is false.
    ///
    /// On [a host's hills](Plan::host_ground) and on [land of its own](Plan::with_ground), it lies
    /// [over](Self::over) that ground.
    pub fn around(plan: &Plan) -> Option<Self> {
        let (seed, settings) = (plan.seed(), plan.settings());
        if !settings.desert.enabled {
            return None;
        } else if let Some(parts) = plan.parts().own_land.clone() {
            return Some(Self { level: settings.monument.base_position.y, parts });
        } else if let Some(hills) = plan.host_ground() {
            return Some(Self::over(plan, |x, z| hills.height_at(x, z)));
        }
        let frame = Frame::new(settings.monument.base_position, settings.monument.facing);
        let clearing = Clearing::around(plan, frame);
        let tiles = tiles::draw(settings, &clearing, &mut seed.stream("desert tiles"));

        let area = tiles.iter().fold(CellBox::EMPTY, |all, tile| all.union(tile.bounds));
        let mut land = Land::rolling(area, &clearing, &mut seed.stream("desert swell"));
        // Rock stands out of the sand, and a rift cuts through both.
        let landforms: [(TileKind, Landform); 3] = [
            (TileKind::Dunes, dunes::heap),
            (TileKind::Rough, rough::break_up),
            (TileKind::Rift, rifts::tear),
        ];
        for (kind, shape) in landforms {
            for (number, tile) in (0..).zip(&tiles).filter(|(_, tile)| tile.kind == kind) {
                shape(tile, &mut land, &mut seed.numbered_stream("desert tile", number));
            }
        }
        monuments::build(&mut land, &clearing, &mut seed.stream("desert monuments"));
        footpaths::join_all(&mut land);

        let blueprint = strata::paint(&land, &tiles, frame, &mut seed.stream("desert beds"));
        Some(Self::of(plan, &land, &clearing, tiles, themed(blueprint, &settings.theme)))
    }

    /// A desert with no tiles and no strokes: just the portals and the room for props on your ground,
    /// within 80 cells of the plan. `ground` gives the first layer above it for an x and a z.
    pub fn over(plan: &Plan, ground: impl Fn(i32, i32) -> i32) -> Self {
        let monument = &plan.settings().monument;
        let frame = Frame::new(monument.base_position, monument.facing);
        let clearing = Clearing::of_all(plan, frame);
        let height = |column: IVec3| {
            let at = frame.cell(column);
            ground(at.x, at.z).saturating_sub(frame.origin.y).clamp(-HOST_RELIEF, HOST_RELIEF)
        };
        let land = Land::given(clearing.tomb.widened(HOST_MARGIN), &clearing, height);
        let blueprint = Blueprint::new(frame.origin, Materials::new(), Vec::new());
        Self::of(plan, &land, &clearing, Vec::new(), blueprint.expect("it has no strokes"))
    }

    /// Hangs the portals, and moves all into the world.
    fn of(
        plan: &Plan,
        land: &Land,
        clearing: &Clearing,
        tiles: Vec<Tile>,
        blueprint: Blueprint,
    ) -> Self {
        let (settings, area) = (plan.settings(), land.area);
        let frame = Frame::new(settings.monument.base_position, settings.monument.facing);
        let stream = &mut plan.seed().stream("desert portals");
        let portals = portals::hang(settings.desert.portals, land, clearing, stream);
        let [lowest, highest] = land.range(area);
        let placed = |columns: CellBox| {
            frame.cells(
                columns
                    .layers(lowest.min(0) - strata::SAND_DEPTH, highest.max(0) + props::HEADROOM),
            )
        };
        let placed_tile = |tile: Tile| Tile {
            kind: tile.kind,
            facing: frame.facing(tile.facing),
            bounds: placed(tile.bounds),
        };
        let drop_zones = portals.iter().map(|portal| portals::drop_zone(portal.at));
        let bounds = placed(area);
        let height = |offset: IVec3| {
            (frame.origin.y + land.ground(frame.local(bounds.min + offset)) - bounds.min.y) as u16
        };
        let ground = HeightField::from_fn([bounds.size().x, bounds.size().z], height);
        let parts = DesertParts {
            ground: ground.expect("a desert is far smaller than a height field can be"),
            keep_clear: clearing.boxes().chain(drop_zones).map(placed).collect(),
            tiles: tiles.into_iter().map(placed_tile).collect(),
            markers: portals.into_iter().map(|portal| frame.marker(portal)).collect(),
            bounds,
            blueprint,
        };
        Self { level: frame.origin.y, parts }
    }

    /// Puts the desert of a plan together without the planner, if the parts lie around that plan.
    pub fn from_parts(parts: DesertParts, plan: &Plan) -> Result<Self, PartsError> {
        let base = plan.settings().monument.base_position;
        parts.validate(base).map(|()| Self { level: base.y, parts })
    }

    /// The same land, with its blueprint [in another theme](Plan::rethemed) than its plan's.
    #[must_use]
    pub fn rethemed(mut self, plan: &Plan, theme: &Theme) -> Self {
        self.parts.blueprint = plan.rethemed(&self.parts.blueprint, theme);
        self
    }

    /// All that it is made of.
    pub fn parts(&self) -> &DesertParts {
        &self.parts
    }

    /// The voxels, as strokes. `tomb-voxel` takes this as a generator.
    pub fn blueprint(&self) -> &Blueprint {
        &self.parts.blueprint
    }

    /// The columns of all tiles, from under the deepest rift to over any portal or prop.
    pub fn bounds(&self) -> CellBox {
        self.parts.bounds
    }

    /// The tiles, row by row from the back of the monument to its front.
    pub fn tiles(&self) -> &[Tile] {
        &self.parts.tiles
    }

    /// The portals. Each faces the monument, and is on floor 0.
    pub fn markers(&self) -> &[Marker] {
        &self.parts.markers
    }

    /// Where no prop may stand: around the tomb, its setting and the way to it, and under each portal.
    /// The boxes have the layers of [`bounds`](Self::bounds).
    pub fn keep_clear(&self) -> &[CellBox] {
        &self.parts.keep_clear
    }

    /// The first layer above the ground in a cell's column, where feet stand. Under the monument and
    /// beyond the rim, that is the layer of the base position.
    pub fn ground_at(&self, column: impl Into<IVec3>) -> i32 {
        let (bounds, column) = (self.bounds(), column.into().with_y(self.bounds().min.y));
        if !bounds.contains(column) {
            return self.level;
        }
        column.y + i32::from(self.parts.ground.height(column - bounds.min))
    }

    /// Whether a prop can stand where it is: on the ground, off the boxes to
    /// [keep clear](Self::keep_clear), neither floating nor buried, and with a way to walk round it.
    ///
    /// Props that pass, and whose footprints do not touch, cut no one off.
    pub fn has_room_for(&self, prop: Prop) -> bool {
        let with_way_round = prop.footprint().grown([1, 0, 1]);
        let is_gentle = |column: IVec3| {
            let ground = self.ground_at(column);
            let beside = Facing::ALL.map(|way| column + way.step());
            let mut beside = beside.into_iter().filter(|&next| with_way_round.contains(next));
            (ground - prop.at.y).abs() <= 1
                && beside.all(|next| (self.ground_at(next) - ground).abs() <= 1)
        };
        self.parts.bounds.contains(prop.at)
            && self.ground_at(prop.at) == prop.at.y
            && !self.parts.keep_clear.iter().any(|cells| cells.meets(prop.footprint()))
            && with_way_round.cells().all(is_gentle)
    }

    /// Whether what a prop of a theme's has beyond its footprint, such as a tree's crown, is clear of
    /// the ground and of the boxes to [keep clear](Self::keep_clear).
    pub fn has_room_around(&self, prop: Prop, theme: &Theme) -> bool {
        prop.overhangs(theme).all(|cells| {
            let columns = cells.layers(prop.at.y, prop.at.y + 1);
            !self.parts.keep_clear.iter().any(|clear| clear.meets(columns))
                && columns
                    .cells()
                    .all(|column| self.ground_at(column) <= cells.min.y.max(prop.at.y))
        })
    }
}
