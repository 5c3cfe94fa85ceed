//! Finding brains in what people hand in.

use crate::scenario::{BrainFile, InputError, Link, Scenario, check_size, decode, is_object};
use crate::sorting::Sort;
use crate::teaching::links_in;
use crate::world::Faction;

/// One brain that has been handed in, or the reason why it cannot be read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) source: String,
    pub(super) brain: Result<BrainFile, InputError>,
}

impl Entry {
    /// `source` says where it came from.
    pub fn new(source: &str, brain: Result<BrainFile, InputError>) -> Self {
        Self { source: source.into(), brain }
    }

    /// Reads a brain's file, or any text with links in it. From a scenario's link it takes the blue
    /// team's brain. Never empty.
    pub fn read_all(source: &str, bytes: &[u8]) -> Vec<Self> {
        let text = check_size(bytes.len()).map(|()| decode(bytes)).unwrap_or_default();
        let read = |it: &str| BrainFile::from_bytes(it.as_bytes());
        let mut found = Vec::new();
        if !is_object(&text) {
            found = links_in(&text, BrainFile::MARK, read, BrainFile::fragment);
            let fights = links_in(&text, "v", Link::parse, Link::fragment);
            found.extend(fights.into_iter().map(|(line, link)| (line, link.and_then(brain_in))));
            found.order_by_key(|&(line, _)| line);
        }
        if found.is_empty() {
            let neither = || {
                let cause =
                    "it holds neither a brain nor a link, which would have \"#brain1.\" in it";
                InputError::new("line 1", cause)
            };
            let is_meant = text.is_empty() || is_object(&text) || BrainFile::is_link(&text);
            let of_scenario = |error| {
                Scenario::from_bytes(bytes).map_or(Err(error), |it| brain_in(Link::new(it)))
            };
            let brain = if is_meant { BrainFile::from_bytes(bytes) } else { Err(neither()) };
            return vec![Self::new(source, brain.or_else(of_scenario))];
        }
        let is_alone = found.len() == 1;
        let place = |line| if is_alone { source.to_owned() } else { format!("{source}:{line}") };
        found.into_iter().map(|(line, brain)| Self { source: place(line), brain }).collect()
    }
}

/// It is named after whoever hands the link in, if that says.
fn brain_in(link: Link) -> Result<BrainFile, InputError> {
    let found = link.scenario.0.brain_of_team(Faction::Blue);
    let (name, spec) =
        found.ok_or_else(|| InputError::new("brains", "no blue bot has a brain of its own"))?;
    Ok(BrainFile { name: link.student.clone().unwrap_or_else(|| name.clone()), spec: spec.clone() })
}
