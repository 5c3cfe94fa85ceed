//! Fields that are bound to the selected thing.

use std::fmt::Display;
use std::str::FromStr;

use leptos::prelude::*;

use crate::scenario::{Point, Thing};
use crate::web::app::App;
use crate::web::widgets::{
    checkbox, choice, field, number_box, optional_number_box, point_boxes, term_choice,
};
use crate::world::Name;

/// Reads and changes the selected thing as a `T`.
pub struct Form<T: Send + Sync + 'static> {
    pub app: App,
    pub name: StoredValue<Name>,
    pub spec: Memo<T>,
    part: fn(&mut Thing) -> Option<&mut T>,
}

impl<T: Send + Sync> Clone for Form<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Form<T> {}

impl<T: Clone + PartialEq + Send + Sync> Form<T> {
    pub fn new(app: App, name: Name, first: T, part: fn(&mut Thing) -> Option<&mut T>) -> Self {
        let name = StoredValue::new(name);
        let read = move || part(&mut app.thing(&name.read_value())?).cloned();
        Self { app, name, spec: app.derive(move || read().unwrap_or_else(|| first.clone())), part }
    }

    pub fn amend(self, change: impl FnOnce(&mut T)) {
        self.app.amend(&self.name.get_value(), |thing| _ = (self.part)(thing).map(change));
    }

    pub fn number(self, label: &str, read: fn(&T) -> f64, write: fn(&mut T, f64)) -> AnyView {
        field(
            label,
            number_box(
                move || read(&self.spec.read()),
                move |it| self.amend(|spec| write(spec, it)),
            ),
        )
    }

    pub fn optional(
        self,
        label: &str,
        read: fn(&T) -> Option<f64>,
        write: fn(&mut T, Option<f64>),
    ) -> AnyView {
        field(
            label,
            optional_number_box(
                move || read(&self.spec.read()),
                move |it| self.amend(|spec| write(spec, it)),
            ),
        )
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

    pub fn point(
        self,
        label: &'static str,
        read: fn(&T) -> Point,
        write: fn(&mut T, Point),
    ) -> AnyView {
        point_boxes(
            label,
            move || read(&self.spec.read()),
            move |it| self.amend(|spec| write(spec, it)),
        )
    }
}
