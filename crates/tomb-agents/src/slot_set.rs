use crate::id::Slot;

/// A set of slots that costs nothing for those that are not in it.
#[derive(Clone, Default)]
pub(crate) struct SlotSet {
    members: Vec<Slot>,
    bits: Vec<u64>,
}

impl SlotSet {
    pub(crate) fn grow(&mut self, slots: usize) {
        self.bits.resize(slots.div_ceil(64), 0);
        // `extend_where` writes all its candidates before it drops any.
        self.members.reserve(2 * slots - self.members.len());
    }

    #[inline]
    pub(crate) fn contains(&self, slot: Slot) -> bool {
        self.bits[slot as usize / 64] & 1 << (slot % 64) != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: Slot) {
        if !self.contains(slot) {
            self.bits[slot as usize / 64] |= 1 << (slot % 64);
            self.members.push(slot);
        }
    }

    /// Has no branch on the condition, which cannot be predicted.
    pub(crate) fn extend_where(&mut self, slots: &[Slot], condition: impl Fn(Slot) -> bool) {
        let mut len = self.members.len();
        self.members.extend_from_slice(slots);
        let (members, bits) = (&mut self.members[..], &mut self.bits[..]);
        for &slot in slots {
            let (word, bit) =
                (&mut bits[slot as usize / 64], u64::from(condition(slot)) << (slot % 64));
            members[len] = slot;
            len += usize::from(bit & !*word != 0);
            *word |= bit;
        }
        self.members.truncate(len);
    }

    pub(crate) fn members(&self) -> &[Slot] {
        &self.members
    }

    pub(crate) fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(Slot) -> K) {
        self.members.sort_unstable_by_key(|&slot| key(slot));
    }

    pub(crate) fn clear(&mut self) {
        self.members.drain(..).for_each(|slot| self.bits[slot as usize / 64] = 0);
    }
}
