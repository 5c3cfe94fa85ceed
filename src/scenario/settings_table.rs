//! The one table of settings. Files, links, `--set`, the page and `docs/settings.md` all go by it.

use std::sync::LazyLock;

use strum::{VariantArray, VariantNames};

use super::{InputError, SettingValue, covers};
use crate::bots::{CallOrder, MovementMode, PerceptionMode, ScoringMode, TargetChoice, Tuning};
use crate::movement::NamedPriority;
use crate::scheduling::Strategy;
use crate::scoring::{Category, Context, Curve, Role};

/// One row of the table.
pub struct Setting {
    key: String,
    kind: SettingKind,
    help: &'static str,
    field: Box<dyn Send + Sync + Fn(&mut Tuning) -> &mut dyn TuningField>,
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SettingKind {
    /// `true` or `false`.
    Switch,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A whole number from the first to the second.
    Whole(f64, f64),
    /// Any number from the first to the second.
    Number(f64, f64),
}

#[rustfmt::skip]
fn table() -> Vec<Setting> {
    use SettingKind::{Choice, Number, Switch, Whole};
    let mut rows = vec![
        row("movement.mode", Choice(MovementMode::VARIANTS), |it| &mut it.movement_mode,
            "Whether the arbiter picks who moves a bot, or each source moves it directly, so that the last one wins."),
        row("movement.call_order", Choice(CallOrder::VARIANTS), |it| &mut it.call_order,
            "The order in which a bot's sources call. It decides the winner of direct calls, and \
             nothing under the arbiter."),
        row("movement.keep_out", Switch, |it| &mut it.rules.keep_out,
            "Steer lower-priority movement around hazards, so that a bot does not walk back into one."),
        row("movement.dedup_window_ms", Whole(0.0, 10_000.0), |it| &mut it.rules.dedup_window_ms,
            "How long after arriving the same request still counts as a duplicate."),
        row("movement.dedup_distance", Number(0.0, 50.0), |it| &mut it.rules.dedup_distance,
            "Two destinations within this many yards count as the same when looking for duplicate requests."),
        row("movement.queue_limit", Whole(1.0, 1000.0), |it| &mut it.rules.queue_limit,
            "The most requests that one bot can have waiting; the weakest is dropped."),
        row("scoring.mode", Choice(ScoringMode::VARIANTS), |it| &mut it.scoring_mode,
            "Whether the highest score wins, or the first usable ability in a fixed order."),
        row("scoring.curve", Choice(<Curve as VariantNames>::VARIANTS), |it| &mut it.curve,
            "The curve that is applied to each category's points before they are added up."),
        row("scoring.switch_margin", Number(0.0, 2000.0), |it| &mut it.selection.switch_margin,
            "The points by which an action must beat a cast that is under way."),
        row("scoring.rule_margin", Number(0.0, 1.0), |it| &mut it.rule_margin,
            "The score by which a movement rule must beat the one that is running."),
        row("scoring.tank_heal_urgency", Number(1.0, 3.0), |it| &mut it.tank_heal_urgency,
            "How many times more a tank's missing health counts than anyone else's."),
        row("perception.mode", Choice(PerceptionMode::VARIANTS), |it| &mut it.perception_mode,
            "Whether bots read a copy of the world, or lock the cells of the live one."),
        row("perception.snapshot_ms", Whole(50.0, 5000.0), |it| &mut it.snapshot_ms,
            "The time between the copies of the world that bots look at."),
        row("perception.lock_timeout_ms", Whole(1.0, 60_000.0), |it| &mut it.lock_timeout_ms,
            "Under live scans, how long a deadlock lasts before a scan lets go and starts again."),
        row("perception.target", Choice(TargetChoice::VARIANTS), |it| &mut it.target_choice,
            "Whether a scan picks the enemy that ranks first, or the nearest."),
        row("scheduler.strategy", Choice(<Strategy as VariantNames>::VARIANTS), |it| &mut it.scheduler.strategy,
            "What the main thread does once it has handed the bots' updates to the workers."),
        row("scheduler.workers", Whole(1.0, 64.0), |it| &mut it.scheduler.workers,
            "Threads in the pool, the hung ones included."),
        row("scheduler.task_ms", Number(0.0, 1000.0), |it| &mut it.task_ms,
            "The time for which one bot's update keeps a worker busy."),
        row("scheduler.task_spread", Number(0.0, 1.0), |it| &mut it.task_spread,
            "The fraction by which an update's time varies at random, up or down."),
        row("scheduler.slow_ms", Whole(0.0, 60_000.0), |it| &mut it.scheduler.slow_ms,
            "The extra time that an update takes for a bot with the slow fault."),
        row("scheduler.barrier_retries", Whole(1.0, 100.0), |it| &mut it.scheduler.barrier_retries,
            "How often the barrier waits for one update before it gives up."),
        row("scheduler.barrier_timeout_ms", Whole(1.0, 1000.0), |it| &mut it.scheduler.barrier_timeout_ms,
            "How long the barrier waits each time."),
        row("scheduler.short_timeout_ms", Whole(0.0, 1000.0), |it| &mut it.scheduler.short_timeout_ms,
            "How long the short timeout waits for each update."),
        row("scheduler.batch_timeout_ms", Whole(0.0, 1000.0), |it| &mut it.scheduler.batch_timeout_ms,
            "How long the batch timeout waits for all the updates together."),
        row("scheduler.watchdog_ms", Whole(50.0, 60_000.0), |it| &mut it.scheduler.watchdog_ms,
            "Under poll and the async queue, a bot whose update has run for this long is removed."),
        row("scheduler.priority_by_tier", Switch, |it| &mut it.scheduler.by_tier,
            "Workers take the updates of bots in a fight or in danger first."),
        row("scheduler.tiers", Switch, |it| &mut it.tiers,
            "Update bots with little going on less often."),
        row("bots.resurrect", Switch, |it| &mut it.resurrect,
            "Dead bots run back from the graveyard, and rise."),
        row("log.scoring", Switch, |it| &mut it.log.scoring,
            "The console logs each action that a bot starts, with the best scores."),
        row("log.top_actions", Whole(1.0, 10.0), |it| &mut it.log.top_actions,
            "How many scores the console logs with each action."),
        row("log.accepted_requests", Switch, |it| &mut it.log.accepted_requests,
            "The console logs each movement request that is accepted."),
        row("log.rejected_requests", Switch, |it| &mut it.log.rejected_requests,
            "The console logs each movement request that is rejected."),
        row("log.statistics", Switch, |it| &mut it.log.statistics,
            "The console answers requests for statistics."),
        row("log.history_length", Whole(1.0, 1000.0), |it| &mut it.log.history_length,
            "How many of a bot's last requests the console lists. No more than 20 are kept."),
        row("pitfall.mode_first", Switch, |it| &mut it.rules.mode_first,
            "Rank requests by a server's movement mode before their priority, so that kiting \
             wrongly beats an interrupt."),
        row("pitfall.clear", Switch, |it| &mut it.clear,
            "Combat positioning calls Clear() before each move, which cancels everything, a leap included."),
        row("pitfall.grid_dedup", Switch, |it| &mut it.rules.grid_dedup,
            "Treat destinations in the same 5 yd grid cell as duplicates, which drops some real \
             moves and lets some repeats through."),
        row("pitfall.no_release", Switch, |it| &mut it.rules.no_release,
            "End a request only on arrival, so that a chase of a dead target holds on for ever."),
        row("pitfall.elite_cap", Switch, |it| &mut it.elite_cap,
            "Cap elites at target priority 6, even one that is attacking."),
        row("pitfall.early_cutoff", Switch, |it| &mut it.selection.early_cutoff,
            "Stop scoring once an action has over 500 points and fewer than three remain, which \
             can miss a better one."),
        row("pitfall.no_inflight_guard", Switch, |it| &mut it.scheduler.no_inflight_guard,
            "Submit a bot again while its last update still runs, so that one hung bot takes every worker."),
        row("pitfall.no_seal", Switch, |it| &mut it.no_seal,
            "Carry out a waiting placement when its cell loads, however stale it has become."),
    ];
    for &name in NamedPriority::VARIANTS {
        rows.push(row(&format!("movement.priority.{name}"), Whole(0.0, 255.0),
            move |it| &mut it.priorities[name].0, "A source's priority, for all bots."));
    }
    for &name in NamedPriority::VARIANTS {
        rows.push(row(&format!("movement.bypass.{name}"), Switch,
            move |it| &mut it.bypass[name], "This source moves the bot directly, without asking the arbiter."));
        rows.push(row(&format!("movement.throttle_ms.{name}"), Whole(0.0, 60_000.0),
            move |it| &mut it.throttle_ms[name], "The least time between a source's requests."));
    }
    for &category in Category::VARIANTS {
        let most = match category {
            Category::Resource | Category::Strategic => 300.0,
            Category::Positioning => 400.0,
            _ => 500.0,
        };
        rows.push(row(&format!("scoring.weight.{category}"), Number(50.0, most),
            move |it| &mut it.weights.base[category], "A category's base weight."));
    }
    for &category in Category::VARIANTS {
        rows.push(row(&format!("scoring.global.{category}"), Number(0.0, 5.0),
            move |it| &mut it.global[category], "A multiplier for all roles, on top of their own."));
    }
    for &role in Role::VARIANTS {
        rows.extend(Category::VARIANTS.iter().map(|&category| {
            row(&format!("scoring.role.{role}.{category}"), Number(0.0, 5.0),
                move |it| &mut it.weights.role[role][category], "A role's multiplier.")
        }));
    }
    for &context in Context::VARIANTS {
        rows.extend(Category::VARIANTS.iter().map(|&category| {
            row(&format!("scoring.context.{context}.{category}"), Number(0.0, 5.0),
                move |it| &mut it.weights.context[context][category], "A context's multiplier.")
        }));
    }
    rows
}

fn row(
    key: &str,
    kind: SettingKind,
    field: impl 'static + Send + Sync + Fn(&mut Tuning) -> &mut dyn TuningField,
    help: &'static str,
) -> Setting {
    Setting { key: key.to_owned(), kind, help, field: Box::new(field) }
}

impl Setting {
    /// The whole table.
    pub fn all() -> &'static [Self] {
        static TABLE: LazyLock<Vec<Setting>> = LazyLock::new(table);
        &TABLE
    }

    /// The row for a key.
    pub fn find(key: &str) -> Result<&'static Self, InputError> {
        Self::all().iter().find(|setting| setting.key == key).ok_or_else(|| {
            InputError::unknown("key", "setting", key, Self::all().iter().map(Self::key))
        })
    }

    /// The setting's name, such as `movement.mode`.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The values that it takes.
    pub fn kind(&self) -> SettingKind {
        self.kind
    }

    /// What it does, in a sentence.
    pub fn help(&self) -> &str {
        self.help
    }

    /// The setting's value when nothing sets it.
    pub fn default_value(&self) -> SettingValue {
        self.read(&Tuning::default())
    }

    /// The rows whose key is `group`, or begins with it up to a dot.
    #[doc(hidden)]
    pub fn group(group: &str) -> Result<Vec<&'static Self>, InputError> {
        let rows: Vec<_> = Self::all().iter().filter(|it| covers(group, &it.key)).collect();
        let unknown = || InputError::unknown("key", "setting", group, Self::group_names());
        if rows.is_empty() { Err(unknown()) } else { Ok(rows) }
    }

    /// Every key, and every start of one up to a dot.
    pub(super) fn group_names() -> impl Iterator<Item = &'static str> {
        let keys = || Self::all().iter().map(Self::key);
        keys().chain(keys().flat_map(|key| key.match_indices('.').map(|(dot, _)| &key[..dot])))
    }

    /// Whether it is a base weight or a multiplier.
    #[doc(hidden)]
    pub fn is_weight(&self) -> bool {
        ["scoring.weight", "scoring.global", "scoring.role", "scoring.context"]
            .iter()
            .any(|table| covers(table, &self.key))
    }

    /// A number in its range, rounded as someone would type it.
    #[doc(hidden)]
    pub fn nearest(&self, number: f64) -> SettingValue {
        let steps = if number.abs() < 0.1 { 1000.0 } else { 100.0 };
        match self.kind {
            SettingKind::Number(least, most) if number.abs() < 50.0 => {
                ((number * steps).round() / steps).clamp(least, most).into()
            }
            SettingKind::Number(least, most) | SettingKind::Whole(least, most) => {
                number.round().clamp(least, most).into()
            }
            SettingKind::Switch | SettingKind::Choice(_) => self.default_value(),
        }
    }

    /// Checks a value, and turns a number or switch that is spelt out into the real thing.
    #[doc(hidden)]
    pub fn admit(&self, given: SettingValue) -> Result<SettingValue, InputError> {
        let text = given.to_string().trim().to_lowercase();
        // Adding zero turns -0 into 0, which a field without a sign can hold.
        let parsed = text.parse::<f64>().ok().map(|number| number + 0.0);
        let number = |min, max| parsed.filter(|number| (min..=max).contains(number));
        let value = match self.kind {
            SettingKind::Switch => match &text[..] {
                "true" | "1" | "on" => Some(true.into()),
                "false" | "0" | "off" => Some(false.into()),
                _ => None,
            },
            SettingKind::Choice(words) => words.contains(&&text[..]).then(|| text[..].into()),
            SettingKind::Whole(min, max) => {
                number(min, max).filter(|number: &f64| number.fract() == 0.0).map(Into::into)
            }
            SettingKind::Number(min, max) => number(min, max).map(Into::into),
        };
        value.ok_or_else(|| {
            InputError::new(&self.key, format!("it takes {}, not \"{text:.40}\"", self.kind))
        })
    }

    #[doc(hidden)]
    pub fn read(&self, tuning: &Tuning) -> SettingValue {
        let text = (self.field)(&mut tuning.clone()).to_string();
        self.admit(SettingValue::Word(text)).expect("a setting holds only what it admits")
    }

    #[doc(hidden)]
    pub fn write(&self, tuning: &mut Tuning, admitted: &SettingValue) {
        (self.field)(tuning).assign(&admitted.to_string());
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl std::fmt::Debug for Setting {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.key)
    }
}

impl std::fmt::Display for SettingKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Switch => write!(formatter, "true or false"),
            Self::Choice(words) => write!(formatter, "{}", words.join(" or ")),
            Self::Whole(min, max) => write!(formatter, "a whole number from {min} to {max}"),
            Self::Number(min, max) => write!(formatter, "a number from {min} to {max}"),
        }
    }
}

/// A typed field of [`Tuning`]. Text is the common currency: it also brings an `f32` of 0.3 back
/// as 0.3, where a cast would give 0.30000001192.
trait TuningField: std::fmt::Display {
    fn assign(&mut self, text: &str);
}

impl<T: std::str::FromStr + std::fmt::Display> TuningField for T {
    fn assign(&mut self, text: &str) {
        *self = text.parse().ok().expect("a row's kind admits only what its field can hold");
    }
}
