//! Errors, and the JSON that they are thrown as.

use serde::de::DeserializeOwned;
use serde_json::json;
use tomb_embed::EmbedError;
use wasm_bindgen::JsValue;

pub(crate) type Fallible<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    message: String,
    /// The message, without where the value was given.
    reason: String,
    keys: Vec<String>,
}

impl Failure {
    pub(crate) fn new(reason: impl ToString, keys: &[&str]) -> Self {
        let keys = keys.iter().map(ToString::to_string).collect();
        Self { message: reason.to_string(), reason: reason.to_string(), keys }
    }
}

impl<E: Into<EmbedError>> From<E> for Failure {
    fn from(error: E) -> Self {
        match error.into() {
            EmbedError::Read(error) => Self {
                message: error.to_string(),
                reason: error.cause().to_owned(),
                keys: error.keys().to_vec(),
            },
            EmbedError::Settings(error) => Self::new(&error, error.keys()),
            error => Self::new(error, &[]),
        }
    }
}

impl From<Failure> for JsValue {
    fn from(Failure { message, reason, keys }: Failure) -> Self {
        json!({ "message": message, "reason": reason, "keys": keys }).to_string().into()
    }
}

/// Reads a call's arguments. An error names the one at fault.
pub(crate) fn arguments<T: DeserializeOwned>(json: &str) -> Fallible<T> {
    let read = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json));
    // The place in the JSON means nothing to the caller.
    read.map_err(|error| {
        let text = error.to_string();
        Failure::new(text.rsplit_once(" at line ").map_or(&*text, |parts| parts.0), &[])
    })
}
