//! Extreme and empty values get the documented answer, and no panic or hang. Damaged files are the
//! fuzzer's part.

use std::io::{ErrorKind, sink};

use tomb_core::*;
use tomb_game::Snapshot;
use tomb_io::*;
use tomb_plan::{Plan, PlanParts, Prop, PropKind, Settings};

/// One cell of air and an empty stroke, with the entrance as far off as it may be.
fn speck(base: IVec3, entrance: IVec3) -> Plan {
    let boxes = [CellBox::cell(base), CellBox::new(IVec3::MAX, IVec3::MIN)];
    let strokes = boxes.map(|cells| Stroke::ellipsoid(cells, MaterialId::AIR));
    let blueprint = Blueprint::new(CellBox::SPACE.min, Materials::new(), strokes.into()).unwrap();
    let marker = Marker::new(MarkerKind::Entrance, base + entrance, Facing::West, Floor(0));
    let mut settings = Settings::default();
    settings.monument.base_position = base;
    Plan::from_parts(PlanParts::new("", settings, blueprint, vec![marker])).unwrap()
}

fn with_far_markers(plan: Plan) -> Plan {
    let places = [IVec3::MIN, IVec3::MAX, IVec3::MIN.with_y(0), IVec3::ZERO.with_y(i32::MAX)];
    let everywhere = |&kind| places.map(|at| Marker::new(kind, at, Facing::East, Floor(u16::MAX)));
    plan.with_markers(MarkerKind::ALL.iter().flat_map(everywhere))
}

fn export(plan: &Plan) {
    write_vox(plan, sink(), |_, _| {}).unwrap();
    write_schem(plan, sink(), |_, _| {}).unwrap();
    write_npy(plan, sink(), |_, _| {}).unwrap();
    write_glb(plan, sink(), |_, _| {}).unwrap();
    assert!(serde_json::from_str::<serde_json::Value>(&info_json(plan)).is_ok());
    assert!(info_text(plan).contains("entrance at") && preview(plan).width() > 0);
}

#[test]
fn a_plan_of_nothing_but_air_is_exported_and_read_back() {
    for (base, entrance) in [(1_000_000, -32), (-1_000_000, 32)] {
        let (plan, mut file) = (speck(IVec3::splat(base), IVec3::splat(entrance)), Vec::new());
        export(&plan);
        write_plan(&plan, &mut file).unwrap();
        assert_eq!(plan_from_bytes("", &file), Ok(plan));
    }
}

#[test]
fn far_markers_are_exported_but_not_saved() {
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.maze.floors) = (64, 1);
    (settings.caverns.enabled, settings.lake.enabled, settings.lava.enabled) =
        (false, false, false);
    let tomb = with_far_markers(Plan::new(7, &settings).unwrap());
    assert!(info_text(&tomb).contains("2147483647") && preview(&tomb).width() > 0);

    let plan = with_far_markers(speck(IVec3::splat(9), IVec3::ZERO));
    export(&plan);
    assert_eq!(write_plan(&plan, sink()).unwrap_err().kind(), ErrorKind::InvalidInput);
    let saved = write_save(&Snapshot::new(plan, Vec::new()), sink());
    assert_eq!(saved.unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_save_keeps_far_props_and_no_state() {
    let (mut snapshot, mut file) =
        (Snapshot::new(speck(IVec3::ZERO, IVec3::ZERO), Vec::new()), Vec::new());
    snapshot.props =
        [IVec3::MIN, IVec3::MAX].map(|at| Prop::new(PropKind::Rock, at, Facing::East)).into();
    write_save(&snapshot, &mut file).unwrap();
    assert_eq!(save_from_bytes("", &file).unwrap().props, snapshot.props);
}

#[test]
fn a_picture_of_any_size_is_cut_and_an_empty_one_is_no_png() {
    for (width, height) in [(u32::MAX, 1), (1, u32::MAX), (0, u32::MAX), (u32::MAX, 0), (0, 0)] {
        let picture = Picture::from_fn(width, height, |_, _| [0; 3]);
        assert_eq!(
            [picture.width(), picture.height()],
            [width, height].map(|it| it.min(Picture::MAX_SIZE))
        );
        assert_eq!(picture.pixels().len() as u32, picture.width() * picture.height());
        assert_eq!(picture.write_png(sink()).is_ok(), width.min(height) > 0);
    }
}

#[test]
fn wild_settings_are_printed_and_then_refused() {
    for number in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e30, -1e-320] {
        let mut settings = Settings::default();
        settings.maze.loop_share = number;
        let error = SettingsReader::new().text("", &settings_toml(&settings)).unwrap_err();
        assert!(error.line().is_some() && error.to_string().contains("maze.loop_share"));
        assert!(SettingsReader::read(None, &[format!("maze.floors={number}")]).is_err());
    }
    assert!(["", "=", "=="].iter().all(|it| SettingsReader::new().assign(it).is_err()));
}

#[test]
fn no_bytes_and_no_file_are_errors() {
    assert!(plan_from_bytes("", &[]).is_err() && level_from_vox("", &[]).is_err());
    assert!(save_from_bytes("", &[]).is_err() && replay_from_bytes("", &[]).is_err());
    let folder = tempfile::tempdir().unwrap();
    for path in ["".as_ref(), folder.path(), &folder.path().join("no/such")] {
        let errors = [
            read_plan(path).unwrap_err(),
            read_level(path).unwrap_err(),
            read_save(path).unwrap_err(),
            read_replay(path).unwrap_err(),
            SettingsReader::new().file(path).unwrap_err(),
        ];
        assert!(errors.iter().all(ReadError::is_io));
        assert!(write_atomically(path, |_| Ok(())).is_err());
    }
}
