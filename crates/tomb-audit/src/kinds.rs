use tomb_core::MaterialKind::{self, *};

/// Each kind that the audit tells apart, at the place of its code.
const BY_CODE: [MaterialKind; 8] = [Untouched, Solid, Crumbling, Lava, Air, Water, Climbable, Door];

const fn code_of(kind: MaterialKind) -> u8 {
    match kind {
        Untouched => 0,
        Solid => 1,
        Crumbling => 2,
        Lava => 3,
        Air | Decor => 4,
        Water => 5,
        Climbable => 6,
        Door | Gate => 7,
        _ => panic!("the audit has no code for this kind: give it one, or another plane"),
    }
}

// A new kind stops the build here.
const _: () = {
    let mut kinds = MaterialKind::ALL;
    while let [kind, rest @ ..] = kinds {
        assert!((code_of(*kind) as usize) < BY_CODE.len());
        kinds = rest;
    }
};

/// The kind of each cell of a tile, as three planes of bits. Decor is air to every rule, and a gate is a
/// door until the site tells them apart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Kinds([u64; 3]);

impl Kinds {
    #[inline]
    pub(crate) fn all(kind: MaterialKind) -> Self {
        let code = code_of(kind);
        Self([1, 2, 4].map(|plane| if code & plane == 0 { 0 } else { u64::MAX }))
    }

    /// The cells of one kind.
    #[inline]
    pub(crate) fn of(self, kind: MaterialKind) -> u64 {
        let ([a, b, c], [x, y, z]) = (self.0, Self::all(kind).0);
        !(a ^ x | b ^ y | c ^ z)
    }

    /// Air, water and vines.
    #[inline]
    pub(crate) fn open(self) -> u64 {
        let [a, b, c] = self.0;
        c & !(a & b)
    }

    /// Water and vines.
    #[inline]
    pub(crate) fn holding(self) -> u64 {
        let [a, b, c] = self.0;
        c & (a ^ b)
    }

    /// The kind of the cell that has this bit.
    #[inline]
    pub(crate) fn at(self, bit: u64) -> MaterialKind {
        let [a, b, c] = self.0.map(|plane| usize::from(plane & bit != 0));
        BY_CODE[a + 2 * b + 4 * c]
    }

    /// Gives some cells the kinds that they have in `other`.
    #[inline]
    pub(crate) fn paint(&mut self, bits: u64, other: Self) {
        for (plane, other) in self.0.iter_mut().zip(other.0) {
            *plane = *plane & !bits | other & bits;
        }
    }
}
