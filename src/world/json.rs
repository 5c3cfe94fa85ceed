//! The one way in which typed data is read from JSON.

use serde::de::DeserializeOwned;

/// Built-in data is read as a user's file is, so that the page downloads one reader for each type and not two.
pub(crate) fn read_json<T: DeserializeOwned>(
    json: &str,
) -> Result<T, serde_path_to_error::Error<serde_json::Error>> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json))
}
