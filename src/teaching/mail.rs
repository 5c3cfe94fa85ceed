//! Undoes the transfer encodings of a saved mail, as far as finding its links needs.
//!
//! A mail parser needs whole mails, and gives no line numbers. Teachers also paste bodies without
//! their headers, and a damaged link is reported by its line.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use quoted_printable::ParseMode;

use crate::scenario::decode;

const ENCODING_HEADER: &str = "content-transfer-encoding:";

/// Whether a text has a mail's headers.
pub fn is_mail(text: &str) -> bool {
    text.lines().any(|line| encoding(line).is_some())
}

/// For each line, the number of the mail that it is in, by their subject lines; 0 before the first.
/// Outlook quotes a mail's headers in a reply, with a `Sent:` that no real mail has.
pub fn number_mails(lines: &[String]) -> Vec<usize> {
    let (mut mails, mut is_quote) = (0, false);
    let number = |line: &String| {
        is_quote = line.starts_with("Sent:") || is_quote && !line.is_empty();
        mails += usize::from(line.starts_with("Subject:") && !is_quote);
        mails
    };
    lines.iter().map(number).collect()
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
        // Proofpoint ends an address with an empty parameter, which is no soft line break.
        while joined.ends_with('=')
            && !joined.ends_with("&e=")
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
