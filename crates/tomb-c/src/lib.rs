//! The C interface. `include/tomb.h` is generated from it, and states its rules.

#![expect(unsafe_code, reason = "C can only call unmangled functions, and passes raw pointers")]
#![expect(clippy::exhaustive_structs, clippy::exhaustive_enums, reason = "their layout is fixed")]

mod call;
mod handles;
mod level;
mod queries;

pub use call::*;
pub use handles::*;
pub use level::*;
pub use queries::*;

#[cfg(test)]
mod tests {
    #[test]
    fn the_header_is_that_of_the_code() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
        let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
        let builder = cbindgen::Builder::new().with_config(config);
        let mut header = Vec::new();
        builder.with_src(folder.join("src/lib.rs")).generate().unwrap().write(&mut header);
        let file = folder.join("include/tomb.h");
        if std::env::var_os("TOMB_BLESS").is_some() {
            std::fs::write(&file, &header).unwrap();
        }
        let [kept, made] = [std::fs::read(file).unwrap(), header].map(String::from_utf8);
        assert!(kept.unwrap().lines().eq(made.unwrap().lines()), "run this with TOMB_BLESS=1");
    }
}
