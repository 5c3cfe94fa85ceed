//! Text that is bound for a spreadsheet.

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
pub fn as_spreadsheet_text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
