//! Slots grouped by a key, and the grid arithmetic that keys are made with.

use core::hash::{BuildHasher, Hash};

use glam::{IVec3, Vec3};
use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

use crate::id::Slot;

const END: Slot = Slot::MAX;

#[derive(Clone, Copy)]
struct Link<K> {
    key: Option<K>,
    previous: Slot,
    next: Slot,
}

/// Each slot is in at most one bucket. A bucket is a list threaded through the slots, so it owns no
/// memory, and only [`grow`](Self::grow) allocates.
#[derive(Clone)]
pub(crate) struct Buckets<K> {
    links: Vec<Link<K>>,
    /// The first slot of each bucket, by the key in its link.
    heads: HashTable<Slot>,
    hasher: DefaultHashBuilder,
    gathered: Vec<Slot>,
    pub(crate) slots_visited: u64,
    pub(crate) buckets_visited: u64,
}

impl<K: Copy + Eq + Hash> Buckets<K> {
    pub(crate) fn new() -> Self {
        Self {
            links: Vec::new(),
            heads: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            gathered: Vec::new(),
            slots_visited: 0,
            buckets_visited: 0,
        }
    }

    pub(crate) fn grow(&mut self, slots: usize) {
        let Self { links, heads, hasher, gathered, .. } = self;
        links.resize(slots, Link { key: None, previous: END, next: END });
        gathered.clear();
        gathered.reserve(slots);
        // A table that is at most half full clears out its deleted entries in place.
        heads.reserve(2 * slots - heads.len(), |&head| hasher.hash_one(links[head as usize].key));
    }

    #[inline]
    pub(crate) fn key(&self, slot: Slot) -> Option<K> {
        self.links[slot as usize].key
    }

    /// Puts a slot in a bucket, and takes it out of the one that it was in.
    pub(crate) fn insert(&mut self, slot: Slot, key: K) {
        self.remove(slot);
        let Self { links, heads, hasher, .. } = self;
        let (key, key_of) = (Some(key), |&head: &Slot| links[head as usize].key);
        let rehash = |head: &Slot| hasher.hash_one(key_of(head));
        let next = match heads.entry(hasher.hash_one(key), |head| key_of(head) == key, rehash) {
            Entry::Occupied(head) => core::mem::replace(head.into_mut(), slot),
            Entry::Vacant(head) => {
                head.insert(slot);
                END
            }
        };
        links[slot as usize] = Link { key, previous: END, next };
        if next != END {
            links[next as usize].previous = slot;
        }
    }

    pub(crate) fn remove(&mut self, slot: Slot) {
        let Link { key: key @ Some(_), previous, next } = self.links[slot as usize] else { return };
        self.links[slot as usize].key = None;
        if next != END {
            self.links[next as usize].previous = previous;
        }
        if previous != END {
            self.links[previous as usize].next = next;
        } else if let Ok(head) = self.heads.find_entry(self.hasher.hash_one(key), |&it| it == slot)
        {
            if next == END {
                head.remove();
            } else {
                *head.into_mut() = next;
            }
        }
    }

    /// The slots in these buckets, in an order that nothing may depend on.
    pub(crate) fn gather(&mut self, keys: impl Iterator<Item = K>) -> &[Slot] {
        let Self { links, heads, hasher, gathered, .. } = self;
        gathered.clear();
        keys.map(Some).for_each(|key| {
            self.buckets_visited += 1;
            gathered.extend(heads.find(hasher.hash_one(key), |&it| links[it as usize].key == key));
        });
        // Walking all the lists abreast lets their cache misses overlap.
        let mut walked = 0;
        while let Some(&slot) = gathered.get(walked) {
            let next = links[slot as usize].next;
            if next != END {
                gathered.push(next);
            }
            walked += 1;
        }
        self.slots_visited += walked as u64;
        gathered
    }
}

/// `floor(point / size)`, without the library call that `floor` is on plain x86-64.
#[inline]
pub(crate) fn cell_of(point: Vec3, size: f32) -> IVec3 {
    let scaled = point / size;
    let toward_zero = scaled.as_ivec3();
    toward_zero - IVec3::from(scaled.cmplt(toward_zero.as_vec3()))
}

/// The cells of a box, both corners included.
pub(crate) fn cells(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> {
    let row = move |y, z| (min.x..=max.x).map(move |x| IVec3::new(x, y, z));
    (min.y..=max.y).flat_map(move |y| (min.z..=max.z).flat_map(move |z| row(y, z)))
}
