use tomb_core::Stream;

/// The planner's ways to choose at random.
pub(crate) trait Draw {
    /// One of the items, of which there must be some.
    fn one_of<T: Copy>(&mut self, items: &[T]) -> T;
    /// An item, as often as its share of the weights. `None` if they are all 0.
    fn by_weight<T>(&mut self, items: impl Iterator<Item = (T, u32)> + Clone) -> Option<T>;
}

impl Draw for Stream {
    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        *self.pick(items).expect("there is something to choose from")
    }

    #[inline]
    fn by_weight<T>(&mut self, mut items: impl Iterator<Item = (T, u32)> + Clone) -> Option<T> {
        let (drawn, mut sum) = (self.below(items.clone().map(|(_, weight)| weight).sum()), 0);
        items.find_map(|(item, weight)| {
            sum += weight;
            (drawn < sum).then_some(item)
        })
    }
}
