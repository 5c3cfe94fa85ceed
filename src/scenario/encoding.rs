//! The encodings in which people save text, and in which a configuration file is written back.
//!
//! `encoding_rs` would add its Asian code tables to the page's download; this crate links only the
//! encodings that are named.

use encoding::all::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding::{DecoderTrap, EncoderTrap, EncodingRef};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf16Be,
    Utf16Le,
    Windows,
}

/// A byte-order mark is kept, as U+FEFF.
pub fn decode(bytes: &[u8]) -> String {
    Encoding::of(bytes).decode(bytes)
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        // Our files begin with an ASCII character, so a zero beside it gives away UTF-16 without a mark.
        match bytes {
            [0xFE, 0xFF, ..] | [0, _, ..] => Self::Utf16Be,
            [0xFF, 0xFE, ..] | [_, 0, ..] => Self::Utf16Le,
            _ if str::from_utf8(bytes).is_ok() => Self::Utf8,
            _ => Self::Windows,
        }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        self.codec().decode(bytes, DecoderTrap::Replace).expect("replacing cannot fail")
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        self.codec().encode(text, EncoderTrap::Replace).expect("replacing cannot fail")
    }

    fn codec(self) -> EncodingRef {
        match self {
            Self::Utf8 => UTF_8,
            Self::Utf16Be => UTF_16BE,
            Self::Utf16Le => UTF_16LE,
            Self::Windows => WINDOWS_1252,
        }
    }
}
