//! What became of each line of a configuration file.

use std::fmt;

use serde::Serialize;

use super::Conf;
use super::keys::SERVERS_OWN;

/// Its `EvaluateScoringCategory` never looks at the spell; see `docs/configuration.md`.
pub(super) const WEIGHTS_RANK_NOTHING: &str = "Of our keys, the published server module reads \
    only the six base weights. It gives every spell the same score, so they rank nothing there.";

/// The fate of one line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// The line's number, from 1.
    pub line: usize,
    /// The key as the line writes it.
    pub key: String,
    /// What was done with it.
    #[serde(flatten)]
    pub fate: Fate,
    /// How a server would read it otherwise.
    pub on_server: Option<&'static str>,
}

/// What was done with a line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "fate", content = "detail", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// The line set this.
    Applied(String),
    /// This other line has the same key, and wins.
    Repeated(usize),
    /// The line's value is out of range, or is no value, as this says.
    Refused(String),
    /// The line is not a key of ours, but this one nearly is.
    NearMiss(String),
    /// The line was taken for the arbiter's section.
    Section,
    /// The line begins someone else's section.
    OtherSection,
    /// The line is someone else's key.
    Foreign,
    /// The line is neither a key with a value, nor a section, nor a comment.
    Unreadable,
}

impl Note {
    /// Whether its author should have a look.
    pub fn is_warning(&self) -> bool {
        self.on_server.is_some() || !matches!(self.fate, Fate::Applied(_) | Fate::Foreign)
    }
}

impl Conf {
    /// The notes in a sentence, and then what the file does here and on a server.
    pub fn summary(&self) -> String {
        self.summary_with("applied")
    }

    /// `usable` is the word for the lines that give a setting its value.
    #[doc(hidden)]
    pub fn summary_with(&self, usable: &str) -> String {
        let mut sentences = vec![self.tally(usable)];
        if self.turns_scoring_off() {
            sentences.push(
                "Its Weighting.Enable is 0, so here bots use their fixed order, and no \
                weight matters."
                    .into(),
            );
        }
        if !self.entries.is_empty() {
            sentences.push(WEIGHTS_RANK_NOTHING.into());
        }
        let is_servers_own = |note: &Note| SERVERS_OWN.iter().any(|it| note.key.starts_with(it));
        if self.notes.iter().any(is_servers_own) {
            sentences.push(
                "A server does read DecisionFusion and ThreadPool.Size, which set nothing here."
                    .into(),
            );
        }
        sentences.join(" ")
    }

    fn tally(&self, usable: &str) -> String {
        let count =
            |is_it: fn(&Fate) -> bool| self.notes.iter().filter(|note| is_it(&note.fate)).count();
        let ignored = count(|it| matches!(it, Fate::Foreign | Fate::NearMiss(_)));
        match (self.entries.len(), ignored) {
            (0, 0) => "It has no keys.".into(),
            (0, 1) => "Its one key is not one of ours.".into(),
            (0, _) => format!("None of its {ignored} keys is one of ours."),
            _ => format!(
                "{} {usable}, {} repeated, {} refused, {ignored} ignored.",
                count(|it| matches!(it, Fate::Applied(_))),
                count(|it| matches!(it, Fate::Repeated(_))),
                count(|it| matches!(it, Fate::Refused(_))),
            ),
        }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Applied(what) => write!(out, "Applied: {what}."),
            Self::Repeated(line) => write!(out, "Repeated: line {line} wins."),
            Self::Refused(why) => write!(out, "Refused: {why}."),
            Self::NearMiss(meant) => write!(out, "Ignored. Did you mean {meant}?"),
            Self::Section => write!(out, "Taken for the arbiter's section."),
            Self::OtherSection => write!(out, "Ignored: it begins a section."),
            Self::Foreign => write!(out, "Ignored: it is not one of ours."),
            Self::Unreadable => write!(out, "Ignored: it has no \"=\"."),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}: {}", self.line, self.key.escape_debug(), self.fate)?;
        self.on_server.map_or(Ok(()), |remark| write!(out, " {remark}"))
    }
}
