//! What every call shares: its arguments are checked, and its errors become a code and a message.

use std::{
    cell::RefCell,
    ffi::{CStr, CString, c_char},
    fmt::Display,
    panic::{AssertUnwindSafe, catch_unwind},
};

use tomb_embed::EmbedError;

/// How a call ended.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TombStatus {
    /// It did what was asked.
    Ok = 0,
    /// A pointer is null, text is not UTF-8, or a name, an index or a size is wrong.
    BadArgument = 1,
    /// The handle is freed, made up, or of another kind.
    BadHandle = 2,
    /// The settings cannot be read, or make no tomb.
    BadSettings = 3,
    /// The tomb is too large for what was asked.
    TooLarge = 4,
    /// A bug in this library, or the system refused it a thread. The library goes on working.
    Internal = 5,
}

pub(crate) struct Failure(pub(crate) TombStatus, pub(crate) String);

pub(crate) fn bad_argument(cause: impl Display) -> Failure {
    Failure(TombStatus::BadArgument, cause.to_string())
}

impl From<EmbedError> for Failure {
    fn from(error: EmbedError) -> Self {
        use EmbedError::*;
        let status = match error {
            Read(_) | Settings(_) | Rules(_) => TombStatus::BadSettings,
            Unknown { .. } | NoEffect { .. } | Blocks(_) | Reversed(_) => TombStatus::BadArgument,
            _ => TombStatus::TooLarge,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Text for C, which cannot hold a zero byte.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

pub(crate) fn guarded(work: impl FnOnce() -> Result<(), Failure>) -> TombStatus {
    // A tomb never changes, so a panic cannot leave one half made.
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure(TombStatus::Internal, format!("a bug in the tomb library: {text}")))
    });
    let Err(Failure(status, message)) = outcome else { return TombStatus::Ok };
    // It is gone only while the thread ends.
    LAST_ERROR.try_with(|last| last.replace(c_text(&message))).ok();
    status
}

/// Does the work, and writes what it gives to `out`.
///
/// # Safety
/// `out` is null, or valid for a write.
pub(crate) unsafe fn answer<T>(
    out: *mut T,
    work: impl FnOnce() -> Result<T, Failure>,
) -> TombStatus {
    guarded(|| {
        if out.is_null() {
            return Err(bad_argument("`out` is null"));
        }
        // SAFETY: It is not null, so the caller vouches for it. Nothing there is read or dropped.
        work().map(|value| unsafe { out.write(value) })
    })
}

/// # Safety
/// `pointer` is null, or points to bytes that end in a zero and stay as they are for `'a`.
pub(crate) unsafe fn text<'a>(
    name: &str,
    pointer: *const c_char,
) -> Result<Option<&'a str>, Failure> {
    // SAFETY: It is not null, so the caller vouches for it.
    let bytes = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) });
    let text = bytes.map(CStr::to_str).transpose();
    text.map_err(|cause| bad_argument(format_args!("`{name}` is not UTF-8: {cause}")))
}

/// Why the last call that failed on this thread did, or empty text. It is the library's, and is valid
/// until the next one fails there.
#[unsafe(no_mangle)]
pub extern "C" fn tomb_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as `0.2.0`. A seed gives the same tomb wherever this is the same.
#[unsafe(no_mangle)]
pub extern "C" fn tomb_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message_for_its_own_thread() {
        // SAFETY: The library's own text ends in a zero, and is copied before the next call.
        let last = || unsafe { text("error", tomb_last_error()) }.ok().flatten().map(str::to_owned);
        let mut out = 1;
        // SAFETY: `out` is a local.
        let status = unsafe { answer(&raw mut out, || panic!("no {}\0", "luck")) };
        assert_eq!((status, out), (TombStatus::Internal, 1));
        assert_eq!(last().unwrap(), "a bug in the tomb library: no luck\\0");
        assert_eq!(std::thread::spawn(last).join().unwrap().unwrap(), "");
    }
}
