//! Puts figures into the Markdown files. A place is found by its own words, and it is an error if those have changed.

use std::fmt::Display;

use crate::Outcome;

pub const FIGURES: &str = "docs/figures.md";

#[derive(Clone, Copy)]
pub enum Manual {
    Rewritten,
    /// The files stay as they are.
    Printed,
}

impl Manual {
    /// Replaces the rows of the table that has this head.
    pub fn table(self, path: &str, head: &str, rows: &[String]) -> Outcome {
        let text = std::fs::read_to_string(path)?;
        let at = text.find(&format!("\n{head}\n")).ok_or(format!("{path} lacks {head}"))? + 1;
        let mut lines = text[at..].split_inclusive('\n').take_while(|it| it.starts_with('|'));
        let start = at + lines.by_ref().take(2).map(str::len).sum::<usize>();
        let end = start + lines.map(str::len).sum::<usize>();
        self.put(path, [&text[..start], &(rows.join("\n") + "\n"), &text[end..]])
    }

    /// Replaces whatever stands for each `{}` of a pattern, which begins and ends with words.
    pub fn sentence(self, path: &str, pattern: &str, values: &[&dyn Display]) -> Outcome {
        let text = std::fs::read_to_string(path)?;
        let lack = || format!("{path} lacks {pattern:?}");
        let start = text.find(pattern.split("{}").next().unwrap_or_default()).ok_or_else(lack)?;
        let (mut end, mut filled) = (start, String::new());
        for (index, words) in pattern.split("{}").enumerate() {
            let gap = text[end..].find(words).filter(|&it| !text[end..end + it].contains("\n\n"));
            end += gap.ok_or_else(lack)? + words.len();
            filled += words;
            filled.extend(values.get(index).map(ToString::to_string));
        }
        self.put(path, [&text[..start], &filled, &text[end..]])
    }

    fn put(self, path: &str, parts @ [_, new, _]: [&str; 3]) -> Outcome {
        println!("{path}:\n{new}\n");
        if let Self::Rewritten = self {
            std::fs::write(path, parts.concat())?;
        }
        Ok(())
    }
}
