//! `tomb check`: the audit, over many seeds.

use std::ops::Range;

use rayon::prelude::*;
use serde_json::json;
use tomb_embed::tomb_audit::Fault;
use tomb_plan::{Plan, tomb_core::Seed};

use crate::{args::Args, output::Failure, progress::Progress, source::Source, threads::on_threads};

/// Seeds between two lines of progress, where there is no terminal to draw a bar on.
const LOG_EVERY: u64 = 1000;
/// The cells of the tombs that are audited at once, unless one alone has more. Each takes about two
/// bytes.
const CELLS_AT_ONCE: u64 = 1 << 30;

pub(crate) struct Report {
    checked: u64,
    /// In the order of the seeds, each with the command that reproduces it.
    faults: Vec<(Seed, Fault, String)>,
}

impl Report {
    /// Audits the seeds of the range or, with none, the one plan of `--seed` or `--plan`.
    pub(crate) fn make(
        args: &Args,
        source: &Source,
        seeds: Option<Range<u64>>,
    ) -> Result<Self, Failure> {
        let numbers = seeds.clone().unwrap_or(0..1);
        let checked = numbers.end - numbers.start;
        let progress = Progress::new("checked", checked, LOG_EVERY);
        let check = |number: u64| {
            let seed = if seeds.is_some() { number.into() } else { args.seed.clone() };
            let tomb = source.tomb(&seed)?;
            let (seed, faults) = (tomb.plan().seed(), tomb.audit()?);
            progress.advance(1);
            Ok(faults.into_iter().map(|fault| (seed.clone(), fault, command(seed, args))).collect())
        };
        let joined = |mut first: Vec<_>, second| {
            first.extend(second);
            Ok::<_, Failure>(first)
        };

        let cells =
            if checked > 1 { volume_at_most(&source.plan(&numbers.start.into())?) } else { 0 };
        let threads = at_once(cells, rayon::current_num_threads());
        let faults =
            on_threads(threads, || numbers.into_par_iter().map(check).try_reduce(Vec::new, joined));

        Ok(Self { checked, faults: faults? })
    }

    pub(crate) fn outcome(&self) -> Result<(), Failure> {
        if self.faults.is_empty() { Ok(()) } else { Err(Failure::Faults(self.faults.len())) }
    }

    pub(crate) fn text(&self) -> String {
        let entry = |(seed, fault, command): &(Seed, Fault, String)| {
            format!("seed {seed:#}: {fault}\n  {command}\n")
        };
        let entries: String = self.faults.iter().map(entry).collect();
        format!("{entries}tombs checked: {}, faults: {}\n", self.checked, self.faults.len())
    }

    pub(crate) fn json(&self) -> String {
        let entry = |(seed, fault, command): &(Seed, Fault, String)| {
            json!({
                "seed": seed.to_string(),
                "rule": fault.rule.number(),
                "name": fault.rule.name(),
                "at": fault.at.to_array(),
                "detail": fault.detail,
                "reproduce": command,
            })
        };
        let faults: Vec<_> = self.faults.iter().map(entry).collect();
        format!("{:#}\n", json!({ "checked": self.checked, "faults": faults }))
    }
}

/// The cells of a plan like this one, if the seed made its monument as steep as any.
fn volume_at_most(plan: &Plan) -> u64 {
    let (bounds, monument) = (plan.bounds(), &plan.settings().monument);
    let steepest = monument.base_position.y + (monument.base_size as i32 * 2 / 3).max(240);
    bounds.layers(bounds.min.y, bounds.max.y.max(steepest)).volume()
}

/// How many tombs of so many cells to audit at a time.
fn at_once(cells: u64, threads: usize) -> usize {
    (CELLS_AT_ONCE / cells.max(1)).clamp(1, threads as u64) as usize
}

/// The command that audits just this tomb.
fn command(seed: &Seed, args: &Args) -> String {
    let files =
        [("--plan", &args.plan), ("--level", &args.level), ("--config", &args.config)].into_iter();
    let files = files.filter_map(|(name, file)| Some((name, file.as_ref()?.display().to_string())));
    let preset = args.preset.map(|preset| ("--preset", preset.name().to_owned()));
    let difficulty = args.difficulty.map(|it| ("--difficulty", it.name().to_owned()));
    let seed = args.plan.is_none().then(|| ("--seed", seed.to_string()));
    let options = seed.into_iter().chain(preset).chain(difficulty).chain(files);
    let options = options.chain(args.set.iter().map(|pair| ("--set", pair.clone())));
    options.fold("tomb check".into(), |line, (name, value)| {
        format!("{line} {name} {}", quoted(&value, cfg!(windows)))
    })
}

/// One word on one line, for a POSIX shell or for PowerShell. `cmd` takes most of the latter's too.
fn quoted(word: &str, for_windows: bool) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=".contains(c));
    if is_plain {
        word.to_owned()
    } else if for_windows {
        let escaped = |c: char| match c {
            '"' | '\u{201c}'..='\u{201e}' | '$' | '`' => format!("`{c}"),
            _ if c.is_control() => format!("$([char]{})", u32::from(c)),
            _ => c.into(),
        };
        format!("\"{}\"", word.chars().map(escaped).collect::<String>())
    } else if word.contains(char::is_control) {
        let byte = |byte: u8| match byte {
            b'\'' | b'\\' | ..b' ' | 127.. => format!("\\{byte:03o}"),
            _ => char::from(byte).into(),
        };
        format!("$'{}'", word.bytes().map(byte).collect::<String>())
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use tomb_embed::tomb_audit::{self, Brief, Voxels};
    use tomb_plan::tomb_core::*;

    use super::*;

    #[test]
    fn the_larger_the_tombs_the_fewer_are_audited_at_once() {
        let [default, large, largest] = [[128, 156, 145], [512, 800, 512], [1024, 1200, 1024]]
            .map(|size| at_once(CellBox::sized([0; 3], size).volume(), 64));
        assert_eq!([default, large, largest], [64, 5, 1]);
    }

    #[test]
    fn windows_gets_double_quotes() {
        let words = ["7", r"C:\my tombs\Khufu's.toml", "$\"a\"\n"].map(|word| quoted(word, true));
        assert_eq!(words, ["7", r#""C:\my tombs\Khufu's.toml""#, r#""`$`"a`"$([char]10)""#]);
    }

    #[test]
    #[cfg_attr(windows, ignore = "the command is quoted for a POSIX shell")]
    fn a_fault_names_the_rule_the_place_and_the_command() {
        let words = ["tomb", "--config", "my tomb.toml", "--set", "maze.floors=2", "check"];
        let args = Args::parse_from(words);
        let rock = Material::solid("rock");
        let voxels = Voxels::from_fn(CellBox::sized([0; 3], [3; 3]), |_| &rock).unwrap();
        let buried = [Marker::new(MarkerKind::Torch, [1; 3], Facing::North, Floor(0))];
        let (seed, fault) =
            (Seed::from("Khufu's"), tomb_audit::audit(&voxels, &Brief::new(0, &buried)).remove(0));
        let report =
            Report { checked: 5, faults: vec![(seed.clone(), fault, command(&seed, &args))] };

        let command = r"tomb check --seed 'Khufu'\''s' --config 'my tomb.toml' --set maze.floors=2";
        let line = "seed Khufu's: rule 7 (mountings) at [1, 1, 1]: this torch is inside a block";
        assert_eq!(report.text(), format!("{line}\n  {command}\ntombs checked: 5, faults: 1\n"));
        let fault = json!({
            "seed": "Khufu's", "rule": 7, "name": "mountings", "at": [1, 1, 1],
            "detail": "this torch is inside a block", "reproduce": command,
        });
        assert_eq!(
            report.json().parse::<serde_json::Value>().unwrap(),
            json!({"checked": 5, "faults": [fault]})
        );
        assert_eq!(report.outcome().unwrap_err().exit_code(), 1);

        let (seed, fault) = (Seed::from("it's\n2"), report.faults[0].1.clone());
        let command = super::command(&seed, &args);
        let text = Report { checked: 1, faults: vec![(seed, fault, command)] }.text();
        assert!(text.starts_with(r"seed it's\n2: ") && text.contains(r"--seed $'it\047s\0122' "));
    }
}
