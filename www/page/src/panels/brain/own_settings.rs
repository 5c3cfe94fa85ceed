//! The weights and priorities that a brain has in place of the scenario's.

use arbiter_arena::scenario::{BrainKey, Facet, FacetPart, Setting, SettingKind, SettingValue};
use arena_workspace::commands::BrainChange;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::fields::FormField;
use crate::widgets::{hint, text_button, word_menu};

pub fn own_settings(app: App) -> AnyView {
    if !app.study.allows(&Facet::Part(FacetPart::Brains)) {
        return ().into_any();
    }
    let own = app.derive(|workspace| {
        workspace.runs.watched_brain().map(|(_, brain)| brain.settings.clone()).unwrap_or_default()
    });
    let relevance = app.runs.relevance();
    let list = move || {
        let own = own.get();
        let rows = BrainKey::settings()
            .filter_map(|setting| Some(row(app, setting, own.get(setting.key())?.clone())));
        let others = BrainKey::settings().filter(|setting| {
            !own.contains_key(setting.key()) && relevance.read().has_setting(setting)
        });
        view! {
            <ul>{rows.collect_view()}</ul>
            <span class="adder">{adder(app, others.collect())}</span>
        }
    };
    view! {
        <div class="section-head">
            <h3>"Its own settings"</h3>
        </div>
        {hint("For the bots that have this brain, these go over the scenario's.")}
        {list}
    }
    .into_any()
}

fn set(app: App, setting: &Setting, value: Option<SettingValue>) {
    app.change_brain(BrainChange::SetSetting { key: setting.key().into(), value });
}

fn scenarios_value(app: App, setting: &Setting) -> SettingValue {
    app.runs.with_run(|run| run.scenario().settings().get(setting))
}

fn row(app: App, setting: &'static Setting, value: SettingValue) -> AnyView {
    let name = words::setting(setting.key());
    let control = match (setting.kind(), value) {
        (_, SettingValue::Number(number)) => {
            let set = move |number: f64| set(app, setting, Some(number.into()));
            view! { <span class="figure">{FormField::new(app, &name).number(move || number, set)}</span> }.into_any()
        }
        (kind, word) => {
            let all = if let SettingKind::Choice(all) = kind { all } else { &[] };
            let all = all.iter().map(|&word| (word.to_owned(), words::spaced(word))).collect();
            word_menu(&name, all, word.to_string(), move |word| {
                set(app, setting, Some(word[..].into()))
            })
        }
    };
    let way_back = format!("↺ the scenario's {}", words::spaced(scenarios_value(app, setting)));
    let way_back = text_button(way_back, "changed", move || set(app, setting, None));
    view! {
        <li class="words">
            <span>{name}</span>
            {control}
            {way_back}
        </li>
    }
    .into_any()
}

/// A setting begins with the scenario's value.
fn adder(app: App, offered: Vec<&'static Setting>) -> AnyView {
    let prompt = (String::new(), "+ Add a weight or a priority".to_owned());
    let options =
        offered.iter().map(|setting| (setting.key().to_owned(), words::setting(setting.key())));
    word_menu(
        "Add a setting",
        [prompt].into_iter().chain(options).collect(),
        String::new(),
        move |key| {
            if let Ok(setting) = Setting::find(&key) {
                set(app, setting, Some(scenarios_value(app, setting)));
            }
        },
    )
}
