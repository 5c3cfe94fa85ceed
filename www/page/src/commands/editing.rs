//! The commands that change the scenario.

use arbiter_arena::movement::NamedPriority;
use arbiter_arena::placement::Refusal;
use arbiter_arena::scenario::{
    Action, Document, Event, InputError, Order, Patch, SettingValue, Thing,
};
use arbiter_arena::session::{Session, Since};
use arbiter_arena::sim::Simulation;
use arbiter_arena::world::{Name, Step};
use leptos::prelude::*;

use crate::browser::input::typing;
use crate::drawing::selection::Selection;
use crate::state::App;
use crate::widgets::notices::cause_in;
use crate::widgets::words;

impl App {
    /// Makes actions happen, from now or from the start as the user has chosen.
    pub fn act(self, actions: impl IntoIterator<Item = Action>) {
        self.act_since(&actions.into_iter().collect::<Vec<_>>(), self.runs.since.get_untracked());
    }

    pub fn act_since(self, actions: &[Action], since: Since) {
        if self.change(|session| session.act(actions, since)) {
            self.remark_on(actions);
        }
    }

    /// For every bot, also those that had a number of their own.
    pub fn set_shared_priority(self, source: NamedPriority, priority: u8) {
        let since = self.runs.since.get_untracked();
        if self.change(|session| session.set_shared_priority(source, priority, since)) {
            self.remark_on(&[Action::set_shared_priority(source, priority)]);
        }
    }

    pub fn reset_settings(self) {
        let events = || self.runs.session.read_value().document().events.len() as u64;
        let before = events();
        self.edit(Document::reset_settings);
        let timed = Some(before - events()).filter(|&it| it > 0);
        let timed = timed.map(|it| format!(", without {}", words::count(it, "timed change")));
        self.notices.inform(format!(
            "Every setting has its default for the whole run{}. Undo takes that back.",
            timed.unwrap_or_default()
        ));
    }

    pub fn edit(self, change: impl Fn(&mut Document)) {
        self.try_edit(|document| {
            change(document);
            Ok(())
        });
    }

    /// Says whether the change was made. `change` may read the runs, but not give a command.
    pub fn try_edit(self, change: impl Fn(&mut Document) -> Result<(), InputError>) -> bool {
        typing::finish();
        let edited = self.runs.session.read_value().edited(change);
        self.change(|session| edited.map(|version| session.commit(version)))
    }

    pub fn set(self, key: &str, value: SettingValue) {
        self.act([Action::Set { key: key.to_owned(), value }]);
    }

    pub fn undo(self) {
        self.travel(Session::undo);
    }

    pub fn redo(self) {
        self.travel(Session::redo);
    }

    /// Records the properties of a thing that `change` changes, and no others.
    pub fn amend(self, name: &Name, change: impl FnOnce(&mut Thing)) {
        let Some(before) = self.runs.thing(name) else { return };
        let mut after = before.clone();
        change(&mut after);
        let set = Patch::between(&before, &after);
        if !set.is_empty() {
            self.act([Action::Edit { name: name.clone(), set }]);
        }
    }

    pub fn rename(self, old: &Name, new: Name) {
        let watched = self
            .selected
            .bot
            .get_untracked()
            .and_then(|it| self.runs.with_run(|run| run.world().find(&it)));
        if self.try_edit(|document| document.rename(old, &new)) {
            // By its place among the units, since its owner's name is a part of a pet's.
            let watched =
                self.runs.with_run(|run| Some(run.world().units().get(watched?)?.name.clone()));
            let was_watched = self.selected.bot.get_untracked().as_ref() == Some(old);
            self.watch(if was_watched { Some(new.clone()) } else { watched });
            self.selected.item.set(Some(Selection::Thing(new)));
            self.settle();
            self.save();
        }
    }

    /// Changes an event where it stands, and keeps it selected if that moves it in the list.
    pub fn amend_event(self, index: usize, change: impl FnOnce(&mut Event)) {
        let Some(old) = self.runs.event(index) else { return };
        let mut event = old.clone();
        change(&mut event);
        let was_selected = self.selected.item.get_untracked() == Some(Selection::Event(index));
        // By what it is, since a rival may have it elsewhere in its list, or not at all.
        self.edit(|document| {
            _ = document.events.iter_mut().find(|it| **it == old).map(|it| it.clone_from(&event))
        });
        let moved_to = self
            .runs
            .with_run(|run| run.scenario().document().events.iter().position(|it| *it == event));
        if was_selected {
            self.selected.item.set(Some(Selection::Event(moved_to.unwrap_or(index))));
        }
    }

    pub fn amend_order(self, index: usize, change: impl FnOnce(&mut Order)) {
        self.amend_event(index, |event| {
            if let Action::Order(order) = &mut event.action {
                change(order);
            }
        });
    }

    /// Removes events, and with them any that depend on what they placed.
    pub fn remove_events(self, is_removed: impl Fn(&Event) -> bool) {
        self.edit(|document| {
            document.events.retain(|event| !is_removed(event));
            document.drop_orphans();
        });
    }

    pub fn remove_event(self, index: usize) {
        let Some(event) = self.runs.event(index) else { return };
        self.edit(|document| {
            document.events.iter().position(|it| *it == event).map(|at| document.events.remove(at));
            document.drop_orphans();
        });
    }

    pub fn delete_selection(self) {
        match self.selected.item.get_untracked() {
            Some(Selection::Thing(name)) => self.act([Action::Remove { name }]),
            Some(Selection::Event(selected)) => self.remove_event(selected),
            None => return,
        }
        self.selected.item.set(None);
    }

    /// Until the pointer is let go, the clock stands still and all edits are one step to undo.
    pub fn begin_gesture(self) {
        self.runs.session.write_value().history.begin_gesture();
    }

    pub fn end_gesture(self) {
        if self.runs.is_in_gesture() {
            self.runs.session.write_value().history.end_gesture();
            self.refresh();
            self.save();
        }
    }

    /// A change that is a way of looking, and not work that has to be kept.
    pub fn look(self, change: impl FnOnce(&mut Session)) {
        let was_own_work = self.saved.is_own.get_untracked();
        _ = self.apply_change(|session| {
            change(session);
            Ok(())
        });
        self.saved.is_own.set(was_own_work);
        self.save();
    }

    fn travel(self, through_history: impl FnOnce(&mut Session)) {
        let watched = self
            .selected
            .bot
            .get_untracked()
            .and_then(|it| Some(self.runs.thing(&it)?.id().clone()));
        self.change(|session| {
            through_history(session);
            Ok(())
        });
        self.follow_renaming(watched);
    }

    /// Keeps to the bot with this id if undo or redo has changed its name.
    fn follow_renaming(self, id: Option<Name>) -> Option<()> {
        let old =
            self.selected.bot.get_untracked().filter(|name| self.runs.thing(name).is_none())?;
        let renamed = self.runs.with_run(|run| {
            run.scenario().document().things().find(|(_, it)| Some(it.id()) == id.as_ref())
        });
        let new = renamed?.1.name().clone();
        if self.selected.item.get_untracked() == Some(Selection::Thing(old)) {
            self.selected.item.set(Some(Selection::Thing(new.clone())));
        }
        self.watch(Some(new));
        self.settle();
        Some(())
    }

    /// Says whether the change was made.
    fn change(self, change: impl FnOnce(&mut Session) -> Result<(), InputError>) -> bool {
        self.try_change(change).map_err(|error| self.refuse(&error)).is_ok()
    }

    /// Leaves it to the caller to tell of a refusal.
    pub fn try_change(
        self,
        change: impl FnOnce(&mut Session) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        let outcome = self.apply_change(change);
        if !self.runs.is_in_gesture() {
            self.save();
        }
        outcome
    }

    fn apply_change(
        self,
        change: impl FnOnce(&mut Session) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        typing::finish();
        let scenario = || self.runs.with_run(|run| run.scenario().clone());
        let before = scenario();
        let result = change(&mut self.runs.session.write_value());
        if result.is_ok() {
            self.notices.forget_refusal();
        }
        let after = scenario();
        if before != after {
            self.saved.is_own.set(true);
            self.study.forget_check();
            // Whoever edits an assignment sets it anew.
            if self.study.task.read_untracked().is_none() {
                self.saved.notes.write_untracked().task_revision = None;
            }
            self.runs.expected_checksum.set_value(None);
            self.playback.slowest_tick_ms.set_value(0.0);
        }
        // An event is selected by its index, which adding or removing others may shift.
        if let Some(Selection::Event(index)) = self.selected.item.get_untracked()
            && before.document().events.len() != after.document().events.len()
        {
            let moved_to = after
                .document()
                .events
                .iter()
                .position(|it| Some(it) == before.document().events.get(index));
            self.selected.item.set(moved_to.map(Selection::Event));
        }
        self.settle();
        result
    }

    /// Tells of whatever keeps an edit that was made from doing all that it says.
    fn remark_on(self, actions: &[Action]) {
        let remark = self.runs.with_run(|run| {
            let remarks = [failed_placement, later_override, own_priorities];
            actions.iter().find_map(|action| remarks.iter().find_map(|remark| remark(run, action)))
        });
        if let Some(text) = remark {
            self.notices.inform(text);
        }
    }

    pub fn refuse(self, error: &InputError) {
        self.notices.refuse(error, self.reason(error));
    }

    /// Names the thing at fault, unless that is the very one in hand.
    fn reason(self, error: &InputError) -> String {
        if let Some(rule) =
            error.facts().rule.as_ref().filter(|_| self.notices.entry.read_value().is_none())
        {
            return format!("it does not fit the rule “{rule}”: {}", error.cause);
        }
        let Some(subject) = &error.facts().subject else { return error.cause.clone() };
        let is_selected =
            self.selected.item.get_untracked() == Some(Selection::Thing(subject.clone()));
        let property = error.place.rsplit(['.', ' ']).next().unwrap_or_default();
        let (name, unit) = words::property(property);
        let cause = cause_in(unit, error);
        match error.facts().at_ms.filter(|&at_ms| at_ms > self.runs.edit_time_ms()) {
            Some(at_ms) => format!(
                "it does not fit the event that changes {subject} at {} ({name}: {cause})",
                words::seconds(at_ms)
            ),
            None if is_selected && self.notices.entry.read_value().is_some() => cause,
            None => format!("it does not fit {subject} ({name}: {cause})"),
        }
    }
}

fn failed_placement(run: &Simulation, action: &Action) -> Option<String> {
    let world = run.world();
    let last = world.placing().log.last().filter(|it| it.at_ms == world.now_ms())?;
    let Step::Refused(why @ Refusal::NoRoom(_)) = last.step else { return None };
    (action.subject() == Some(&last.unit))
        .then(|| format!("{} was not placed, as {why}.", last.unit))
}

fn later_override(run: &Simulation, action: &Action) -> Option<String> {
    let later = run.scenario().document().next_override(action, run.world().now_ms())?;
    let (time, what) = (words::seconds(later.at_ms), words::action(&later.action));
    Some(format!("That holds until {time}, when an event changes it again: {what}."))
}

fn own_priorities(run: &Simulation, action: &Action) -> Option<String> {
    let Action::Set { key, .. } = action else { return None };
    let source = key.strip_prefix("movement.priority.")?.parse().ok()?;
    let own = run.scenario().document().own_priorities(source, run.world().now_ms());
    let (bot, number) = own.first_key_value()?;
    let others = (own.len() > 1).then(|| format!(" So do {} more.", own.len() - 1));
    Some(format!(
        "{bot} keeps its own number, {number}.{} In the ladder, “all bots” changes it for every one.",
        others.unwrap_or_default()
    ))
}
