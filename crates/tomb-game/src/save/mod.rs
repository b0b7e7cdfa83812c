//! The game's state as bytes. Saves, replays and the state hash are all made of these, so nothing
//! can be hashed and not saved.

mod foreign;
pub(crate) mod migration;
pub(crate) mod replay;
pub(crate) mod snapshot;
mod values;

use tomb_core::{Digest, IVec3, MaterialId, Materials};
use tomb_voxel::World;

use crate::GameError;

/// Raise this with any change to what a release has written. Read what is new with
/// [`Reader::since`], and work out its value for older saves in [`migration`].
const VERSION: u64 = 2;
/// The memory that one list may take once it is read: two days of a player's inputs.
const MOST_LIST_BYTES: u64 = 1 << 30;

/// Why a game cannot be loaded. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The state ends early, or holds something impossible.
    #[error("the saved state is damaged: {0}")]
    Damaged(String),
    /// A later release wrote it.
    #[error("the saved state has version {0}, and this release reads up to version {VERSION}")]
    Newer(u64),
    /// It holds a material that has to come from the rules, and they lack it.
    #[error("the saved game holds the material `{0}`, which is not among the rules' materials")]
    UnknownMaterial(String),
    /// A save of version 1 was made with rules that changed a material of the plan. It does not say
    /// how, and these rules do not change it.
    #[error(
        "the game was saved with rules that change the material `{0}`: load it with the same change \
         among the rules' materials"
    )]
    ChangedMaterial(String),
    /// It holds the state of a system that the rules lack.
    #[error(
        "the saved game holds the state of the system `{0}`, which is not among the rules' systems"
    )]
    UnknownSystem(String),
    /// The checkpoint is of another game, or of this one before it was regenerated.
    #[error("the checkpoint was taken in another game")]
    OtherGame,
    /// It names a kind of creature that the rules lack, or its settings are out of range.
    #[error(transparent)]
    Rules(#[from] GameError),
}

impl LoadError {
    /// [`Damaged`](Self::Damaged), with what is wrong.
    pub fn damaged(fault: impl ToString) -> Self {
        Self::Damaged(fault.to_string())
    }

    /// Names the creature or the system whose state is damaged.
    pub(crate) fn within(self, name: &str) -> Self {
        match self {
            Self::Damaged(fault) => Self::Damaged(format!("in a `{name}`, {fault}")),
            other => other,
        }
    }

    pub(crate) fn unless(holds: bool, fault: &str) -> Result<(), Self> {
        holds.then_some(()).ok_or_else(|| Self::damaged(fault))
    }
}

/// A value that can be part of a saved game.
///
/// Materials are kept by name, and cells by their distance from the world's origin. A value that
/// could not be read, such as NaN, is written as one that can.
pub trait Saved: Sized {
    /// Writes it, as at least one value.
    fn save(&self, out: &mut Writer);

    /// Reads what [`save`](Self::save) wrote.
    fn load(from: &mut Reader) -> Result<Self, LoadError>;
}

/// Takes the values that a [`Reader`] gives back in the same order.
#[derive(Debug)]
pub struct Writer<'a> {
    bytes: Vec<u8>,
    origin: IVec3,
    materials: &'a Materials,
}

impl<'a> Writer<'a> {
    /// A writer of the cells and materials of a world. It starts with the format's version.
    pub fn new(world: &'a World) -> Self {
        let mut out =
            Self { bytes: Vec::new(), origin: world.origin(), materials: world.materials() };
        out.number(VERSION);
        out
    }

    /// Adds a value.
    pub fn put(&mut self, value: &impl Saved) -> &mut Self {
        value.save(self);
        self
    }

    /// All that was written.
    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    /// Adds what `write` does as one piece, whose reader cannot stray out of it.
    pub(crate) fn piece(&mut self, write: impl FnOnce(&mut Self)) {
        let mut inner = Self { bytes: Vec::new(), ..*self };
        write(&mut inner);
        self.blob(&inner.bytes);
    }

    /// Adds items as a `Vec` of them would.
    pub(crate) fn list<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
        write: impl Fn(T, &mut Self),
    ) {
        self.number(items.len() as u64);
        items.for_each(|item| write(item, self));
    }

    pub(crate) fn blob(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.bytes.extend(bytes);
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        let (words, rest) = self.bytes.as_chunks();
        words.iter().for_each(|&word| _ = digest.number(u64::from_le_bytes(word)));
        rest.iter().for_each(|&byte| _ = digest.number(byte.into()));
    }

    /// Seven bits to a byte, the lowest first. The top bit says that more follow.
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

/// Gives back the values that a [`Writer`] took.
#[derive(Debug)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    version: u64,
    origin: IVec3,
    materials: &'a Materials,
}

impl<'a> Reader<'a> {
    /// A reader of what [`Writer::finish`] gave, for the cells and materials of a world.
    pub fn new(bytes: &'a [u8], world: &'a World) -> Result<Self, LoadError> {
        let (origin, materials) = (world.origin(), world.materials());
        let mut from = Self { bytes, version: 0, origin, materials };
        match from.number()? {
            0 => Err(LoadError::damaged("it has no version")),
            version @ 1..=VERSION => Ok(Self { version, ..from }),
            version => Err(LoadError::Newer(version)),
        }
    }

    /// The version of the format that the bytes were written in: 1 by release 0.1, and 2 since.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Reads on, for the cells and materials of another world.
    pub(crate) fn in_world(self, world: &'a World) -> Self {
        Self { origin: world.origin(), materials: world.materials(), ..self }
    }

    /// What was added in a version. From an older one it reads nothing, and gives the default.
    pub(crate) fn since<T: Default>(
        &mut self,
        version: u64,
        read: impl FnOnce(&mut Self) -> Result<T, LoadError>,
    ) -> Result<T, LoadError> {
        if self.version < version { Ok(T::default()) } else { read(self) }
    }

    /// The next value.
    pub fn take<T: Saved>(&mut self) -> Result<T, LoadError> {
        T::load(self)
    }

    /// Whether all has been read. A creature that has gained a field can so read its older saves.
    pub fn is_at_end(&self) -> bool {
        self.bytes.is_empty()
    }

    pub(crate) fn finish(&self) -> Result<(), LoadError> {
        LoadError::unless(self.is_at_end(), "there is more than was expected")
    }

    pub(crate) fn piece<T>(
        &mut self,
        read: impl FnOnce(&mut Reader) -> Result<T, LoadError>,
    ) -> Result<T, LoadError> {
        let mut inner = Reader { bytes: self.blob()?, ..*self };
        read(&mut inner).and_then(|value| inner.finish().map(|()| value))
    }

    /// It reserves nothing, so a false length costs no memory.
    pub(crate) fn list<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, LoadError>,
    ) -> Result<Vec<T>, LoadError> {
        let length = self.number()?;
        LoadError::unless(length <= self.bytes.len() as u64, "it ends early")?;
        LoadError::unless(length * size_of::<T>() as u64 <= MOST_LIST_BYTES, "a list is too long")?;
        (0..length).map(|_| read(self)).collect()
    }

    pub(crate) fn blob(&mut self) -> Result<&'a [u8], LoadError> {
        let length = self.number()?;
        self.bytes(usize::try_from(length).unwrap_or(usize::MAX))
    }

    pub(crate) fn text(&mut self) -> Result<&'a str, LoadError> {
        str::from_utf8(self.blob()?).map_err(LoadError::damaged)
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8], LoadError> {
        self.bytes.split_off(..count).ok_or_else(|| LoadError::damaged("it ends early"))
    }

    fn number(&mut self) -> Result<u64, LoadError> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.bytes(1)?[0];
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(LoadError::damaged("a number is too long"))
    }
}

impl Saved for MaterialId {
    fn save(&self, out: &mut Writer) {
        let materials = out.materials;
        out.blob(materials[*self].name.as_bytes());
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let name = from.text()?;
        from.materials.id(name).ok_or_else(|| LoadError::UnknownMaterial(name.to_owned()))
    }
}

/// Saves a struct as these fields in this order, which is the format: only ever add to the end, as
/// `field since version`. With `= start`, the fields are set on that value. Those after `rebuilt`
/// are not saved, and are read as their defaults.
macro_rules! record {
    (@take $from:ident) => { $from.take()? };
    (@take $from:ident $version:literal) => { $from.since($version, $crate::Reader::take)? };
    (@load $from:ident; $($field:tt $($version:literal)?),* $(; $($rebuilt:ident),*)?) => {
        Ok(Self {
            $($field: $crate::save::record!(@take $from $($version)?),)*
            $($($rebuilt: Default::default(),)*)?
        })
    };
    (@load $from:ident $start:expr; $($field:tt $($version:literal)?),*) => {{
        let mut value = $start;
        $(value.$field = $crate::save::record!(@take $from $($version)?);)*
        Ok(value)
    }};
    ($type:ty $(= $start:expr =>)? {
        $($field:tt $(since $version:literal)?),* $(,)? $(; rebuilt $($rebuilt:ident),*)?
    }) => {
        impl $crate::Saved for $type {
            fn save(&self, out: &mut $crate::Writer) {
                $(out.put(&self.$field);)*
            }

            fn load(from: &mut $crate::Reader) -> Result<Self, $crate::LoadError> {
                $crate::save::record!(@load from $($start)?; $($field $($version)?),* $(; $($rebuilt),*)?)
            }
        }
    };
}

/// Saves an enum as the number of its variant, and then that variant's fields.
macro_rules! variants {
    ($type:ty, $what:literal; $($number:literal => $variant:ident $(($($field:ident),*))?),*) => {
        impl $crate::Saved for $type {
            fn save(&self, out: &mut $crate::Writer) {
                match self {$(
                    Self::$variant $(($($field),*))? => out.put(&($number as u8))$($(.put($field))*)?,
                )*};
            }

            fn load(from: &mut $crate::Reader) -> Result<Self, $crate::LoadError> {
                match from.take::<u8>()? {
                    $($number => {
                        $($(let $field = from.take()?;)*)?
                        Ok(Self::$variant $(($($field),*))?)
                    })*
                    _ => Err($crate::LoadError::damaged(concat!($what, " is of no known sort"))),
                }
            }
        }
    };
}
pub(crate) use {record, variants};
