//! A tomb's data and files.

use std::io::{self, BufWriter, Write};

use serde::Deserialize;
use serde_json::json;
use tomb_embed::{Export, Gates, tomb_core::CellBox, tomb_nav::PathOutcome};
use wasm_bindgen::prelude::*;

use crate::{
    catalogue,
    failure::{Failure, Fallible, arguments},
    memory,
    source::Source,
};

#[wasm_bindgen]
extern "C" {
    /// A file leaves in pieces, so that it need not fit in wasm's memory.
    #[wasm_bindgen(
        typescript_type = "{ write(view: Uint8Array): void; progress(done: number, total: number): void }"
    )]
    pub(crate) type FileSink;
    #[wasm_bindgen(method)]
    fn write(this: &FileSink, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn progress(this: &FileSink, done: f64, total: f64);
}

impl Write for &FileSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        FileSink::write(self, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[wasm_bindgen]
pub(crate) struct Tomb(pub(crate) tomb_embed::EmbeddedTomb);

impl Tomb {
    /// For a call that may take much memory.
    pub(crate) fn with_room(&self) -> Fallible<&tomb_embed::EmbeddedTomb> {
        memory::admit_step(self.0.plan()).map(|()| &self.0)
    }
}

#[wasm_bindgen]
impl Tomb {
    pub fn plan(source: Source, seed: &str) -> Fallible<Self> {
        source.plan(seed).map(Self)
    }

    pub fn info(&self) -> Fallible<String> {
        Ok(self.with_room()?.info()?)
    }

    pub fn catalogue(&self) -> String {
        catalogue::describe(self.0.plan().settings(), self.0.rules())
    }

    pub fn blocks(&self, json: &str) -> Fallible<Vec<u16>> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Arguments {
            min: [i32; 3],
            max: [i32; 3],
        }
        let Arguments { min, max } = arguments(json)?;
        let (cells, mut blocks) = (CellBox::new(min, max), Vec::new());
        let count = usize::try_from(cells.volume()).unwrap_or(usize::MAX);
        blocks.try_reserve_exact(count).map_err(|_| {
            let cells = cells.volume();
            Failure::new(format!("a box of {cells} cells is too large for wasm's memory"), &[])
        })?;
        blocks.resize(count, 0);
        self.0.blocks(cells, &mut blocks)?;
        Ok(blocks)
    }

    pub fn path(&self, json: &str) -> Fallible<String> {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum State {
            Shut,
            Open,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Arguments {
            from: [i32; 3],
            to: [i32; 3],
            gates: Option<State>,
        }
        let Arguments { from, to, gates } = arguments(json)?;
        let gates = if matches!(gates, Some(State::Open)) { Gates::Open } else { Gates::Shut };
        let path = self.with_room()?.path(from, to, gates)?;
        let outcome = match path.outcome {
            PathOutcome::Reached => "reached",
            PathOutcome::StartNotWalkable => "start_not_walkable",
            PathOutcome::GoalNotWalkable => "goal_not_walkable",
            _ => "unreachable",
        };
        let waypoints = Vec::from_iter(path.waypoints.iter().map(|it| {
            let kind = format!("{:?}", it.kind).to_lowercase();
            json!({ "cell": it.cell.to_array(), "point": it.point.to_array(), "kind": kind })
        }));
        Ok(json!({ "outcome": outcome, "cost": path.cost(), "waypoints": waypoints }).to_string())
    }

    pub fn export(&self, json: &str, sink: &FileSink) -> Fallible {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        struct Arguments {
            format: String,
            #[serde(default)]
            all_lights: bool,
        }
        let Arguments { format, all_lights } = arguments(json)?;
        let mut export = Export::new(format.parse()?);
        export.all_lights = all_lights;
        let mut out = BufWriter::with_capacity(1 << 20, sink);
        let progress = |done, total| sink.progress(done as f64, total as f64);
        self.with_room()?.export(export, &mut out, progress)?;
        Ok(out.flush()?)
    }
}
