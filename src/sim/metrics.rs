//! The figures by which runs are compared.

use serde::{Deserialize, Serialize};

use crate::movement::{Record, Verdict};
use crate::scenario::Measure;
use crate::world::{DamageCause, Happening, ResourceKind, Unit, UnitId, World};

/// Totals since the start of a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Metrics {
    /// Bots that died, of any cause. Pets count in none of the figures for death and damage taken.
    pub deaths: u64,
    /// Bots whose last blow came from a hazard.
    pub hazard_deaths: u64,
    /// Health that bots lost to hazards, where 1 is one bot's whole health.
    pub hazard_damage: f64,
    /// Enemies that died.
    pub kills: u64,
    /// Casts that were interrupted.
    pub interrupts: u64,
    /// Enemy casts that landed although a bot could have got there and stopped them.
    pub interrupts_missed: u64,
    /// Health that bots lost to hazards, spreads and interruptible casts, in whole healths.
    pub avoidable_damage: f64,
    /// Points of damage that bots who use mana dealt.
    pub mana_damage: f64,
    /// Mana that they spent on attacks, where a full pool is 100.
    pub mana_spent: f64,
    /// Points of healing that went to use.
    pub healing: f64,
    /// Points of healing that went to waste on full health.
    pub overhealing: f64,
    /// Quests, loot and levers that were reached.
    pub objectives: u64,
    /// Flags that were carried home.
    pub captures: u64,
    /// Movement requests and direct calls.
    pub requests: u64,
    /// The requests that reached the motion layer.
    pub move_commands: u64,
    /// Reversals that were a bot's third within one second.
    pub jitter: u64,
    /// Bot updates that were executed, so that their result reached the world.
    pub bot_updates: u64,
    /// The updates that the main thread heard of.
    pub updates_observed: u64,
    /// Updates that threw.
    pub errors: u64,
    /// The errors that the main thread heard of.
    pub errors_seen: u64,
    /// Bots that the scheduler removed.
    pub bots_removed: u64,
    /// Workers that have hung.
    pub workers_lost: u64,
    /// The longest time from a failure, or the start of a hung update, to its bot's removal.
    pub cleanup_delay_ms: f64,
    /// The time for which the main thread waited. Server time is game time and this.
    pub main_blocked_ms: f64,
    /// The main thread's longest wait in one tick.
    pub longest_block_ms: f64,
    /// The mean server time from being in a hazard or its warning to dodging, leaving or dying.
    pub reaction_ms: f64,
    /// The time that bots have spent dead or as ghosts, added up.
    pub seconds_dead: f64,
    /// Points of damage that bots and their pets dealt.
    pub damage_dealt: f64,
    /// 1 once the blue team has won, and otherwise 0.
    pub won: u64,
    /// Dodges after which, within 3 s, another source led the bot back into a hazard or deeper in.
    pub dodges_undone: u64,
    /// Enemy casts that an interrupt would have stopped and that landed, whoever was near.
    pub casts_landed: u64,
    /// Deadlocks between the main thread and live scans.
    pub deadlocks: u64,
}

impl Metrics {
    pub(super) fn count_happening(&mut self, happening: &Happening, world: &World) {
        let player = |id| world.units.get(id).filter(|unit: &&Unit| unit.is_player());
        match *happening {
            Happening::Hurt { unit, points, cause, .. } => {
                let share = player(unit).map_or(0.0, |unit| points / unit.max_health);
                self.hazard_damage += if cause == DamageCause::Hazard { share } else { 0.0 };
                let is_by_bot = matches!(cause,
                    DamageCause::Attack(by) if world.units.get(by).is_some_and(|it| it.role().is_some()));
                self.damage_dealt += if is_by_bot { points } else { 0.0 };
                match cause {
                    DamageCause::Hazard | DamageCause::Spread | DamageCause::Cast(_) => {
                        self.avoidable_damage += share
                    }
                    DamageCause::Attack(by)
                        if player(by)
                            .is_some_and(|it| it.archetype.resource == ResourceKind::Mana) =>
                    {
                        self.mana_damage += points;
                    }
                    _ => {}
                }
            }
            Happening::Died { unit, cause } if player(unit).is_some() => {
                self.deaths += 1;
                self.hazard_deaths += u64::from(cause == DamageCause::Hazard);
            }
            Happening::Died { unit, .. } => {
                self.kills +=
                    u64::from(world.units.get(unit).is_some_and(|it| it.role().is_none()));
            }
            Happening::Healed { points, wasted, .. } => {
                self.healing += points;
                self.overhealing += wasted;
            }
            Happening::SpentMana(amount) => self.mana_spent += f64::from(amount),
            Happening::Interrupted { .. } => self.interrupts += 1,
            Happening::MissedInterrupt => self.interrupts_missed += 1,
            Happening::Reached => self.objectives += 1,
            Happening::Captured(_) => self.captures += 1,
            Happening::Landed { caster, slot, .. } => {
                let enemy = world.units.get(caster).filter(|it| it.role().is_none());
                let spell = enemy.and_then(|it| it.archetype.spells.get(usize::from(slot.0)));
                self.casts_landed +=
                    u64::from(spell.is_some_and(|it| it.cast_ms > 0 && it.danger > 0));
            }
        }
    }

    pub(super) fn count_record(&mut self, record: &Record<UnitId>) {
        if let Record::Ruled(ruling) = record {
            self.requests += 1;
            self.move_commands += u64::from(ruling.verdict == Verdict::Accepted);
        }
    }
}

impl Measure {
    /// A count of findings reads as 0, since the metrics know nothing of those.
    pub fn read(self, metrics: &Metrics) -> f64 {
        match self {
            Self::Won => metrics.won as f64,
            Self::DodgesUndone => metrics.dodges_undone as f64,
            Self::CastsLanded => metrics.casts_landed as f64,
            Self::Deadlocks => metrics.deadlocks as f64,
            Self::Deaths => metrics.deaths as f64,
            Self::HazardDeaths => metrics.hazard_deaths as f64,
            Self::HazardDamage => metrics.hazard_damage,
            Self::AvoidableDamage => metrics.avoidable_damage,
            Self::Kills => metrics.kills as f64,
            Self::Interrupts => metrics.interrupts as f64,
            Self::InterruptsMissed => metrics.interrupts_missed as f64,
            Self::ManaDamage => metrics.mana_damage,
            Self::ManaSpent => metrics.mana_spent,
            Self::Healing => metrics.healing,
            Self::Overhealing => metrics.overhealing,
            Self::Objectives => metrics.objectives as f64,
            Self::Captures => metrics.captures as f64,
            Self::Requests => metrics.requests as f64,
            Self::MoveCommands => metrics.move_commands as f64,
            Self::Jitter => metrics.jitter as f64,
            Self::BotUpdates => metrics.bot_updates as f64,
            Self::UpdatesObserved => metrics.updates_observed as f64,
            Self::Errors => metrics.errors as f64,
            Self::ErrorsSeen => metrics.errors_seen as f64,
            Self::BotsRemoved => metrics.bots_removed as f64,
            Self::WorkersLost => metrics.workers_lost as f64,
            Self::CleanupDelayMs => metrics.cleanup_delay_ms,
            Self::MainBlockedMs => metrics.main_blocked_ms,
            Self::LongestBlockMs => metrics.longest_block_ms,
            Self::ReactionMs => metrics.reaction_ms,
            Self::SecondsDead => metrics.seconds_dead,
            Self::DamageDealt => metrics.damage_dealt,
            Self::PriorityInversion
            | Self::Starvation
            | Self::RequestSpam
            | Self::StaleTarget
            | Self::StandingInFire
            | Self::Outscored
            | Self::OutOfMana => 0.0,
        }
    }
}
