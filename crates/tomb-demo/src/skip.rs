//! For the tests that need graphics, here and in `tests/`.

use std::io::Write;

/// Says that a test could not run. With `TOMB_REQUIRE_GRAPHICS` set, that is a failure.
pub(crate) fn skip(reason: &str) {
    let thread = std::thread::current();
    let message = format!("SKIPPED {}: {}", thread.name().unwrap_or_default(), reason.trim());
    assert!(std::env::var_os("TOMB_REQUIRE_GRAPHICS").is_none(), "{message}");
    // Not `eprintln!`, whose output the harness hides when a test passes.
    std::io::stderr().write_all((message + "\n").as_bytes()).unwrap();
}
