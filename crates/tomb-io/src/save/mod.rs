//! Saves and replays as files.

mod envelope;
mod prop;

use std::{
    io::{self, Write},
    path::Path,
};

use envelope::Sort;
use prop::PropRecord;
use serde::{Deserialize, Serialize};
use tomb_game::{Replay, Snapshot};
use tomb_plan::{Desert, PropKind};

use crate::{
    ReadError,
    files::{error::Place, text},
    plan_file::{
        blueprint::BlueprintRecord,
        desert::DesertRecord,
        fields::{Flaw, each},
        plan::PlanRecord,
    },
};

/// Another release may have other rules, and would play the same inputs to another end.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// All of a [`Snapshot`] but its state.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Plans {
    plan: PlanRecord,
    desert: Option<DesertRecord>,
    props: Vec<PropRecord>,
    scenery: Option<BlueprintRecord>,
}

/// Writes a save, which every later release reads. Pass it to
/// [`write_atomically`](crate::write_atomically), so that a failure keeps the old one.
///
/// ```
/// use tomb_game::{Game, Rules, tomb_plan::{Plan, Settings}};
///
/// let game = Game::new(Plan::new(7, &Settings::default())?, Rules::default())?;
/// let mut file = Vec::new();
/// tomb_io::write_save(&game.snapshot(), &mut file)?;
/// let loaded = Game::restore(tomb_io::save_from_bytes("quick.save", &file)?, Rules::default())?;
/// assert_eq!(loaded.state_hash(), game.state_hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_save(snapshot: &Snapshot, out: impl Write) -> io::Result<()> {
    envelope::seal(Sort::Save, &[&plans_of(snapshot)?, &snapshot.state], out)
}

/// Reads a save of at most 2 GiB, as [`save_from_bytes`] does.
pub fn read_save(path: impl AsRef<Path>) -> Result<Snapshot, ReadError> {
    read(path.as_ref(), Sort::Save, save_from_bytes)
}

/// Reads what [`write_save`] wrote, for [`Game::restore`](tomb_game::Game::restore). Errors call it
/// `name`. The bytes are not trusted.
pub fn save_from_bytes(name: &str, bytes: &[u8]) -> Result<Snapshot, ReadError> {
    let snapshot =
        envelope::open(Sort::Save, bytes).and_then(|[plans, state]| snapshot_of(&plans, state));
    snapshot.map_err(|cause| Place::whole(name).error(cause))
}

/// Writes a replay with the game that it starts from. Only this release reads it.
pub fn write_replay(replay: &Replay, out: impl Write) -> io::Result<()> {
    let (start, inputs) = (replay.start(), replay.to_bytes());
    let parts: [&[u8]; 4] = [RELEASE.as_bytes(), &plans_of(start)?, &start.state, &inputs];
    envelope::seal(Sort::Replay, &parts, out)
}

/// Reads a replay of at most 2 GiB, as [`replay_from_bytes`] does.
pub fn read_replay(path: impl AsRef<Path>) -> Result<Replay, ReadError> {
    read(path.as_ref(), Sort::Replay, replay_from_bytes)
}

/// Reads what [`write_replay`] wrote in this release. Errors call it `name`. The bytes are not
/// trusted.
pub fn replay_from_bytes(name: &str, bytes: &[u8]) -> Result<Replay, ReadError> {
    let replay = envelope::open(Sort::Replay, bytes).and_then(|[release, plans, state, inputs]| {
        if release != RELEASE.as_bytes() {
            let release = String::from_utf8_lossy(&release[..release.len().min(40)]);
            return Err(format!(
                "this replay is of release {}, and plays only there; this is release {RELEASE}",
                release.escape_debug()
            ));
        }
        Replay::from_bytes(snapshot_of(&plans, state)?, &inputs).map_err(|error| error.to_string())
    });
    replay.map_err(|cause| Place::whole(name).error(cause))
}

fn read<T>(
    path: &Path,
    sort: Sort,
    parse: fn(&str, &[u8]) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let bytes = text::read_bytes(path, envelope::MAX_MIB, sort.noun(), envelope::is_marked)?;
    parse(&path.display().to_string(), &bytes)
}

fn plans_of(Snapshot { plan, desert, props, scenery, .. }: &Snapshot) -> io::Result<Vec<u8>> {
    let record = || {
        Ok::<_, Flaw>(Plans {
            plan: PlanRecord::of(plan)?,
            desert: desert.as_ref().map(Desert::parts).map(DesertRecord::of).transpose()?,
            props: props.iter().map(PropRecord::of).collect(),
            scenery: scenery.as_ref().map(BlueprintRecord::of).transpose()?,
        })
    };
    let plans = record().map_err(|flaw| io::Error::new(io::ErrorKind::InvalidInput, flaw))?;
    Ok(serde_json::to_vec(&plans)?)
}

fn snapshot_of(plans: &[u8], state: Vec<u8>) -> Result<Snapshot, String> {
    let restore = |Plans { plan, desert, props, scenery }| {
        let mut it = Snapshot::new(plan.restore().map_err(|flaw| flaw.within("plan"))?, state);
        let desert = desert
            .map(|desert| Ok::<_, Flaw>(Desert::from_parts(desert.restore()?, &it.plan)?))
            .transpose();
        it.desert = desert.map_err(|flaw| flaw.within("desert"))?;
        let kinds = PropKind::all_in(&it.plan.settings().theme);
        it.props = each("props", props, |prop| prop.restore(&kinds))?;
        let scenery = scenery.map(BlueprintRecord::restore).transpose();
        it.scenery = scenery.map_err(|flaw| flaw.within("scenery"))?;
        Ok::<_, Flaw>(it)
    };
    let plans = serde_json::from_slice(plans).map_err(|error| error.to_string());
    let snapshot = plans.and_then(|plans| restore(plans).map_err(|flaw| flaw.to_string()));
    snapshot.map_err(|cause| format!("its plans are damaged: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_of_another_release_is_refused() {
        let mut file = Vec::new();
        envelope::seal(Sort::Replay, &[b"0.0.9", b"", b"", b""], &mut file).unwrap();
        let error = replay_from_bytes("old.replay", &file).unwrap_err().to_string();
        assert!(error.starts_with("old.replay: this replay is of release 0.0.9"), "{error}");
    }
}
