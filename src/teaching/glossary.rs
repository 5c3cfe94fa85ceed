//! The terms of the game and of the designs. The page explains them from the manual's own glossary.

use std::sync::LazyLock;

/// One row of `docs/glossary.md`.
#[derive(Debug, PartialEq)]
pub struct GlossaryTerm {
    /// The ways in which a text may write it, the usual one first.
    pub spellings: Vec<&'static str>,
    pub meaning: &'static str,
}

static TERMS: LazyLock<Vec<GlossaryTerm>> = LazyLock::new(|| {
    let term = |line: &'static str| {
        let (names, meaning) =
            line.strip_prefix("| **")?.strip_suffix(" |")?.split_once("** | ")?;
        Some(GlossaryTerm { spellings: names.split(", ").collect(), meaning })
    };
    include_str!("../../docs/glossary.md").lines().filter_map(term).collect()
});

impl GlossaryTerm {
    pub fn all() -> &'static [Self] {
        &TERMS
    }

    /// Cuts a text into pieces, of which the first use of each term is one.
    pub fn split(text: &str) -> Vec<(&str, Option<&'static Self>)> {
        let (mut pieces, mut done, mut is_in_word) = (Vec::new(), 0, false);
        for (at, letter) in text.char_indices() {
            let begins_word =
                !std::mem::replace(&mut is_in_word, is_in_a_word(letter)) && is_in_word;
            let found = (begins_word && at >= done).then(|| Self::leading(&text[at..])).flatten();
            if let Some((length, term)) =
                found.filter(|it| pieces.iter().all(|&(_, used)| used != Some(it.1)))
            {
                pieces.extend([(&text[done..at], None), (&text[at..at + length], Some(term))]);
                done = at + length;
            }
        }
        pieces.push((&text[done..], None));
        pieces.retain(|(piece, _)| !piece.is_empty());
        pieces
    }

    /// The longest term with which a text begins, and its length there, a plural's s included.
    fn leading(text: &str) -> Option<(usize, &'static Self)> {
        let length = |spelling: &str| {
            text.get(..spelling.len()).filter(|start| start.eq_ignore_ascii_case(spelling))?;
            let rest = &text[spelling.len()..];
            let rest = rest.strip_prefix('s').unwrap_or(rest);
            (!rest.starts_with(is_in_a_word)).then_some(text.len() - rest.len())
        };
        let spelt =
            Self::all().iter().flat_map(|term| term.spellings.iter().map(move |it| (it, term)));
        spelt.filter_map(|(spelling, term)| Some((length(spelling)?, term))).max_by_key(|it| it.0)
    }
}

fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

#[cfg(test)]
mod tests {
    use super::GlossaryTerm;

    fn terms_in(text: &str) -> Vec<&str> {
        let pieces = GlossaryTerm::split(text);
        assert_eq!(pieces.iter().map(|it| it.0).collect::<String>(), text);
        pieces.into_iter().filter_map(|(piece, term)| term.and(Some(piece))).collect()
    }

    #[test]
    fn a_term_is_found_once_as_whole_words() {
        assert_eq!(
            terms_in("Tanks hold the boss, and the tank’s mana is é"),
            ["Tanks", "boss", "mana"]
        );
        assert_eq!(terms_in("the global cooldown"), ["global cooldown"]);
        assert_eq!(terms_in("Add a manager to the tankard, max_mana"), [""; 0]);
    }

    #[test]
    fn every_row_of_the_glossary_is_a_term_with_spellings_of_its_own() {
        let manual = include_str!("../../docs/glossary.md");
        let rows = manual.lines().filter(|it| it.starts_with("| ") && !it.starts_with("| Term"));
        assert_eq!(GlossaryTerm::all().len(), rows.count());
        for term in GlossaryTerm::all() {
            for spelling in &term.spellings {
                assert_eq!(GlossaryTerm::split(spelling), [(*spelling, Some(term))]);
            }
        }
    }
}
