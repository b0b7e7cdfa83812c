//! The Rust samples, which the build script gathers, and the TOML ones.

use std::{env, fs, path::Path, sync::Once};

use crate::{Page, copy_fixtures, file_of};

/// The samples name files from the working directory, which all tests share.
fn enter_scratch_folder() {
    static ENTERED: Once = Once::new();
    ENTERED.call_once(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual");
        copy_fixtures(&folder);
        env::set_current_dir(folder).unwrap();
    });
}

include!(concat!(env!("OUT_DIR"), "/samples.rs"));

#[test]
fn each_toml_sample_is_a_level_a_theme_or_settings() {
    let folder = tempfile::tempdir().unwrap();
    copy_fixtures(folder.path());
    let (file, mut count) = (folder.path().join("fixtures/sample.toml"), 0);
    for page in Page::all() {
        for sample in page.blocks("toml").filter(|sample| !sample.starts_with("[dependencies]")) {
            let file = file_of(sample).map_or(file.clone(), |name| folder.path().join(name));
            fs::write(&file, sample).unwrap();
            let outcome = match sample.contains("\nmap = ") {
                _ if file_of(sample).is_some() => tomb_io::read_theme(&file).map(drop),
                true => tomb_io::read_level(&file).map(drop),
                false => tomb_io::SettingsReader::read(Some(&file), &[]).map(drop),
            };
            assert_eq!(outcome, Ok(()), "in {}", page.path.display());
            count += 1;
        }
    }
    assert!(count >= 2);
}
