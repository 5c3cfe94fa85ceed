//! What a half-typed command could become.

use strum::VariantArray;

use super::{bot_names, rows};
use crate::scoring::Category;
use crate::sim::Simulation;

const MOST: usize = 14;

/// Whole lines, each one word or one name longer.
pub fn complete(line: &str, run: &Simulation) -> Vec<String> {
    let line = format!(".{}", line.trim_start().trim_start_matches('.'));
    let words: Vec<&str> = line.split(' ').collect();
    let lower: Vec<_> = words.iter().map(|word| word.to_lowercase()).collect();
    let fixed = |all: &[&str]| all.iter().map(|&word| word.to_owned()).collect();
    let (kept, options): (usize, Vec<String>) =
        match lower.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [_] => (0, fixed(&[".playerbot", ".bot", ".help", ".clear"])),
            [".playerbot", _] => (1, fixed(&["movement"])),
            [".playerbot", "movement", _] => (2, fixed(&["stats", "history", "debug"])),
            [".playerbot", "movement", ..] => {
                (3, bot_names(run).map(|name| name.to_string()).collect())
            }
            [".bot", _] => (1, fixed(&["weights"])),
            [".bot", "weights", _] => (2, fixed(&["set", "reload", "export"])),
            [".bot", "weights", "set", _] => (3, rows().collect()),
            [".bot", "weights", "set", _, _] => {
                (4, Category::VARIANTS.iter().map(Category::to_string).collect())
            }
            _ => return Vec::new(),
        };
    let begun = lower[kept..].join(" ");
    let fitting = options.iter().filter(|option| option.to_lowercase().starts_with(&begun));
    fitting.take(MOST).map(|option| [&words[..kept], &[option]].concat().join(" ")).collect()
}
