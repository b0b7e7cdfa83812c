//! The things that stand about in the desert. A game says where; this says what they look like.

mod shapes;

use std::collections::BTreeMap;

use tomb_core::{
    Blueprint, BlueprintError, CellBox, Digest, Facing, IVec3, MaterialKind, Seed, Theme,
    theme::{PropDesign, PropShape, ShortName},
};

use super::land::within;
use crate::build::{Frame, Palette};

/// Layers over the ground that hold a portal, and any prop of ours.
pub(super) const HEADROOM: i32 = 12;

/// What a [`Prop`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PropKind {
    /// A carved shaft with a gilded point, or the stump of one that has fallen.
    Obelisk,
    /// A date palm, or a pair of them.
    Palm,
    /// A boulder among smaller stones.
    Rock,
    /// The skeleton of a great horned beast. Bodies pass through it.
    Bones,
    /// One of a theme's.
    #[non_exhaustive]
    Own {
        /// Its name in the theme.
        name: ShortName,
        /// Its [`reach`](Self::reach).
        reach: u8,
        /// Whether it may stand on a slope.
        on_slopes: bool,
    },
}

impl PropKind {
    /// The planner's own.
    pub const ALL: &[Self] = &[Self::Obelisk, Self::Palm, Self::Rock, Self::Bones];

    /// The kinds of a theme's land, each with its weight: ours, and then the theme's own.
    pub fn all_in(theme: &Theme) -> Vec<(Self, u32)> {
        let palette = crate::materials();
        let is_solid = |shape: &&PropShape| {
            let ours = palette.id(&shape.material).map(|id| palette[id].kind);
            let kind = ours.or_else(|| Some(theme.own_material(&shape.material)?.kind));
            kind.is_some_and(MaterialKind::blocks_bodies)
        };
        let reach_of = |shape: &PropShape| {
            [shape.from, shape.to].map(|[x, _, z]| x.unsigned_abs().max(z.unsigned_abs()))
        };
        let own = theme.props.iter().filter_map(|(&name, design)| {
            let reach = design.shapes.as_ref()?.iter().filter(is_solid).flat_map(reach_of).max();
            Some(Self::own(name, reach.unwrap_or(0), design.on_slopes.unwrap_or(false)))
        });
        let weighted = |kind: Self| {
            let weight = kind.design_in(theme).and_then(|design| design.weight);
            (kind, weight.map_or(kind.default_weight(), u32::from))
        };
        Self::ALL.iter().copied().chain(own).map(weighted).collect()
    }

    /// A theme's kind, from its parts.
    pub const fn own(name: ShortName, reach: u8, on_slopes: bool) -> Self {
        Self::Own { name, reach, on_slopes }
    }

    /// The name in files and themes.
    pub fn name(&self) -> &str {
        match self {
            Self::Obelisk => "obelisk",
            Self::Palm => "palm",
            Self::Rock => "rock",
            Self::Bones => "bones",
            Self::Own { name, .. } => name.as_str(),
        }
    }

    fn design_in(self, theme: &Theme) -> Option<&PropDesign> {
        theme.props.get(&ShortName::new(self.name())?)
    }

    /// Cells from the middle of its square footprint to each side. Twice this plus one is the
    /// footprint's width.
    pub const fn reach(self) -> u32 {
        match self {
            Self::Palm => 1,
            Self::Obelisk | Self::Rock | Self::Bones => 2,
            Self::Own { reach, .. } => reach as u32,
        }
    }

    /// How often to draw it, against the weights of the other kinds.
    pub const fn default_weight(self) -> u32 {
        match self {
            Self::Obelisk => 10,
            Self::Palm => 45,
            Self::Rock => 35,
            Self::Bones | Self::Own { .. } => 10,
        }
    }

    /// Whether it belongs only on ground that is nearly level.
    pub const fn is_limited_by_slope(self) -> bool {
        !matches!(self, Self::Rock | Self::Own { on_slopes: true, .. })
    }
}

/// A prop in its place.
///
/// It reaches one layer into the ground, so it does not float where that is a cell lower.
///
/// ```
/// use tomb_plan::{Prop, PropKind, tomb_core::Facing};
///
/// let rock = Prop::new(PropKind::Rock, [40, 2, -7], Facing::East);
/// let blueprint = Prop::blueprint([0, 0, 0], [rock])?;
/// assert_eq!(blueprint.materials()[blueprint.block_at(rock.at)].name, "boulder");
/// # Ok::<(), tomb_plan::tomb_core::BlueprintError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Prop {
    /// What it is.
    pub kind: PropKind,
    /// The first cell above the ground, in the middle of its footprint.
    pub at: IVec3,
    /// The way that it faces.
    pub facing: Facing,
}

impl Prop {
    /// A prop from its parts.
    pub fn new(kind: PropKind, at: impl Into<IVec3>, facing: Facing) -> Self {
        Self { kind, at: at.into(), facing }
    }

    /// The columns that hold all of its solid blocks, at the layer of [`at`](Self::at).
    pub fn footprint(self) -> CellBox {
        within(self.kind.reach() as i32, self.kind.reach() as i32).moved(self.at)
    }

    /// The boxes of its shapes that reach past the footprint.
    pub(super) fn overhangs(self, theme: &Theme) -> impl Iterator<Item = CellBox> {
        let shapes = self.kind.design_in(theme).and_then(|design| design.shapes.as_deref());
        let (frame, footprint) = (Frame::new(self.at, self.facing), self.footprint());
        let boxes = shapes.unwrap_or_default().iter().map(move |shape| frame.cells(shape.cells()));
        boxes.filter(move |cells| !footprint.encloses(cells.layers(self.at.y, self.at.y + 1)))
    }

    /// The voxels of some props, to be painted over the ground.
    ///
    /// Props of one kind differ a little, by where they stand from `origin`. Pass the tomb's base
    /// position, and they are the same wherever that is. It fails only if they lie too far out or
    /// too far apart for one blueprint.
    pub fn blueprint(
        origin: impl Into<IVec3>,
        props: impl IntoIterator<Item = Self>,
    ) -> Result<Blueprint, BlueprintError> {
        Self::blueprint_in(&Theme::default(), origin, props)
    }

    /// The same in a theme, which must be the one that any props of its own came from.
    pub fn blueprint_in(
        theme: &Theme,
        origin: impl Into<IVec3>,
        props: impl IntoIterator<Item = Self>,
    ) -> Result<Blueprint, BlueprintError> {
        let (origin, (palette, materials)) = (origin.into(), Palette::new());
        let mut materials = materials.changed(|material| theme.apply(material));
        let mut ids = BTreeMap::new();
        for shape in theme.props.values().flat_map(|design| design.shapes.iter().flatten()) {
            ids.entry(&*shape.material).or_insert_with(|| {
                let ours = materials.id(&shape.material);
                ours.or_else(|| materials.add(theme.own_material(&shape.material)?).ok())
            });
        }
        let mut strokes = Vec::new();
        for Self { kind, at, facing } in props {
            if !CellBox::SPACE.contains(at) {
                return Err(BlueprintError::OutOfSpace(CellBox::cell(at)));
            }
            let place = Digest::default().cell(at.wrapping_sub(origin)).finish();
            let stream = &mut Seed::from(place).stream(kind.name());
            let own = kind
                .design_in(theme)
                .map(|design| shapes::designed(design, (&materials, &ids), stream));
            for mut stroke in own.into_iter().flatten().chain(shapes::of(kind, &palette, stream)) {
                stroke.bounds = Frame::new(at, facing).cells(stroke.bounds);
                strokes.push((!matches!(kind, PropKind::Own { .. }), stroke));
            }
        }
        // One prop's crown must not cut through another's trunk.
        strokes.sort_by_key(|(is_ours, stroke)| {
            *is_ours || materials[stroke.material].kind.blocks_bodies()
        });
        Blueprint::new(origin, materials, strokes.into_iter().map(|(_, stroke)| stroke).collect())
    }
}
