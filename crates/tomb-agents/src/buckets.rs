//! Slots grouped by a key.

use core::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

use crate::id::Slot;

const END: Slot = Slot::MAX;

/// Each slot is in at most one bucket. A bucket is a list threaded through the slots, so it owns no
/// memory, and only [`grow`](Self::grow) allocates.
#[derive(Clone)]
pub(crate) struct Buckets<K> {
    keys: Vec<Option<K>>,
    /// On its own, so that a walk touches little memory.
    next: Vec<Slot>,
    previous: Vec<Slot>,
    /// The first slot of each bucket, by its key.
    heads: HashTable<Slot>,
    hasher: DefaultHashBuilder,
    gathered: Vec<Slot>,
    pub(crate) slots_visited: u64,
    pub(crate) buckets_visited: u64,
}

impl<K: Copy + Eq + Hash> Buckets<K> {
    pub(crate) fn new() -> Self {
        Self {
            keys: Vec::new(),
            next: Vec::new(),
            previous: Vec::new(),
            heads: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            gathered: Vec::new(),
            slots_visited: 0,
            buckets_visited: 0,
        }
    }

    pub(crate) fn grow(&mut self, slots: usize) {
        let Self { keys, next, previous, heads, hasher, gathered, .. } = self;
        keys.resize(slots, None);
        next.resize(slots, END);
        previous.resize(slots, END);
        gathered.reserve(slots - gathered.len());
        // A table that is at most half full clears out its deleted entries in place.
        heads.reserve(2 * slots - heads.len(), |&head| hasher.hash_one(keys[head as usize]));
    }

    pub(crate) fn key(&self, slot: Slot) -> Option<K> {
        self.keys[slot as usize]
    }

    /// Puts a slot in a bucket, and takes it out of the one that it was in.
    pub(crate) fn insert(&mut self, slot: Slot, key: K) {
        self.remove(slot);
        let Self { keys, next, previous, heads, hasher, .. } = self;
        let (key, key_of) = (Some(key), |&head: &Slot| keys[head as usize]);
        let rehash = |head: &Slot| hasher.hash_one(key_of(head));
        let second = match heads.entry(hasher.hash_one(key), |head| key_of(head) == key, rehash) {
            Entry::Occupied(head) => core::mem::replace(head.into_mut(), slot),
            Entry::Vacant(head) => {
                head.insert(slot);
                END
            }
        };
        let index = slot as usize;
        (keys[index], previous[index], next[index]) = (key, END, second);
        if second != END {
            previous[second as usize] = slot;
        }
    }

    pub(crate) fn remove(&mut self, slot: Slot) {
        let key @ Some(_) = self.keys[slot as usize].take() else { return };
        let (before, after) = (self.previous[slot as usize], self.next[slot as usize]);
        if after != END {
            self.previous[after as usize] = before;
        }
        if before != END {
            self.next[before as usize] = after;
        } else if let Ok(head) = self.heads.find_entry(self.hasher.hash_one(key), |&it| it == slot)
        {
            if after == END {
                head.remove();
            } else {
                *head.into_mut() = after;
            }
        }
    }

    /// The slots in these buckets, in an order that nothing may depend on.
    pub(crate) fn gather(&mut self, wanted: impl Iterator<Item = K>) -> &[Slot] {
        let Self { keys, next, heads, hasher, gathered, .. } = self;
        gathered.clear();
        wanted.map(Some).for_each(|key| {
            self.buckets_visited += 1;
            gathered.extend(heads.find(hasher.hash_one(key), |&head| keys[head as usize] == key));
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
