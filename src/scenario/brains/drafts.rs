//! Brains and classes as text. A text with a mistake waits as a draft, and the brain may change
//! meanwhile, so a draft brings only what was typed, as a three-way merge does.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{BrainChoice, BrainFile, BrainSpec, as_typed};
use crate::bots::KitSpec;
use crate::scenario::file::{drop_zero_fractions, pretty};
use crate::scenario::json::parse;
use crate::scenario::{BotSpec, Document, InputError};

/// It is stored, so the names do not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[doc(hidden)]
pub enum TextKind {
    Brain,
    Class,
}

/// A text as the user has typed it. It is stored, so the names do not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Draft {
    pub kind: TextKind,
    /// The text before the typing began.
    pub base: String,
    pub text: String,
}

impl Document {
    /// A bot's brain or class as a file would have it. `None` for a built-in class.
    pub fn text_of(&self, kind: TextKind, bot: &BotSpec) -> Option<String> {
        match kind {
            TextKind::Brain => {
                let name = bot.brain.name();
                let spec = name.map_or(BrainSpec::default(), |name| self.brains[name].clone());
                Some(BrainFile::new(&self.brain_title(name.unwrap_or("mine")), spec).to_json())
            }
            TextKind::Class => Some(class_text(self.classes.get(&bot.class)?)),
        }
    }

    /// Makes the changes that a draft has against its base, to the bot as it is at `now_ms`.
    pub fn apply_draft(&mut self, draft: &Draft, bot: &str, now_ms: u32) -> Result<(), InputError> {
        let Some(spec) = self.bot(bot, now_ms) else { return Ok(()) };
        let Some(present) = self.text_of(draft.kind, &spec) else { return Ok(()) };
        match draft.kind {
            TextKind::Brain => {
                let typed = BrainFile::from_bytes(draft.text.as_bytes())?.to_json();
                let file =
                    BrainFile::from_bytes(merged(&draft.base, &typed, &present)?.as_bytes())?;
                self.amend_brain_of(bot, now_ms, |brain| {
                    *brain = BrainSpec { title: brain.title.take(), ..file.spec().clone() };
                });
                // A brain that has just been made may have had to take another name than its text's.
                let is_renamed = file.name() != BrainFile::from_bytes(present.as_bytes())?.name();
                match self.bot(bot, now_ms).map(|bot| bot.brain) {
                    Some(BrainChoice::Named(old)) if is_renamed => {
                        self.rename_brain(&old, file.name())
                    }
                    _ => Ok(()),
                }
            }
            TextKind::Class => {
                let typed = class_text(&parse::<Vec<KitSpec>>(&draft.text)?);
                self.classes.insert(spec.class, parse(&merged(&draft.base, &typed, &present)?)?);
                Ok(())
            }
        }
    }
}

fn class_text(kits: &[KitSpec]) -> String {
    let mut value = as_typed(&kits, serde_json::value::Serializer).expect("its keys are strings");
    drop_zero_fractions(&mut value);
    pretty(&value, 3)
}

/// All three texts are as we write them, so equal things are spelt alike.
fn merged(base: &str, typed: &str, present: &str) -> Result<String, InputError> {
    let [base, typed, present] = [parse(base)?, parse(typed)?, parse(present)?];
    Ok(merge(Some(&base), Some(&typed), Some(&present))?.unwrap_or_default().to_string())
}

/// `None` is a field or an item that is not there. Where both sides have changed one value, the
/// typed one wins.
fn merge(
    base: Option<&Value>,
    typed: Option<&Value>,
    present: Option<&Value>,
) -> Result<Option<Value>, InputError> {
    if typed == base {
        return Ok(present.cloned());
    }
    if present == base {
        return Ok(typed.cloned());
    }
    let sides = [base, typed, present].map(|side| side.map_or(Some(Map::new()), parts));
    let [Some(base), Some(typed_parts), Some(present_parts)] = &sides else {
        let is_list = typed.or(present).is_some_and(Value::is_array);
        return if is_list {
            merge_nameless([base, typed, present]).map(Some)
        } else {
            Ok(typed.cloned())
        };
    };
    // A list that is empty is left out, but an item that is missing has been deleted.
    let is_list = typed.or(present).is_some_and(Value::is_array);
    if !is_list && !base.is_empty() && (typed.is_none() || present.is_none()) {
        return Ok(typed.cloned());
    }
    let mut parts = Map::new();
    for key in typed_parts.keys().chain(present_parts.keys()) {
        let part = merge(base.get(key), typed_parts.get(key), present_parts.get(key))?;
        parts.extend(part.map(|part| (key.clone(), part)));
    }
    Ok(Some(if is_list { parts.into_values().collect() } else { parts.into() }))
}

/// Items without names cannot be matched up, so one side may only have added some at the end.
fn merge_nameless(sides: [Option<&Value>; 3]) -> Result<Value, InputError> {
    let [base, typed, present] =
        sides.map(|it| it.and_then(Value::as_array).map_or(&[][..], |it| it));
    let joined = match (present.strip_prefix(base), typed.strip_prefix(base)) {
        _ if typed == present => typed.to_vec(),
        (Some(added), _) => [typed, added].concat(),
        (_, Some(added)) => [present, added].concat(),
        (None, None) => {
            let cause = format!(
                "the list {} has been changed in the menus too; undo that, or discard this text",
                Value::from(typed)
            );
            return Err(InputError::new("text", cause));
        }
    };
    Ok(joined.into())
}

/// An object's fields, or the items of a list of rules, abilities or kits, by what they are called.
fn parts(value: &Value) -> Option<Map<String, Value>> {
    let Value::Array(items) = value else { return value.as_object().cloned() };
    let named = |item: &Value| {
        let name = ["/name", "/spell/name", "/role"].into_iter().find_map(|it| item.pointer(it))?;
        Some((name.to_string(), item.clone()))
    };
    let parts: Map<_, _> = items.iter().map(named).collect::<Option<_>>()?;
    // Namesakes stay in the list, for the scenario's check to refuse.
    (parts.len() == items.len()).then_some(parts)
}
