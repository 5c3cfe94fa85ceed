//! Bytes as a short text that is safe in an address.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnpackError {
    Damaged,
    TooBig,
}

pub fn pack(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(bytes, 9))
}

pub fn unpack(text: &str, most_bytes: usize) -> Result<Vec<u8>, UnpackError> {
    let deflated = URL_SAFE_NO_PAD.decode(text).map_err(|_| UnpackError::Damaged)?;
    decompress_to_vec_with_limit(&deflated, most_bytes).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => UnpackError::TooBig,
        _ => UnpackError::Damaged,
    })
}
