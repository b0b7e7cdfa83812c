//! The C library.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs,
    path::Path,
    process::Command,
};

use crate::{
    cargo::{cargo, target_folder, workspace},
    fallible::{Fallible, about, run, stdout_of},
    files,
};

/// The tomb that the C and the C# programs ask for.
const TOMB: &str = "--seed Kh\u{e9}ops --preset tiny --theme ice --set vault.tribute=3";
const AROUND_SAMPLE: [&str; 2] = [
    "#include <stdio.h>\n#include <tomb.h>\nint main(void) {\nFILE *file = stdout;\n",
    "return 0;\n}\n",
];

/// Puts both libraries and the header in `target/c`.
pub(crate) fn build() -> Fallible {
    run(&mut cargo("build --locked --release --package tomb-c"))?;
    let folder = target_folder().join("c");
    let shared = format!("{DLL_PREFIX}tomb_c{DLL_SUFFIX}");
    files::empty(&folder)?;
    let libraries = [&shared, "tomb_c.a", "tomb_c.lib", "tomb_c.dll.lib", "tomb_c.dll.a"];
    files::copy(&target_folder().join("release"), &libraries, &folder)?;
    files::copy(&workspace().join("crates/tomb-c/include"), &[".h"], &folder)?;
    println!("{}", folder.display());
    Ok(())
}

/// Runs the C test on each library, the shared one under valgrind, and the C and C# examples.
pub(crate) fn test() -> Fallible {
    // With a test among the targets, this shares the tests' build.
    run(&mut cargo("build --locked --test layering --lib --bin tomb"))?;
    let (built, folder) = (target_folder().join("debug"), target_folder().join("c-test"));
    let source = workspace().join("crates/tomb-c");
    files::empty(&folder)?;
    let command = |program: &Path, words: &str| {
        let mut command = Command::new(program);
        command.args(words.split_whitespace()).current_dir(&folder).env("LD_LIBRARY_PATH", &built);
        command
    };
    let tool = |program: &str, words: &str| command(program.as_ref(), words);

    let tomb =
        |words: &str| stdout_of(&mut command(&built.join("tomb"), &format!("{TOMB} {words}")));
    fs::write(folder.join("info.json"), tomb("info --json")?).map_err(about(&folder))?;
    for file in ["tomb.glb", "tomb.vox", "tomb.schem", "tomb.npy", "tomb.json", "land.vox --land"] {
        tomb(&format!("export -o {file}"))?;
    }

    files::write_sample(&source, "c", AROUND_SAMPLE, &folder.join("readme.c"))?;
    let interface = source.join("tests/interface.c");
    for (program, code, library) in [
        ("static", &interface, "libtomb_c.a"),
        ("shared", &interface, "libtomb_c.so"),
        ("readme", &folder.join("readme.c"), "libtomb_c.so"),
    ] {
        let mut compile =
            tool("cc", "-std=c99 -g -Wall -Wextra -Wconversion -Wpedantic -Werror -I");
        compile.arg(source.join("include")).arg(code);
        run(compile.arg(built.join(library)).args(["-pthread", "-ldl", "-lm", "-o", program]))?;
    }
    if !stdout_of(&mut command(&folder.join("readme"), ""))?.starts_with(b"glTF") {
        return Err("the README's sample writes no glTF".into());
    }
    let version = env!("CARGO_PKG_VERSION");
    run(&mut command(&folder.join("static"), version))?;
    let checks = "--quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=definite,indirect \
                  --errors-for-leak-kinds=definite,indirect";
    run(&mut tool("valgrind", &format!("{checks} ./shared {version}")))?;
    run(tool("c++", "-fsyntax-only -Wall -Werror -x c++").arg(source.join("include/tomb.h")))?;

    let options = "-langversion:7 -warn:4 -warnaserror -out:example.exe";
    run(tool("mcs", options).arg(source.join("examples/Example.cs")))?;
    let printed =
        String::from_utf8_lossy(&stdout_of(&mut tool("mono", "example.exe"))?).into_owned();
    print!("{printed}");
    let [ours, theirs] = ["tomb.vox", "example.vox"].map(|name| fs::read(folder.join(name)).ok());
    let is_right = ours == theirs && printed.contains("maze.floors") && !printed.contains(" 0 tri");
    is_right.then_some(()).ok_or("the C# example does not give what the command line gives".into())
}
