//! Fields that are bound to the selected entity. Their labels and units come from its description.

use arbiter_arena::scenario::{EntitySpec, Point};
use arbiter_arena::world::fields::Described;
use arbiter_arena::world::{EnemyKind, MarkerKind, ShapeKind};
use leptos::prelude::*;
use strum::VariantArray;

use crate::app::App;
use crate::widgets::fields::FormField;
use crate::widgets::{Reader, checkbox, choice, term_choice};

/// The rows of a form, in order. `key` gets the usual control for its type, `key => view` a special
/// one, and those after `..` none. It does not compile if one of the type's fields is missing.
macro_rules! rows {
    ($form:ident: $type:ident { $($key:ident $(=> $special:expr)?,)* .. $($without_row:ident),+ }) => {{
        let _names_every_field = |$type { $($key: _,)* $($without_row: _,)+ }: &$type| ();
        vec![$(rows!(@row $form $key $($special)?)),*]
    }};
    (@row $form:ident $key:ident) => {
        $form.row(stringify!($key), |spec| &mut spec.$key)
    };
    (@row $form:ident $key:ident $special:expr) => {
        $special.into_any()
    };
}
pub(super) use rows;

/// Reads and changes the selected entity as a `T`. It follows the selection, and so outlasts a renaming.
pub struct EntityForm<T: Send + Sync + 'static> {
    pub app: App,
    pub spec: Memo<T>,
    part: fn(&mut EntitySpec) -> Option<&mut T>,
}

impl<T: Send + Sync> Clone for EntityForm<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for EntityForm<T> {}

impl<T: Described + Clone + PartialEq + Send + Sync> EntityForm<T> {
    pub fn new(app: App, first: T, part: fn(&mut EntitySpec) -> Option<&mut T>) -> Self {
        let read = move || part(&mut app.runs.entity(&app.selected.name()?)?).cloned();
        Self { app, spec: app.runs.derive(move || read().unwrap_or_else(|| first.clone())), part }
    }

    /// Makes a change to a copy of the entity, and sends what differs.
    pub fn amend(self, change: impl FnOnce(&mut T)) {
        let Some(mut wanted) = untrack(|| self.app.runs.entity(&self.app.selected.name()?)) else {
            return;
        };
        if let Some(spec) = (self.part)(&mut wanted) {
            change(spec);
        }
        self.app.amend(&wanted);
    }

    pub fn field(self, key: &str) -> FormField {
        FormField::of::<T>(self.app, key)
    }

    pub fn row<V: Editable>(self, key: &str, part: fn(&mut T) -> &mut V) -> AnyView {
        let value = move || part(&mut self.spec.get()).clone();
        V::control(self.field(key), value, move |new| self.amend(|spec| *part(spec) = new))
    }

    /// `options` are pairs of value and text; `read` and `write` deal in values.
    pub fn choice(
        self,
        key: &str,
        options: Vec<(String, String)>,
        read: fn(&T) -> String,
        write: fn(&mut T, &str),
    ) -> AnyView {
        let set = move |chosen: String| self.amend(|spec| write(spec, &chosen));
        self.field(key).around(choice(options, move || read(&self.spec.read()), set))
    }
}

/// A type that has a usual control.
pub trait Editable: Clone + 'static {
    fn control(
        field: FormField,
        value: impl Reader<Self>,
        set: impl Fn(Self) + Copy + 'static,
    ) -> AnyView;
}

macro_rules! editable {
    ($($($type:ty),+ => $control:expr;)*) => {$($(
        impl Editable for $type {
            fn control(field: FormField, value: impl Reader<Self>, set: impl Fn(Self) + Copy + 'static) -> AnyView {
                $control(field, value, set)
            }
        }
    )+)*};
}

editable! {
    u8, u32, f64, Option<u32>, Option<f64> => FormField::number;
    Point => FormField::point;
    String => trimmed_text;
    bool => switch;
    EnemyKind, MarkerKind, ShapeKind => variants;
}

fn trimmed_text(
    field: FormField,
    value: impl Reader<String>,
    set: impl Fn(String) + 'static,
) -> AnyView {
    field.text(value, move |text| set(text.trim().into()))
}

fn switch(field: FormField, value: impl Reader<bool>, set: impl Fn(bool) + 'static) -> AnyView {
    field.around(checkbox(value, set))
}

fn variants<T>(field: FormField, value: impl Reader<T>, set: impl Fn(T) + 'static) -> AnyView
where
    T: VariantArray + std::fmt::Display + std::str::FromStr,
{
    field.around(term_choice(T::VARIANTS, value, set))
}
