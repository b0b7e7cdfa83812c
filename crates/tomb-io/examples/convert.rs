//! From a settings file to a glTF scene, a picture and a plan file, and from that back to the plan.
//! The files go in the folder that you name, or else in a temporary one.

use std::{env, error::Error, path::Path};

use tomb_io::{SettingsReader, tomb_plan::Plan, write_atomically};

const SETTINGS: &str = "
[monument]
base_size = 96

[maze]
floors = 4
";

fn main() -> Result<(), Box<dyn Error>> {
    let temporary = env::temp_dir().join("tomb-convert");
    convert(&env::args_os().nth(1).map_or(temporary, Into::into))
}

fn convert(folder: &Path) -> Result<(), Box<dyn Error>> {
    // A mistake is named with its line and the nearest key.
    let mistake = SettingsReader::new().text("typo.toml", "[maze]\nflors = 4").err();
    println!("{}", mistake.ok_or("the typo went unnoticed")?);

    let settings = SettingsReader::new().text("small.toml", SETTINGS)?.finish()?;
    let plan = Plan::new("Khufu", &settings)?;
    std::fs::create_dir_all(folder)?;
    write_atomically(folder.join("tomb.glb"), |out| tomb_io::write_glb(&plan, out, |_, _| {}))?;
    write_atomically(folder.join("tomb.png"), |out| tomb_io::preview(&plan).write_png(out))?;
    write_atomically(folder.join("tomb.json"), |out| tomb_io::write_plan(&plan, out))?;
    assert!(tomb_io::read_plan(folder.join("tomb.json"))? == plan);
    println!("wrote tomb.glb, tomb.png and tomb.json in {}", folder.display());
    Ok(())
}

#[test]
fn it_runs() {
    convert(tempfile::tempdir().unwrap().path()).unwrap();
}
