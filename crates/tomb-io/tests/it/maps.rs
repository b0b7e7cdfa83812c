//! Contract: a .vox file reads as MagicaVoxel shows it, and a wrong one is refused with its cause.

use std::{collections::BTreeSet, io::Write, path::Path};

use tomb_core::{CellBox, IVec3, Seed, Terrain};
use tomb_io::level_from_vox;
use tomb_plan::Level;

use crate::vox_writer::{Vox, numbers};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

fn read(vox: &Vox) -> Level {
    let level = level_from_vox("test.vox", &vox.bytes()).unwrap();
    level.validate().unwrap();
    level
}

/// Each voxel's colour, and its cell in MagicaVoxel's world.
fn shown(level: &Level) -> BTreeSet<([u8; 3], [i32; 3])> {
    let mut voxels = BTreeSet::new();
    level.map.runs(level.map.bounds(), |run, id| {
        let colour = level.map.materials()[id].colour;
        voxels.extend(run.cells().map(|cell| (colour, [cell.x, -cell.z, cell.y])));
    });
    voxels
}

/// Model 0 is one red voxel, and model 1 a green one.
fn dots() -> Vox {
    let models = Vox::default().model([1; 3], &[[0, 0, 0, 1]]).model([1; 3], &[[0, 0, 0, 2]]);
    models.palette(&[RED, GREEN])
}

/// Red, green and blue along x, y and z. The pivot is the corner (2, 1, 2).
fn axes() -> Vox {
    let model = Vox::default().model([4, 3, 5], &[[3, 0, 0, 1], [0, 2, 0, 2], [0, 0, 4, 3]]);
    model.palette(&[RED, GREEN, BLUE])
}

#[test]
fn public_files_give_the_right_answers() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/vox");
    if !folder.is_dir() {
        // Not `eprintln!`, which the harness hides when a test passes.
        return writeln!(std::io::stderr(), "SKIPPED: there is no ../shared/vox").unwrap();
    }
    for (name, cells, extent) in [
        ("placeholder.vox", 4, [2, 2, 2]),
        ("axes.vox", 12_452, [260, 199, 265]),
        ("test_multiple_model_scene.vox", 12_926, [106, 16, 106]),
    ] {
        let level = tomb_io::read_level(folder.join(name)).unwrap();
        level.validate().unwrap();
        let found = (shown(&level).len(), level.map.bounds().size());
        assert_eq!(found, (cells, extent.into()), "{name}");
    }
    let refusal = tomb_io::read_level(folder.join("not_a.vox")).unwrap_err();
    assert!(refusal.to_string().contains("not a MagicaVoxel") && !refusal.is_io());
}

#[test]
fn z_becomes_up_and_nothing_is_mirrored() {
    let level = read(&axes());
    let name = |cell: [i32; 3]| &*level.map.materials()[level.map.block_at(cell)].name;
    let [x, y, z] = [[3, 0, 0], [0, 0, -2], [0, 4, 0]];
    assert_eq!([x, y, z].map(name), ["vox:ff0000", "vox:00ff00", "vox:0000ff"]);
    assert_eq!(shown(&level).len(), 3);
}

#[test]
fn an_object_turns_about_its_pivot_and_then_with_its_groups() {
    // 17 is a quarter turn about z, from x to y. 40 is one about x, from y to z. 20 mirrors x.
    for (outer, inner, [red, green, blue]) in [
        ("4", "4", [[11, -1, 98], [8, 1, 98], [8, -1, 102]]),
        ("4", "17", [[10, 1, 98], [8, -2, 98], [10, -2, 102]]),
        ("4", "20", [[8, -1, 98], [11, 1, 98], [11, -1, 102]]),
        ("17", "4", [[0, 11, 98], [-2, 8, 98], [0, 8, 102]]),
        ("17", "40", [[-2, 11, 99], [-2, 8, 101], [2, 8, 99]]),
    ] {
        let scene = axes().transform(0, 1, &[("_r", outer), ("_t", "0 0 100")]).group(1, &[2]);
        let scene = scene.transform(2, 3, &[("_r", inner), ("_t", "10 0 0")]).shape(3, 0);
        let expected = [(RED, red), (GREEN, green), (BLUE, blue)];
        assert_eq!(shown(&read(&scene)), expected.into(), "{outer} around {inner}");
    }
}

#[test]
fn only_what_is_visible_in_the_first_frame_counts_in_any_order_of_chunks() {
    let scene = dots()
        .layer(5, &[("_hidden", "1")])
        .layer(0, &[("_hidden", "0"), ("_name", "Décor")])
        .shape(90, 0)
        .animated_shape(91, &[(0, &[("_f", "9")]), (1, &[("_f", "0")])])
        .transform_with([10, 90, 0], &[("_name", "Säule")], &[&[("_t", "1 0 0")]])
        .transform_with([11, 90, 5], &[], &[&[("_t", "2 0 0")]])
        .transform_with([12, 90, 0], &[("_hidden", "1")], &[&[("_t", "3 0 0")]])
        .transform_with([13, 91, 0], &[], &[&[("_f", "7")], &[("_f", "0"), ("_t", "4 0 0")]])
        .transform(14, 90, &[("_t", "5 0 0")])
        .chunk("rCAM", b"whatever")
        .group(1, &[10, 11, 12, 13, 14])
        .transform(0, 1, &[]);
    assert_eq!(
        shown(&read(&scene)),
        [(RED, [1, 0, 0]), (GREEN, [4, 0, 0]), (RED, [5, 0, 0])].into()
    );
}

#[test]
fn an_old_file_has_the_default_palette_and_shows_its_first_frame() {
    let first = [[0, 0, 0, 1], [1, 0, 0, 2], [2, 0, 0, 255], [3, 0, 0, 0]];
    let old = Vox::default().chunk("PACK", &numbers(&[2])).model([4, 1, 1], &first);
    let expected = [([255; 3], [0, 0, 0]), ([255, 255, 204], [1, 0, 0]), ([17; 3], [2, 0, 0])];
    assert_eq!(shown(&read(&old.model([9; 3], &[[8, 8, 8, 1]]))), expected.into());
}

#[test]
fn an_absurd_file_is_refused_with_its_cause() {
    let placed = |frame| dots().transform(0, 1, &[frame]).shape(1, 0);
    let chain = |vox: Vox, length, width| {
        (0..length).fold(vox, |vox, id| vox.group(id, &vec![id + 1; width])).shape(length, 0)
    };
    let heavy = Vox::default().model([1; 3], &[[0, 0, 0, 1]; 2000]);
    let far = dots().group(0, &[1, 2]).shape(1, 0).transform(2, 1, &[("_t", "0 0 90000")]);
    let liar = Vox::default().chunk("SIZE", &numbers(&[1; 3])).chunk("XYZI", &numbers(&[u32::MAX]));
    let nested = (0..50_000).rev().flat_map(|n| [u32::from_le_bytes(*b"MAIN"), 0, 12 * n]);
    let nested = [b"VOX \xc8\0\0\0".to_vec(), numbers(&nested.collect::<Vec<_>>())].concat();
    let files = [
        (dots().transform(0, 1, &[]).group(1, &[0]), "node 0 of the scene contains itself"),
        (chain(dots(), 60, 2), "unfolds to more than"),
        (chain(heavy, 15, 2), "more than 33554432 voxels"),
        (chain(dots(), 5000, 1), "nested more than"),
        (dots().group(0, &[7]), "lacks its node 7"),
        (dots().shape(0, 2), "lacks its model 2"),
        (dots().shape(0, 0).shape(0, 1), "chunk 7 (nSHP) is damaged"),
        (placed(("_r", "15")), "(nTRN) is damaged"),
        (placed(("_t", "-2147483648 0 0")), "(nTRN) is damaged"),
        (far, "90001 high"),
        (liar, "(XYZI) is damaged"),
        (Vox::default().model([u32::MAX; 3], &[[1; 4]]), "(XYZI) is damaged"),
        (Vox::default().model([9; 3], &[]), "no visible voxels"),
        (dots().transform_with([0, 1, 0], &[("_hidden", "1")], &[]), "no visible voxels"),
    ];
    let files = files.map(|(vox, cause)| (vox.bytes(), cause));
    for (bytes, cause) in
        files.into_iter().chain([(nested, "no visible"), (vec![], "not a Magica")])
    {
        let refusal = level_from_vox("bad.vox", &bytes).unwrap_err().to_string();
        assert!(refusal.starts_with("bad.vox: ") && refusal.contains(cause), "{cause}: {refusal}");
    }
}

#[test]
fn wrong_lengths_of_the_main_chunk_and_trailing_bytes_change_nothing() {
    let whole = axes().transform(0, 1, &[("_t", "1 2 3")]).shape(1, 0).bytes();
    let (meant, children) = (level_from_vox("a.vox", &whole), whole.len() as u32 - 20);
    let with = |lengths: [u32; 2], tail: &[u8]| {
        level_from_vox("a.vox", &[&whole[..12], &numbers(&lengths), &whole[20..], tail].concat())
    };
    assert!(meant.is_ok());
    // 24 bytes are the first chunk.
    for lengths in [[8, children], [children, 0], [0, 0], [0, 24], [0, 30], [0, children - 1]] {
        assert_eq!(with(lengths, &[]), meant, "{lengths:?}");
    }
    for tail in [&b"\n"[..], &[0; 100]] {
        assert_eq!(with([0, children], tail), meant);
    }
    let refusal = with([0, children + 20], &[]).unwrap_err().to_string();
    assert!(refusal.contains("or its MAIN chunk has the wrong length"), "{refusal}");
}

#[test]
fn a_packed_model_reads_as_a_plain_one() {
    let packed = |size: [u32; 3], slots: &[u8]| {
        let mut packer = flate2::write::ZlibEncoder::new(numbers(&size), Default::default());
        packer.write_all(slots).unwrap();
        packer.finish().unwrap()
    };
    let file = |content: &[u8], count| {
        let add = |vox: Vox, _| vox.chunk("SIZE", &content[..12]).chunk("TDCZ", content);
        (0..count).fold(Vox::default(), add).palette(&[RED, GREEN, BLUE])
    };
    let mut slots = [0; 4 * 3 * 5];
    [slots[3], slots[2 * 4], slots[4 * 4 * 3]] = [1, 2, 3];
    assert_eq!(read(&file(&packed([4, 3, 5], &slots), 1)), read(&axes()));

    for (content, count, cause) in [
        (packed([4, 3, 4], &slots), 1, "(TDCZ) is damaged"),
        (packed([4, 3, 6], &slots), 1, "(TDCZ) is damaged"),
        (packed([256; 3], &vec![0; 1 << 24]), 17, "more than 268435456 cells"),
    ] {
        let refusal = level_from_vox("bad.vox", &file(&content, count).bytes()).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn a_cut_file_is_refused_and_a_garbled_one_never_panics() {
    let scene = axes().transform(0, 1, &[("_r", "17"), ("_t", "1 2 3")]).group(1, &[2]);
    let bytes = scene.shape(2, 0).layer(0, &[("_hidden", "0")]).bytes();
    for length in 4..bytes.len() {
        let refusal = level_from_vox("cut.vox", &bytes[..length]).unwrap_err();
        assert!(refusal.to_string().starts_with("cut.vox: the file is cut short"), "{refusal}");
    }
    // All but the palette's colours, where any byte is right.
    let places: Vec<_> = (0..84).chain(84 + 1024..bytes.len()).collect();
    let mut stream = Seed::from(1).stream("garble");
    for _ in 0..1000 {
        let mut garbled = bytes.clone();
        garbled[*stream.pick(&places).unwrap()] = *stream.pick(&[0, 1, 2, b'9', 128, 255]).unwrap();
        if let Ok(level) = level_from_vox("garbled.vox", &garbled) {
            level.validate().unwrap();
        }
    }
}

#[test]
fn a_bare_map_starts_the_player_on_its_main_floor_with_portals_in_the_open() {
    // A roofed hall with a door, and a sealed closet in the very middle.
    let door = CellBox::new([5, 0, 1], [6, 1, 4]);
    let hall = CellBox::new([1, 1, 1], [30, 30, 8]);
    let closet = CellBox::new([14, 14, 1], [17, 17, 8]);
    let is_open =
        |cell| closet.contains(cell) || hall.contains(cell) && !closet.grown([1; 3]).contains(cell);
    let cells = hall.grown([1; 3]).cells().filter(|&cell| !is_open(cell) && !door.contains(cell));
    let voxels: Vec<_> = cells.map(|cell| [cell.x as u8, cell.y as u8, cell.z as u8, 1]).collect();
    let level = read(&Vox::default().model([31, 31, 9], &voxels));

    let is_in_hall = |cell: IVec3| {
        let cell = IVec3::new(cell.x, -cell.z, cell.y);
        hall.contains(cell) && !closet.contains(cell)
    };
    assert!(is_in_hall(level.player_spawns[0].at), "{:?}", level.player_spawns);
    assert_eq!(level.portal_spawns.len(), 4);
    for &portal in &level.portal_spawns {
        let around = CellBox::cell(portal).grown([1; 3]);
        assert!(is_in_hall(portal) && around.cells().all(|cell| level.kind_at(cell).is_empty()));
        assert!(portal.distance_squared(level.player_spawns[0].at) > 100);
    }
}
