//! The control for one setting. It shows and edits either the scenario's value, or the one that is
//! in force for the watched bot, whose brain may have its own.

use arbiter_arena::scenario::{Facet, Setting, SettingKind, SettingValue};
use arena_workspace::commands::SettingsCommand;
use arena_workspace::{Command, words};
use leptos::prelude::*;

use super::changed::way_back;
use crate::app::App;
use crate::widgets::fields::FormField;
use crate::widgets::{checkbox, choice, field, options, slider};

const SLIDER_STEP: f64 = 5.0;

#[derive(Clone, Copy)]
pub struct SettingControl {
    app: App,
    setting: &'static Setting,
    /// The key that an edit goes to, and its value.
    target: Memo<(String, SettingValue)>,
}

impl SettingControl {
    pub fn of_scenario(app: App, setting: &'static Setting) -> Self {
        let target = app
            .runs
            .derive_from_run(move |run| (setting.key().to_owned(), run.settings().get(setting)));
        Self { app, setting, target }
    }

    pub fn in_force(app: App, setting: &'static Setting) -> Self {
        Self {
            app,
            setting,
            target: app.derive(move |workspace| workspace.runs.setting_in_force(setting)),
        }
    }

    /// Without a label.
    pub fn plain(self) -> AnyView {
        let value = move || self.target.get().1;
        let control = match self.setting.kind() {
            SettingKind::Switch => {
                checkbox(move || value() == true.into(), move |is_on| self.set(is_on.into()))
            }
            SettingKind::Choice(words) => choice(
                options(words),
                move || value().to_string(),
                move |word| self.set(word[..].into()),
            ),
            _ => FormField::new(self.app, words::setting(self.setting.key()))
                .number_box(move || self.number(), move |number: f64| self.set(number.into())),
        };
        let is_allowed =
            untrack(|| self.app.study.allows(&Facet::Setting(self.setting.key().into())));
        if is_allowed { control } else { control.attr("disabled", true).into_any() }
    }

    /// With its label, and its way back.
    pub fn slider(self, label: String) -> AnyView {
        let (SettingKind::Number(least, most) | SettingKind::Whole(least, most)) =
            self.setting.kind()
        else {
            return field(label, self.plain());
        };
        let slider = slider(
            move || self.app.send(Command::BeginGesture),
            [least, most, SLIDER_STEP],
            move || self.number(),
            move |number| self.set(number.into()),
        );
        [field(label, slider), self.way_back()].into_any()
    }

    /// The way back to the default, unless the value is a brain's, which that would not change.
    pub fn way_back(self) -> AnyView {
        let is_scenarios = Memo::new(move |_| self.target.read().0 == self.setting.key());
        (move || is_scenarios.get().then(|| way_back(self.app, self.setting))).into_any()
    }

    fn number(self) -> f64 {
        if let SettingValue::Number(number) = self.target.read().1 { number } else { 0.0 }
    }

    fn set(self, value: SettingValue) {
        let key = self.target.get_untracked().0;
        self.app.send(SettingsCommand::Set { key, value });
    }
}
