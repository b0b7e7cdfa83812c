use std::{env, path::PathBuf, process::Command};

/// On failure, the code to exit with. The cause has been printed.
pub(crate) type Outcome = Result<(), u8>;

pub(crate) fn workspace() -> PathBuf {
    // Asked at run time, so that a checkout that has moved does not need a rebuild.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    PathBuf::from(xtask).parent().map(PathBuf::from).unwrap_or_default()
}

pub(crate) fn target_folder() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or(workspace().join("target"), PathBuf::from)
}

/// A cargo command for the whole workspace. It runs in the caller's folder, so that paths in their
/// arguments mean what they expect.
pub(crate) fn cargo(words: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let mut words = words.split(' ');
    let manifest = workspace().join("Cargo.toml");
    command.args(words.next()).arg("--manifest-path").arg(manifest).args(words);
    // Build scripts that watch these would take xtask's own values for a change, and rebuild.
    let own = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(own)) {
        command.env_remove(name);
    }
    command
}

/// Builds a program of the default members, and returns its path.
pub(crate) fn build(program: &str) -> Result<PathBuf, u8> {
    build_with(program, &[])
}

/// The same for the viewer, with sound if that can be built. On Linux it needs ALSA's headers.
pub(crate) fn build_viewer() -> Result<PathBuf, u8> {
    let asked = Command::new("pkg-config").args(["--exists", "alsa"]).status();
    let has_alsa = cfg!(target_os = "linux") && asked.is_ok_and(|status| status.success());
    build_with("tomb-demo", if has_alsa { &["--features", "tomb-demo/alsa"] } else { &[] })
}

fn build_with(program: &str, options: &[&str]) -> Result<PathBuf, u8> {
    // With a test among the targets, the dependencies get the features that they have for the tests,
    // so the graphics stack is built once.
    run(cargo("build --locked --test layering --bin").arg(program).args(options))?;
    Ok(target_folder().join("debug").join(program))
}

pub(crate) fn run(command: &mut Command) -> Outcome {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)),
        Err(cause) => {
            eprintln!("xtask: cannot run {}: {cause}", command.get_program().display());
            Err(1)
        }
    }
}
