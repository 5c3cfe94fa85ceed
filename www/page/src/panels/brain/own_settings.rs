//! The weights and priorities that a brain has in place of the scenario's.

use std::collections::BTreeMap;

use arbiter_arena::scenario::{BrainKey, Facet, Part, Setting, SettingKind, SettingValue};
use leptos::prelude::*;

use crate::state::App;
use crate::widgets::fields::Field;
use crate::widgets::lens::{Lens, entry};
use crate::widgets::{hint, words};

pub fn own_settings(app: App) -> AnyView {
    if !app.study.allows(&Facet::Part(Part::Brains)) {
        return ().into_any();
    }
    let own = app.runs.derive(move || app.watched_brain().unwrap_or_default().1.settings);
    let list = move || {
        let all =
            Lens::new(own.get(), move |change| app.amend_brain(|it| change(&mut it.settings)));
        let shared = move |setting| app.runs.with_run(|run| run.scenario().settings().get(setting));
        let row = |setting: &'static Setting| {
            let (key, name) = (setting.key(), words::setting(setting.key()));
            let value = all.try_part(move |it| it.get_mut(key))?;
            let control = match setting.kind() {
                SettingKind::Choice(choices) => {
                    value.pick(&name, choices.iter().map(|&it| it.into()), |it| words::spaced(it))
                }
                _ => value
                    .try_part(|it| if let SettingValue::Number(it) = it { Some(it) } else { None })?
                    .figure(Field::new(app.notices, &name), ""),
            };
            let back = all.button(
                &format!("↺ the scenario's {}", words::spaced(shared(setting))),
                "changed",
                move |it| _ = it.remove(key),
            );
            Some(view! { <li class="words"><span>{name}</span>{control}{back}</li> })
        };
        let add = |setting: &'static Setting| {
            entry(words::setting(setting.key()), move |it: &mut BTreeMap<_, _>| {
                _ = it.insert(setting.key().to_owned(), shared(setting))
            })
        };
        let others = BrainKey::settings().filter(|it| !all.value.contains_key(it.key()));
        let adder = all.menu(
            "Add a setting",
            "+ Add a weight or a priority".into(),
            others.map(add).collect(),
        );
        view! { <ul>{BrainKey::settings().filter_map(row).collect_view()}</ul><span class="adder">{adder}</span> }
    };
    view! {
        <div class="section-head"><h3>"Its own settings"</h3></div>
        {hint("For the bots that have this brain, these go over the scenario's.")} {list}
    }
    .into_any()
}
