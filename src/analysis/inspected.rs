//! Everything that is known of the watched bot.

use super::source_log::SourceLogs;
use super::words;
use crate::bots::{
    Bot, Brain, Kit, Place, Reason, Relation, Rule, RuleScore, Survey, Thought, Tuning, Wish,
};
use crate::movement::{Arbiter, NamedPriority, Priority, Request, Ruling, SourceId, Statistics};
use crate::perception::Blacklist;
use crate::scenario::BrainKey;
use crate::sim::Simulation;
use crate::world::{Aim, Slot, TICK_MS, Unit, UnitId, Unseen};

/// The watched bot, and the run that it is in.
pub struct Inspected<'a> {
    pub run: &'a Simulation,
    pub id: UnitId,
    pub unit: &'a Unit,
    pub(crate) bot: &'a Bot,
    pub thought: &'a Thought,
    pub sources: &'a SourceLogs,
}

impl<'a> Inspected<'a> {
    /// From this age on, a thought is no longer spoken of as the present.
    pub const OLD_MS: u32 = 500;

    /// A run's watched bot, with no record of its sources' past.
    pub fn of(run: &'a Simulation) -> Option<Self> {
        let watch = run.watch.as_ref()?;
        let id = run.state.world.find(&watch.name)?;
        let (unit, bot) = (&run.state.world.units[id], run.state.bots.get(id)?);
        Some(Self { run, id, unit, bot, thought: watch.thought(bot), sources: SourceLogs::EMPTY })
    }

    pub fn now_ms(&self) -> u32 {
        self.run.state.world.now_ms
    }

    pub fn tuning(&self) -> &Tuning {
        self.run.state.tuning_of(self.id)
    }

    pub fn kit(&self) -> &Kit {
        &self.bot.kit
    }

    /// `None` is the default one.
    pub fn brain(&self) -> Option<&Brain> {
        self.bot.brain.as_deref()
    }

    /// The rules that apply to it, each with its source and its priority.
    pub fn rules(&self) -> impl Iterator<Item = (SourceId, Priority, &Rule)> {
        self.bot.rules()
    }

    pub fn rule(&self, source: SourceId) -> Option<(Priority, &Rule)> {
        self.brain()?.rule(source)
    }

    /// The spots that were weighed for the move that holds it, or else by a rule that found none.
    pub fn survey(&self) -> Option<&Survey> {
        let (all, holder) = (&self.thought.surveys, self.holder().map(|it| it.source));
        let is_failed_rule = |it: &&Survey| {
            it.chosen.is_none() && it.source.is_some_and(|it| self.rule(it).is_some())
        };
        all.iter()
            .find(|it| it.source == holder)
            .or(all.iter().find(is_failed_rule))
            .filter(|_| self.is_thinking())
    }

    /// The key that sets a rule's priority.
    pub fn rule_key(&self, source: SourceId) -> Option<String> {
        Some(BrainKey::of_rule(&self.brain()?.name, &self.rule(source)?.1.name))
    }

    /// The key that changes a setting for this bot: its brain's, if that has a value of its own.
    pub fn key_for(&self, key: &str) -> String {
        let brain = self.brain().filter(|it| it.own_keys.contains(&key));
        brain.map_or_else(|| key.into(), |it| BrainKey::of_setting(&it.name, key))
    }

    /// A source's reason, in words.
    pub fn reason(&self, source: SourceId, reason: Reason) -> String {
        let goal = || self.bot.goal_of(source).map(words::goal).unwrap_or_default();
        match (reason, self.rule(source)) {
            (Reason::Obey, Some(_)) => format!("go {}", goal()),
            (Reason::Stay, Some(_)) => format!("stay, having gone {}", goal()),
            (Reason::Unmet(index), Some((_, rule))) => {
                format!("it waits until {}", words::clause(&rule.when[usize::from(index)]))
            }
            (Reason::NoGoal, Some((_, rule)))
                if rule.go.places == [Place::Relation(Relation::LastSeen)] =>
            {
                "it remembers no enemy".into()
            }
            (Reason::Outscored, Some((priority, _))) => {
                self.lead_over(source, priority).unwrap_or_else(|| reason.to_string())
            }
            _ => reason.to_string(),
        }
    }

    /// What a rule scored against the others of its priority, in the last update.
    pub fn rule_score(&self, source: SourceId) -> Option<&RuleScore> {
        self.thought
            .rule_scores
            .iter()
            .find(|it| it.source == source)
            .filter(|_| self.is_thinking())
    }

    /// Names the rule that asks in place of one of the same priority, with both scores.
    fn lead_over(&self, source: SourceId, priority: Priority) -> Option<String> {
        let is_asking = |id| matches!(self.wish(id), Some(Wish::Move(..)));
        let (winner, _, Rule { name, .. }) =
            self.rules().find(|it| it.1 == priority && is_asking(it.0))?;
        let (own, its) = (self.rule_score(source)?.score, self.rule_score(winner)?.score);
        Some(match own > its {
            true => format!(
                "{own:.2} does not beat the {its:.2} of {name} by the margin of {}",
                self.tuning().rule_margin
            ),
            false => format!("{name} scores {its:.2}, against {own:.2}"),
        })
    }

    /// Why an enemy is hidden from it, as a clause.
    pub fn why_unseen(&self, enemy: UnitId) -> Option<String> {
        let scan = self.thought.scan.as_ref()?;
        let &(_, why) = scan.unseen.iter().find(|it| it.0 == enemy)?;
        let at = self.run.state.snapshot.get(enemy)?.contact.at;
        Some(match why {
            Unseen::TooFar => format!(
                "it is {:.1} yd away, and {} sees {} yd",
                scan.eye.at.distance(at),
                self.unit.name,
                self.kit().scan_range
            ),
            Unseen::OutsideCone => {
                let degrees = scan.eye.facing.angle_to(at - scan.eye.at).abs().to_degrees();
                format!(
                    "it is {degrees:.0}° to the side, outside a cone that reaches {}°",
                    self.kit().sight?.angle / 2.0
                )
            }
            Unseen::BehindWall => match self.run.state.world.layout.first_wall(scan.eye.at, at) {
                Some((wall, _)) => format!("it is behind {}", wall.name),
                None => "it was behind a wall".into(),
            },
        })
    }

    pub fn has_brain(&self) -> bool {
        self.bot.has_brain
    }

    /// Whether a built-in source runs for it.
    pub fn keeps(&self, source: NamedPriority) -> bool {
        self.has_brain()
            && (self.unit.owner.is_some() || self.brain().is_none_or(|it| it.keeps(source)))
    }

    pub fn arbiter(&self) -> &Arbiter<UnitId> {
        &self.bot.arbiter
    }

    pub fn statistics(&self) -> Statistics {
        self.bot.statistics()
    }

    /// The last rulings, oldest first.
    pub fn history(&self) -> Vec<Ruling<UnitId>> {
        self.bot.history()
    }

    pub fn target(&self) -> Option<UnitId> {
        self.bot.target()
    }

    pub fn blacklist(&self) -> &Blacklist<UnitId> {
        self.bot.blacklist()
    }

    /// A rung's number for this bot.
    pub fn priority(&self, rung: NamedPriority) -> Priority {
        self.bot.priority(rung, self.tuning())
    }

    pub fn name_of(&self, id: UnitId) -> &str {
        self.run.state.world.units.get(id).map_or("a unit that is gone", |unit| &unit.name)
    }

    /// Whether it scans and scores, which puppets and the dead do not.
    pub fn is_thinking(&self) -> bool {
        self.bot.has_brain && self.unit.is_alive()
    }

    /// How long ago its last update ran, if that was before the last tick.
    pub fn thought_age_ms(&self) -> Option<u32> {
        let age_ms = self.now_ms().saturating_sub(self.thought.at_ms);
        (self.is_thinking() && self.thought.scoring.is_some() && age_ms > TICK_MS).then_some(age_ms)
    }

    /// Puts a date on what is said of its last update, if that is not the present.
    pub fn dated(&self, text: String) -> String {
        match self.thought_age_ms().filter(|&age_ms| age_ms >= Self::OLD_MS) {
            Some(age_ms) => {
                format!("As of its last update, {} ago: {text}", words::seconds(age_ms))
            }
            None => text,
        }
    }

    /// The request that has the movement, whether it was accepted or called directly.
    pub fn holder(&self) -> Option<&Request<UnitId>> {
        self.bot.arbiter.active().or(self.bot.arbiter.running().map(|it| it.request()))
    }

    /// What one of its own sources said in the last update.
    pub fn wish(&self, source: SourceId) -> Option<Wish> {
        let mut wishes = self.thought.wishes.iter().filter(|_| self.bot.has_brain);
        wishes.find(|&&(name, _)| source == name).map(|&(_, wish)| wish)
    }

    /// What a request is for: in its source's words, or else as the bare movement.
    pub fn purpose(&self, request: &Request<UnitId>) -> String {
        match self.wish(request.source) {
            Some(Wish::Move(_, reason) | Wish::Hold(_, reason)) => {
                self.reason(request.source, reason)
            }
            _ => words::movement(&request.movement, self.run),
        }
    }

    /// An ability with its target, unless it can only be used on oneself.
    pub fn action_name(&self, slot: Slot, target: Option<UnitId>, joint: &str) -> String {
        let spell = self.unit.spell(slot);
        match target.filter(|_| spell.aim != Aim::Caster) {
            Some(target) => format!("{} {joint} {}", spell.name.text, self.name_of(target)),
            None => spell.name.text.clone(),
        }
    }
}
