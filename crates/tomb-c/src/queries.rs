//! A tomb, and what is asked of it as a whole.

use std::ffi::c_char;

use tomb_embed::{
    EmbeddedTomb, Export, Gates, TombSource,
    tomb_core::{CellBox, IVec3, MoveKind},
    tomb_nav::PathOutcome,
};

use crate::{
    call::{Failure, TombStatus, answer, bad_argument, guarded, text},
    handles::{TombHandle, keep, tomb_of},
};

/// A flag of `tomb_export`: add the ground, the desert and its props.
pub const TOMB_EXPORT_LAND: u32 = 1;
/// A flag of `tomb_export`: in a `.glb`, give every flame a real light, and bake none.
pub const TOMB_EXPORT_ALL_LIGHTS: u32 = 2;
/// A flag of `tomb_path`: lead through the gates and the vault's door.
pub const TOMB_PATH_GATES_OPEN: u32 = 1;

/// A cube of 1 m.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "they are its coordinates")]
pub struct TombCell {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl From<IVec3> for TombCell {
    fn from(IVec3 { x, y, z }: IVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<TombCell> for IVec3 {
    fn from(TombCell { x, y, z }: TombCell) -> Self {
        Self { x, y, z }
    }
}

/// Some cells.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TombBox {
    /// The lowest.
    pub min: TombCell,
    /// The one past the highest, along each axis.
    pub max: TombCell,
}

/// A file, or text.
#[repr(C)]
#[derive(Debug)]
pub struct TombBytes {
    /// To pass to `tomb_free`.
    pub owner: TombHandle,
    /// A zero follows them.
    pub data: *const u8,
    /// Without that zero.
    pub length: usize,
}

impl TombBytes {
    fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let mut bytes = bytes.into();
        bytes.reserve_exact(1);
        bytes.push(0);
        Self { data: bytes.as_ptr(), length: bytes.len() - 1, owner: keep(bytes) }
    }
}

/// How a waypoint is reached from the one before.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum TombMove {
    /// In a straight line, which may go up and down steps.
    Walk = 0,
    /// Up one block.
    Step = 1,
    /// Off an edge.
    Drop = 2,
    /// Over a gap.
    Leap = 3,
    /// Within water.
    Swim = 4,
    /// Along vines.
    Climb = 5,
}

/// A place to head for.
#[repr(C)]
#[derive(Debug)]
pub struct TombWaypoint {
    /// The cell of the feet.
    pub cell: TombCell,
    /// The middle of the soles.
    pub point: [f32; 3],
    /// How to get here.
    pub kind: TombMove,
}

/// How a search ended.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum TombOutcome {
    /// The waypoints lead to the goal. With any other outcome there are none.
    Reached = 0,
    /// No safe moves lead there.
    Unreachable = 1,
    /// A body has no footing at the start.
    StartNotWalkable = 2,
    /// It has none at the goal.
    GoalNotWalkable = 3,
}

/// The answer to a search.
#[repr(C)]
#[derive(Debug)]
pub struct TombPath {
    /// To pass to `tomb_free`.
    pub owner: TombHandle,
    /// How it ended.
    pub outcome: TombOutcome,
    /// In metres of walking.
    pub cost: f32,
    /// The start is not one of them.
    pub waypoints: *const TombWaypoint,
    /// How many there are.
    pub waypoint_count: usize,
}

/// The audit's verdict.
#[repr(C)]
#[derive(Debug)]
pub struct TombAudit {
    /// With none, the tomb is proved playable.
    pub fault_count: usize,
    /// A line for each, with its rule and its place. Free its `owner`.
    pub report: TombBytes,
}

fn checked(flags: u32, known: u32) -> Result<impl Fn(u32) -> bool, Failure> {
    match flags & !known {
        0 => Ok(move |flag| flags & flag != 0),
        other => {
            Err(bad_argument(format_args!("`flags` has {other}, which is no flag of this call")))
        }
    }
}

/// Plans a tomb. `seed` is a number or any text. `preset` is `tiny`, `small`, `default` or `vast`, and
/// `settings` is the TOML of a settings file, which may name a theme. Those two may be null.
///
/// # Safety
/// Each text ends in a zero, and `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_new(
    seed: *const c_char,
    preset: *const c_char,
    settings: *const c_char,
    out: *mut TombHandle,
) -> TombStatus {
    // SAFETY: The caller vouches for each pointer, and no text is kept.
    unsafe {
        answer(out, || {
            let seed = text("seed", seed)?.ok_or_else(|| bad_argument("`seed` is null"))?;
            let mut source = TombSource::default();
            source.preset = text("preset", preset)?.unwrap_or_default();
            source.settings = text("settings", settings)?.unwrap_or_default();
            Ok(keep(EmbeddedTomb::new(seed, &source)?))
        })
    }
}

/// What `tomb info --json` prints: materials, markers, rooms, gates, loot and measures.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_info(tomb: TombHandle, out: *mut TombBytes) -> TombStatus {
    // SAFETY: The caller vouches for `out`.
    unsafe { answer(out, || Ok(TombBytes::new(tomb_of(tomb)?.info()?))) }
}

/// The box around all of its blocks.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_bounds(tomb: TombHandle, out: *mut TombBox) -> TombStatus {
    let bounds = || tomb_of(tomb).map(|tomb| tomb.plan().bounds());
    // SAFETY: The caller vouches for `out`.
    unsafe { answer(out, || bounds().map(|it| TombBox { min: it.min.into(), max: it.max.into() })) }
}

/// Fills the start of `blocks` with any box's cells, as indices into the info's `materials`. 0 is
/// untouched and 1 is air. Z runs fastest, then y, then x. `length` is how many it has room for.
///
/// # Safety
/// `blocks` has room for `length` items, which no other thread uses meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_blocks(
    tomb: TombHandle,
    cells: TombBox,
    blocks: *mut u16,
    length: usize,
) -> TombStatus {
    guarded(|| {
        let (tomb, cells) =
            (tomb_of(tomb)?, CellBox { min: cells.min.into(), max: cells.max.into() });
        let volume = usize::try_from(cells.volume()).unwrap_or(usize::MAX);
        if blocks.is_null() {
            return Err(bad_argument("`blocks` is null"));
        } else if volume > length {
            return Err(bad_argument(format_args!(
                "the box has {volume} cells, and `length` is {length}"
            )));
        }
        // SAFETY: The caller vouches for that many and more. They are given values before the slice
        // is made.
        let blocks = unsafe {
            blocks.write_bytes(0, volume);
            std::slice::from_raw_parts_mut(blocks, volume)
        };
        Ok(tomb.blocks(cells, blocks)?)
    })
}

/// The way of a body of 0.6 by 1.8 m between two cells of its feet. The first call with each value of
/// `flags` builds a walk graph, and takes far longer than the rest.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_path(
    tomb: TombHandle,
    from: TombCell,
    to: TombCell,
    flags: u32,
    out: *mut TombPath,
) -> TombStatus {
    let search = || {
        let has = checked(flags, TOMB_PATH_GATES_OPEN)?;
        let gates = if has(TOMB_PATH_GATES_OPEN) { Gates::Open } else { Gates::Shut };
        let path = tomb_of(tomb)?.path(from, to, gates)?;
        let waypoints = Vec::from_iter(path.waypoints.iter().map(|waypoint| TombWaypoint {
            cell: waypoint.cell.into(),
            point: waypoint.point.into(),
            kind: match waypoint.kind {
                MoveKind::Step => TombMove::Step,
                MoveKind::Drop => TombMove::Drop,
                MoveKind::Leap => TombMove::Leap,
                MoveKind::Swim => TombMove::Swim,
                MoveKind::Climb => TombMove::Climb,
                _ => TombMove::Walk,
            },
        }));
        Ok(TombPath {
            outcome: match path.outcome {
                PathOutcome::Reached => TombOutcome::Reached,
                PathOutcome::StartNotWalkable => TombOutcome::StartNotWalkable,
                PathOutcome::GoalNotWalkable => TombOutcome::GoalNotWalkable,
                _ => TombOutcome::Unreachable,
            },
            cost: path.cost(),
            waypoints: waypoints.as_ptr(),
            waypoint_count: waypoints.len(),
            owner: keep(waypoints),
        })
    };
    // SAFETY: The caller vouches for `out`.
    unsafe { answer(out, search) }
}

/// Audits it, as `tomb check` does.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_audit(tomb: TombHandle, out: *mut TombAudit) -> TombStatus {
    let audit = || {
        let faults = tomb_of(tomb)?.audit()?;
        let report = String::from_iter(faults.iter().map(|fault| format!("{fault}\n")));
        Ok(TombAudit { fault_count: faults.len(), report: TombBytes::new(report) })
    };
    // SAFETY: The caller vouches for `out`.
    unsafe { answer(out, audit) }
}

/// The bytes that `tomb export` writes. `format` is `glb`, `vox`, `schem`, `npy` or `json`.
///
/// # Safety
/// `format` ends in a zero, and `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_export(
    tomb: TombHandle,
    format: *const c_char,
    flags: u32,
    out: *mut TombBytes,
) -> TombStatus {
    let export = |format: Option<&str>| {
        let (tomb, has) =
            (tomb_of(tomb)?, checked(flags, TOMB_EXPORT_LAND | TOMB_EXPORT_ALL_LIGHTS)?);
        let mut export =
            Export::new(format.ok_or_else(|| bad_argument("`format` is null"))?.parse()?);
        (export.land, export.all_lights) = (has(TOMB_EXPORT_LAND), has(TOMB_EXPORT_ALL_LIGHTS));
        let mut bytes = Vec::new();
        // Its own threads, so that none is left running when a host unloads the library.
        let written = rayon::ThreadPoolBuilder::new().build_scoped(
            |thread| thread.run(),
            |threads| threads.install(|| tomb.export(export, &mut bytes, |_, _| {})),
        );
        written.map_err(|cause| Failure(TombStatus::Internal, cause.to_string()))??;
        Ok(TombBytes::new(bytes))
    };
    // SAFETY: The caller vouches for each pointer, and the text is not kept.
    unsafe { answer(out, || export(text("format", format)?)) }
}
