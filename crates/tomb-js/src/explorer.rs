//! What only the explorer needs. The build takes each export whose name starts with `explorer_` out of
//! the package's wasm, which would otherwise be over 1 MB gzipped.

use serde_json::{Value, json};
use tomb_embed::{
    tomb_core::theme::Colour,
    tomb_game,
    tomb_io::{self, Picture},
};
use wasm_bindgen::prelude::*;

use crate::{failure::Fallible, memory, source::Source, tomb::Tomb};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ picture(width: number, rgb: Uint8Array): void }")]
    pub(crate) type PictureSink;
    #[wasm_bindgen(method)]
    fn picture(this: &PictureSink, width: u32, rgb: &[u8]);
}

impl PictureSink {
    fn take(&self, picture: &Picture) {
        self.picture(picture.width(), picture.pixels().as_flattened());
    }
}

#[wasm_bindgen]
pub fn explorer_open(source: Source, path: &str) -> Fallible<Tomb> {
    source.open(path).map(Tomb)
}

#[wasm_bindgen]
pub fn explorer_with_land(tomb: &Tomb) -> Fallible<Tomb> {
    let plan = tomb_game::with_land(tomb.with_room()?.plan_with_nests()?)?;
    memory::admit_plan(&plan)?;
    Ok(Tomb(tomb_embed::EmbeddedTomb::from_plan(plan, tomb.0.rules().clone())))
}

#[wasm_bindgen]
pub fn explorer_audit(tomb: &Tomb) -> Fallible<String> {
    let faults = tomb.with_room()?.audit()?.into_iter();
    let faults = faults
        .map(|it| json!({ "rule": it.rule.name(), "at": it.at.to_array(), "detail": it.detail }));
    Ok(Value::from_iter(faults).to_string())
}

/// Returns each one's name and cells.
#[wasm_bindgen]
pub fn explorer_floor_plans(tomb: &Tomb, sink: &PictureSink) -> Fallible<String> {
    let plans = tomb_io::floor_plans(tomb.with_room()?.plan_with_nests()?).map(|it| {
        sink.take(&it.picture);
        let cells = json!({ "min": it.cells.min.to_array(), "max": it.cells.max.to_array() });
        json!({ "name": it.name, "cells": cells })
    });
    Ok(Value::from_iter(plans).to_string())
}

#[wasm_bindgen]
pub fn explorer_legend(tomb: &Tomb) -> Fallible<String> {
    let legend = tomb_io::floor_plan_legend(tomb.with_room()?.plan_with_nests()?).into_iter();
    let entry = |(name, rgb)| json!({ "name": name, "colour": Colour(rgb).to_string() });
    Ok(Value::from_iter(legend.map(entry)).to_string())
}

#[wasm_bindgen]
pub fn explorer_monument(tomb: &Tomb, sink: &PictureSink) -> Fallible {
    tomb_io::monument_picture(tomb.with_room()?.plan()).iter().for_each(|it| sink.take(it));
    Ok(())
}
