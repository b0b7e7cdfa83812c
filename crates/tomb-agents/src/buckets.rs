//! Slots grouped by a key.

use hashbrown::{HashTable, hash_table::Entry};

use crate::id::Slot;

const END: Slot = Slot::MAX;

pub(crate) trait Key: Copy + Eq {
    fn hash(self) -> u64;
}

#[derive(Clone, Copy)]
struct Link<K> {
    key: Option<K>,
    previous: Slot,
}

/// Each slot is in at most one bucket. A bucket is a list threaded through the slots, so it owns no
/// memory, and only [`grow`](Self::grow) allocates.
#[derive(Clone)]
pub(crate) struct Buckets<K> {
    links: Vec<Link<K>>,
    /// On its own, so that a walk touches little memory.
    next: Vec<Slot>,
    /// The key and the first slot of each bucket.
    heads: HashTable<(K, Slot)>,
    gathered: Vec<Slot>,
    pub(crate) slots_visited: u64,
    pub(crate) buckets_visited: u64,
}

impl<K: Key> Buckets<K> {
    pub(crate) fn new() -> Self {
        let (links, next, heads, gathered) = Default::default();
        Self { links, next, heads, gathered, slots_visited: 0, buckets_visited: 0 }
    }

    pub(crate) fn grow(&mut self, slots: usize) {
        let Self { links, next, heads, gathered, .. } = self;
        links.resize(slots, Link { key: None, previous: END });
        next.resize(slots, END);
        gathered.reserve(slots - gathered.len());
        // A table that is at most half full clears out its deleted entries in place.
        heads.reserve(2 * slots - heads.len(), |head| head.0.hash());
    }

    pub(crate) fn key(&self, slot: Slot) -> Option<K> {
        self.links[slot as usize].key
    }

    /// Puts a slot in a bucket, and takes it out of the one that it was in.
    pub(crate) fn insert(&mut self, slot: Slot, key: K) {
        self.remove(slot);
        let Self { links, next, heads, .. } = self;
        let second = match heads.entry(key.hash(), |head| head.0 == key, |head| head.0.hash()) {
            Entry::Occupied(head) => core::mem::replace(&mut head.into_mut().1, slot),
            Entry::Vacant(head) => {
                head.insert((key, slot));
                END
            }
        };
        let index = slot as usize;
        (links[index], next[index]) = (Link { key: Some(key), previous: END }, second);
        if second != END {
            links[second as usize].previous = slot;
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: Slot) {
        let Some(key) = self.links[slot as usize].key.take() else { return };
        let (before, after) = (self.links[slot as usize].previous, self.next[slot as usize]);
        if after != END {
            self.links[after as usize].previous = before;
        }
        if before != END {
            self.next[before as usize] = after;
        } else if let Ok(head) = self.heads.find_entry(key.hash(), |entry| entry.1 == slot) {
            if after == END {
                head.remove();
            } else {
                head.into_mut().1 = after;
            }
        }
    }

    /// The slots in these buckets, in an order that nothing may depend on.
    pub(crate) fn gather(&mut self, wanted: impl Iterator<Item = K>) -> &[Slot] {
        let Self { next, heads, gathered, .. } = self;
        gathered.clear();
        wanted.for_each(|key| {
            self.buckets_visited += 1;
            gathered.extend(heads.find(key.hash(), |head| head.0 == key).map(|head| head.1));
        });
        // Walking all the lists abreast lets their cache misses overlap.
        let mut walked = 0;
        while let Some(&slot) = gathered.get(walked) {
            if next[slot as usize] != END {
                gathered.push(next[slot as usize]);
            }
            walked += 1;
        }
        self.slots_visited += walked as u64;
        gathered
    }
}
