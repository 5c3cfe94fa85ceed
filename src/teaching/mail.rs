//! Undoes the transfer encodings of a saved mail, as far as finding its links needs.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use quoted_printable::ParseMode;

use crate::scenario::decode;

const ENCODING_HEADER: &str = "content-transfer-encoding:";

/// Whether a text has a mail's headers.
pub fn is_mail(text: &str) -> bool {
    text.lines().any(|line| encoding(line).is_some())
}

/// The number of mails in a text, by their subject lines.
pub fn count(text: &str) -> usize {
    text.lines().filter(|line| line.starts_with("Subject:")).count()
}

/// The lines of a text as its writer saw them, each with the number of the line on which it begins.
/// A quoted-printable body may have been pasted without its headers.
pub fn decoded_lines(text: &str) -> Vec<(usize, String)> {
    let mut lines = (1..).zip(text.lines()).peekable();
    let (mut decoded, mut is_base64_next) = (Vec::new(), false);
    while let Some((number, line)) = lines.next() {
        is_base64_next |= encoding(line).is_some_and(|it| it.eq_ignore_ascii_case("base64"));
        if line.trim().is_empty() && std::mem::take(&mut is_base64_next) {
            let is_body = |(_, it): &(usize, &str)| !it.is_empty() && !it.starts_with("--");
            let body = std::iter::from_fn(|| lines.next_if(is_body));
            let body: String = body.map(|(_, it)| it.trim()).collect();
            let body = STANDARD.decode(&body).map_or(body, |bytes| decode(&bytes));
            decoded.extend(body.lines().map(|it| (number + 1, it.to_owned())));
            continue;
        }
        let mut joined = line.trim_end().to_owned();
        while joined.ends_with('=')
            && let Some((_, next)) = lines.next()
        {
            joined.pop();
            joined += next.trim_end();
        }
        let plain =
            joined.contains('=').then(|| quoted_printable::decode(&joined, ParseMode::Robust).ok());
        decoded.push((
            number,
            plain.flatten().map_or(joined, |it| String::from_utf8_lossy(&it).into()),
        ));
    }
    decoded
}

fn encoding(line: &str) -> Option<&str> {
    let (name, value) = line.split_at_checked(ENCODING_HEADER.len())?;
    name.eq_ignore_ascii_case(ENCODING_HEADER).then(|| value.trim())
}
