use std::io;

use tomb_core::CellBox;

/// Why a call failed. Its text names the cause, for a person to read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EmbedError {
    /// The settings or the theme cannot be read.
    #[error(transparent)]
    Read(#[from] tomb_io::ReadError),
    /// The settings do not suit the planner.
    #[error(transparent)]
    Settings(#[from] tomb_plan::SettingsError),
    /// The rules do not suit the plan.
    #[error(transparent)]
    Rules(#[from] tomb_game::GameError),
    /// A preset or a format has no such name.
    #[error("there is no {what} `{name}`; expected one of {known}")]
    Unknown {
        /// What was to be named.
        what: &'static str,
        /// The name that was given.
        name: String,
        /// The names that there are.
        known: String,
    },
    /// An option would have no effect on a format.
    #[error("{option} cannot be added to a .{format} file")]
    NoEffect {
        /// What was asked for.
        option: &'static str,
        /// The format's extension.
        format: &'static str,
    },
    /// The box is outside [`CellBox::SPACE`], or the buffer does not hold it.
    #[error(transparent)]
    Blocks(#[from] tomb_voxel::CarveError),
    /// A box ends before it starts.
    #[error("the box from {} to {} ends before it starts", .0.min, .0.max)]
    Reversed(CellBox),
    /// The land cannot be added.
    #[error(transparent)]
    Land(#[from] tomb_game::LandError),
    /// The plan is too large to audit.
    #[error(transparent)]
    Audit(#[from] tomb_audit::VoxelsError),
    /// The plan is too large for a walk graph.
    #[error(transparent)]
    Navigation(#[from] tomb_nav::NavError),
    /// No scene can be made of the plan.
    #[error(transparent)]
    Scene(#[from] tomb_scene::SceneError),
    /// The writer failed, or the format [does not hold](tomb_io::TooLarge) the plan.
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// The one of `all` that has this name, in any case.
pub(crate) fn named<T: Copy>(
    what: &'static str,
    name: &str,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, EmbedError> {
    let found = all.iter().copied().find(|&it| name_of(it).eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| {
        let known = Vec::from_iter(all.iter().copied().map(name_of)).join(", ");
        EmbedError::Unknown { what, name: name.to_owned(), known }
    })
}
