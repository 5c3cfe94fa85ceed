//! Saying why an edit was not made, to someone who sees fields and not a file.

use arbiter_arena::scenario::InputError;
use arbiter_arena::world::fields::DisplayUnit;

use crate::state::Workspace;
use crate::state::notices::{FieldEntry, Notice};
use crate::state::selection::SelectedItem;
use crate::words;

pub fn tell_why(workspace: &mut Workspace, field: Option<&FieldEntry>, error: &InputError) {
    let number_at_fault = error.facts().outside.as_ref().map(|(number, _)| *number);
    let reason = match field {
        Some(field) if field.number.is_some() && field.number == number_at_fault => {
            format!("{}: {}", field.label, cause_in(field.unit, error))
        }
        Some(field) => format!("{}: {}", field.label, reason(workspace, error, true)),
        None => reason(workspace, error, false),
    };
    let text = format!("That change was not made. {}", words::sentence(&reason));
    workspace.notices.show(Notice::Refusal(text));
}

/// Names the entity at fault, unless its own field was typed in.
fn reason(workspace: &Workspace, error: &InputError, is_from_field: bool) -> String {
    let facts = error.facts();
    if let Some(rule) = &facts.rule
        && !is_from_field
    {
        return format!("it does not fit the rule “{rule}”: {}", error.cause);
    }
    let Some(subject) = &facts.subject else { return error.cause.clone() };
    let key = error.place.rsplit(['.', ' ']).next().unwrap_or_default();
    let (property, unit) = words::property(key);
    let cause = cause_in(unit, error);
    let edit_time_ms = workspace.runs.session.edit_time_ms(workspace.runs.since);
    let is_selected = workspace.selected.item == Some(SelectedItem::Entity(subject.clone()));
    match facts.at_ms {
        Some(at_ms) if at_ms > edit_time_ms => {
            let time = words::seconds(at_ms);
            format!(
                "it does not fit the event that changes {subject} at {time} ({property}: {cause})"
            )
        }
        _ if is_selected && is_from_field => cause,
        _ => format!("it does not fit {subject} ({property}: {cause})"),
    }
}

/// An error's cause, with its numbers in the unit that the page shows.
fn cause_in(unit: DisplayUnit, error: &InputError) -> String {
    let Some((number, range)) = &error.facts().outside else { return error.cause.clone() };
    let shown_range = unit.show(*range.start())..=unit.show(*range.end());
    InputError::out_of_range("", unit.show(*number), shown_range).cause
}
