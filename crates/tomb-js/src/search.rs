//! `tomb find`, a seed at a time.

use serde::Deserialize;
use tomb_embed::tomb_plan;
use wasm_bindgen::prelude::*;

use crate::{
    failure::{Failure, Fallible, arguments},
    memory,
    source::Source,
};

#[wasm_bindgen]
pub(crate) struct Search(tomb_plan::Search);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(source: Source, json: &str) -> Fallible<Self> {
        #[derive(Deserialize)]
        struct Arguments {
            conditions: Vec<String>,
        }
        let (Arguments { conditions }, (settings, _)) = (arguments(json)?, source.read()?);
        memory::admit_settings(&settings)?;
        let search = tomb_plan::Search::new(&settings, conditions);
        search.map(Self).map_err(|error| Failure::new(error, &[]))
    }

    pub fn matches(&self, seed: &str) -> bool {
        self.0.matches(seed)
    }
}
