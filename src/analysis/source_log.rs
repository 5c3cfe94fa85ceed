//! How each source's requests to one bot have fared.

use crate::movement::{Ending, Record, Ruling, SourceId, Verdict};
use crate::world::UnitId;

/// A source that is silent for longer has stopped asking. The slowest tier asks every 2.5 s.
const LONGEST_SILENCE_MS: u32 = 3000;

/// In order of their sources. A bot has few, and every checkpoint copies them, so it is no tree.
#[derive(Clone, Debug, Default)]
pub struct SourceLogs(Vec<SourceLog>);

#[derive(Clone, Copy, Debug)]
pub struct SourceLog {
    pub last: Ruling<UnitId>,
    /// How many in a row have had that verdict.
    pub streak: u32,
    /// When the first of them did.
    pub streak_began_ms: u32,
    /// How its last accepted request ended, and when.
    pub ending: Option<(Ending, u32)>,
}

impl SourceLogs {
    pub const EMPTY: &Self = &Self(Vec::new());

    pub fn get(&self, source: SourceId) -> Option<&SourceLog> {
        self.0.get(self.place_of(source).ok()?)
    }

    pub fn all(&self) -> impl Iterator<Item = &SourceLog> {
        self.0.iter()
    }

    /// The memory that a copy takes, in bytes.
    pub(super) fn footprint(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Whether a source's last request went round the arbiter.
    pub fn is_direct(&self, source: SourceId) -> bool {
        self.get(source).is_some_and(|log| log.last.direct)
    }

    pub(super) fn note(&mut self, record: &Record<UnitId>) {
        match *record {
            Record::Ruled(ruling) => {
                let fresh = SourceLog {
                    last: ruling,
                    streak: 0,
                    streak_began_ms: ruling.at_ms,
                    ending: None,
                };
                let place = self.place_of(ruling.request.source).unwrap_or_else(|place| {
                    self.0.reserve_exact(1);
                    self.0.insert(place, fresh);
                    place
                });
                let log = &mut self.0[place];
                let was_silent = ruling.at_ms.saturating_sub(log.last.at_ms) > LONGEST_SILENCE_MS;
                if log.last.verdict != ruling.verdict || was_silent {
                    *log = SourceLog { ending: log.ending, ..fresh };
                }
                log.last = ruling;
                log.streak += 1;
            }
            Record::Ended { at_ms, request, ending } => {
                if let Ok(place) = self.place_of(request.source) {
                    self.0[place].ending = Some((ending, at_ms));
                }
            }
        }
    }

    fn place_of(&self, source: SourceId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&source, |log| log.last.request.source)
    }
}

/// Whether a verdict means that the request lost to another.
pub fn is_defeat(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::LowerPriority | Verdict::EqualPriority | Verdict::Uninterruptible)
}
