use crate::id::Slot;

/// A set of slots that costs nothing for those that are not in it.
#[derive(Clone, Default)]
pub(crate) struct SlotSet {
    /// The members, and room for all other slots and one more.
    list: Vec<Slot>,
    len: usize,
    bits: Vec<u64>,
}

impl SlotSet {
    pub(crate) fn grow(&mut self, slots: usize) {
        self.bits.resize(slots.div_ceil(64), 0);
        self.list.resize(slots + 1, 0);
    }

    #[inline(always)]
    pub(crate) fn contains(&self, slot: Slot) -> bool {
        self.bits[slot as usize / 64] & 1 << (slot % 64) != 0
    }

    #[inline(always)] // A call, however rare, costs a loop of moves its registers.
    pub(crate) fn insert(&mut self, slot: Slot) {
        if !self.contains(slot) {
            self.bits[slot as usize / 64] |= 1 << (slot % 64);
            self.list[self.len] = slot;
            self.len += 1;
        }
    }

    /// Has no branch on the condition, which cannot be predicted.
    #[inline]
    pub(crate) fn extend_where(&mut self, slots: &[Slot], condition: impl Fn(Slot) -> bool) {
        let (list, bits, mut len) = (&mut self.list[..], &mut self.bits[..], self.len);
        for &slot in slots {
            let (word, bit) =
                (&mut bits[slot as usize / 64], u64::from(condition(slot)) << (slot % 64));
            list[len] = slot;
            len += usize::from(bit & !*word != 0);
            *word |= bit;
        }
        self.len = len;
    }

    pub(crate) fn members(&self) -> &[Slot] {
        &self.list[..self.len]
    }

    pub(crate) fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(Slot) -> K) {
        self.list[..self.len].sort_unstable_by_key(|&slot| key(slot));
    }

    pub(crate) fn clear(&mut self) {
        let members = &self.list[..core::mem::take(&mut self.len)];
        members.iter().for_each(|&slot| self.bits[slot as usize / 64] = 0);
    }
}
