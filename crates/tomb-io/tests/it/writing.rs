//! Contract: what is written holds the tomb, and a failed write loses nothing.

use std::{fs, io};

use tomb_core::{Facing, IVec3};
use tomb_plan::{Plan, Settings};

fn plan(seed: &str) -> Plan {
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.maze.floors) = (93, 4);
    (settings.monument.base_position, settings.monument.facing) =
        (IVec3::new(-500, 9, 77), Facing::East);
    Plan::new(seed, &settings).unwrap()
}

#[test]
fn another_reader_finds_the_point_query_in_the_npy() {
    let (plan, mut bytes, mut progress) = (plan("npy"), Vec::new(), Vec::new());
    tomb_io::write_npy(&plan, &mut bytes, |done, total| progress.push([done, total])).unwrap();
    let (array, bounds) = (npyz::NpyFile::new(&bytes[..]).unwrap(), plan.bounds());
    assert_eq!(array.shape(), bounds.size().to_array().map(|cells| cells as u64));
    assert_eq!(progress.last(), Some(&[array.shape()[0]; 2]));
    let strides = IVec3::from([0, 1, 2].map(|axis| array.strides()[axis] as i32));
    let values: Vec<u16> = array.into_vec().unwrap();
    assert_eq!((bytes.len() - 2 * values.len()) % 64, 0);
    for cell in bounds.cells() {
        assert_eq!(
            values[(cell - bounds.min).dot(strides) as usize],
            plan.blueprint().block_at(cell).index()
        );
    }
}

#[test]
fn a_seed_stays_text_in_the_summaries_and_the_plan_file() {
    let seed = "a \"quoted\\\" \u{1}\nline";
    let info: serde_json::Value = serde_json::from_str(&tomb_io::info_json(&plan(seed))).unwrap();
    assert_eq!(info["seed"], seed);
    let text = tomb_io::info_text(&plan(seed));
    assert_eq!(text.lines().next(), Some(r#"seed a "quoted\" \u{1}\nline"#));
    let again = tomb_io::plan_from_bytes("plan.json", &crate::uses::written(&plan(seed)));
    assert_eq!(again.unwrap().seed().to_string(), seed);
}

#[test]
fn the_preview_shows_each_feature_outside_the_legend_too() {
    let picture = tomb_io::preview(&Plan::new(7, &Settings::default()).unwrap());
    let features = [
        [226, 180, 72],
        [70, 200, 96],
        [0, 0, 0],
        [226, 64, 52],
        [40, 110, 200],
        [255, 150, 40],
        [132, 128, 214],
    ];
    for colour in features {
        let swatch = 12 * 12;
        assert!(
            picture.pixels().iter().filter(|&&pixel| pixel == colour).count() > 2 * swatch,
            "{colour:?}"
        );
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tomb.npy");
    fs::write(&path, "old").unwrap();
    let failed = tomb_io::write_atomically(&path, |out| {
        out.write_all(&[0; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert_eq!(failed.unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert_eq!(
        (fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()),
        (b"old".to_vec(), 1)
    );
    tomb_io::write_atomically(&path, |out| out.write_all(b"new")).unwrap();
    assert_eq!(
        (fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()),
        (b"new".to_vec(), 1)
    );
}

#[cfg(unix)]
#[test]
fn a_write_goes_through_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    tomb_io::write_atomically(&link, |out| out.write_all(b"new")).unwrap();
    assert!(link.is_symlink() && fs::read(&real).unwrap() == b"new");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_write_follows_a_dangling_link_and_refuses_a_read_only_file_or_a_loop() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let write = |name| tomb_io::write_atomically(at(name), |out| out.write_all(b"new"));
    fs::create_dir(at("inner")).unwrap();
    for (target, link) in [("inner/next", "first"), ("../made", "inner/next"), ("loop", "loop")] {
        symlink(target, at(link)).unwrap();
    }
    write("first").unwrap();
    assert!(at("first").is_symlink() && fs::read(at("made")).unwrap() == b"new");
    assert!(write("loop").is_err() && at("loop").is_symlink());

    fs::write(at("made"), "old").unwrap();
    fs::set_permissions(at("made"), PermissionsExt::from_mode(0o444)).unwrap();
    assert_eq!(write("first").unwrap_err().kind(), io::ErrorKind::PermissionDenied);
    assert_eq!(fs::read(at("made")).unwrap(), b"old");
}
