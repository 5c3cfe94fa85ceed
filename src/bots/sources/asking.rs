//! Turns the sources' wishes into calls: requests with their leases, throttles, and cancellations.

use enum_map::EnumMap;
use serde::Serialize;

use super::rule::Following;
use super::{Reason, Wish, pause};
use crate::bots::intent::{Call, Intent};
use crate::bots::view::View;
use crate::bots::{RuleScore, Thought};
use crate::movement::{KeepOut, Movement, NamedPriority, Priority, Request, SourceId};
use crate::scheduling::Tier;
use crate::world::{TICK_MS, UnitId};

/// A lease lasts this much longer than the time to the bot's next update, so that a move which
/// its source no longer needs to repeat can still be finished.
const LEASE_MARGIN_MS: u32 = 600;
/// A hold is repeated only this often, which is enough to renew its lease.
const HOLD_EVERY_MS: u32 = 500;

/// What is kept of one source's calls.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Caller {
    /// When its throttle next lets it call.
    next_call_ms: u32,
    /// The source has asked for something since it last withdrew.
    pub has_asked: bool,
}

/// What is kept of the calls of the ladder's sources.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Callers {
    rungs: EnumMap<NamedPriority, Caller>,
    next_hold_ms: u32,
}

impl Callers {
    pub fn lift_throttles(&mut self) {
        self.rungs.values_mut().for_each(|it| it.next_call_ms = 0);
        self.next_hold_ms = 0;
    }
}

/// One update's pass over the sources.
pub(super) struct Round<'a> {
    view: &'a View<'a>,
    tier: Tier,
    intent: &'a mut Intent,
    thought: Option<&'a mut Thought>,
    callers: &'a mut Callers,
    /// The first request that is an escape.
    pub escape: Option<Request<UnitId>>,
    pub is_relocating: bool,
}

impl<'a> Round<'a> {
    pub fn begin(
        view: &'a View<'a>,
        tier: Tier,
        intent: &'a mut Intent,
        mut thought: Option<&'a mut Thought>,
        callers: &'a mut Callers,
    ) -> Self {
        intent.calls.clear();
        intent.rises = false;
        intent.quest = None;
        if let Some(thought) = &mut thought {
            thought.wishes.clear();
            thought.rule_scores.clear();
        }
        Self { view, tier, intent, thought, callers, escape: None, is_relocating: false }
    }

    /// This update's keep-out zones.
    pub fn zones(&self) -> &[KeepOut] {
        &self.intent.zones
    }

    /// Skips a dormant source, unless it has a request to withdraw. A watched bot skips nothing,
    /// since the page shows every reason, and a test holds it to the same fight as one that does.
    #[inline(always)]
    pub fn ask(&mut self, rung: NamedPriority, is_dormant: bool, wish: impl FnOnce() -> Wish) {
        let caller = self.callers.rungs[rung];
        if !is_dormant || caller.has_asked || self.thought.is_some() {
            let wish = self.exemption(Some(rung)).map_or_else(wish, Wish::Withdraw);
            self.callers.rungs[rung] = self.hear(rung.into(), caller, wish);
        }
    }

    pub fn hear_rule(&mut self, rule: &Following, caller: &mut Caller, wish: Wish) {
        *caller = self.hear(rule.source.id, *caller, wish);
    }

    pub fn note_score(&mut self, rule: &Following, score: f32) {
        if let Some(thought) = &mut self.thought {
            let readings = rule.readings(self.view).into_iter().flatten().collect();
            thought.rule_scores.push(RuleScore { source: rule.source.id, score, readings });
        }
    }

    /// Why a source does not run for this bot at all. A brain's rule has no `rung`.
    #[inline]
    pub fn exemption(&self, rung: Option<NamedPriority>) -> Option<Reason> {
        use NamedPriority::{
            BossMechanic, DeathRecovery, ObstacleAvoidanceEmergency, PetPositioning,
        };
        match (rung, self.view.me.owner) {
            (Some(rung), _) if !self.view.keeps(rung) => Some(Reason::LeftOut),
            (Some(DeathRecovery), _) => None,
            _ if !self.view.me.is_alive() => Some(Reason::Dead),
            (Some(BossMechanic | ObstacleAvoidanceEmergency), _) => None,
            (Some(PetPositioning), owner) => owner.is_none().then_some(Reason::NotPet),
            (_, owner) => owner.map(|_| Reason::Pet),
        }
    }

    #[inline]
    fn hear(&mut self, source: SourceId, mut caller: Caller, wish: Wish) -> Caller {
        let now_ms = self.view.now_ms;
        if let Some(thought) = &mut self.thought {
            self.view.file_survey(source, wish);
            thought.wishes.push((source, wish));
        }
        match wish {
            Wish::Rest(_) => {}
            Wish::Withdraw(reason) => {
                self.intent.rises |= reason == Reason::Rising;
                if std::mem::take(&mut caller.has_asked) {
                    self.intent.calls.push((source, Call::Cancel));
                }
            }
            Wish::Move(movement, reason) => {
                if let (Movement::Point { to, .. }, Reason::Quest) = (movement, reason) {
                    self.intent.quest = Some(to);
                }
                if now_ms >= caller.next_call_ms {
                    caller = self.request(source, movement, reason);
                }
            }
            Wish::Hold(movement, reason) => {
                if now_ms >= caller.next_call_ms.max(self.callers.next_hold_ms) {
                    caller = self.request(source, movement, reason);
                    self.callers.next_hold_ms = now_ms + HOLD_EVERY_MS;
                }
            }
        }
        caller
    }

    fn request(&mut self, source: SourceId, movement: Movement<UnitId>, reason: Reason) -> Caller {
        let view = self.view;
        let ceiling = if reason == Reason::TakeStock { pause::CEILING } else { Priority(u8::MAX) };
        let (priority, throttle_ms) = match source {
            SourceId::Named(name) => (view.priority(name), view.tuning.throttle_ms[name]),
            rule => (view.rule_priority(rule), 0),
        };
        let mut request = Request::new(source, priority.min(ceiling), movement);
        // Idle is said once, and holds until anything else comes along.
        request.lease_ms = (source != NamedPriority::Idle.into())
            .then_some(self.tier.interval() * TICK_MS + throttle_ms + LEASE_MARGIN_MS);
        self.intent.calls.push((source, Call::Request(request)));
        self.escape = self.escape.or(reason.is_escape().then_some(request));
        self.is_relocating |= reason.is_relocation();
        Caller { next_call_ms: view.now_ms + throttle_ms, has_asked: true }
    }
}
