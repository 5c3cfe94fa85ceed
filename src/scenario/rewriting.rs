//! Undoes what mail gateways and chats do to an address.

use percent_encoding::percent_decode_str;

/// Proofpoint's second version puts the address after this, with `-` for `%` and `_` for `/`.
const PROOFPOINT_2: &str = "/v2/url?u=";

/// Its third puts the address after this, with `*` for `#` or `%`.
const PROOFPOINT_3: &str = "/v3/__";

/// A text with the links in it as their makers wrote them. The gateway's own parts stay round them.
pub fn as_written(text: &str) -> String {
    let words = text.split_inclusive(char::is_whitespace).map(|word| {
        if let Some((gateway, rest)) = word.split_once(PROOFPOINT_2) {
            let (address, rest) = rest.split_at(rest.find('&').unwrap_or(rest.len()));
            format!("{gateway}/{}{rest}", address.replace('_', "/").replace('-', "%"))
        } else if word.contains(PROOFPOINT_3) {
            word.replace("*23", "#").replace('*', "#")
        } else {
            word.to_owned()
        }
    });
    // Markdown's escapes.
    let mut text = words.collect::<String>().replace("\\_", "_").replace("\\-", "-");
    // Most gateways encode the address once more, and a mail may pass two of them.
    for _ in 0..3 {
        text = percent_decode_str(&text).decode_utf8_lossy().into();
    }
    text
}
