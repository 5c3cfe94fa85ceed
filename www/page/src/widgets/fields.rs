//! Fields that are typed in. A value counts once its field is left, and one that is refused snaps
//! back, with a notice in the field's own words.

use std::ops::RangeInclusive;
use std::rc::Rc;

use arbiter_arena::scenario::{InputError, Point, limits};
use arbiter_arena::world::fields::{Described, DisplayUnit, FieldInfo};
use arena_workspace::Command;
use arena_workspace::state::notices::FieldEntry;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlTextAreaElement};

use super::{Reader, field};
use crate::app::App;
use crate::browser::input::typing;

#[derive(Clone)]
pub struct FormField {
    app: App,
    label: String,
    unit: DisplayUnit,
    range: Option<RangeInclusive<f64>>,
}

/// A number that a field can hold.
pub trait Quantity: Sized + 'static {
    /// For a whole number, the greatest.
    const MOST: Option<f64>;

    fn to_number(self) -> Option<f64>;
    /// `None` is an empty field.
    fn from_number(number: Option<f64>) -> Option<Self>;
}

macro_rules! quantities {
    ($($type:ty: $most:expr;)*) => {$(
        impl Quantity for $type {
            const MOST: Option<f64> = $most;

            fn to_number(self) -> Option<f64> {
                Some(self as f64)
            }

            fn from_number(number: Option<f64>) -> Option<Self> {
                number.map(|it| it as Self)
            }
        }
    )*};
}

quantities! {
    f64: None;
    u8: Some(u8::MAX as f64);
    u32: Some(u32::MAX as f64);
    // Beyond that, a field's number skips whole ones.
    u64: Some((1_u64 << f64::MANTISSA_DIGITS) as f64);
}

impl Quantity for f32 {
    const MOST: Option<f64> = None;

    /// By way of text, or 0.2 would show as 0.20000000298.
    fn to_number(self) -> Option<f64> {
        self.to_string().parse().ok()
    }

    fn from_number(number: Option<f64>) -> Option<Self> {
        number.map(|it| it as Self)
    }
}

impl<N: Quantity> Quantity for Option<N> {
    const MOST: Option<f64> = N::MOST;

    fn to_number(self) -> Option<f64> {
        self?.to_number()
    }

    fn from_number(number: Option<f64>) -> Option<Self> {
        Some(N::from_number(number))
    }
}

impl FormField {
    /// With the label and the unit that a field of `T` is described with.
    pub fn of<T: Described>(app: App, key: &str) -> Self {
        Self::described(app, T::field(key))
    }

    pub fn described(app: App, info: FieldInfo) -> Self {
        Self::new(app, info.label).in_unit(info.unit)
    }

    pub fn new(app: App, label: impl Into<String>) -> Self {
        Self { app, label: label.into(), unit: DisplayUnit::Same, range: None }
    }

    pub fn in_unit(self, unit: DisplayUnit) -> Self {
        Self { unit, ..self }
    }

    /// For a number that no scenario's check will see.
    pub fn within(self, range: RangeInclusive<f64>) -> Self {
        Self { range: Some(range), ..self }
    }

    pub fn text(self, value: impl Reader<String>, set: impl Fn(String) + 'static) -> AnyView {
        field(
            self.label.clone(),
            self.text_control(FieldKind::Line, Signal::derive(value), Box::new(set)),
        )
    }

    /// With its label, round a control that is not typed in.
    pub fn around(self, control: AnyView) -> AnyView {
        field(self.label, control)
    }

    /// Its label is for screen readers alone.
    pub fn text_area(self, value: impl Reader<String>, set: impl Fn(String) + 'static) -> AnyView {
        self.text_control(FieldKind::Area, Signal::derive(value), Box::new(set))
    }

    pub fn number<N: Quantity>(self, value: impl Reader<N>, set: impl Fn(N) + 'static) -> AnyView {
        field(self.label.clone(), self.number_box(value, set))
    }

    /// Without its label.
    pub fn number_box<N: Quantity>(
        self,
        value: impl Reader<N>,
        set: impl Fn(N) + 'static,
    ) -> AnyView {
        let value = Signal::derive(move || value().to_number());
        self.number_control(N::MOST, value, Box::new(move |it| N::from_number(it).map(&set)))
    }

    pub fn point(self, value: impl Reader<Point>, set: impl Fn(Point) + Copy + 'static) -> AnyView {
        let value = Signal::derive(value);
        let axis = |name| Self::new(self.app, format!("{}, {name}", self.label));
        let x = axis("x")
            .number_box(move || value.get().0, move |x| set(Point(x, value.get_untracked().1)));
        let y = axis("y")
            .number_box(move || value.get().1, move |y| set(Point(value.get_untracked().0, y)));
        view! {
            <div class="field pair" role="group" aria-label=self.label.clone()>
                <span>{self.label.clone()}</span>
                {field("x", x)}
                {field("y", y)}
            </div>
        }
        .into_any()
    }

    fn text_control(
        self,
        kind: FieldKind,
        value: Signal<String>,
        set: Box<dyn Fn(String)>,
    ) -> AnyView {
        let label = self.label.clone();
        control(kind, label, value, move |element| self.enter(None, || set(text_of(element))))
    }

    /// `set` gives `None` if it has to have a number.
    fn number_control(
        self,
        most: Option<f64>,
        value: Signal<Option<f64>>,
        set: Box<dyn Fn(Option<f64>) -> Option<()>>,
    ) -> AnyView {
        let unit = self.unit;
        let text = Signal::derive(move || {
            value.get().map(|it| unit.show(it).to_string()).unwrap_or_default()
        });
        control(FieldKind::Number, self.label.clone(), text, move |element| {
            let input: &HtmlInputElement = element.unchecked_ref();
            let number = input.value().parse().ok().map(|typed| unit.read(typed));
            self.enter(number, || {
                let no_number = || InputError::new("", "it takes a number");
                let is_readable = !input.validity().bad_input();
                let outcome = number.map_or(Ok(()), |it| self.check(it, most)).and_then(|()| {
                    is_readable.then(|| set(number)).flatten().ok_or_else(no_number)
                });
                if let Err(error) = outcome {
                    self.app.send(Command::Refuse(error));
                }
            });
        })
    }

    fn check(&self, number: f64, most: Option<f64>) -> Result<(), InputError> {
        let is_time = self.unit == DisplayUnit::Seconds && most.is_some();
        let most = if is_time { Some(limits::TIME_MS.into()) } else { most };
        match self.range.clone().or(most.map(|most| 0.0..=most)) {
            Some(range) if !range.contains(&number) => {
                Err(InputError::out_of_range("", number, range))
            }
            _ if most.is_some() && number.fract() != 0.0 => {
                Err(InputError::new("", "it takes a whole number"))
            }
            _ => Ok(()),
        }
    }

    /// `browser::input::typing` leads here, on Enter or on any other input. While `commit` runs,
    /// `App::try_send` marks its commands as this field's, so that a refusal can use the label.
    fn enter(&self, number: Option<f64>, commit: impl FnOnce()) {
        let entry = FieldEntry { label: self.label.clone(), unit: self.unit, number };
        self.app.field_entry.set_value(Some(entry));
        commit();
        self.app.field_entry.set_value(None);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum FieldKind {
    Line,
    Number,
    Area,
}

/// After a commit it shows the value that holds.
fn control(
    kind: FieldKind,
    label: String,
    value: Signal<String>,
    set: impl Fn(&Element) + 'static,
) -> AnyView {
    // Written only when it changes, so that a refresh does not wipe what is being typed.
    let shown = Memo::new(move |_| value.get());
    let commit: Rc<dyn Fn(&Element)> = Rc::new(move |element| {
        let is_new =
            shown.try_get_untracked().is_some_and(|it| it != text_of(element) || it.is_empty());
        if is_new {
            untrack(|| set(element));
        }
        let holds = shown.try_get_untracked().unwrap_or_default();
        // Both kinds of element have this property.
        _ = js_sys::Reflect::set(element, &"value".into(), &holds.into());
    });
    let kept = StoredValue::new_local(Rc::clone(&commit));
    on_cleanup(move || kept.try_with_value(typing::abandon).unwrap_or_default());
    let on_input = move |event| typing::begin(&event, &commit);
    match kind {
        FieldKind::Area => view! { <textarea rows="4" aria-label=label prop:value=shown on:input=on_input></textarea> }
        .into_any(),
        FieldKind::Line | FieldKind::Number => {
            let (kind, step) =
                if kind == FieldKind::Number { ("number", Some("any")) } else { ("text", None) };
            view! { <input type=kind step=step prop:value=shown on:input=on_input /> }.into_any()
        }
    }
}

fn text_of(element: &Element) -> String {
    match element.dyn_ref::<HtmlTextAreaElement>() {
        Some(area) => area.value(),
        None => element.unchecked_ref::<HtmlInputElement>().value(),
    }
}
