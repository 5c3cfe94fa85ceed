//! Reads the data that is compiled in.

use serde::de::DeserializeOwned;

/// It reads as a user's file is read, so that the page downloads one reader for each type and not two.
pub(crate) fn read_built_in<T: DeserializeOwned>(
    json: &str,
) -> Result<T, serde_path_to_error::Error<serde_json::Error>> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json))
}
