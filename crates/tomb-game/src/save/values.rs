//! How plain values are saved.

use std::{collections::BTreeMap, ops::RangeInclusive, time::Duration};

use tomb_core::{CellBox, Facing, Floor, IVec3, Vec3, theme::ShortName};

use super::{LoadError, Reader, Saved, Writer};

/// The most that a vector has along an axis.
const LONGEST: f32 = 1e9;

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Saved for $type {
            fn save(&self, out: &mut Writer) {
                out.number((*self).into());
            }

            fn load(from: &mut Reader) -> Result<Self, LoadError> {
                from.number()?.try_into().map_err(|_| LoadError::damaged("a number is too large"))
            }
        }
    )*};
}
whole_numbers!(bool, u8, u16, u32, u64);

impl Saved for i32 {
    fn save(&self, out: &mut Writer) {
        // The sign goes in the lowest bit, so that small numbers are short.
        out.put(&((self << 1) ^ (self >> 31)).cast_unsigned());
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        from.take().map(|bits: u32| (bits >> 1).cast_signed() ^ -(bits & 1).cast_signed())
    }
}

impl Saved for i64 {
    fn save(&self, out: &mut Writer) {
        out.put(&((self << 1) ^ (self >> 63)).cast_unsigned());
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        from.take().map(|bits: u64| (bits >> 1).cast_signed() ^ -(bits & 1).cast_signed())
    }
}

/// Exact to the bit. NaN, whose bits differ between platforms, is written as 0.
impl Saved for f32 {
    fn save(&self, out: &mut Writer) {
        out.bytes.extend(if self.is_nan() { 0.0 } else { *self }.to_le_bytes());
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let value = Self::from_le_bytes(from.bytes(4)?.as_chunks().0[0]);
        LoadError::unless(!value.is_nan(), "a number is NaN").map(|()| value)
    }
}

/// It is cut to 10⁹ along each axis.
impl Saved for Vec3 {
    fn save(&self, out: &mut Writer) {
        self.to_array().iter().for_each(|axis| axis.clamp(-LONGEST, LONGEST).save(out));
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let vector = Self::new(from.take()?, from.take()?, from.take()?);
        LoadError::unless(vector.abs().max_element() <= LONGEST, "a point is too far")
            .map(|()| vector)
    }
}

/// A cell in world space. One outside [`CellBox::SPACE`] is written as the nearest inside.
impl Saved for IVec3 {
    fn save(&self, out: &mut Writer) {
        let cell = Self::clamp(*self, CellBox::SPACE.min, CellBox::SPACE.max - 1);
        let Self { x, y, z } = cell.wrapping_sub(out.origin);
        out.put(&x).put(&y).put(&z);
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let cell = Self::new(from.take()?, from.take()?, from.take()?).wrapping_add(from.origin);
        LoadError::unless(CellBox::SPACE.contains(cell), "a cell is too far").map(|()| cell)
    }
}

super::record!(CellBox { min, max });

/// Up to 584 years.
impl Saved for Duration {
    fn save(&self, out: &mut Writer) {
        out.number(self.as_nanos().try_into().unwrap_or(u64::MAX));
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        from.take().map(Self::from_nanos)
    }
}

impl Saved for String {
    fn save(&self, out: &mut Writer) {
        out.blob(self.as_bytes());
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        from.text().map(Into::into)
    }
}

impl Saved for ShortName {
    fn save(&self, out: &mut Writer) {
        out.blob(self.as_str().as_bytes());
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        from.text()?.parse().map_err(LoadError::damaged)
    }
}

impl Saved for Facing {
    fn save(&self, out: &mut Writer) {
        out.number(*self as u64);
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        from.take().map(|quarters| Self::North.turned(quarters))
    }
}

super::record!(Floor { 0 });

impl<T: Saved> Saved for Option<T> {
    fn save(&self, out: &mut Writer) {
        out.put(&self.is_some());
        self.iter().for_each(|value| value.save(out));
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        from.take::<bool>()?.then(|| from.take()).transpose()
    }
}

impl<T: Saved> Saved for Vec<T> {
    fn save(&self, out: &mut Writer) {
        out.list(self.iter(), T::save);
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        from.list(T::load)
    }
}

impl<K: Saved + Ord, V: Saved> Saved for BTreeMap<K, V> {
    fn save(&self, out: &mut Writer) {
        out.list(self.iter(), |(key, value), out| _ = out.put(key).put(value));
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        from.take().map(|entries: Vec<(K, V)>| entries.into_iter().collect())
    }
}

impl<T: Saved + Copy + Default, const N: usize> Saved for [T; N] {
    fn save(&self, out: &mut Writer) {
        self.iter().for_each(|value| value.save(out));
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let mut values = [T::default(); N];
        values.iter_mut().try_for_each(|value| from.take().map(|it| *value = it)).map(|()| values)
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    fn save(&self, out: &mut Writer) {
        out.put(&self.0).put(&self.1);
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        Ok((from.take()?, from.take()?))
    }
}

impl<T: Saved> Saved for RangeInclusive<T> {
    fn save(&self, out: &mut Writer) {
        out.put(self.start()).put(self.end());
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        Ok(from.take()?..=from.take()?)
    }
}
