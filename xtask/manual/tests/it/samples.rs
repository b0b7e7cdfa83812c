//! The Rust samples, which the build script gathers, and the TOML ones.

use std::{env, fs, path::Path, sync::Once};

use crate::{Page, copy_fixtures, file_of};

/// The samples name files from the working directory, which all tests share.
fn enter_scratch_folder() {
    static ENTERED: Once = Once::new();
    ENTERED.call_once(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual");
        copy_fixtures(&folder);
        for page in Page::all() {
            let files = page.blocks("toml").filter_map(|sample| Some((file_of(sample)?, sample)));
            files.for_each(|(name, sample)| fs::write(folder.join(name), sample).unwrap());
        }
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
                _ if file_of(sample).is_some() && page.path.ends_with("themes.md") => {
                    tomb_io::read_theme(&file).map(drop)
                }
                true => tomb_io::read_level(&file).map(drop),
                false => {
                    tomb_io::GameReader::new().file(&file).and_then(|it| it.finish()).map(drop)
                }
            };
            assert_eq!(outcome, Ok(()), "in {}", page.path.display());
            count += 1;
        }
    }
    assert!(count >= 2);
}

#[test]
fn the_roguelite_is_as_short_as_the_readme_says() {
    let page = Page::read("docs/building.md".into());
    let lines = page.blocks("rust").flat_map(str::lines).filter(|line| !line.is_empty()).count();
    assert!(lines <= 70 && page.blocks("toml").count() == 1, "{lines}");
}
