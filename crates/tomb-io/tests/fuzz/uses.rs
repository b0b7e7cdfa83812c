//! What is done with whatever a reader accepts.

use tomb_audit::{Brief, Voxels};
use tomb_core::{IVec3, Stream};
use tomb_game::{Game, Rules};
use tomb_io::{SettingsReader, plan_from_bytes};
use tomb_plan::{Plan, Settings};

/// More cells than this are within the limits, but too slow for one case among thousands.
const MOST_CELLS: u64 = 1 << 24;

pub(crate) fn written(plan: &Plan) -> Vec<u8> {
    let mut bytes = Vec::new();
    tomb_io::write_plan(plan, &mut bytes).unwrap();
    bytes
}

/// Valid settings always give a tomb, and one that passes the audit.
pub(crate) fn use_settings(settings: &Settings) {
    if settings.rooms.is_empty() {
        let again = SettingsReader::new().text("again", &tomb_io::settings_toml(settings));
        assert_eq!(again.and_then(SettingsReader::finish).as_ref(), Ok(settings));
    }
    let plan = Plan::new(1, settings).unwrap();
    if plan.bounds().volume() <= MOST_CELLS {
        assert_eq!(audit(&plan), []);
    }
}

pub(crate) fn use_plan(plan: Plan, stream: &mut Stream) {
    if plan.bounds().volume() > MOST_CELLS {
        return drop(tomb_io::info_json(&plan));
    }
    // The exports are slow, so only some small plans get them. They may refuse.
    if plan.bounds().volume() <= MOST_CELLS / 64 && stream.chance(1, 8) {
        let _ = tomb_io::write_vox(&plan, std::io::sink(), |_, _| {});
        let _ = tomb_io::write_schem(&plan, std::io::sink(), |_, _| {});
        let _ = tomb_io::write_glb(&plan, std::io::sink(), |_, _| {});
    }
    use_everywhere(plan);
}

pub(crate) fn use_everywhere(plan: Plan) {
    assert!(plan_from_bytes("again.json", &written(&plan)).unwrap() == plan);
    for cell in [IVec3::MIN, IVec3::MAX, plan.entrance().at, plan.bounds().centre()] {
        let _ = (plan.floor_at(cell), plan.material_at(cell));
    }
    let _ = (tomb_io::info_json(&plan), tomb_io::info_text(&plan), tomb_io::preview(&plan));
    audit(&plan);
    tomb_game::nests(&plan, &Rules::default()).unwrap();
    let mut game = Game::new(plan, Rules::default()).unwrap();
    game.join();
    game.step(&[]);
}

fn audit(plan: &Plan) -> Vec<tomb_audit::Fault> {
    let mut brief = Brief::new(plan.settings().monument.base_position.y, plan.markers());
    brief.tribute = plan.tribute();
    brief.start = plan.player_spawns().next().map(|spawn| spawn.at);
    tomb_audit::audit(&Voxels::carve(plan.blueprint()).unwrap(), &brief)
}
