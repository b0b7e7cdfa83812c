//! The pictures of `tomb preview`, one by one.

use serde_json::{Value, json};
use tomb_embed::{
    tomb_core::theme::Colour,
    tomb_io::{self, Picture},
};
use wasm_bindgen::prelude::*;

use crate::{failure::Fallible, tomb::Tomb};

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
impl Tomb {
    /// Returns each one's name and cells.
    pub fn floor_plans(&self, sink: &PictureSink) -> Fallible<String> {
        let plans = tomb_io::floor_plans(self.with_room()?.plan_with_nests()?).map(|it| {
            sink.take(&it.picture);
            let cells = json!({ "min": it.cells.min.to_array(), "max": it.cells.max.to_array() });
            json!({ "name": it.name, "cells": cells })
        });
        Ok(Value::from_iter(plans).to_string())
    }

    pub fn legend(&self) -> Fallible<String> {
        let legend = tomb_io::floor_plan_legend(self.with_room()?.plan_with_nests()?).into_iter();
        let entry = |(name, rgb)| json!({ "name": name, "colour": Colour(rgb).to_string() });
        Ok(Value::from_iter(legend.map(entry)).to_string())
    }

    pub fn monument(&self, sink: &PictureSink) -> Fallible {
        tomb_io::monument_picture(self.with_room()?.plan()).iter().for_each(|it| sink.take(it));
        Ok(())
    }
}
