//! One change to a scenario, and the words for it.

use crate::analysis::words::{self, rung, spaced};
use crate::bots::Condition;
use crate::movement::NamedPriority;
use crate::scenario::{
    BrainKey, BrainSpec, Document, Event, EventAction, Setting, SettingValue, limits,
};
use crate::scheduling::Fault;
use crate::world::{Faction, Name};

/// The [subject](Remedy::subject) of the faults that events give to bots and workers.
pub const FAULTS: &str = "scheduler.faults";
/// The subject of orders, rules and bots' own priorities.
pub const PRIORITIES: &str = "movement.priority";

/// Each holds for the whole run.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// A setting goes back to its default, or a brain's to the scenario's value.
    Reset(String),
    DropEvent(Box<Event>),
    ClearOwnPriorities(NamedPriority),
    /// The brain no longer changes this ability.
    ResetAbility {
        brain: String,
        ability: String,
    },
    DropRule {
        brain: String,
        rule: Name,
    },
    DropTargetRule {
        brain: String,
        rule: Name,
    },
    /// A rule that flickers gets an `until`.
    Steady {
        brain: String,
        rule: Name,
        until: Vec<Condition>,
    },
    /// A setting, or a rule's priority, gets another number.
    Set(String, f64),
    /// A bot's brain gets other contents.
    Rebuild {
        bot: Name,
        brain: Box<BrainSpec>,
    },
}

impl Remedy {
    pub fn apply(&self, document: &mut Document) {
        match self {
            Self::Reset(key) => document.reset_key(key),
            Self::DropEvent(event) => document.events.retain(|other| other != &**event),
            Self::ClearOwnPriorities(source) => {
                document.clear_own_priorities(*source, 0, limits::TIME_MS);
            }
            Self::ResetAbility { brain, ability } => {
                document.amend_brain(brain, |it| it.abilities.retain(|name, _| name != ability));
            }
            Self::DropRule { brain, rule } => {
                document.amend_brain(brain, |it| it.rules.retain(|other| other.name != *rule));
            }
            Self::DropTargetRule { brain, rule } => {
                document.amend_brain(brain, |it| it.targets.retain(|other| other.name != *rule));
            }
            Self::Steady { brain, rule, until } => document.amend_brain(brain, |it| {
                it.rules
                    .iter_mut()
                    .filter(|it| it.name == *rule)
                    .for_each(|it| it.until.clone_from(until));
            }),
            Self::Set(key, number) => document.set_for_whole_run(key, (*number).into()),
            Self::Rebuild { bot, brain } => document.rebuild_brain_of(bot, brain),
        }
    }

    /// Whether it takes back something that the scenario has changed.
    pub(in crate::analysis) fn is_undoing(&self) -> bool {
        !matches!(self, Self::Steady { .. } | Self::Set(..) | Self::Rebuild { .. })
    }

    /// Whether it changes a brain that only the other team has. That may well help a side, but is
    /// no advice for it.
    pub(in crate::analysis) fn is_foreign_to(&self, side: Faction, document: &Document) -> bool {
        let brain = match self {
            Self::Reset(key) | Self::Set(key, _) => BrainKey::split(key).map(|(brain, _)| brain),
            Self::ResetAbility { brain, .. }
            | Self::DropRule { brain, .. }
            | Self::DropTargetRule { brain, .. }
            | Self::Steady { brain, .. } => Some(&brain[..]),
            Self::DropEvent(_) | Self::ClearOwnPriorities(_) | Self::Rebuild { .. } => None,
        };
        brain.is_some_and(|key| document.is_foreign_brain(key, side))
    }

    /// The setting that it changes, for a brain or for all.
    pub(in crate::analysis) fn setting(&self) -> Option<&'static Setting> {
        match self {
            Self::Reset(key) | Self::Set(key, _) => {
                Setting::find(BrainKey::split(key).map_or(key, |(_, rest)| rest)).ok()
            }
            Self::ClearOwnPriorities(source) => {
                Setting::find(&format!("{PRIORITIES}.{source}")).ok()
            }
            _ => None,
        }
    }

    /// The part of the bots that it bears on, written like a setting's key.
    pub(in crate::analysis) fn subject(&self) -> &'static str {
        match self {
            _ if let Some(setting) = self.setting() => setting.key(),
            Self::ResetAbility { .. } => "scoring",
            Self::DropTargetRule { .. } => "perception.target",
            Self::DropEvent(event) => match event.action {
                EventAction::Fault { .. } | EventAction::HangWorker { .. } => FAULTS,
                EventAction::Order(_) => PRIORITIES,
                _ => "events",
            },
            _ => PRIORITIES,
        }
    }

    /// The start of a sentence, such as "With the survival weight back at 200".
    pub fn premise(&self, document: &Document) -> String {
        match self {
            Self::Reset(key) => match Setting::find(key).map(Setting::default_value) {
                Ok(SettingValue::Switch(true)) => {
                    format!("With {} on", words::setting_in_sentence(key))
                }
                Ok(SettingValue::Switch(false)) => {
                    format!("With {} off", words::setting_in_sentence(key))
                }
                Ok(value) => {
                    let instead =
                        document.settings.get(key).map(|it| format!(" instead of {}", spaced(it)));
                    format!(
                        "With {} back at {}{}",
                        words::setting_in_sentence(key),
                        spaced(value),
                        instead.unwrap_or_default()
                    )
                }
                Err(_) => format!("Without the change to {}", words::setting_in_sentence(key)),
            },
            Self::DropEvent(event) => {
                format!("Without {} at {}", event_name(&event.action), words::moment(event.at_ms))
            }
            Self::ClearOwnPriorities(source) => {
                format!("With no bot having its own priority for {}", rung(*source))
            }
            Self::ResetAbility { ability, .. } => {
                format!("Without the brain's changes to {}", document.spell_title(ability))
            }
            Self::DropRule { rule, .. } | Self::DropTargetRule { rule, .. } => {
                format!("Without the rule “{rule}”")
            }
            Self::Steady { rule, until, .. } => {
                format!("With “{rule}” staying on until {}", words::clauses(until))
            }
            Self::Set(key, number) => {
                format!("With {} at {number}", words::setting_in_sentence(key))
            }
            Self::Rebuild { bot, brain } => {
                format!("With {}", words::revision(&document.brain_of(bot), brain, document))
            }
        }
    }
}

fn event_name(action: &EventAction) -> String {
    let subject = action.subject().map_or("", |name| name);
    match action {
        EventAction::Fault { kind: Fault::Slow, .. } => format!("{subject}'s slow updates"),
        EventAction::Fault { kind: Fault::Throw, .. } => {
            format!("the error in {subject}'s updates")
        }
        EventAction::Fault { kind, .. } => format!("{subject}'s {kind}"),
        EventAction::HangWorker { worker } => format!("the hang of worker {worker}"),
        EventAction::Order(_) => format!("the order to {subject}"),
        EventAction::Teleport { .. } => format!("the move of {subject}"),
        _ => format!("the edit of {subject}"),
    }
}
