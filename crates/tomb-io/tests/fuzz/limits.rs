//! Files that are past a limit, with the memory that it takes to refuse them. They are here because
//! this program counts allocations.

use std::fs::File;

use tomb_core::CellBox;
use tomb_game::Snapshot;
use tomb_io::{ReadError, plan_from_bytes, read_level, read_plan, read_replay, read_save};
use tomb_plan::Level;

use crate::{games::sealed, readers::plans};

#[track_caller]
fn assert_refused<T>(cause: &str, read: impl FnOnce() -> Result<T, ReadError>) {
    let mut error = String::new();
    let memory = allocation_counter::measure(|| error = read().err().unwrap().to_string());
    assert!(error.contains(cause), "{error}");
    assert!(memory.bytes_max < 1 << 20, "{} bytes for {error}", memory.bytes_max);
}

/// Elsewhere, a file of zeros may really fill the disk.
#[cfg(unix)]
#[test]
fn a_huge_file_and_a_large_one_of_another_kind_are_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let [huge, other] = [("huge.vox", 3 << 30), ("other.vox", 100 << 20)].map(|(name, length)| {
        let path = folder.path().join(name);
        File::create(&path).unwrap().set_len(length).unwrap();
        path
    });
    assert_refused("over 160 MiB", || read_level(&huge));
    assert_refused("over 2048 MiB", || read_plan(&huge));
    assert_refused("over 2048 MiB", || read_save(&huge));
    assert_refused("over 2048 MiB", || read_replay(&huge));
    assert_refused("not a MagicaVoxel", || read_level(&other));
    assert_refused("other.vox: this is not UTF-8", || read_plan(&other));
    assert_refused("not a save", || read_save(&other));
    assert_refused("not a replay", || read_replay(&other));
}

#[test]
fn a_long_list_in_the_place_of_one_value_is_not_held() {
    let list = format!("[{}0]", "0,".repeat(100_000));
    let setting = |value: &str| {
        format!(
            r#"{{"format":"tomb plan","version":1,"plan":{{"settings":{{"maze.floors":{value}}}}}}}"#
        )
    };
    for (json, cause) in [
        (format!(r#"{{"format":{list}}}"#), "expected a string"),
        (format!(r#"{{"version":{list}}}"#), "expected u64"),
        (setting(&list), "the list has over 16 items"),
        (setting(&format!("[{list}]")), "a list within a list"),
        (setting(&format!(r#"{{"a":{list}}}"#)), "a list within a list or a table"),
    ] {
        assert_refused(cause, || plan_from_bytes("plan.json", json.as_bytes()));
    }
}

#[test]
fn a_small_save_cannot_unpack_to_much_but_whatever_is_written_is_read() {
    let zeros = vec![0; 8 << 20];
    let bomb = sealed(b"tombsave\x01\0\0\0", &[Vec::new(), zeros.clone()], |_, _| {});
    assert_refused("over 64 times its size", || tomb_io::save_from_bytes("bomb", &bomb));

    let ([.., level], mut file) = (plans(), Vec::new());
    let snapshot = Snapshot::new(level, zeros);
    tomb_io::write_save(&snapshot, &mut file).unwrap();
    assert!(tomb_io::save_from_bytes("zeros", &file).unwrap() == snapshot);
}

#[test]
fn voxels_that_overlap_are_held_once() {
    let (materials, cube) = (tomb_plan::materials(), CellBox::sized([0; 3], [40; 3]));
    let rock = materials.id("rock").unwrap();
    let once: Vec<_> = cube.cells().map(|cell| (cell, rock)).collect();
    let (copies, mut level) = ((0..50).flat_map(|_| once.iter().copied()), None);
    let memory =
        allocation_counter::measure(|| level = Level::from_voxels(&materials, copies).ok());
    assert!(memory.bytes_max < 1 << 20, "{} bytes", memory.bytes_max);
    assert_eq!(level.unwrap(), Level::from_voxels(&materials, once).unwrap());
}
