//! The seed catalogue, made again from nothing but its seeds and settings.

use tomb_io::SettingsReader;
use tomb_plan::Plan;

use crate::{Fallible, host};

const KEPT: &str = include_str!("../../../fixtures/seeds.txt");

pub(crate) fn plan(seed: &str, settings: &str) -> Fallible<Plan> {
    let assignments: Vec<_> = settings.split_whitespace().map(String::from).collect();
    Ok(Plan::new(seed, &SettingsReader::read(None, &assignments)?)?)
}

pub(crate) fn print() -> Fallible {
    let values = |key| KEPT.lines().filter_map(move |line| line.strip_prefix(key));
    let mut text = format!("{}\n", KEPT.lines().next().unwrap_or_default());
    for (seed, settings) in values("seed ").zip(values("settings ")) {
        let plan = plan(seed, if settings == "default" { "" } else { settings })?;
        let voxels = tomb_voxel::voxel_hash(plan.blueprint(), plan.bounds());
        let nests = tomb_game::nests(&plan, &Default::default())?;
        let info = tomb_io::info_text(&plan.with_markers(nests));
        text += &format!("\n{info}settings {settings}\nvoxels {voxels:016x}\n");
    }
    host::write(text.as_bytes())
}
