//! What is wrong with an input, and where.

use std::fmt::Display;

/// A fault in something that a user supplied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct InputError {
    /// Where it is, such as `bots[2].class` or `line 4, column 9`.
    pub place: String,
    /// What is wrong, and if possible what would be right.
    pub cause: String,
}

impl InputError {
    /// A fault at a place.
    pub fn new(place: impl Display, cause: impl Display) -> Self {
        Self { place: place.to_string(), cause: cause.to_string() }
    }

    /// The same fault, inside a larger thing such as a file.
    #[must_use]
    pub fn within(self, outer: impl Display) -> Self {
        Self::new(format!("{outer}: {}", self.place), self.cause)
    }

    /// A name that is none of `known`. Suggests the nearest, and lists them if they are few.
    pub fn unknown<S: AsRef<str>>(
        place: impl Display,
        what: &str,
        given: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let given: String = given.chars().take(super::limits::NAME_CHARS).collect();
        let known: Vec<S> = known.into_iter().collect();
        let known: Vec<&str> = known.iter().map(S::as_ref).collect();
        let hint = match nearest(&given, known.iter().copied()) {
            Some(name) => format!("; did you mean {name:?}?"),
            None if (1..=20).contains(&known.len()) => format!("; use one of {}", known.join(", ")),
            None => String::new(),
        };
        Self::new(place, format!("there is no {what} {given:?}{hint}"))
    }
}

/// The known name that is most like the given one, if it is like it at all.
pub(super) fn nearest<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let given: String =
        given.chars().take(super::limits::NAME_CHARS).flat_map(char::to_lowercase).collect();
    let rated = known
        .map(|name| (strsim::normalized_damerau_levenshtein(&given, &name.to_lowercase()), name));
    rated
        .filter(|&(likeness, _)| likeness >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
