//! Bytes as a short text that is safe in an address.

use base64::Engine as _;
use base64::alphabet::URL_SAFE;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnpackError {
    Damaged,
    TooBig,
}

/// The text ends in a letter or a digit, since a chat or Markdown may cut anything else off.
pub fn pack(bytes: &[u8]) -> String {
    let mut text = BASE64.encode(miniz_oxide::deflate::compress_to_vec(bytes, 9));
    if text.ends_with(['_', '-']) {
        // One zero byte more.
        text += "AA";
    }
    text
}

/// The text may have gained characters at its end, since a deflate stream marks its own.
pub fn unpack(text: &str, most_bytes: usize) -> Result<Vec<u8>, UnpackError> {
    // A last character that begins a group of four makes no byte.
    let length = text.len() - usize::from(text.len() % 4 == 1);
    let deflated = BASE64.decode(&text.as_bytes()[..length]).map_err(|_| UnpackError::Damaged)?;
    decompress_to_vec_with_limit(&deflated, most_bytes).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => UnpackError::TooBig,
        _ => UnpackError::Damaged,
    })
}
