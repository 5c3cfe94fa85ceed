//! One bot's mind, and the two halves of its update: thinking, and acting on what it thought.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use strum::VariantArray;

use super::intent::{Call, Intent};
use super::nearby::Nearby;
use super::request_stats::RequestStats;
use super::resting::Resting;
use super::rules::takes_in;
use super::sources::Sources;
use super::targets::{Lookout, Targeting};
use super::view::{View, detect_context};
use super::{
    Brain, Callouts, Candidate, ChosenAction, Glimpse, GoalKind, Kit, Leaning, MovementMode, Rule,
    RuleGoal, RuleSource, TargetRule, Thought, Tuning, actions,
};
use crate::movement::{
    Arbiter, Movement, NamedPriority, Priority, Progress, Record, Request, SourceId, Verdict,
};
use crate::perception::Blacklist;
use crate::scheduling::{Activity, Tier};
use crate::scoring::Context;
use crate::world::{Aim, Dice, Name, Slot, Snapshot, TICK_MS, Unit, UnitId, UnitSnapshot, World};

/// How long a dead bot lies there before its ghost leaves.
const RELEASE_MS: u32 = 10_000;
/// The share of its health with which a bot rises.
const RISING_HEALTH: f64 = 0.5;

#[derive(Clone, Debug, Serialize)]
pub struct Bot {
    #[serde(skip)]
    pub kit: Arc<Kit>,
    /// A bot without one is a puppet, which only orders move.
    pub has_brain: bool,
    /// `None` is the default one.
    #[serde(skip)]
    pub brain: Option<Arc<Brain>>,
    /// Overrides of the shared priority table.
    pub priorities: BTreeMap<NamedPriority, Priority>,
    pub arbiter: Arbiter<UnitId>,
    pub(super) request_stats: RequestStats,
    leaning: Leaning,
    /// Update at the next chance, whatever the tier.
    is_woken: bool,
    in_combat_since_ms: Option<u32>,
    resting: Resting,
    targeting: Targeting,
    /// Only a bot with sight remembers.
    memory: Option<Glimpse>,
    /// Those of its brain's that are for this bot.
    #[serde(skip)]
    target_rules: Box<[Arc<TargetRule>]>,
    sources: Sources,
    intent: Intent,
}

/// What all bots' updates share in one tick.
pub struct TickContext<'a> {
    pub world: &'a World,
    pub snapshot: &'a Snapshot,
    pub tuning: &'a Tuning,
    /// The scenario's, if it names one.
    pub context: Option<Context>,
}

impl Bot {
    pub fn new(kit: Arc<Kit>, has_brain: bool, leaning: Leaning) -> Self {
        Self {
            kit,
            has_brain,
            brain: None,
            priorities: BTreeMap::new(),
            arbiter: Arbiter::without_history(),
            request_stats: RequestStats::default(),
            leaning,
            is_woken: true,
            in_combat_since_ms: None,
            resting: Resting::default(),
            targeting: Targeting::default(),
            memory: None,
            target_rules: Box::default(),
            sources: Sources::default(),
            intent: Intent::default(),
        }
    }

    /// The bot drops what it was about to cast, which was a spell of the old kit.
    pub fn change_kit(&mut self, kit: Arc<Kit>) {
        self.kit = kit;
        self.intent.action = None;
        self.intent.candidates.clear();
        self.reorient();
    }

    /// A bot that becomes a puppet gives up all that its sources had asked for.
    pub fn set_brain(&mut self, has_brain: bool, now_ms: u32) {
        self.has_brain = has_brain;
        self.reorient();
        if !has_brain {
            self.targeting.target = None;
            self.intent = Intent::default();
            self.arbiter.keep_out(Priority(0), &[]);
            NamedPriority::VARIANTS.iter().for_each(|&it| self.arbiter.cancel(it.into(), now_ms));
        }
    }

    /// Gives the bot another brain, and those of its rules that are for a bot with these `names`.
    /// A pet has none, and gets no rules.
    pub fn change_brain(&mut self, brain: Option<Arc<Brain>>, names: Option<&[Name]>, now_ms: u32) {
        self.sources.rules().for_each(|rule| self.arbiter.cancel(rule.id, now_ms));
        self.intent.calls.retain(|(source, _)| matches!(source, SourceId::Named(_)));
        let is_meant = |who: &[Name]| names.is_some_and(|names| takes_in(who, names));
        let rules = brain.iter().flat_map(|it| &it.rules).filter(|it| is_meant(&it.1.rule.who));
        self.sources.set_rules(rules.map(|it| Arc::clone(&it.1)));
        let target_rules = brain.iter().flat_map(|it| &it.targets);
        self.target_rules = target_rules.filter(|it| is_meant(&it.who)).cloned().collect();
        self.brain = brain;
    }

    /// The rules that apply to this bot, each with its source and its priority.
    pub fn rules(&self) -> impl Iterator<Item = (SourceId, Priority, &Rule)> {
        self.sources.rules().filter_map(|it| {
            self.brain.as_ref()?.rule(it.id).map(|(priority, rule)| (it.id, priority, rule))
        })
    }

    /// Those of its brain's target rules that apply to this bot.
    pub fn target_rules(&self) -> &[Arc<TargetRule>] {
        &self.target_rules
    }

    /// Where one of its rules goes just now. For a scripted one that is the last answer.
    pub fn goal_of(&self, rule: SourceId) -> Option<&RuleGoal> {
        self.sources.rules().find(|it| it.id == rule).map(|it| &it.rule.go)
    }

    /// The source of its scripted rule of this name.
    pub fn script(&self, name: &str) -> Option<(SourceId, &Rule)> {
        let mut rules = self.rules().map(|(id, _, rule)| (id, rule));
        rules.find(|(_, it)| *it.name == *name && it.go.way == GoalKind::Script)
    }

    /// Gives a scripted rule a goal, or takes that away.
    pub fn take_answer(&mut self, name: &str, go: Option<RuleGoal>) -> Option<()> {
        let (id, rule) = self.script(name)?;
        let answered = Rule { go: go.unwrap_or_else(RuleGoal::script), ..rule.clone() };
        self.sources.replace_rule(RuleSource::new(id, answered));
        Some(())
    }

    /// The settings that this bot goes by, when all others go by `shared`.
    pub fn tuning<'a>(&'a self, shared: &'a Tuning) -> &'a Tuning {
        self.brain.as_ref().map_or(shared, |brain| &brain.tuning)
    }

    pub fn priority(&self, source: NamedPriority, shared: &Tuning) -> Priority {
        self.priorities.get(&source).copied().unwrap_or(self.tuning(shared).priorities[source])
    }

    /// The bot's tier, if it is due an update on this tick.
    pub fn due(&self, id: UnitId, shared: &TickContext<'_>) -> Option<Tier> {
        if !shared.tuning.tiers {
            return Some(Tier::Urgent);
        }
        let (me, now_ms) = (&shared.world.units[id], shared.world.now_ms);
        let activity = Activity {
            health: me.health_share(),
            in_combat: me.is_in_combat(now_ms) || me.target.is_some() || self.is_on_watch(),
            in_hazard: me.in_hazard,
            moving: self.arbiter.is_moving(),
            grouped: shared.snapshot.party(me.group).size > 1,
        };
        let tier = Tier::from(activity);
        let is_due = self.is_woken || tier.is_due(now_ms / TICK_MS, me.lot);
        is_due.then_some(tier)
    }

    /// Sight and scored rules go by what changes from one moment to the next, in a fight or not.
    fn is_on_watch(&self) -> bool {
        self.kit.sight.is_some() || self.sources.is_watchful()
    }

    /// Whether it is to be updated at the next chance, whatever its tier.
    pub fn set_woken(&mut self, is_woken: bool) {
        self.is_woken = is_woken;
    }

    /// The update that made its intent has ended, so the intent can be applied.
    pub fn deliver(&mut self) {
        self.intent.is_pending |= std::mem::take(&mut self.intent.is_decided);
    }

    /// Decides what to do, and changes nothing but the bot's own mind and the callouts. The live world
    /// is read only for the bot's own body and the map; the rest comes from the snapshot.
    pub fn think(
        &mut self,
        id: UnitId,
        tier: Tier,
        shared: &TickContext<'_>,
        callouts: &mut Callouts,
        mut thought: Option<&mut Thought>,
    ) {
        let TickContext { world, snapshot, tuning, context } = *shared;
        let tuning = self.brain.as_ref().map_or(tuning, |brain| &brain.tuning);
        let (me, now_ms) = (&world.units[id], world.now_ms);
        if !self.has_brain || !me.is_alive() && !me.is_ghost() {
            return;
        }
        let (own, party) = (UnitSnapshot::of(id, me, world), snapshot.party(me.group));
        self.resting.update(&own, snapshot, tuning.resurrect, now_ms);
        let began_ms = party.fight_began_ms.or(self.in_combat_since_ms);
        let surveys = thought.as_mut().map(|it| RefCell::new(std::mem::take(&mut it.surveys)));
        let mut alone = View {
            now_ms,
            id,
            me,
            own: &own,
            kit: &self.kit,
            leaning: self.leaning,
            brain: self.brain.as_deref(),
            arbiter: &self.arbiter,
            priorities: &self.priorities,
            tuning,
            layout: &world.layout,
            snapshot,
            party,
            context: context.unwrap_or_else(|| detect_context(party, snapshot)),
            is_resting: self.resting.is_on(now_ms),
            is_disengaged: self.targeting.is_disengaged,
            target_rules: &self.target_rules,
            fight_ms: began_ms.map(|began_ms| now_ms - began_ms),
            names: world.names(),
            surveys: surveys.as_ref(),
            callouts,
            memory: self.memory,
            target: None,
            allies: &[],
            foes: &[],
            fallen: &[],
        };
        let lookout = Lookout { now_ms, me: &own, snapshot, layout: &world.layout, tuning };
        if self.targeting.prepare(&lookout) {
            let mut nearby = Nearby::default();
            nearby.gather(&lookout, self.targeting.target, self.targeting.scanner(&lookout));
            let view = alone.among(&nearby, self.targeting.target);
            self.targeting.scan(&lookout, &view, thought.as_deref_mut());
            alone.is_disengaged = self.targeting.is_disengaged;
        }
        let (target, mut nearby) = (self.targeting.target, Nearby::default());
        nearby.gather(&lookout, target, self.targeting.scanner(&lookout));
        let view = alone.among(&nearby, target);
        self.memory = self.kit.sight.and_then(|_| view.last_seen());
        let intent = &mut self.intent;
        intent.is_decided = true;
        intent.target = target;
        let escape = self.sources.run(&view, tier, intent, thought.as_deref_mut());
        if let Some((thought, surveys)) = thought.as_mut().zip(view.surveys) {
            thought.surveys = surveys.take();
        }
        actions::choose(&view, escape, intent, thought);
        if let Some(callout) =
            intent.action.and_then(|it| view.call_out(it.choice, &mut intent.called))
        {
            intent.called.iter().for_each(|&unit| callouts.add(unit, callout, snapshot));
        }
    }

    /// Applies the last update's intent to the live world, where its ids may have gone stale.
    /// If that starts an action, returns it with the candidates that it was chosen from.
    pub fn act(
        &mut self,
        id: UnitId,
        world: &mut World,
        tuning: &Tuning,
    ) -> Option<(ChosenAction, &[Candidate])> {
        let now_ms = world.now_ms;
        self.stop_following_into_combat(&world.units[id], now_ms);
        if !self.is_able(id, world, tuning) {
            return None;
        }
        let is_alive = |target: &UnitId| world.units.get(*target).is_some_and(Unit::is_alive);
        world.units[id].target = self.intent.target.filter(is_alive);
        world.units[id].quest = self.intent.quest;

        let zone_priority = self.priority(NamedPriority::BossMechanic, tuning);
        self.arbiter.keep_out(zone_priority, &self.intent.zones);
        let dash = self.intent.action.and_then(|action| action.dash);
        let mut slow_escape = None;
        let rung = |source| match source {
            SourceId::Named(name) => name.priority(),
            rule => self.brain.as_ref().and_then(|it| it.rule(rule)).map_or(Priority(0), |it| it.0),
        };
        let turn = |source| (tuning.call_order.turn(rung(source), world.seed), source);
        if self.intent.calls.len() > 1 {
            self.intent.calls.sort_unstable_by_key(|&(source, _)| turn(source));
        }
        for index in 0..self.intent.calls.len() {
            let (source, call) = self.intent.calls[index];
            match call {
                Call::Request(run) if dash.is_some_and(|dash| dash.source == run.source) => {
                    slow_escape = Some(run);
                }
                Call::Request(request) => {
                    if tuning.clear && is_routine_move(&request) {
                        self.arbiter.clear_directly(now_ms);
                    }
                    self.submit(request, tuning.mode_for(request.source), now_ms)
                }
                Call::Cancel => self.arbiter.cancel(source, now_ms),
            }
        }
        // The dry run is made again, so that a dash is never paid for and then refused.
        let would_move = |dash: Request<UnitId>| {
            let verdict =
                self.arbiter.dry_run(&dash, world.units[id].body(), &world.ground(), now_ms);
            tuning.mode_for(dash.source) == MovementMode::Direct || verdict == Verdict::Accepted
        };
        let action = self.intent.action.filter(|action| {
            world.can_cast(id, action.choice.slot, action.choice.target)
                && dash.is_none_or(would_move)
        });
        if let Some(escape) = action.and(dash).or(slow_escape) {
            self.submit(escape, tuning.mode_for(escape.source), now_ms);
        }
        let action = action?;
        world.start_cast(id, action.choice.slot, action.choice.target);
        Some((action, &self.intent.candidates))
    }

    /// Arbitrates, and takes the winner's step. Returns the source that the motion layer ran.
    pub fn step(&mut self, id: UnitId, world: &mut World) -> Option<SourceId> {
        let (body, now_ms) = (world.units[id].body(), world.now_ms);
        let was_forced = self.arbiter.forced();
        let forced = world.forced_movement(id, was_forced);
        if forced != was_forced {
            self.arbiter.force(forced, now_ms);
        }
        self.arbiter.arbitrate(body, &world.ground(), now_ms);
        let mover = self.arbiter.running().map(|it| it.request().source);
        let step = self.arbiter.advance(body, &world.ground(), now_ms, TICK_MS);
        world.units[id].step_to(step.to);
        mover
    }

    /// The one place where the two movement modes differ.
    pub fn submit(&mut self, request: Request<UnitId>, mode: MovementMode, now_ms: u32) {
        match mode {
            MovementMode::Arbiter => self.arbiter.request(request, now_ms),
            MovementMode::Direct => self.arbiter.call_directly(request, now_ms),
        }
    }

    /// Hands on this tick's records, and reacts to its movement. An arrival calls for the next
    /// thought at once. A target that no path leads to is given up, whether the arbiter or the
    /// motion layer found that out.
    pub fn take_note(&mut self, now_ms: u32, mut report: impl FnMut(Record<UnitId>)) {
        let (progress, target) = (self.arbiter.progress(), self.targeting.target);
        self.is_woken |= progress == Progress::Arrived;
        let is_for_target = |request: &Request<UnitId>| request.movement.target() == target;
        let mut has_failed = progress == Progress::NoPath
            && self.arbiter.running().is_some_and(|it| is_for_target(it.request()));
        for record in self.arbiter.drain_records() {
            has_failed |= matches!(&record, Record::Ruled(it)
                if it.verdict == Verdict::Unreachable && is_for_target(&it.request));
            self.request_stats.note(&record);
            report(record);
        }
        if let Some(target) = target.filter(|_| has_failed) {
            self.targeting.blacklist.add(target, now_ms);
        }
    }

    /// Drops plans made for where the bot used to be.
    pub fn reorient(&mut self) {
        self.sources.forget_plans();
        self.intent.is_decided = false;
        self.intent.is_pending = false;
        self.is_woken = true;
    }

    /// Moves a dead bot along its way back to life. Says whether there is an intent to apply.
    fn is_able(&mut self, id: UnitId, world: &mut World, tuning: &Tuning) -> bool {
        let is_pending = std::mem::take(&mut self.intent.is_pending);
        let Some(death) = world.units[id].death else { return is_pending };
        let is_free = !world.placing.is_placing(&world.units[id].name);
        if is_free && death.is_ghost && is_pending && self.intent.rises {
            world.set_health(id, RISING_HEALTH);
        } else if is_free
            && !death.is_ghost
            && self.has_brain
            && tuning.resurrect
            && world.now_ms >= (death.at_ms + RELEASE_MS).max(death.raised_by_ms + TICK_MS)
            && world.release(id)
        {
            self.reorient();
        }
        is_pending && death.is_ghost
    }

    /// The units that the waiting intent means to attack or to cast on, and takes to be alive.
    pub fn intended_targets(&self) -> impl Iterator<Item = UnitId> {
        let is_for_the_living =
            |it: &Candidate| self.kit.archetype.spells[usize::from(it.slot.0)].aim != Aim::Fallen;
        let aimed_at = self.intent.action.map(|it| it.choice).filter(is_for_the_living);
        let aimed_at = aimed_at.map(|choice| choice.target);
        aimed_at.into_iter().chain(self.intent.target).filter(|_| self.intent.is_pending)
    }

    /// The spell that the waiting intent means to start.
    pub fn intended_spell(&self) -> Option<Slot> {
        self.intent.action.filter(|_| self.intent.is_pending).map(|it| it.choice.slot)
    }

    /// Whom it has chosen to attack, which may be out of date.
    pub fn target(&self) -> Option<UnitId> {
        self.targeting.target
    }

    /// The enemy that it last saw, while it remembers that.
    pub fn memory(&self) -> Option<Glimpse> {
        self.memory
    }

    pub fn target_since_ms(&self) -> u32 {
        self.targeting.chosen_ms
    }

    pub fn is_dodging(&self) -> bool {
        self.arbiter
            .running()
            .is_some_and(|it| it.request().source == NamedPriority::BossMechanic.into())
    }

    /// Whether its last search for a way out of a hazard found none.
    pub fn is_trapped(&self, now_ms: u32) -> bool {
        self.sources.is_trapped(now_ms)
    }

    /// Whether it is walking through a hazard on purpose.
    pub fn is_crossing(&self) -> bool {
        self.sources.is_crossing()
    }

    pub fn is_resting(&self, now_ms: u32) -> bool {
        self.resting.is_on(now_ms)
    }

    pub fn blacklist(&self) -> &Blacklist<UnitId> {
        &self.targeting.blacklist
    }

    pub fn explore_with(&mut self, dice: Option<Dice>) {
        self.sources.set_explore_dice(dice);
    }

    fn stop_following_into_combat(&mut self, me: &Unit, now_ms: u32) {
        let was_in_combat = self.in_combat_since_ms.is_some();
        let since_ms = self.in_combat_since_ms.unwrap_or(now_ms);
        self.in_combat_since_ms = me.is_in_combat(now_ms).then_some(since_ms);
        if self.in_combat_since_ms.is_some()
            && !was_in_combat
            && me.owner.is_none()
            && let Some(&Request { source, movement: Movement::Follow { once: false, .. }, .. }) =
                self.arbiter.running().map(|generator| generator.request())
        {
            self.arbiter.cancel(source, now_ms);
        }
    }
}

/// The calls that `pitfall.clear` begins with a `Clear()`.
pub fn is_routine_move(request: &Request<UnitId>) -> bool {
    request.source == NamedPriority::CombatMovementStrategy.into()
        && request.movement != Movement::Idle
}
