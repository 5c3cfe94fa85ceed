//! Small labelled controls. They return `AnyView`, which keeps the page's types, and so its build
//! time and size, small.

pub mod charts;
pub mod copying;
pub mod fields;
pub mod files;
pub mod lens;
pub mod menu;
pub mod terms;

use std::fmt::Display;
use std::str::FromStr;

use arbiter_arena::scenario::Document;
use arbiter_arena::scoring::Role;
use arena_workspace::commands::ViewCommand;
use arena_workspace::state::layout::Toggle;
use arena_workspace::state::tools::Brush;
use arena_workspace::words::sentence_case;
use arena_workspace::{Command, words};
use leptos::prelude::*;

use crate::app::App;

/// Reads what a control shows.
pub trait Reader<T>: Fn() -> T + Send + Sync + 'static {}

impl<T, F: Fn() -> T + Send + Sync + 'static> Reader<T> for F {}

/// A 24 × 24 outline drawing.
pub fn icon(path: &'static str) -> AnyView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=path />
        </svg>
    }
    .into_any()
}

pub fn button(label: &'static str, class: &'static str, act: impl Fn() + 'static) -> AnyView {
    let act: Box<dyn Fn()> = Box::new(act);
    view! {
        <button class=class on:click=move |_| act()>
            {label}
        </button>
    }
    .into_any()
}

/// A button that sends a command.
pub fn command_button(
    app: App,
    label: &'static str,
    class: &'static str,
    command: impl Into<Command>,
) -> AnyView {
    sending_button(app, label, class, command.into())
}

/// Apart from [`command_button`], so that its code is there once, and not for each family of commands.
fn sending_button(app: App, label: &'static str, class: &'static str, command: Command) -> AnyView {
    button(label, class, move || app.send(command.clone()))
}

/// A checkbox that turns a part of the view on and off.
pub fn toggle_box(app: App, label: &'static str, toggle: Toggle) -> AnyView {
    let set = move |is_on| app.send(ViewCommand::Turn(toggle, is_on));
    field(label, checkbox(move || app.layout.is_on(toggle), set))
}

pub fn flip(app: App, toggle: Toggle) {
    app.send(ViewCommand::Turn(toggle, !untrack(|| app.layout.is_on(toggle))));
}

pub fn change_brush(app: App, change: impl FnOnce(&mut Brush)) {
    let mut brush = app.selected.brush.get_untracked();
    change(&mut brush);
    app.send(ViewCommand::SetBrush(brush));
}

pub fn icon_button(label: &'static str, path: &'static str, act: impl Fn() + 'static) -> AnyView {
    let act: Box<dyn Fn()> = Box::new(act);
    view! {
        <button class="button square" aria-label=label title=label on:click=move |_| act()>
            {icon(path)}
        </button>
    }
    .into_any()
}

/// Marks a button of which every click counts, however quickly they come, such as Step.
pub fn repeating(button: AnyView) -> AnyView {
    button.add_any_attr(leptos::tachys::html::class::class(("repeats", true))).into_any()
}

/// A button whose text is made at run time.
pub fn text_button(label: String, class: &'static str, act: impl Fn() + 'static) -> AnyView {
    let act: Box<dyn Fn()> = Box::new(act);
    view! {
        <button class=class on:click=move |_| act()>
            {label}
        </button>
    }
    .into_any()
}

/// A bar that is filled to a share, in the colour of the nearest `--ink`.
pub fn meter(share: f32) -> AnyView {
    view! {
        <span class="meter">
            <i style:width=format!("{:.1}%", share.clamp(0.0, 1.0) * 100.0)></i>
        </span>
    }
    .into_any()
}

/// A row of buttons of which one is pressed.
pub fn segments<T: Copy + PartialEq + 'static + Send + Sync>(
    label: &'static str,
    options: &[(T, &'static str)],
    current: Signal<T>,
    choose: impl Fn(T) + Copy + 'static,
) -> AnyView {
    let segment = |&(option, text): &(T, &'static str)| {
        let is_pressed = move || (current.get() == option).to_string();
        view! {
            <button aria-pressed=is_pressed on:click=move |_| choose(option)>
                {text}
            </button>
        }
    };
    let options = options.iter().map(segment).collect_view();
    view! {
        <div class="segments" role="group" aria-label=label>
            {options}
        </div>
    }
    .into_any()
}

/// A label with its control.
pub fn field(label: impl Into<String>, control: AnyView) -> AnyView {
    view! {
        <label class="field">
            <span>{terms::explained(&label.into())}</span>
            {control}
        </label>
    }
    .into_any()
}

/// `options` are pairs of value and text.
pub fn choice(
    options: Vec<(String, String)>,
    value: impl Reader<String>,
    set: impl Fn(String) + 'static,
) -> AnyView {
    let (value, set) = (Signal::derive(value), Box::new(set) as Box<dyn Fn(String)>);
    let option = |(own, text): (String, String)| {
        let attribute = own.clone();
        view! {
            <option value=attribute prop:selected=move || value.get() == own>
                {text}
            </option>
        }
    };
    let options = options.into_iter().map(option).collect_view();
    // A change that is refused snaps back.
    let commit = move |event| {
        let select = event_target::<web_sys::HtmlSelectElement>(&event);
        set(select.value());
        if let Some(value) = value.try_get_untracked() {
            select.set_value(&value);
        }
    };
    view! { <select on:change=commit>{options}</select> }.into_any()
}

/// A [`choice`] that stands in a sentence. Its label is for screen readers alone.
pub fn word_menu(
    label: &str,
    options: Vec<(String, String)>,
    shown: String,
    set: impl Fn(String) + 'static,
) -> AnyView {
    let select = choice(options, move || shown.clone(), set);
    view! {
        <label class="word">
            <span>{label.to_owned()}</span>
            {select}
        </label>
    }
    .into_any()
}

/// A [`choice`] among the variants of an enum.
pub fn term_choice<T: Display + FromStr>(
    terms: &[T],
    value: impl Reader<T>,
    set: impl Fn(T) + 'static,
) -> AnyView {
    choice(
        options(terms),
        move || value().to_string(),
        move |term| {
            if let Ok(term) = term.parse() {
                set(term);
            }
        },
    )
}

/// Terms as options for a [`choice`].
pub fn options(terms: impl IntoIterator<Item = impl Display>) -> Vec<(String, String)> {
    terms.into_iter().map(|term| (term.to_string(), sentence_case(term))).collect()
}

pub fn class_options(document: &Document) -> Vec<(String, String)> {
    document.class_names().map(|key| (key.to_string(), document.class_title(key))).collect()
}

pub fn roles_of(class: &str, document: &Document) -> Vec<Role> {
    document.class(class).unwrap_or_default().iter().map(|kit| kit.role).collect()
}

/// A choice among a class's roles. `None` is its usual one, which comes first.
pub fn role_field(
    roles: Memo<Vec<Role>>,
    role: impl Reader<Option<Role>> + Copy,
    set: impl Fn(Option<Role>) + Copy + Send + 'static,
) -> AnyView {
    let menu = move || {
        let roles = roles.get();
        let usual = *roles.first()?;
        let options = roles.iter().map(|&it| (it.to_string(), sentence_case(words::role(it))));
        let shown = move || role().unwrap_or(usual).to_string();
        let set = move |name: String| set(name.parse().ok().filter(|&it| it != usual));
        Some(field("Role", choice(options.collect(), shown, set)))
    };
    menu.into_any()
}

pub fn checkbox(value: impl Reader<bool>, set: impl Fn(bool) + 'static) -> AnyView {
    let (value, set) = (Signal::derive(value), Box::new(set) as Box<dyn Fn(bool)>);
    let commit = move |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        set(input.checked());
        input.set_checked(value.try_get_untracked().unwrap_or_default());
    };
    view! { <input type="checkbox" prop:checked=value on:change=commit /> }.into_any()
}

/// `begin_drag` lets its owner make the whole drag one edit.
pub fn slider(
    begin_drag: impl Fn() + 'static,
    [min, max, step]: [f64; 3],
    value: impl Reader<f64>,
    set: impl Fn(f64) + 'static,
) -> AnyView {
    let (value, set) = (Signal::derive(value), Box::new(set) as Box<dyn Fn(f64)>);
    view! {
        <input
            type="range"
            min=min
            max=max
            step=step
            prop:value=value
            on:pointerdown=move |_| begin_drag()
            on:input=move |event| {
                if let Ok(number) = event_target_value(&event).parse() {
                    set(number)
                }
            }
        />
        <span class="reading" aria-hidden="true">
            {value}
        </span>
    }
    .into_any()
}

pub fn caution(text: impl Into<String>) -> AnyView {
    view! { <p class="caution">{text.into()}</p> }.into_any()
}

pub fn hint(text: impl Into<String>) -> AnyView {
    view! { <p class="hint">{terms::explained(&text.into())}</p> }.into_any()
}

/// Each brain's key, with its title.
pub fn brain_options(document: &Document) -> Vec<(String, String)> {
    document.brains.keys().map(|key| (key.clone(), document.brain_title(key))).collect()
}
