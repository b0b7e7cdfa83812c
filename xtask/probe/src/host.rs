//! Stdin and stdout. On wasm32 the standard library has neither, so `run.mjs` lends them.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native::{read, show_panics, write};
#[cfg(target_arch = "wasm32")]
pub(crate) use node::{read, show_panics, write};

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use std::io::{self, Read, Write};

    use crate::Fallible;

    pub(crate) fn read() -> Fallible<Vec<u8>> {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn write(bytes: &[u8]) -> Fallible {
        io::stdout().write_all(bytes)?;
        Ok(io::stdout().flush()?)
    }

    pub(crate) fn show_panics() {}
}

#[cfg(target_arch = "wasm32")]
mod node {
    use std::{iter, panic};

    use crate::Fallible;

    // SAFETY: only numbers cross, and the engine checks the signatures.
    #[expect(unsafe_code)]
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// -1 at the end.
        safe fn read_byte() -> i32;
        safe fn write_byte(stream: u32, byte: u32);
    }

    pub(crate) fn read() -> Fallible<Vec<u8>> {
        Ok(iter::from_fn(|| u8::try_from(read_byte()).ok()).collect())
    }

    pub(crate) fn write(bytes: &[u8]) -> Fallible {
        bytes.iter().for_each(|&byte| write_byte(1, byte.into()));
        Ok(())
    }

    pub(crate) fn show_panics() {
        panic::set_hook(Box::new(|panic| {
            format!("{panic}\n").bytes().for_each(|byte| write_byte(2, byte.into()));
        }));
    }
}
