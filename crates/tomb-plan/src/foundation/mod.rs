//! Fits a tomb to a host's hills.
//!
//! Passes work on columns in the tomb's own frame, at layer 0: the base position is the origin, and
//! the entrance faces south.

mod approach;
mod earthworks;
mod ground;
mod heights;
mod masonry;
mod pads;
mod vines;

use approach::Approach;
use earthworks::Earthworks;
pub use heights::HostGround;
use pads::Precinct;
use tomb_core::{Blueprint, BlueprintError, CellBox, IVec3, Marker, MarkerKind, MaterialError};

use crate::{PartsError, Plan, PlanParts, build::Frame};

/// Layers above or below the base that the ground may lie.
const MOST_RELIEF: i32 = 128;
/// Cells from the forecourt to the foot of the longest stair.
const LONGEST_APPROACH: i32 = 192;
/// Cells around a founded tomb whose heights the plan keeps.
const KEPT_MARGIN: i32 = 16;

/// Why a tomb could not be [fitted to the ground](Plan::with_foundation).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FoundationError {
    /// The plan is of an authored level, which has no forecourt.
    #[error("a level cannot have a foundation; only a tomb can")]
    NotATomb,
    /// The plan has an `approach` marker.
    #[error("the tomb has a foundation already; start from the plan without one")]
    AlreadyFounded,
    /// Within 25 cells of the terrace or the stair, the ground is more than 128 from the base.
    #[error(
        "the ground at x {}, z {} is at height {}, more than {MOST_RELIEF} from the base at {base}",
        at.x, at.z, at.y
    )]
    #[non_exhaustive]
    GroundOutOfReach {
        /// The column, and the height that was given for it.
        at: IVec3,
        /// The height of the base.
        base: i32,
    },
    /// No stair of up to 192 cells, ahead or to either side, ends on ground that a body can walk
    /// away on.
    #[error(
        "no stair of up to {LONGEST_APPROACH} cells from the forecourt at {from} meets ground that \
         can be walked on; move or turn the tomb"
    )]
    #[non_exhaustive]
    NoApproach {
        /// The end of the forecourt.
        from: IVec3,
    },
    /// The plan's table has no room for the new materials, or has another of the same name.
    #[error(transparent)]
    Material(#[from] MaterialError),
    /// With its foundation, the plan would pass the limits of a blueprint.
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    /// With its foundation, the plan would pass the limits of a plan.
    #[error(transparent)]
    Parts(#[from] PartsError),
}

impl Plan {
    /// The same tomb, fitted to your hills. `ground` gives the first layer above the ground for an x
    /// and a z, and may be asked about a column more than once.
    ///
    /// The tomb gets a level terrace: on a plinth where the ground is lower than its base, and in a
    /// walled cutting where it is higher. A stair leads from the forecourt to the
    /// [foot of the approach](Self::approach). No cell that the tomb paints changes, and on level
    /// ground at the height of the base, only the marker is added.
    ///
    /// The plan [keeps the heights](Self::host_ground) within 16 cells of it.
    ///
    /// ```
    /// use tomb_plan::{Plan, Settings};
    ///
    /// let hillside = |_x: i32, z: i32| -z / 4;
    /// let plan = Plan::new("Khufu", &Settings::default())?.with_foundation(hillside)?;
    ///
    /// let foot = plan.approach().unwrap().at;
    /// assert_eq!(foot.y, hillside(foot.x, foot.z));
    /// assert!(foot.y < plan.entrance().at.y - 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_foundation(
        &self,
        ground: impl Fn(i32, i32) -> i32,
    ) -> Result<Self, FoundationError> {
        let (mut parts, _) = self.founded(&ground)?;
        let foot = parts.markers.iter().filter(|marker| marker.kind == MarkerKind::Approach);
        let built =
            foot.fold(parts.blueprint.bounds(), |all, marker| all.union(CellBox::cell(marker.at)));
        let base = self.settings().monument.base_position.y;
        parts.host_ground = HostGround::sampled(built.grown([KEPT_MARGIN; 3]), base, &ground);
        Ok(Self::from_parts(parts)?)
    }

    /// The parts with a foundation, and the layer of cells over each of its floors.
    fn founded(
        &self,
        ground: &dyn Fn(i32, i32) -> i32,
    ) -> Result<(PlanParts, Vec<CellBox>), FoundationError> {
        if self.is_level() {
            return Err(FoundationError::NotATomb);
        }
        if self.approach().is_some() {
            return Err(FoundationError::AlreadyFounded);
        }
        let frame = Frame::new(self.settings().monument.base_position, self.entrance().facing);
        let host = Host { frame, ground };

        let precinct = Precinct::around(self, &host);
        let approach = Approach::shortest(&precinct, &host)?;
        let works = Earthworks::grade(&approach.pads, &host)?;

        let mut parts = self.parts().clone();
        parts.markers.push(frame.marker(approach.foot));
        if works.moves_earth() {
            let vines = vines::ways_back(&works, approach.foot.at);
            let mut materials = self.blueprint().materials().clone();
            let (mut strokes, markers) =
                masonry::build(&works, &approach, &vines, frame, &mut materials)?;
            // The tomb paints last, and so keeps every cell of its own.
            strokes.extend_from_slice(self.blueprint().strokes());
            parts.blueprint = Blueprint::new(self.blueprint().origin(), materials, strokes)?;
            parts.markers.extend(markers);
        }
        let floors = approach.pads.iter().map(|pad| pad.columns.layers(pad.level, pad.level + 1));
        Ok((parts, floors.map(|floor| frame.cells(floor)).collect()))
    }

    /// The marker on the host's ground at the foot of the stair, once the tomb has a
    /// [foundation](Self::with_foundation). Start players here, or lead a road to it.
    pub fn approach(&self) -> Option<&Marker> {
        self.markers_of(MarkerKind::Approach).next()
    }

    /// The first layer above the level ground that it stands in. `None` once it has a
    /// [foundation](Self::with_foundation).
    pub fn ground_level(&self) -> Option<i32> {
        self.approach().is_none().then_some(self.settings().monument.base_position.y)
    }

    /// The hills that it was [fitted to](Self::with_foundation), which its untouched cells stand for.
    /// With none, those cells are level ground up to the base.
    pub fn host_ground(&self) -> Option<&HostGround> {
        self.parts().host_ground.as_ref()
    }
}

/// The host's ground, seen from the tomb.
struct Host<'a> {
    frame: Frame,
    ground: &'a dyn Fn(i32, i32) -> i32,
}

impl Host<'_> {
    /// The first cell above the ground of a column, in world space.
    fn surface(&self, column: IVec3) -> IVec3 {
        let at = self.frame.cell(column);
        at.with_y((self.ground)(at.x, at.z))
    }

    /// Counted from the base, and kept where sums of a few cannot overflow.
    fn height(&self, column: IVec3) -> i32 {
        self.surface(column).y.saturating_sub(self.frame.origin.y).clamp(-1 << 24, 1 << 24)
    }
}
