//! Standing in fire. From the moment that a bot is in a hazard or its warning, this keeps the
//! last thing that kept it from leaving, and blames that once the bot burns.

use super::cause::Delay;
use super::lag::Lag;
use super::{Evidence, FindingCause};
use crate::analysis::source_log::is_defeat;
use crate::movement::{
    MotionPriority, Movement, NamedPriority, Progress, Request, Ruling, SourceId, Verdict,
};
use crate::world::{TICK_MS, UnitId};

const DODGE: SourceId = SourceId::Named(NamedPriority::BossMechanic);
/// Less burning than this is a brush with the edge.
const STANDING_MS: u32 = 250;
/// Burns add up until the bot has gone this long without one.
const FORGIVEN_MS: u32 = 3000;
/// A dodge is asked for within this long, unless something holds it up.
const PROMPT_MS: u32 = 300;
/// A bot that enters a hazard this soon after a dodge has undone it.
const UNDONE_MS: u32 = 10_000;

#[derive(Clone, Debug, Default)]
pub struct Burning {
    exposure: Option<Box<Exposure>>,
    burnt_ms: u32,
    last_burn_ms: u32,
    /// What the last accepted dodge asked for, and when.
    dodge: Option<(Movement<UnitId>, u32)>,
}

/// One stay in a hazard or its warning.
#[derive(Clone, Debug)]
struct Exposure {
    began_ms: u32,
    /// The first dodge request's time, and the last one's ruling.
    asked: Option<(u32, Ruling<UnitId>)>,
    obstacle: Option<FindingCause>,
}

impl Burning {
    pub fn examine(&mut self, evidence: &Evidence<'_>) -> Option<FindingCause> {
        let now_ms = evidence.now_ms();
        let dodges = || {
            let is_dodge = |it: &&Ruling<UnitId>| it.request.source == DODGE;
            evidence.rulings().filter(is_dodge).filter(|it| it.request.movement != Movement::Idle)
        };
        if let Some(accepted) = dodges().filter(|it| it.verdict == Verdict::Accepted).last() {
            self.dodge = Some((accepted.request.movement, now_ms));
        }
        // A crossing is a price that the bot has chosen to pay.
        if !evidence.unit.in_hazard || evidence.bot.is_crossing() {
            self.exposure = None;
            return None;
        }
        let exposure = self.exposure.get_or_insert_with(|| {
            Box::new(Exposure {
                began_ms: now_ms,
                asked: None,
                obstacle: entrance(evidence, self.dodge.map(|(_, at_ms)| at_ms)),
            })
        });
        if let Some(&ruling) = dodges().last() {
            exposure.asked =
                Some((exposure.asked.map_or(now_ms, |(first_ms, _)| first_ms), ruling));
        }
        let obstacle = exposure.obstacle(evidence, self.dodge.map(|(movement, _)| movement));
        exposure.obstacle = obstacle.or(exposure.obstacle.take());
        if !evidence.signs.is_burnt {
            return None;
        }
        let is_fresh = now_ms - std::mem::replace(&mut self.last_burn_ms, now_ms) > FORGIVEN_MS;
        self.burnt_ms = if is_fresh { TICK_MS } else { self.burnt_ms + TICK_MS };
        // A hazard that kills at once leaves no time to stand in it.
        (self.burnt_ms >= STANDING_MS || !evidence.unit.is_alive())
            .then(|| exposure.obstacle.clone().unwrap_or_else(|| exposure.lateness(evidence)))
    }
}

/// Blames the source whose step took the bot into a hazard that was there already.
fn entrance(evidence: &Evidence<'_>, dodged_ms: Option<u32>) -> Option<FindingCause> {
    let (mover, now_ms) = (evidence.mover()?, evidence.now_ms());
    let has_stepped_in = evidence.state.world.hazards_near(evidence.unit.at, 0.0).any(|hazard| {
        let zone = hazard.alarm_zone(now_ms);
        zone.clearance(evidence.unit.at) <= 0.0 && zone.clearance(evidence.was_at) > 0.0
    });
    let has_dodged = dodged_ms.is_some_and(|at_ms| now_ms - at_ms <= UNDONE_MS);
    let cause = if has_dodged { FindingCause::WalkedBackIn } else { FindingCause::WalkedIn };
    (has_stepped_in && ![DODGE, SourceId::Forced].contains(&mover))
        .then(|| cause(evidence.source(mover)))
}

impl Exposure {
    /// What keeps the bot from leaving on this tick.
    fn obstacle(
        &self,
        evidence: &Evidence<'_>,
        accepted: Option<Movement<UnitId>>,
    ) -> Option<FindingCause> {
        let Evidence { unit, bot, running, .. } = *evidence;
        if unit.auras.is_controlled() || unit.speed() == 0.0 || bot.arbiter.forced().is_some() {
            return Some(FindingCause::Stunned);
        }
        if bot.is_trapped(evidence.now_ms()) {
            return Some(FindingCause::Trapped);
        }
        let is_leap = |it: Request<UnitId>| {
            it.source == DODGE && it.movement.motion_priority() == MotionPriority::Highest
        };
        // A leap lands on safe ground, so one that ends here did not land.
        if evidence.state.settings.tuning.clear
            && evidence.was_running.is_some_and(is_leap)
            && !running.is_some_and(is_leap)
        {
            return Some(FindingCause::DodgeCleared);
        }
        if self.asked.is_none()
            && bot.has_brain
            && evidence.now_ms() - self.began_ms > unseen_ms(evidence)
            && let Some(lag) = Lag::of(evidence)
        {
            return Some(FindingCause::DodgeLate(Delay::LateUpdate(lag)));
        }
        let (_, Ruling { request, verdict, .. }) = self.asked?;
        let rival = running.filter(|it| it.source != DODGE);
        match (verdict, rival) {
            (Verdict::Unreachable, _) => Some(FindingCause::Trapped),
            (Verdict::Duplicate, _) if accepted != Some(request.movement) => {
                Some(FindingCause::DodgeDeduplicated)
            }
            (_, Some(rival)) if is_defeat(verdict) => {
                Some(FindingCause::DodgeRefused(request.priority, evidence.claim(&rival)))
            }
            (_, Some(rival)) if evidence.sources.is_direct(rival.source) => {
                Some(FindingCause::DodgeOverwritten(evidence.source(rival.source)))
            }
            (_, None) if bot.arbiter.progress() == Progress::WaitingForCast => {
                Some(FindingCause::DodgeLate(Delay::Cast(request.priority)))
            }
            _ => None,
        }
    }

    /// With nothing in its way, a bot that burns has set off too late, or not at all.
    fn lateness(&self, evidence: &Evidence<'_>) -> FindingCause {
        let tuning = &evidence.state.settings.tuning;
        let throttle_ms = tuning.throttle_ms[NamedPriority::BossMechanic];
        let waited_ms =
            self.asked.map_or(evidence.now_ms(), |(first_ms, _)| first_ms) - self.began_ms;
        if !evidence.bot.has_brain && self.asked.is_none() {
            FindingCause::NoDodge
        } else if waited_ms <= PROMPT_MS {
            FindingCause::DodgeLate(Delay::ShortWarning)
        } else if waited_ms <= unseen_ms(evidence) {
            FindingCause::DodgeLate(Delay::Snapshot(tuning.view_interval_ms()))
        } else if waited_ms <= unseen_ms(evidence) + throttle_ms {
            FindingCause::DodgeLate(Delay::Throttle(throttle_ms))
        } else {
            FindingCause::DodgeLate(Lag::of(evidence).map_or(Delay::Unexplained, Delay::LateUpdate))
        }
    }
}

/// The longest that snapshots can keep a bot from asking for a dodge: one interval, the tick on
/// which it thinks, and the one on which it is heard.
fn unseen_ms(evidence: &Evidence<'_>) -> u32 {
    evidence.state.settings.tuning.view_interval_ms() + 2 * TICK_MS
}
