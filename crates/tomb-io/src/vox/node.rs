//! The nodes of the scene graph, and their transforms.

use dot_vox::Dict;
use tomb_core::IVec3;

pub(super) enum Node {
    Transform {
        pose: Pose,
        layer: u32,
        child: u32,
    },
    Group(Vec<u32>),
    Shape(usize),
    /// Hidden, or a shape with no model.
    Nothing,
}

/// Quarter turns and mirrors, then a shift.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) rows: [IVec3; 3],
    pub(super) shift: IVec3,
}

impl Pose {
    pub(super) const IDENTITY: Self = Self { rows: IVec3::AXES, shift: IVec3::ZERO };

    /// Reads a frame. dot_vox's own way panics on a bad rotation, and ignores a bad shift.
    pub(super) fn of(frame: &Dict) -> Option<Self> {
        Some(Self {
            rows: frame.get("_r").map_or(Some(IVec3::AXES), |text| rows_of(text))?,
            shift: frame.get("_t").map_or(Some(IVec3::ZERO), |text| shift_of(text))?,
        })
    }

    pub(super) fn turn(self, vector: IVec3) -> IVec3 {
        self.rows.map(|row| row.dot(vector)).into()
    }

    /// `inner` first, and then this.
    pub(super) fn around(self, inner: Self) -> Self {
        let [x, y, z] = inner.rows;
        Self {
            rows: self.rows.map(|row| row.x * x + row.y * y + row.z * z),
            shift: self.turn(inner.shift) + self.shift,
        }
    }
}

/// Two bits each give the axis of the first two rows, and three more the signs of all three.
fn rows_of(text: &str) -> Option<[IVec3; 3]> {
    let bits = usize::from(text.trim().parse::<u8>().ok()?);
    let (first, second) = (bits & 3, bits >> 2 & 3);
    (first != second && first < 3 && second < 3).then(|| {
        let axes = [first, second, 3 - first - second];
        [0, 1, 2].map(|row| IVec3::AXES[axes[row]] * [1, -1][bits >> (4 + row) & 1])
    })
}

fn shift_of(text: &str) -> Option<IVec3> {
    let number = |word: &str| word.parse().ok().filter(|n: &i32| n.unsigned_abs() <= MAX_SHIFT);
    let numbers: Vec<_> = text.split_whitespace().map(number).collect::<Option<_>>()?;
    <[i32; 3]>::try_from(numbers).ok().map(IVec3::from)
}

const MAX_SHIFT: u32 = 1_000_000;
