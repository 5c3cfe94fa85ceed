//! A scenario as the part of an address after `#`; see `docs/scenarios.md`.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::sync::LazyLock;

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::Display;
use xxhash_rust::xxh64::Xxh64;

use super::file::{check_size, check_version};
use super::format::{Document, VERSION, is_default};
use super::json::parse;
use super::packing::{UnpackError, pack, unpack};
use super::ranges::label;
use super::{InputError, Scenario, as_written, limits};
use crate::bots::{Class, SPOTS_SOURCE, TARGETS_SOURCE};
use crate::world::BESTIARY_SOURCE;

/// Raise this with any change to the code that alters a run. The pinned checksum's test says when.
const ENGINE_REVISION: u32 = 12;

const OPENERS: [char; 5] = ['<', '(', '[', '"', '\''];

/// A moment in a run, as it is passed from one person to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The whole scenario, never just a built-in's name.
    pub scenario: Scenario,
    /// The tick to open at.
    pub tick: u32,
    /// The name of the bot to show.
    pub selected: Option<String>,
    /// The run's checksum at `tick`, as its maker saw it.
    pub checksum: Option<String>,
    /// The engine and kits that made it. Under others, the fight may go differently.
    pub revision: String,
    /// Who hands this in as the answer to an assignment.
    pub student: Option<String>,
    pub(crate) comparison: Option<Comparison<Scenario>>,
    pub(crate) attempt: Option<Attempt<Scenario>>,
}

/// A second run, beside the link's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison<S> {
    /// The rival runs on the seed of the link's own scenario.
    pub rival: S,
    /// Where the link's own scenario stands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pane: Pane,
    /// There is one arena, with the rival's units in outline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ghosts: bool,
    /// Edits go to the link's own scenario alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edits_one: bool,
    /// The panes that have had an edit which the other has not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edited: BTreeSet<Pane>,
}

#[doc(hidden)]
impl<S> Comparison<S> {
    pub fn new(rival: S, pane: Pane) -> Self {
        Self { rival, pane, ghosts: false, edits_one: false, edited: BTreeSet::new() }
    }
}

/// One half of a comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Enum, Display, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[doc(hidden)]
pub enum Pane {
    Left,
    #[default]
    Right,
}

/// What the link's scenario is an attempt at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attempt<S> {
    /// A lesson, by its name.
    Lesson(String),
    /// An assignment, as the teacher set it.
    Assignment(S),
}

/// Unknown fields are passed over, so that a later version can add hints that this one can do without.
#[derive(Serialize, Deserialize)]
struct Payload<S> {
    scenario: S,
    #[serde(default, skip_serializing_if = "is_default")]
    tick: u32,
    #[serde(skip_serializing_if = "is_default")]
    selected: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    checksum: Option<String>,
    #[serde(default)]
    revision: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    student: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<Comparison<S>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attempt: Option<Attempt<S>>,
}

impl Link {
    /// A link to the start of a scenario.
    pub fn new(scenario: Scenario) -> Self {
        let revision = Self::current_revision().to_owned();
        Self {
            scenario,
            tick: 0,
            selected: None,
            checksum: None,
            revision,
            student: None,
            comparison: None,
            attempt: None,
        }
    }

    /// This build's engine revision, with a hash of its class kits, enemies, choices of spots and target rules.
    pub fn current_revision() -> &'static str {
        static REVISION: LazyLock<String> = LazyLock::new(|| {
            let mut hash = Xxh64::new(0);
            let files = Class::all().iter().map(|class| class.source).chain([
                BESTIARY_SOURCE,
                SPOTS_SOURCE,
                TARGETS_SOURCE,
            ]);
            // Without white space, so that line endings do not make a new revision.
            files.flat_map(str::split_whitespace).for_each(|word| hash.update(word.as_bytes()));
            format!("{ENGINE_REVISION}.{:08x}", hash.digest() as u32)
        });
        &REVISION
    }

    /// Whether a text is meant as a link, be it a good one or not.
    pub fn is_link(text: &str) -> bool {
        let has_mark = |text: &str| {
            let version = text.strip_prefix('v').and_then(|rest| rest.split_once('.'));
            version.is_some_and(|(digits, _)| digits.parse::<u64>().is_ok())
        };
        text.contains('#')
            || text.contains("%23")
            || text.contains("://")
            || has_mark(text.trim().trim_start_matches(OPENERS))
    }

    /// Reads a whole address from any site, or only its fragment. It may be wrapped, quoted as in
    /// a mail, rewritten by a mail gateway, or in brackets.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::from_payload(&payload_of(text, "v")?).map_err(|error| error.within("link"))
    }

    /// The address from `#` on.
    pub fn fragment(&self) -> String {
        let Self { scenario, tick, selected, checksum, revision, student, comparison, attempt } =
            self.clone();
        let own =
            Payload { scenario, tick, selected, checksum, revision, student, comparison, attempt };
        let Ok(payload) = own.convert(|_, scenario| Ok::<_, Infallible>(scenario.to_value()));
        let json = serde_json::to_vec(&payload).expect("a payload's keys are all strings");
        format!("#v{VERSION}.{}", pack(&json))
    }

    fn from_payload(json: &str) -> Result<Self, InputError> {
        let payload = parse::<Payload<Document>>(json)?.convert(|place, document| {
            let checked =
                check_version("version", document.version).and_then(|()| document.into_scenario());
            checked.map_err(|error| match place {
                Some(place) => error.within(place),
                None => error,
            })
        })?;
        let Payload { scenario, tick, selected, checksum, revision, student, comparison, attempt } =
            payload;
        if tick > limits::TICKS {
            let cause = format!("{tick} is over the limit of {} ticks", limits::TICKS);
            return Err(InputError::new("tick", cause));
        }
        student.iter().try_for_each(|name| label("answer", "student", name))?;
        Ok(Self { scenario, tick, selected, checksum, revision, student, comparison, attempt })
    }
}

/// The JSON in a link whose fragment begins with `mark` and a version.
pub(super) fn payload_of(text: &str, mark: &str) -> Result<String, InputError> {
    let fault = |cause: &str| InputError::new("link", cause);
    check_size(text.len() / 2)?;
    let text = as_written(text);
    let fragment = text.rsplit_once('#').map_or(&text[..], |(_, fragment)| fragment);
    let lines = fragment
        .trim_start()
        .trim_start_matches(OPENERS)
        .split(['\r', '\n'])
        .map(|line| line.trim_start_matches(['>', ' ']));
    let fragment: String = lines.flat_map(str::split_whitespace).collect();
    let (version, packed) = (fragment.strip_prefix(mark).and_then(|rest| rest.split_once('.')))
        .and_then(|(version, packed)| Some((version.parse().ok()?, packed)))
        .ok_or_else(|| fault("it holds no scenario, which would begin with \"#v1.\""))?;
    check_version("link", version)?;

    let damaged = || fault("it is cut short or damaged; copy the whole of it again");
    let packed = packed
        .split(|it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it))
        .next()
        .unwrap_or_default();
    // A link from before release 0.3.0 may have ended in a "_", which a chat has cut off.
    let restored = |error| {
        let json = unpack(&format!("{packed}_"), limits::BYTES).ok();
        json.filter(|json| json.ends_with(b"}")).ok_or(error)
    };
    let json = unpack(packed, limits::BYTES).or_else(restored).map_err(|error| match error {
        UnpackError::TooBig => fault("it unpacks to over the limit of 8 MB"),
        UnpackError::Damaged => damaged(),
    })?;
    String::from_utf8(json).map_err(|_| damaged())
}

impl<S> Payload<S> {
    /// Changes the form of each scenario in it. `change` is told the place of all but the main one.
    fn convert<T, E>(
        self,
        change: impl Fn(Option<&str>, S) -> Result<T, E>,
    ) -> Result<Payload<T>, E> {
        let Self { scenario, tick, selected, checksum, revision, student, comparison, attempt } =
            self;
        let scenario = change(None, scenario)?;
        let comparison = comparison.map(|Comparison { rival, pane, ghosts, edits_one, edited }| {
            let rival = change(Some("comparison"), rival)?;
            Ok(Comparison { rival, pane, ghosts, edits_one, edited })
        });
        let attempt = attempt.map(|attempt| match attempt {
            Attempt::Lesson(name) => Ok(Attempt::Lesson(name)),
            Attempt::Assignment(start) => change(Some("attempt"), start).map(Attempt::Assignment),
        });
        let (comparison, attempt) = (comparison.transpose()?, attempt.transpose()?);
        Ok(Payload { scenario, tick, selected, checksum, revision, student, comparison, attempt })
    }
}

#[doc(hidden)]
impl Pane {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

#[doc(hidden)]
impl Link {
    pub fn comparison(&self) -> Option<&Comparison<Scenario>> {
        self.comparison.as_ref()
    }

    pub fn comparison_mut(&mut self) -> &mut Option<Comparison<Scenario>> {
        &mut self.comparison
    }

    pub fn attempt(&self) -> Option<&Attempt<Scenario>> {
        self.attempt.as_ref()
    }

    pub fn attempt_mut(&mut self) -> &mut Option<Attempt<Scenario>> {
        &mut self.attempt
    }
}
