//! Whether a body can walk straight from one cell to another.

use tomb_core::IVec3;

use crate::NavGraph;

/// A column that the body passes over.
#[derive(Clone, Copy)]
struct Tread {
    cell: IVec3,
    is_roomy: bool,
}

impl NavGraph {
    /// Whether the body can walk in a straight line between the middles of two cells.
    ///
    /// It may go up and down steps. All that its box passes over must be dry ground, so the line cuts
    /// no corner and hangs over no edge.
    pub fn line_of_walk(&self, from: impl Into<IVec3>, to: impl Into<IVec3>) -> bool {
        let (from, to) = (from.into(), to.into());
        let (Some(first), true) = (self.tread(from), self.is_walkable(to)) else { return false };
        let span = (to - from).with_y(0);
        // The line is followed in slices across its longer axis, mirrored to run forward on both.
        let [long, short] =
            if span.x.abs() >= span.z.abs() { [IVec3::X, IVec3::Z] } else { [IVec3::Z, IVec3::X] };
        let [along, across] =
            [long, short].map(|axis| if axis.dot(span) < 0 { -axis } else { axis });
        let (length, shift) = (along.dot(span), across.dot(span));
        let slope = shift as f32 / length.max(1) as f32;
        // How near to a cell's middle the body's must come to overlap it, with a little to spare.
        let overlap = (1.02 - (self.body.cells().x as f32 - self.body.width) / 2.0).min(1.0);

        // The treads of the slice before, then of this one: at most four each.
        let (mut treads, mut count) = ([first; 8], 1);
        for slice in 0..=length {
            let lowest = ((slice as f32 - overlap) * slope - overlap).floor() as i32 + 1;
            let highest = ((slice as f32 + overlap) * slope + overlap).ceil() as i32 - 1;
            let before = count;
            for aside in lowest.max(0)..=highest.min(shift) {
                let Some(tread) =
                    self.tread_beside(from + along * slice + across * aside, &treads[..count])
                else {
                    return false;
                };
                treads[count] = tread;
                count += 1;
            }
            treads.copy_within(before..count, 0);
            count -= before;
        }
        treads[..count].iter().any(|tread| tread.cell == to)
    }

    #[inline]
    fn tread(&self, cell: IVec3) -> Option<Tread> {
        let (_, chunk, node) = self.locate(cell)?;
        let place = chunk.places[node.index()];
        place.is_dry.then_some(Tread { cell, is_roomy: place.is_roomy })
    }

    /// The ground in a column that the body can be over at the same time as each known tread that
    /// touches it.
    #[inline]
    fn tread_beside(&self, column: IVec3, known: &[Tread]) -> Option<Tread> {
        let mut touching =
            known.iter().filter(|place| (place.cell - column).with_y(0).abs().max_element() <= 1);
        let level = touching.clone().next()?.cell.y;
        let step = i32::from(u16::from(self.body.step).min(self.body.drop));
        let mut levels =
            [level].into_iter().chain((1..=step).flat_map(|rise| [level + rise, level - rise]));
        let new = levels.find_map(|y| self.tread(column.with_y(y)))?;
        let goes_with = |old: &Tread| {
            let rise = new.cell.y - old.cell.y;
            rise == 0 || rise.abs() <= step && if rise > 0 { old.is_roomy } else { new.is_roomy }
        };
        touching.all(goes_with).then_some(new)
    }
}
