use crate::{LoadError, Reader, Saved, Writer};

/// A place in an [`Inventory`], counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Slot(pub u16);

/// Some of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Stack<I> {
    /// What it is.
    pub item: I,
    /// How many.
    pub count: u32,
}

/// A drag from one slot to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Transfer {
    /// Where the items are.
    pub from: Slot,
    /// Where they are dropped.
    pub to: Slot,
    /// How many at most.
    pub count: u32,
}

impl Transfer {
    /// A drag of the whole stack.
    pub fn all(from: Slot, to: Slot) -> Self {
        Self { from, to, count: u32::MAX }
    }
}

/// Slots that hold stacks of any item. Nothing here creates or loses one: what does not fit is
/// handed back, or stays where it was.
///
/// ```
/// use tomb_game::pieces::{Inventory, Slot, Transfer};
///
/// let mut bag = Inventory::new(2, 10);
/// assert_eq!(bag.add("gold", 25), 5);
/// assert!(bag.take("gold", 12));
/// assert!(bag.transfer(Transfer { from: Slot(0), to: Slot(1), count: 3 }));
/// assert_eq!((bag.count("gold"), bag.get(Slot(1)).unwrap().count), (8, 3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inventory<I> {
    slots: Vec<Option<Stack<I>>>,
    stack_limit: u16,
    /// The items that have a limit of their own.
    limits: Vec<(I, u16)>,
}

impl<I: Copy + PartialEq> Inventory<I> {
    /// So many empty slots, each for up to `stack_limit` of one item.
    pub fn new(slots: u16, stack_limit: u16) -> Self {
        Self { slots: vec![None; slots.into()], stack_limit, limits: Vec::new() }
    }

    /// The most that one slot holds of an item with no limit of its own.
    pub fn stack_limit(&self) -> u16 {
        self.stack_limit
    }

    /// The most that one slot holds of an item.
    pub fn limit_of(&self, item: I) -> u16 {
        self.limits.iter().find(|limit| limit.0 == item).map_or(self.stack_limit, |limit| limit.1)
    }

    /// Gives these items limits of their own, from 1, and all others the usual one. A stack that is
    /// then too large is spread over free slots. Returns what no longer fits.
    #[must_use = "what did not fit would be lost"]
    pub fn set_limits(&mut self, limits: impl IntoIterator<Item = (I, u16)>) -> Vec<Stack<I>> {
        self.limits = limits.into_iter().map(|(item, limit)| (item, limit.max(1))).collect();
        let mut spilled = Vec::new();
        for slot in (0..self.slots.len() as u16).map(Slot) {
            let excess =
                |stack: Stack<I>| stack.count.saturating_sub(self.limit_of(stack.item).into());
            spilled.extend(self.take_from(slot, self.get(slot).map_or(0, excess)));
        }
        spilled.retain_mut(|stack| {
            stack.count = self.add(stack.item, stack.count);
            stack.count > 0
        });
        spilled
    }

    /// Every slot, with what is in it.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = (Slot, Option<Stack<I>>)> {
        self.slots.iter().enumerate().map(|(index, &stack)| (Slot(index as u16), stack))
    }

    /// What is in a slot. `None` if it is empty, or there is no such slot.
    pub fn get(&self, slot: Slot) -> Option<Stack<I>> {
        *self.slots.get(usize::from(slot.0))?
    }

    /// The first slot that holds an item.
    pub fn find(&self, item: I) -> Option<Slot> {
        self.slots()
            .find(|(_, stack)| stack.is_some_and(|stack| stack.item == item))
            .map(|slot| slot.0)
    }

    /// How many of an item there are in all.
    pub fn count(&self, item: I) -> u32 {
        let stacks = self.slots.iter().flatten();
        stacks.filter(|stack| stack.item == item).map(|stack| stack.count).sum()
    }

    /// Tops up the stacks of an item, and then fills empty slots. Returns how many did not fit.
    #[must_use = "what did not fit would be lost"]
    pub fn add(&mut self, item: I, mut count: u32) -> u32 {
        for wants_empty in [false, true] {
            for index in 0..self.slots.len() {
                if self.slots[index].is_none() == wants_empty {
                    count -= self.fill(index, item, count);
                }
            }
        }
        count
    }

    /// Takes out so many of an item, from the last stacks first. If there are fewer, it takes none
    /// and returns false.
    pub fn take(&mut self, item: I, mut count: u32) -> bool {
        let has_enough = self.count(item) >= count;
        for slot in (0..self.slots.len() as u16).rev().map(Slot).filter(|_| has_enough) {
            if self.get(slot).is_some_and(|stack| stack.item == item) {
                count -= self.take_from(slot, count).map_or(0, |taken| taken.count);
            }
        }
        has_enough
    }

    /// Takes up to `count` out of one slot, and returns them.
    pub fn take_from(&mut self, slot: Slot, count: u32) -> Option<Stack<I>> {
        let stack = self.get(slot).filter(|_| count > 0)?;
        let left = stack.count.saturating_sub(count);
        self.slots[usize::from(slot.0)] = (left > 0).then_some(Stack { count: left, ..stack });
        Some(Stack { count: stack.count - left, ..stack })
    }

    /// Moves as many as fit into an empty slot or onto the same item. A whole stack that is dropped
    /// on another item changes places with it. Returns whether anything moved.
    pub fn transfer(&mut self, Transfer { from, to, count }: Transfer) -> bool {
        let target = usize::from(to.0);
        let Some(stack) = self.get(from).filter(|_| from != to && target < self.slots.len()) else {
            return false;
        };
        if count >= stack.count && self.get(to).is_some_and(|other| other.item != stack.item) {
            self.slots.swap(from.0.into(), target);
            return true;
        }
        let moved = self.fill(target, stack.item, count.min(stack.count));
        self.take_from(from, moved).is_some()
    }

    /// Puts in as many as fit, and returns how many that is.
    fn fill(&mut self, index: usize, item: I, count: u32) -> u32 {
        let held = self.slots[index].unwrap_or(Stack { item, count: 0 });
        let room = if held.item == item { u32::from(self.limit_of(item)) - held.count } else { 0 };
        let added = count.min(room);
        if added > 0 {
            self.slots[index] = Some(Stack { item, count: held.count + added });
        }
        added
    }
}

impl<I: Saved> Saved for Stack<I> {
    fn save(&self, out: &mut Writer) {
        out.put(&self.item).put(&self.count);
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        Ok(Self { item: from.take()?, count: from.take()? })
    }
}

impl<I: Saved + Copy + PartialEq> Saved for Inventory<I> {
    fn save(&self, out: &mut Writer) {
        out.put(&self.slots).put(&self.stack_limit).put(&self.limits);
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let (slots, stack_limit) = from.take()?;
        let it = Self { slots, stack_limit, limits: from.since(2, Reader::take)? };
        let is_in_limit =
            |stack: &Stack<I>| (1..=it.limit_of(stack.item).into()).contains(&stack.count);
        let fits = it.slots.len() <= u16::MAX.into() && it.slots.iter().flatten().all(is_in_limit);
        LoadError::unless(fits, "an inventory is too full, or has an empty stack").map(|()| it)
    }
}

crate::save::record!(Slot { 0 });

crate::save::record!(Transfer { from, to, count });
