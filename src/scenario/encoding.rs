//! The encodings in which people save text. By hand, because an encoding crate would add its Asian
//! code tables to the page's download.

/// Windows-1252 from 0x80 to 0x9F; elsewhere it agrees with Latin-1 and Unicode.
const WINDOWS_EXTRAS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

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
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(
                &bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>(),
            )
        };
        let windows = |&byte: &u8| {
            let extra = byte.checked_sub(0x80).and_then(|at| WINDOWS_EXTRAS.chars().nth(at.into()));
            extra.unwrap_or(byte.into())
        };
        match self {
            Self::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
            Self::Utf16Be => utf16(u16::from_be_bytes),
            Self::Utf16Le => utf16(u16::from_le_bytes),
            Self::Windows => bytes.iter().map(windows).collect(),
        }
    }

    /// The bytes of a text that came from [`decode`](Self::decode), or is ASCII.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let windows = |letter| {
            WINDOWS_EXTRAS
                .chars()
                .position(|it| it == letter)
                .map_or(letter as u8, |at| 0x80 + at as u8)
        };
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Windows => text.chars().map(windows).collect(),
        }
    }
}
