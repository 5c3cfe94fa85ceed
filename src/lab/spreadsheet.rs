//! Text that is bound for a spreadsheet.

use csv::{QuoteStyle, WriterBuilder};

/// Depending on its language, a spreadsheet takes these for the end of a cell too. It then reads a
/// quotation mark in the middle of a row as plain text, so quoting alone does not protect them.
const OTHER_SEPARATORS: [char; 4] = [';', '\t', '\r', '\n'];

/// Puts an apostrophe before text that a spreadsheet would take for a formula, be that at the start
/// or after a semicolon, a tab or a line end.
pub fn as_spreadsheet_text(text: &str) -> String {
    let guard = |cell: &str| {
        let start = cell.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        if start.starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.to_owned() }
    };
    text.split_inclusive(OTHER_SEPARATORS).map(guard).collect()
}

/// Excel takes a file for UTF-8 only if it begins with a
/// byte-order mark, so any that is not plain ASCII does.
pub fn to_csv(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut bytes = Vec::new();
    for row in std::iter::once(header).chain(rows) {
        let has_separator = row.iter().any(|cell| cell.contains(OTHER_SEPARATORS));
        let quoting = if has_separator { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut writer = WriterBuilder::new().quote_style(quoting).from_writer(&mut bytes);
        writer.write_record(row).expect("it writes to memory");
    }
    let text = String::from_utf8(bytes).expect("the cells are text");
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}
