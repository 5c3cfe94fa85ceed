//! Fields that are bound to the selected thing.

use std::fmt::Display;
use std::str::FromStr;

use arbiter_arena::scenario::{Point, Thing};
use arbiter_arena::world::Name;
use leptos::prelude::*;

use crate::drawing::selection::Selection;
use crate::state::{App, Selected};
use crate::widgets::fields::{Field, Quantity};
use crate::widgets::units::Unit;
use crate::widgets::{checkbox, choice, field, term_choice};

/// Reads and changes the selected thing as a `T`. It follows the selection, and so outlasts a renaming.
pub struct Form<T: Send + Sync + 'static> {
    pub app: App,
    pub spec: Memo<T>,
    part: fn(&mut Thing) -> Option<&mut T>,
}

impl<T: Send + Sync> Clone for Form<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Form<T> {}

pub fn selected_name(selected: Selected) -> Option<Name> {
    let Selection::Thing(name) = selected.item.get()? else { return None };
    Some(name)
}

impl<T: Clone + PartialEq + Send + Sync> Form<T> {
    pub fn new(app: App, first: T, part: fn(&mut Thing) -> Option<&mut T>) -> Self {
        let read = move || part(&mut app.runs.thing(&selected_name(app.selected)?)?).cloned();
        Self { app, spec: app.runs.derive(move || read().unwrap_or_else(|| first.clone())), part }
    }

    pub fn amend(self, change: impl FnOnce(&mut T)) {
        if let Some(name) = untrack(|| selected_name(self.app.selected)) {
            self.app.amend(&name, |thing| _ = (self.part)(thing).map(change));
        }
    }

    pub fn number<N: Quantity>(
        self,
        label: &str,
        read: fn(&T) -> N,
        write: fn(&mut T, N),
    ) -> AnyView {
        self.measure(label, Unit::Same, read, write)
    }

    pub fn measure<N: Quantity>(
        self,
        label: &str,
        unit: Unit,
        read: fn(&T) -> N,
        write: fn(&mut T, N),
    ) -> AnyView {
        let set = move |it| self.amend(|spec| write(spec, it));
        Field::new(self.app.notices, label)
            .in_unit(unit)
            .number(move || read(&self.spec.read()), set)
    }

    pub fn switch(self, label: &str, read: fn(&T) -> bool, write: fn(&mut T, bool)) -> AnyView {
        field(
            label,
            checkbox(move || read(&self.spec.read()), move |it| self.amend(|spec| write(spec, it))),
        )
    }

    pub fn term<V: Display + FromStr + 'static>(
        self,
        label: &str,
        terms: &[V],
        read: fn(&T) -> V,
        write: fn(&mut T, V),
    ) -> AnyView {
        let set = move |it| self.amend(|spec| write(spec, it));
        field(label, term_choice(terms, move || read(&self.spec.read()), set))
    }

    /// `options` are pairs of value and text; `read` and `write` deal in values.
    pub fn choice(
        self,
        label: &str,
        options: Vec<(String, String)>,
        read: fn(&T) -> String,
        write: fn(&mut T, &str),
    ) -> AnyView {
        field(
            label,
            choice(
                options,
                move || read(&self.spec.read()),
                move |it| self.amend(|spec| write(spec, &it)),
            ),
        )
    }

    pub fn point(self, label: &str, read: fn(&T) -> Point, write: fn(&mut T, Point)) -> AnyView {
        let set = move |it| self.amend(|spec| write(spec, it));
        Field::new(self.app.notices, label).point(move || read(&self.spec.read()), set)
    }
}
