//! JSON as people write it, and errors in their words.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::InputError;
use super::error::nearest;

/// Fields whose value is one of a few names, so that its case and its spaces do not matter.
const NAMED: [&[u8]; 16] = [
    b"brain",
    b"tier",
    b"class",
    b"role",
    b"kind",
    b"shape",
    b"context",
    b"team",
    b"do",
    b"does",
    b"on",
    b"key",
    b"what",
    b"setup",
    b"priority",
    b"value",
];

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    let text = &tidy(text);
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| explain(text, &error.path().to_string(), error.inner()))?;
    reader.end().map_err(|error| explain(text, ".", &error))?;
    Ok(value)
}

/// Reads JSON that has no text, and so no lines, to point to.
pub(super) fn read_value<T: DeserializeOwned>(value: Value) -> Result<T, InputError> {
    through_text(&value).map_err(|(path, cause)| InputError::new(path, in_plain_words(&cause)))
}

/// Reading a `Value` as it is would compile every type's reader a second time, and the page would
/// download both. An error is a path and a cause.
pub(super) fn through_text<T: DeserializeOwned>(value: &Value) -> Result<T, (String, String)> {
    crate::world::read_json(&value.to_string())
        .map_err(|error| (error.path().to_string(), without_position(error.inner())))
}

fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause).into()
}

/// Whether a text begins as a JSON object does, after any comments.
pub fn is_object(text: &str) -> bool {
    tidy(text).trim_start().starts_with('{')
}

/// How far the object at the start of a text goes. One that is cut short ends before the next line
/// that cannot be a part of it, so that it does not swallow what was pasted after it.
pub(crate) fn object_length(text: &str) -> usize {
    let begins_something_else = |line: &str| {
        let is_file =
            line.strip_prefix('{').is_some_and(|it| it.trim_start().starts_with("\"version\""));
        let is_link = line.starts_with("#v1.") || line.starts_with("#brain");
        is_file || is_link || line.starts_with(char::is_alphabetic)
    };
    let end_of_line =
        |bytes: &[u8]| bytes.iter().position(|&it| it == b'\n').unwrap_or(bytes.len());
    let (mut at, mut depth) = (0, 0);
    while let Some(rest @ [byte, ..]) = text.as_bytes().get(at..) {
        match byte {
            b'\n' if depth > 0 && begins_something_else(&text[at + 1..]) => return at,
            b'}' if depth <= 1 => return at + 1,
            b'}' => depth -= 1,
            b'{' => depth += 1,
            _ => {}
        }
        at += match rest {
            [b'/', b'/', ..] | [b'#', ..] => end_of_line(rest),
            [b'"', ..] => end_of_line(&rest[..string_length(rest)]),
            _ => 1,
        };
    }
    text.len()
}

/// Makes strict JSON of a text with a byte-order mark, comments, trailing commas, keys and names in
/// any case, or `1000.0` for a whole number. No byte moves, so errors keep their lines and columns.
fn tidy(text: &str) -> String {
    let mut bytes = text.trim_start_matches('\u{feff}').as_bytes().to_vec();
    // The last string, while nothing has followed it; the last key; and the last comma, likewise.
    let (mut at, mut string, mut key, mut comma) = (0, 0..0, 0..0, None::<usize>);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at..];
        let length = match rest {
            [b'/', b'/', ..] | [b'#', ..] => {
                rest.iter().position(|it| b"\r\n".contains(it)).unwrap_or(rest.len())
            }
            [b'/', b'*', inside @ ..] => {
                // One that never ends is an error, and looking again at each later one takes n² time.
                let Some(end) = inside.windows(2).position(|it| it == b"*/") else { break };
                end + 4
            }
            [b'"', ..] => string_length(rest),
            [b'.', b'0', ..] => 1 + rest[1..].iter().take_while(|&&it| it == b'0').count(),
            [0xC2, 0xA0, ..] => 2,
            _ => 1,
        };
        let token = at..at + length;
        let is_blank = match byte {
            b'#' => true,
            b'/' | 0xC2 => length > 1,
            b'.' => length > 1 && !bytes.get(token.end).is_some_and(u8::is_ascii_alphanumeric),
            _ => byte.is_ascii_whitespace(),
        };
        if is_blank {
            bytes[token].iter_mut().filter(|it| **it != b'\n').for_each(|it| *it = b' ');
        } else {
            match byte {
                b'"' if NAMED.contains(&&bytes[key.clone()]) => as_name(&mut bytes[token.clone()]),
                b':' => as_name(&mut bytes[string.clone()]),
                b']' | b'}' if let Some(comma) = comma => bytes[comma] = b' ',
                _ => {}
            }
            key = if byte == b':' { string } else { 0..0 };
            string = if byte == b'"' && length > 1 { token.start + 1..token.end - 1 } else { 0..0 };
            comma = (byte == b',').then_some(at);
        }
        at += length;
    }
    String::from_utf8(bytes).expect("only whole characters were replaced, and with ASCII")
}

/// The length of a string with both its quotes, or to the end of the text.
fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while bytes.get(at).is_some_and(|&it| it != b'"') {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    (at + 1).min(bytes.len())
}

/// A name as it is once it has been read as a key.
pub(super) fn as_key(name: &str) -> String {
    let mut bytes = name.as_bytes().to_vec();
    as_name(&mut bytes);
    String::from_utf8(bytes).expect("only ASCII was replaced, and with ASCII")
}

/// "Death Knight" becomes "death_knight".
fn as_name(bytes: &mut [u8]) {
    bytes.make_ascii_lowercase();
    for at in 1..bytes.len().saturating_sub(1) {
        if b" -".contains(&bytes[at])
            && bytes[at - 1].is_ascii_alphabetic()
            && bytes[at + 1].is_ascii_alphabetic()
        {
            bytes[at] = b'_';
        }
    }
}

/// Puts serde's message into the words of someone who writes JSON, not Rust.
fn explain(text: &str, path: &str, error: &serde_json::Error) -> InputError {
    let position = format!("line {}, column {}", error.line(), error.column());
    let message = without_position(error);
    if error.is_eof() {
        return InputError::new(position, "the JSON stops short; is the end missing?");
    }
    if error.is_syntax() && serde_json::from_str::<IgnoredAny>(text).is_err() {
        return InputError::new(position, format!("this is not valid JSON: {message}"));
    }
    let place = if path == "." { position } else { format!("{path} ({position})") };
    InputError::new(place, in_plain_words(&message))
}

fn in_plain_words(message: &str) -> String {
    let cause = [
        // What serde calls a syntax error where one of several names was due.
        ("expected value", "expected a name in quotes, or an object with one field"),
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected u32", "expected a whole number from 0 to about 4 billion"),
        ("expected u64", "expected a whole number, 0 or more"),
        ("expected f32", "expected a number"),
        ("expected f64", "expected a number"),
        ("invalid length 0", "it is an empty list"),
        ("a sequence", "a list"),
        ("a map", "an object"),
        ("unknown variant", "unknown name"),
        ("floating point", "number"),
    ]
    .iter()
    .fold(message.to_owned(), |text, (rust, plain)| text.replace(rust, plain));
    cause.chars().take(1000).collect::<String>() + &suggestion(message).unwrap_or_default()
}

/// Serde gives the unknown name and then the known ones, each in backquotes.
fn suggestion(message: &str) -> Option<String> {
    let mut names = message.split_once("unknown ")?.1.split('`').skip(1).step_by(2);
    Some(format!("; did you mean {:?}?", nearest(names.next()?, names)?))
}
