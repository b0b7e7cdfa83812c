//! Random choices.

use tomb_core::{Facing, Stream};

/// With at most [`MAX_CHOICES`] in a list, weights add up within a `u32`.
pub(crate) const MAX_WEIGHT: u32 = 1_000_000;
pub(crate) const MAX_CHOICES: u32 = 1024;

/// The index of one of the weights, each as likely as it is heavy. `None` if all are zero.
pub(crate) fn by_weight(
    stream: &mut Stream,
    mut weights: impl Iterator<Item = u32> + Clone,
) -> Option<usize> {
    let (drawn, mut sum) = (stream.below(weights.clone().sum()), 0);
    weights.position(|weight| {
        sum += weight;
        drawn < sum
    })
}

pub(crate) fn facing(stream: &mut Stream) -> Facing {
    Facing::North.turned(stream.below(4) as u8)
}
