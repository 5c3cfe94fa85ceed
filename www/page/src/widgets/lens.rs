//! A part of some larger data, with the way to change it.

use std::rc::Rc;

use leptos::prelude::*;

use super::fields::{FormField, Quantity};
use super::{text_button, word_menu};

type Amend<T> = Rc<dyn Fn(&dyn Fn(&mut T))>;

/// `value` is as it was when the controls were built. A change is made to a copy of the data as it
/// is at the time, so that it cannot undo one that was typed a moment before. The outermost lens
/// then sends that copy in a command.
#[derive(Clone)]
pub struct Lens<T> {
    pub value: T,
    amend: Amend<T>,
}

impl<T: Clone + 'static> Lens<T> {
    pub fn new(value: T, amend: impl Fn(&dyn Fn(&mut T)) + 'static) -> Self {
        Self { value, amend: Rc::new(amend) }
    }

    pub fn amend(&self, change: impl Fn(&mut T)) {
        (self.amend)(&change);
    }

    pub fn set(&self, value: T) {
        self.amend(|it| it.clone_from(&value));
    }

    /// `None` if the part is not there.
    pub fn try_part<P: Clone + 'static>(
        &self,
        part: impl Fn(&mut T) -> Option<&mut P> + 'static,
    ) -> Option<Lens<P>> {
        let (value, whole) = (part(&mut self.value.clone())?.clone(), Rc::clone(&self.amend));
        Some(Lens::new(value, move |change| {
            whole(&|data| {
                if let Some(part) = part(data) {
                    change(part);
                }
            });
        }))
    }

    pub fn part<P: Clone + 'static>(&self, part: fn(&mut T) -> &mut P) -> Lens<P> {
        self.try_part(move |it| Some(part(it))).expect("the part is always there")
    }

    /// A button that makes a change.
    pub fn button(
        &self,
        label: &str,
        class: &'static str,
        change: impl Fn(&mut T) + 'static,
    ) -> AnyView {
        let lens = self.clone();
        text_button(label.into(), class, move || lens.amend(&change))
    }

    /// A menu that stands in a sentence. It shows `shown`, and an entry's action makes the change.
    pub fn menu(&self, label: &str, shown: String, entries: Vec<MenuEntry<T>>) -> AnyView {
        let mut options: Vec<_> = entries.iter().map(|it| (it.0.clone(), it.0.clone())).collect();
        if options.iter().all(|it| it.0 != shown) {
            options.insert(0, (shown.clone(), shown.clone()));
        }
        let lens = self.clone();
        let pick = move |text: String| {
            if let Some((_, change)) = entries.iter().find(|(own, _)| *own == text) {
                lens.amend(change);
            }
        };
        word_menu(label, options, shown, pick)
    }

    /// A menu of values to take the place of this one.
    pub fn pick(
        &self,
        label: &str,
        values: impl IntoIterator<Item = T>,
        text: impl Fn(&T) -> String,
    ) -> AnyView {
        let entry = |value: T| entry(text(&value), move |it: &mut T| it.clone_from(&value));
        self.menu(label, text(&self.value), values.into_iter().map(entry).collect())
    }
}

/// A menu's text, with the change that choosing it makes.
pub type MenuEntry<T> = (String, Box<dyn Fn(&mut T)>);

pub fn entry<T>(text: impl Into<String>, change: impl Fn(&mut T) + 'static) -> MenuEntry<T> {
    (text.into(), Box::new(change))
}

impl<T: Clone + 'static> Lens<Vec<T>> {
    pub fn items(&self) -> impl Iterator<Item = (usize, Lens<T>)> {
        (0..self.value.len()).filter_map(|at| Some((at, self.try_part(move |it| it.get_mut(at))?)))
    }

    /// A cross that removes one item; `what` names it for a screen reader.
    pub fn remover(&self, index: usize, what: &str) -> AnyView {
        let (lens, label) = (self.clone(), format!("Remove {what}"));
        let remove = move |_| {
            lens.amend(|all| {
                if index < all.len() {
                    all.remove(index);
                }
            });
        };
        view! {
            <button class="cross" aria-label=label.clone() title=label on:click=remove>
                "×"
            </button>
        }
        .into_any()
    }
}

impl<N: Quantity + Copy + Send + Sync> Lens<N> {
    /// With its label beside it.
    pub fn number(&self, field: FormField) -> AnyView {
        let (value, lens) = (self.value, self.clone());
        field.number(move || value, move |it| lens.set(it))
    }

    /// A number that stands in a sentence, with the unit after it.
    pub fn inline_number(&self, field: FormField, unit: &'static str) -> AnyView {
        view! { <span class="figure">{self.number(field)}{unit}</span> }.into_any()
    }
}
