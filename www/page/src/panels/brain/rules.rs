//! The brain's movement rules. One is open, as a sentence of menus; the others are a line each.

use std::rc::Rc;

use arbiter_arena::bots::{Probed, Rule, Wish};
use arbiter_arena::movement::{Mapping, Priority};
use arbiter_arena::scenario::{Facet, FacetPart};
use arbiter_arena::world::Name;
use arena_workspace::commands::brain::fresh_rule_name;
use arena_workspace::commands::{BrainChange, ViewCommand};
use arena_workspace::{Workspace, words};
use leptos::prelude::*;

use super::conditions::UNTIL;
use super::curve::Readings;
use super::histogram::readings;
use super::inputs::{Menus, Names};
use super::sources::sources;
use crate::app::App;
use crate::app::signals::CurveId;
use crate::panels::spots::spots;
use crate::widgets::fields::FormField;
use crate::widgets::lens::Lens;
use crate::widgets::{button, hint};

pub fn rules(app: App) -> AnyView {
    if !app.study.allows(&Facet::Part(FacetPart::Brains)) {
        return ().into_any();
    }
    let names = Names::follow(app);
    let all = app.derive(|workspace| rules_of_watched(workspace).to_vec());
    let open = app.derive(|workspace| workspace.selected.rule);
    let subject = Memo::new(move |_| {
        let CurveId::Rule(index) = app.curve.open.get() else { return None };
        Some((Probed::Rule, all.read().get(open.get())?.consider.get(index)?.input.clone()))
    });
    let readings = readings(app, subject);
    let card = move |index: usize| {
        let rule = Memo::new(move |_| all.read().get(index).cloned());
        let is_open = Memo::new(move |_| open.get() == index);
        let status =
            app.runs.derive(move || rule.get().map(|it| status(app, &it)).unwrap_or_default());
        let band = move || {
            rule.get().map(|it| format!("rule band-{}", Mapping::from(Priority(it.priority)).band))
        };
        let body = move || {
            let rule = Lens::new(rule.get()?, move |change| {
                if let Some(name) = name_at(app, index) {
                    change_rule(app, &name, change);
                }
            });
            let menus = Menus { app, names: Rc::new(names.get()) };
            Some(if is_open.get() {
                menus.rule(&rule, index, status, readings)
            } else {
                summary(app, &rule.value, index, status)
            })
        };
        view! {
            <li class=band class:open=is_open>
                {body}
            </li>
        }
    };
    view! {
        <div class="section-head">
            <h3>"Movement rules"</h3>
        </div>
        {move || {
            all.read()
                .is_empty()
                .then(|| hint(
                    "A rule tells bots where to go, and when. The highest priority moves the bot, and \
                     among rules of one priority, the best score.",
                ))
        }}
        <ol aria-label="Rules">
            <For each=move || 0..all.read().len() key=|&index| index children=card />
        </ol>
        {button("+ Add a rule", "link", move || add_rule(app))}
        {sources(app)}
        {spots(app.runs)}
    }
    .into_any()
}

pub fn add_rule(app: App) {
    app.change_brain(BrainChange::AddRule(app.read(fresh_rule_name)));
}

/// Makes a change to a copy of one of the watched bot's rules, and sends both.
pub fn change_rule(app: App, name: &Name, change: &dyn Fn(&mut Rule)) {
    let find = |workspace: &Workspace| {
        rules_of_watched(workspace).iter().find(|rule| rule.name == *name).cloned()
    };
    let Some(before) = app.read(find).map(Box::new) else { return };
    let mut after = before.clone();
    change(&mut after);
    app.change_brain(BrainChange::ChangeRule { before, after });
}

fn rules_of_watched(workspace: &Workspace) -> &[Rule] {
    workspace.runs.watched_brain().map_or(&[], |(_, brain)| &brain.rules)
}

/// As it is at this instant: the press on a control may just have ended the typing of a new name.
fn name_at(app: App, index: usize) -> Option<Name> {
    app.read(|workspace| Some(rules_of_watched(workspace).get(index)?.name.clone()))
}

/// What the rule is doing at this moment.
fn status(app: App, rule: &Rule) -> String {
    let status = app.runs.with_watched(|watched| {
        let Some((source, priority, _)) = watched.rules().find(|it| it.2.name == rule.name) else {
            return format!("not for {}", watched.unit.name);
        };
        let bots = watched.run.world().units().iter().filter_map(|(id, _)| watched.run.bot(id));
        let score = watched.rule_score(source).map(|it| format!(" · scores {:.2}", it.score));
        match (bots.filter(|it| it.holder == Some(source)).count(), watched.wish(source)) {
            (0, _) if !watched.unit.is_alive() => format!("{} is dead", watched.unit.name),
            (0, Some(Wish::Withdraw(why) | Wish::Rest(why))) => {
                format!("quiet: {}", watched.reason(source, why))
            }
            (0, Some(_)) if watched.holder().is_some_and(|it| it.priority >= priority) => {
                "asking, but a higher source has the bot".into()
            }
            (0, Some(_)) => "about to ask".into(),
            (0, None) => "quiet".into(),
            (count, _) => format!(
                "holds {} now{}",
                words::count(count as u64, "bot"),
                score.unwrap_or_default()
            ),
        }
    });
    status.unwrap_or_default()
}

fn summary(app: App, rule: &Rule, index: usize, status: Memo<String>) -> AnyView {
    let is_active = move || status.read().starts_with("holds");
    view! {
        <button
            class="rule-head"
            aria-expanded="false"
            on:click=move |_| {
                app.send(ViewCommand::SelectRule(index));
                app.curve.open.set(CurveId::Rule(0));
            }
        >
            <b class="priority">{rule.priority}</b>
            <b>{rule.name.to_string()}</b>
            <span>
                {app.runs.with_document(|document| words::rule(&document.with_spell_titles(rule)))}
            </span>
            <small>{move || is_active().then(|| status.get())}</small>
        </button>
    }
    .into_any()
}

impl Menus {
    fn rule(
        &self,
        rule: &Lens<Rule>,
        index: usize,
        status: Memo<String>,
        readings: Readings,
    ) -> AnyView {
        let (app, name) = (self.app, rule.part(|it| &mut it.name));
        let shown = name.value.to_string();
        let remove = move || {
            if let Some(name) = name_at(app, index) {
                app.change_brain(BrainChange::RemoveRule(name));
            }
        };
        let Rule { when, until, .. } = &rule.value;
        let until = (!when.is_empty() || !until.is_empty()).then(|| {
            self.conditions_with(&rule.part(|it| &mut it.until), UNTIL, &rule.value.steadying())
        });
        let weighs = rule
            .value
            .go
            .way
            .weighs_spots()
            .then(|| self.spot_considerations(&rule.part(|it| &mut it.go.consider)));
        view! {
            <div class="rule-head">
                <span
                    class="priority"
                    title="Its priority: of two sources, the higher moves the bot"
                >
                    {rule
                        .part(|it| &mut it.priority)
                        .inline_number(FormField::of::<Rule>(app, "priority"), "")}
                </span>
                <span class="figure name">
                    {FormField::of::<Rule>(app, "name")
                        .text(move || shown.clone(), move |it| name.set(it.trim().into()))}
                </span>
                <small>{status}</small>
                {button("Remove", "link", remove)}
            </div>
            {self.conditions(&rule.part(|it| &mut it.when))}
            {self.who_goes_where(rule)}
            {weighs}
            {until}
            {self.rule_considerations(&rule.part(|it| &mut it.consider), readings)}
        }
        .into_any()
    }
}
