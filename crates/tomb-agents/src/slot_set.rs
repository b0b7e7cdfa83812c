use crate::id::Slot;

/// A set of slots that costs nothing for those that are not in it.
#[derive(Clone, Default)]
pub(crate) struct SlotSet {
    members: Vec<Slot>,
    is_member: Vec<bool>,
}

impl SlotSet {
    pub(crate) fn grow(&mut self, slots: usize) {
        self.is_member.resize(slots, false);
        self.members.reserve(slots - self.members.len());
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: Slot) {
        if !core::mem::replace(&mut self.is_member[slot as usize], true) {
            self.members.push(slot);
        }
    }

    /// Empties the set, in the order of a key.
    pub(crate) fn drain_by_key<K: Ord, F: FnMut(&Slot) -> K>(
        &mut self,
        key: F,
    ) -> std::vec::Drain<'_, Slot> {
        self.members.iter().for_each(|&slot| self.is_member[slot as usize] = false);
        self.members.sort_unstable_by_key(key);
        self.members.drain(..)
    }
}
