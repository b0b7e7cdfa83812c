//! Runs `tomb` on Linux and under Wine, each in a folder of its own, and compares all that it does.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::platform::{NATIVE, Platform, WINDOWS};
use crate::{
    cargo::workspace,
    fallible::{Fallible, about},
    files,
    toolchain::Toolchain,
};

/// As Notepad can save it: with a byte-order mark, and with CRLF.
const SETTINGS: &str = "\u{feff}[monument]\r\nbase_size = 96\r\n\r\n[maze]\r\nfloors = 4\r\n";
const OWN: &str = "--seed Khéops --config mes~réglages.toml";

/// Each line with its exit code. `OWN` stands for those options, and `~` for a space within a word.
const LINES: &[(&str, i32)] = &[
    ("config OWN", 0),
    ("info --json OWN", 0),
    ("check --seeds 0..3 --preset tiny", 0),
    ("find --seeds 0..200 --where monument.form=bent --limit 3", 0),
    ("preview OWN -o à~voir/aperçu.png", 0),
    ("export OWN -o à~voir/n°~1.npy", 0),
    ("export OWN -o à~voir/n°~1.vox", 0),
    ("export OWN -o à~voir/n°~1.schem", 0),
    ("export OWN -o à~voir/ピラミッド.json", 0),
    ("export --preset tiny --theme à~voir/dusk.toml -o à~voir/n°~1.glb", 0),
    ("export --plan à~voir/ピラミッド.json --land -o à~voir/n°~1.vox", 0),
    ("export --level à~voir/temple-court.toml -o cour.npy", 0),
    ("play OWN --stop-at 900 --record ma~partie.replay", 0),
    ("play --replay ma~partie.replay --stop-at 600 --save à~voir/été.save", 0),
    ("play --load à~voir/été.save --replay ma~partie.replay --save à~voir/été.save --json", 0),
    ("play --load save-v1.save --stop-at 9000 --save vieux.save", 0),
    ("export OWN -o nulle~part/tombe.npy", 1),
    ("export OWN -o protégé.npy", 1),
    ("export OWN -o dossier.npy", 1),
    ("play OWN --stop-at 9 --save protégé.npy", 1),
    ("info --config absent.toml", 1),
    ("export --level à~voir/temple-court.toml -o à~voir/../à~voir/temple-court.vox", 2),
    ("play OWN --save deux --record ./deux", 2),
];

/// What only Windows takes for the same file. None may change anything.
const CLASHES: &[&str] = &[
    r"export --level à~voir\temple-court.toml -o À~VOIR\Temple-Court.vox",
    "play OWN --save MES~RÉGLAGES.TOML",
    "play OWN --stop-at 9 --save Été --record été",
];

/// What a run did.
#[derive(PartialEq)]
struct Effect {
    code: Option<i32>,
    printed: Vec<u8>,
    /// All that are in the folder afterwards.
    files: BTreeMap<PathBuf, Vec<u8>>,
}

struct Session {
    tomb: Command,
    folder: PathBuf,
}

pub(super) fn check(toolchain: &Toolchain) -> Fallible {
    let (linux, windows) = (Session::new(toolchain, &NATIVE)?, Session::new(toolchain, &WINDOWS)?);
    let mut before = files_in(&windows.folder)?;
    for &(line, code) in LINES {
        let (expected, found) = (linux.run(line)?, windows.run(line)?);
        let mut names = expected.files.keys().chain(found.files.keys());
        let fault = if [expected.code, found.code] != [Some(code); 2] {
            format!("ends with {:?} on Linux and {:?} on Windows", expected.code, found.code)
        } else if let Some(name) = names.find(|&it| expected.files.get(it) != found.files.get(it)) {
            format!("leaves another {} on Windows", name.display())
        } else if expected.printed != found.printed {
            format!("prints this on Windows:\n{}", String::from_utf8_lossy(&found.printed))
        } else if code != 0 && found.files != before {
            "fails, and yet changes a file".into()
        } else {
            before = found.files;
            continue;
        };
        return Err(format!("`tomb {line}` {fault}"));
    }
    let refusal = Effect { code: Some(2), printed: Vec::new(), files: before };
    for line in CLASHES {
        if windows.run(line)? != refusal {
            return Err(format!("`tomb {line}` is not refused on Windows"));
        }
    }
    println!("Windows: {} command lines do what they should", LINES.len() + CLASHES.len());
    Ok(())
}

impl Session {
    fn new(toolchain: &Toolchain, platform: &Platform) -> Fallible<Self> {
        let folder = super::folder().join(format!("Pyramide de Khéops, {}", platform.name));
        let (fixtures, inner) = (workspace().join("fixtures"), folder.join("à voir"));
        files::empty(&folder)?;
        files::copy(&fixtures, &["save-v1.save"], &folder)?;
        files::copy(&fixtures, &["temple-court.toml", "temple-court.vox"], &inner)?;
        files::copy(&fixtures.join("theme"), &[""], &inner)?;
        let furnish = || {
            fs::write(folder.join("mes réglages.toml"), SETTINGS)?;
            fs::create_dir(folder.join("dossier.npy"))?;
            let kept = folder.join("protégé.npy");
            fs::write(&kept, "mine")?;
            let mut permissions = fs::metadata(&kept)?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(kept, permissions)
        };
        furnish().map_err(about(&folder))?;
        Ok(Self { tomb: platform.program(toolchain, ["tomb-cli", "tomb"])?, folder })
    }

    fn run(&self, line: &str) -> Fallible<Effect> {
        let mut tomb = Command::new(self.tomb.get_program());
        tomb.envs(self.tomb.get_envs().filter_map(|(name, value)| Some((name, value?))));
        tomb.args(self.tomb.get_args()).current_dir(&self.folder);
        tomb.args(line.replace("OWN", OWN).split(' ').map(|word| word.replace('~', " ")));
        let output = tomb.output().map_err(about(tomb.get_program().as_ref()))?;
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        Ok(Effect {
            code: output.status.code(),
            printed: output.stdout,
            files: files_in(&self.folder)?,
        })
    }
}

fn files_in(folder: &Path) -> Fallible<BTreeMap<PathBuf, Vec<u8>>> {
    let paths =
        [files::ending_in(folder, &[""])?, files::ending_in(&folder.join("à voir"), &[""])?];
    let read = |path: PathBuf| {
        let bytes = fs::read(&path).map_err(about(&path))?;
        Ok((path.strip_prefix(folder).unwrap_or(&path).to_owned(), bytes))
    };
    paths.into_iter().flatten().map(read).collect()
}
