//! All that C holds, by number.

use std::{
    any::Any,
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tomb_embed::EmbeddedTomb;

use crate::call::{Failure, TombStatus, guarded};

/// A tomb, or the memory of a result.
pub type TombHandle = u64;

struct Handles {
    last: TombHandle,
    held: BTreeMap<TombHandle, Arc<dyn Any + Send + Sync>>,
}

fn handles() -> MutexGuard<'static, Handles> {
    static HANDLES: Mutex<Handles> = Mutex::new(Handles { last: 0, held: BTreeMap::new() });
    HANDLES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a value until its handle is freed. What it has on the heap does not move.
pub(crate) fn keep(value: impl Any + Send + Sync) -> TombHandle {
    let Handles { last, held } = &mut *handles();
    *last += 1;
    held.insert(*last, Arc::new(value));
    *last
}

pub(crate) fn tomb_of(handle: TombHandle) -> Result<Arc<EmbeddedTomb>, Failure> {
    let held = handles().held.get(&handle).cloned().ok_or_else(|| unknown(handle))?;
    let cause = || format!("the handle {handle} is a result's, not a tomb's");
    held.downcast().map_err(|_| Failure(TombStatus::BadHandle, cause()))
}

fn unknown(handle: TombHandle) -> Failure {
    Failure(TombStatus::BadHandle, format!("the handle {handle} is freed, or was never given out"))
}

/// Frees a tomb, or the `owner` of a result. 0 is allowed, and does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tomb_free(handle: TombHandle) -> TombStatus {
    guarded(|| {
        // Dropped after the lock is given back.
        let held = handles().held.remove(&handle);
        if held.is_some() || handle == 0 { Ok(()) } else { Err(unknown(handle)) }
    })
}
