//! The commands that change the scenario.

use leptos::prelude::*;

use super::app::{App, Selection};
use super::words;
use crate::placement::Refusal;
use crate::scenario::{
    Action, BotSpec, Document, EnemySpec, Event, InputError, Order, Point, SettingValue, Thing,
};
use crate::session::{Session, Since};
use crate::world::{Name, Step};

impl App {
    /// Makes actions happen, from now or from the start as the user has chosen.
    pub fn act(self, actions: impl IntoIterator<Item = Action>) {
        self.act_since(&actions.into_iter().collect::<Vec<_>>(), self.since.get_untracked());
    }

    pub fn act_since(self, actions: &[Action], since: Since) {
        self.change(|session| session.act(actions, since));
        let failure = self.with_run(|run| {
            let world = &run.state.world;
            let last = world.placing.log.last().filter(|it| it.at_ms == world.now_ms)?;
            let Step::Refused(why @ Refusal::NoRoom(_)) = last.step else { return None };
            actions
                .iter()
                .any(|it| it.subject() == Some(&last.unit))
                .then(|| format!("{} was not placed, as {why}.", last.unit))
        });
        failure.into_iter().for_each(|text| self.inform(text));
    }

    pub fn edit(self, change: impl Fn(&mut Document)) {
        self.change(|session| session.edit(change));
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

    /// The time at which an edit takes effect.
    pub fn edit_time_ms(self) -> u32 {
        self.session.read_value().edit_time_ms(self.since.get_untracked())
    }

    /// A thing as it was last placed.
    pub fn thing(self, name: &str) -> Option<Thing> {
        let session = self.session.read_value();
        session.document().thing(name, session.edit_time_ms(Since::Now))
    }

    /// Places a thing again with some of its properties changed.
    pub fn amend(self, name: &str, change: impl FnOnce(&mut Thing)) {
        let Some(mut thing) = self.thing(name) else { return };
        if self.edit_time_ms() > 0 {
            self.carry_over_state(&mut thing);
        }
        change(&mut thing);
        self.act([Action::Place(thing)]);
    }

    pub fn rename(self, old: &Name, new: Name) {
        self.edit(|document| document.rename(old, &new));
        if self.thing(old).is_none() {
            if self.watched.get_untracked().as_ref() == Some(old) {
                self.watch(Some(new.clone()));
            }
            self.selection.set(Some(Selection::Thing(new)));
            self.settle();
        }
    }

    pub fn event(self, index: usize) -> Option<Event> {
        self.session.read_value().document().events.get(index).cloned()
    }

    /// Changes an event where it stands, and keeps it selected if that moves it in the list.
    pub fn amend_event(self, index: usize, change: impl FnOnce(&mut Event)) {
        let Some(old) = self.event(index) else { return };
        let mut event = old.clone();
        change(&mut event);
        let was_selected = self.selection.get_untracked() == Some(Selection::Event(index));
        // By what it is, since a rival may have it elsewhere in its list, or not at all.
        self.edit(|document| {
            _ = document.events.iter_mut().find(|it| **it == old).map(|it| it.clone_from(&event))
        });
        let moved_to =
            self.with_run(|run| run.scenario.0.events.iter().position(|it| *it == event));
        if was_selected {
            self.selection.set(Some(Selection::Event(moved_to.unwrap_or(index))));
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
        let Some(event) = self.event(index) else { return };
        self.edit(|document| {
            document.events.iter().position(|it| *it == event).map(|at| document.events.remove(at));
            document.drop_orphans();
        });
    }

    pub fn delete_selection(self) {
        match self.selection.get_untracked() {
            Some(Selection::Thing(name)) => self.act([Action::Remove { name }]),
            Some(Selection::Event(selected)) => self.remove_event(selected),
            None => return,
        }
        self.selection.set(None);
    }

    /// Until the pointer is let go, the clock stands still and all edits are one step to undo.
    pub fn begin_gesture(self) {
        self.session.write_value().history.begin_gesture();
    }

    pub fn end_gesture(self) {
        if self.is_in_gesture() {
            self.session.write_value().history.end_gesture();
            self.refresh();
            self.save();
        }
    }

    pub fn is_in_gesture(self) -> bool {
        self.session.read_value().history.is_in_gesture()
    }

    /// A change that is a way of looking, and not work that has to be kept.
    pub fn look(self, change: impl FnOnce(&mut Session)) {
        let was_own_work = self.is_own_work.get_untracked();
        self.travel(change);
        self.is_own_work.set(was_own_work);
        self.save();
    }

    fn travel(self, through_history: impl FnOnce(&mut Session)) {
        self.change(|session| {
            through_history(session);
            Ok(())
        });
    }

    fn change(self, change: impl FnOnce(&mut Session) -> Result<(), InputError>) {
        let scenario = || self.with_run(|run| run.scenario.clone());
        let before = scenario();
        let result = change(&mut self.session.write_value());
        if let Err(error) = result {
            // The user sees a field, not a file.
            let field = error
                .place
                .rsplit('.')
                .next()
                .unwrap_or_default()
                .replace("_ms", ", in milliseconds");
            self.complain(
                "That change was not made.",
                &InputError::new(words::sentence_case(field), error.cause),
            );
        }
        let after = scenario();
        if before != after {
            // A lesson can be had again at any time.
            self.is_own_work.set(untrack(|| self.study.lesson()).is_none());
            self.study.forget_check();
            self.expected_checksum.set_value(None);
        }
        // An event is selected by its index, which adding or removing others may shift.
        if let Some(Selection::Event(index)) = self.selection.get_untracked()
            && before.0.events.len() != after.0.events.len()
        {
            let moved_to =
                after.0.events.iter().position(|it| Some(it) == before.0.events.get(index));
            self.selection.set(moved_to.map(Selection::Event));
        }
        self.settle();
        if !self.is_in_gesture() {
            self.save();
        }
    }

    /// A unit that is placed again in mid-run stays where it is, as hurt as it is.
    fn carry_over_state(self, thing: &mut Thing) {
        self.with_run(|run| {
            let id = run.state.world.find(thing.name())?;
            let unit = &run.state.world.units[id];
            if let Thing::Bot(bot) = thing {
                let priorities = &run.state.bots.get(id)?.priorities;
                bot.priorities = priorities.iter().map(|(&name, it)| (name, it.0)).collect();
            }
            if let Thing::Bot(BotSpec { at, health, body, .. })
            | Thing::Enemy(EnemySpec { at, health, body, .. }) = thing
            {
                body.clone_from(run.state.world.placing.body(&unit.name));
                *at = Point::from(unit.at);
                *health = (f64::from(unit.health_share()) * 100.0).ceil().min(100.0) / 100.0;
            }
            Some(())
        });
    }
}
