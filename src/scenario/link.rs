//! A scenario as the part of an address after `#`; see `docs/links.md`.

use std::sync::LazyLock;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::file::{check_size, check_version, parse};
use super::format::{Document, VERSION, is_default};
use super::{InputError, Scenario, limits};
use crate::bots::Class;
use crate::world::BESTIARY_SOURCE;

/// Raise this with any change to the code that alters a run. The pinned checksum's test says when.
const ENGINE_REVISION: u32 = 1;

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
}

impl Link {
    /// A link to the start of a scenario.
    pub fn new(scenario: Scenario) -> Self {
        let revision = Self::current_revision().to_owned();
        Self { scenario, tick: 0, selected: None, checksum: None, revision }
    }

    /// This build's engine revision, with a hash of its class kits and enemies.
    pub fn current_revision() -> &'static str {
        static REVISION: LazyLock<String> = LazyLock::new(|| {
            let mut hash = Xxh64::new(0);
            let files = Class::all().iter().map(|class| class.source).chain([BESTIARY_SOURCE]);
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
        text.contains('#') || text.contains("://") || has_mark(text.trim())
    }

    /// Reads a whole address from any site, or only its fragment. Line breaks, and quotes, brackets
    /// or a full stop around it, do no harm.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let fault = |cause: &str| InputError::new("link", cause);
        check_size(text.len() / 2)?;
        let fragment = text.rsplit_once('#').map_or(text, |(_, fragment)| fragment);
        let fragment: String = fragment.split_whitespace().collect();
        let (version, packed) = (fragment.strip_prefix('v').and_then(|rest| rest.split_once('.')))
            .and_then(|(version, packed)| Some((version.parse().ok()?, packed)))
            .ok_or_else(|| fault("it holds no scenario, which would begin with \"#v1.\""))?;
        check_version("link", version)?;

        let damaged = || fault("it is cut short or damaged; copy the whole of it again");
        let packed = packed.trim_end_matches(['>', ')', ']', '"', '\'', '.', ',', '=']);
        let deflated = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
        let json = decompress_to_vec_with_limit(&deflated, limits::BYTES).map_err(|error| {
            let is_too_big = error.status == TINFLStatus::HasMoreOutput;
            if is_too_big { fault("it unpacks to over the limit of 8 MB") } else { damaged() }
        })?;
        let json = str::from_utf8(&json).map_err(|_| damaged())?;
        Self::from_payload(json).map_err(|error| error.within("link"))
    }

    /// The address from `#` on.
    pub fn fragment(&self) -> String {
        let Self { tick, selected, checksum, revision, .. } = self.clone();
        let payload =
            Payload { scenario: self.scenario.to_value(), tick, selected, checksum, revision };
        let json = serde_json::to_vec(&payload).expect("a payload's keys are all strings");
        let deflated = miniz_oxide::deflate::compress_to_vec(&json, 9);
        format!("#v{VERSION}.{}", URL_SAFE_NO_PAD.encode(deflated))
    }

    fn from_payload(json: &str) -> Result<Self, InputError> {
        let Payload::<Document> { scenario, tick, selected, checksum, revision } = parse(json)?;
        check_version("version", scenario.version)?;
        if tick > limits::TICKS {
            let cause = format!("{tick} is over the limit of {} ticks", limits::TICKS);
            return Err(InputError::new("tick", cause));
        }
        Ok(Self { scenario: scenario.into_scenario()?, tick, selected, checksum, revision })
    }
}
