//! What is wrong with an input, and where.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::world::Name;

/// A fault in something that a user supplied.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct InputError {
    /// Where it is, such as `bots[2].class` or `line 4, column 9`.
    pub place: String,
    /// What is wrong, and if possible what would be right.
    pub cause: String,
    pub(crate) facts: Box<Facts>,
}

/// What the page needs to word a fault for someone who sees fields, and not a file.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The thing that is at fault.
    pub subject: Option<Name>,
    /// The rule that is at fault.
    pub rule: Option<Name>,
    /// The time of the event that is at fault.
    pub at_ms: Option<u32>,
    /// A number and the range that it is outside, in the file's units.
    pub outside: Option<(f64, RangeInclusive<f64>)>,
}

/// Two faults are the same if they read the same.
impl PartialEq for InputError {
    fn eq(&self, other: &Self) -> bool {
        (&self.place, &self.cause) == (&other.place, &other.cause)
    }
}

impl Eq for InputError {}

impl InputError {
    /// A fault at a place.
    pub fn new(place: impl Display, cause: impl Display) -> Self {
        Self { place: place.to_string(), cause: cause.to_string(), facts: Box::default() }
    }

    /// The same fault, inside a larger thing such as a file.
    #[must_use]
    pub fn within(self, outer: impl Display) -> Self {
        Self { place: format!("{outer}: {}", self.place), ..self }
    }

    #[doc(hidden)]
    pub fn out_of_range(place: impl Display, value: f64, range: RangeInclusive<f64>) -> Self {
        let (least, most) = (range.start(), range.end());
        let mut error =
            Self::new(place, format!("{value} is outside the limits of {least} to {most}"));
        error.facts.outside = Some((value, range));
        error
    }

    pub(super) fn about(mut self, subject: &Name, at_ms: Option<u32>) -> Self {
        self.facts.subject = Some(subject.clone());
        self.facts.at_ms = at_ms;
        self
    }

    /// Says which rule is at fault, for someone who sees its name and not its place in a list.
    pub(super) fn in_rule(mut self, rule: &Name) -> Self {
        self.facts.rule = Some(rule.clone());
        self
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
pub(crate) fn nearest<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let given: String =
        given.chars().take(super::limits::NAME_CHARS).flat_map(char::to_lowercase).collect();
    let rated = known
        .map(|name| (strsim::normalized_damerau_levenshtein(&given, &name.to_lowercase()), name));
    rated
        .filter(|&(likeness, _)| likeness >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

#[doc(hidden)]
impl InputError {
    pub fn facts(&self) -> &Facts {
        &self.facts
    }
}
