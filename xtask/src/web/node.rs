//! The tools that run on Node.js. `xtask/web/package.json` pins them, for all web sources.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    cargo::workspace,
    fallible::{Fallible, about, run},
};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Installs the tools, unless they are there already.
pub(super) fn install() -> Fallible {
    if ["node", NPM].iter().any(|it| Command::new(it).arg("--version").output().is_err()) {
        return Err("the site needs Node.js 20.19 or later, and npm: see https://nodejs.org".into());
    }
    let lock = tools().join("package-lock.json");
    let pins = fs::read(&lock).map_err(about(&lock))?;
    // Written last, so that a broken install does not count.
    let receipt = tools().join("node_modules/.installed");
    if fs::read(&receipt).is_ok_and(|installed| installed == pins) {
        return Ok(());
    }
    let install = ["ci", "--ignore-scripts", "--no-audit", "--no-fund"];
    run(Command::new(NPM).args(install).current_dir(tools()))?;
    fs::write(&receipt, pins).map_err(about(&receipt))
}

/// Runs a script of an installed package, in the workspace's root.
pub(super) fn tool(script: &str) -> Command {
    let mut node = Command::new("node");
    node.arg(tools().join("node_modules").join(script)).current_dir(workspace());
    node
}

/// Checks the types of a folder with a `tsconfig.json`, and writes its JavaScript to another.
pub(super) fn compile(project: &Path, to: &Path) -> Fallible {
    run(tool("typescript/bin/tsc").arg("--project").arg(project).arg("--outDir").arg(to))
}

/// All TypeScript and JavaScript in these folders, and the tools' own.
pub(super) fn lint(folders: &[PathBuf]) -> Fallible {
    let mut eslint = tool("eslint/bin/eslint.js");
    eslint.args(["--max-warnings", "0", "--config"]).arg(tools().join("eslint.config.mjs"));
    run(eslint.arg(tools()).args(folders))
}

/// One file at a time, since a browser that draws in software takes every core.
pub(super) fn test(files: &[PathBuf], tomb: &Path) -> Fallible {
    let mut node = Command::new("node");
    node.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]).args(files);
    run(node.env("TOMB", tomb).current_dir(workspace()))
}

fn tools() -> PathBuf {
    workspace().join("xtask/web")
}
