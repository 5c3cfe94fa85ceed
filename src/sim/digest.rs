//! The checksum: a hash of what the units are and do. It knows no names and no private state, so a
//! change of the code that leaves it alone has left the fight alone.

use slotmap::SecondaryMap;
use xxhash_rust::xxh64::Xxh64;

use super::state::State;
use crate::bots::Bot;
use crate::world::{Unit, UnitId};

/// Stands for no unit, no cast and no request.
const NONE: u32 = u32::MAX;

struct Digest {
    hash: Xxh64,
    /// Each unit's place in the order of placing, which stands for its id.
    numbers: SecondaryMap<UnitId, u32>,
}

impl State {
    pub(super) fn digest(&self) -> u64 {
        let numbers = self.world.roster().map(|(id, _)| id).zip(0..).collect();
        let mut digest = Digest { hash: Xxh64::new(0), numbers };
        digest.whole(self.world.now_ms);
        for (id, unit) in self.world.roster() {
            digest.unit(unit);
            if let Some(bot) = self.bots.get(id) {
                digest.verdicts(bot);
            }
        }
        digest.hash.digest()
    }
}

impl Digest {
    fn unit(&mut self, unit: &Unit) {
        for number in [unit.at.x, unit.at.y, unit.resource] {
            self.real(number);
        }
        self.real(unit.health);
        self.whole(unit.charges);
        self.id(unit.target);
        match unit.cast {
            Some(cast) => {
                self.whole(cast.slot.0);
                self.whole(cast.ends_ms);
                self.id(Some(cast.target));
            }
            None => self.whole(NONE),
        }
        self.whole(unit.auras.0.len() as u64);
        for aura in &unit.auras.0 {
            self.whole(aura.ends_ms);
            self.real(aura.spec.absorb);
            self.id(Some(aura.caster));
        }
    }

    /// How often each verdict has been given, and the priority that holds the movement.
    fn verdicts(&mut self, bot: &Bot) {
        for &count in bot.statistics().by_verdict.values() {
            self.whole(count);
        }
        self.whole(bot.arbiter.active().map_or(NONE, |request| request.priority.0.into()));
    }

    fn id(&mut self, id: Option<UnitId>) {
        self.whole(id.and_then(|id| self.numbers.get(id).copied()).unwrap_or(NONE));
    }

    fn whole(&mut self, number: impl Into<u64>) {
        self.hash.update(&number.into().to_le_bytes());
    }

    /// Adding zero makes the two zeros one.
    fn real(&mut self, number: impl Into<f64>) {
        self.whole((number.into() + 0.0).to_bits());
    }
}
