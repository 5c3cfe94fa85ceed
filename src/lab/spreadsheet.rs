//! Text that is bound for a spreadsheet.

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
pub fn as_spreadsheet_text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

/// Every row has to be as long as the header.
pub(super) fn to_csv(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written = std::iter::once(header).chain(rows).try_for_each(|row| writer.write_record(row));
    let bytes = written.ok().and_then(|()| writer.into_inner().ok());
    bytes
        .and_then(|it| String::from_utf8(it).ok())
        .expect("the rows are text, are equally long, and go to memory")
}
