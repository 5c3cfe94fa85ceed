//! The brain's movement rules. One is open, as a sentence of menus; the others are a line each.

use std::rc::Rc;

use arbiter_arena::bots::{Rule, Wish};
use arbiter_arena::movement::{Mapping, Priority};
use arbiter_arena::scenario::{Facet, Part};
use leptos::prelude::*;

use super::inputs::{Menus, Names};
use crate::panels::spots::spots;
use crate::state::App;
use crate::widgets::lens::Lens;
use crate::widgets::{button, hint, words};

pub fn rules(app: App) -> AnyView {
    if !app.study.allows(&Facet::Part(Part::Brains)) {
        return ().into_any();
    }
    let names = Names::follow(app);
    let all = app.runs.derive(move || app.watched_brain().map(|it| it.1.rules).unwrap_or_default());
    let card = move |index: usize| {
        let rule = Memo::new(move |_| all.read().get(index).cloned());
        let is_open = Memo::new(move |_| app.brain.rule.get() == Some(index));
        let status =
            app.runs.derive(move || rule.get().map(|it| status(app, &it)).unwrap_or_default());
        let band = move || {
            rule.get().map(|it| format!("rule band-{}", Mapping::from(Priority(it.priority)).band))
        };
        let body = move || {
            let rule = Lens::new(rule.get()?, move |change| {
                app.amend_brain(|brain| _ = brain.rules.get_mut(index).map(change));
            });
            let menus = Menus { app, names: Rc::new(names.get()) };
            Some(if is_open.get() {
                menus.rule(&rule, index, status)
            } else {
                summary(app, &rule.value, index, status)
            })
        };
        view! { <li class=band class:open=is_open>{body}</li> }
    };
    view! {
        <div class="section-head"><h3>"Movement rules"</h3></div>
        {move || all.read().is_empty().then(|| hint("A rule tells bots where to go, and when. It takes its place on the ladder beside the built-in sources."))}
        <ol aria-label="Rules"><For each=move || 0..all.read().len() key=|&index| index children=card /></ol>
        {button("+ Add a rule", "link", move || app.add_rule())}
        {spots(app.runs)}
    }
    .into_any()
}

/// What the rule is doing at this moment.
fn status(app: App, rule: &Rule) -> String {
    let status = app.runs.with_watched(|watched| {
        let Some((source, priority, _)) = watched.rules().find(|it| it.2.name == rule.name) else {
            return format!("not for {}", watched.unit.name);
        };
        let bots = watched.run.world().units().iter().filter_map(|(id, _)| watched.run.bot(id));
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
            (count, _) => format!("holds {} now", words::count(count as u64, "bot")),
        }
    });
    status.unwrap_or_default()
}

fn summary(app: App, rule: &Rule, index: usize, status: Memo<String>) -> AnyView {
    let is_active = move || status.read().starts_with("holds");
    view! {
        <button class="rule-head" aria-expanded="false" on:click=move |_| app.brain.rule.set(Some(index))>
            <b class="priority">{rule.priority}</b><b>{rule.name.to_string()}</b><span>{words::rule(rule)}</span>
            <small>{move || is_active().then(|| status.get())}</small>
        </button>
    }
    .into_any()
}

impl Menus {
    fn rule(&self, rule: &Lens<Rule>, index: usize, status: Memo<String>) -> AnyView {
        let (app, name) = (self.app, rule.part(|it| &mut it.name));
        let shown = name.value.to_string();
        let remove = move || {
            app.amend_brain(|it| _ = (index < it.rules.len()).then(|| it.rules.remove(index)))
        };
        let weighs = rule
            .value
            .go
            .way
            .weighs_spots()
            .then(|| self.spot_considerations(&rule.part(|it| &mut it.go.consider)));
        view! {
            <div class="rule-head">
                <span class="priority" title="Its priority: of two sources, the higher moves the bot">{rule.part(|it| &mut it.priority).figure(self.field("Rule's priority"), "")}</span>
                <span class="figure name">{self.field("Rule's name").text(move || shown.clone(), move |it| name.set(it.trim().into()))}</span>
                <small>{status}</small>{button("Remove", "link", remove)}
            </div>
            {self.conditions(&rule.part(|it| &mut it.when))} {self.who_goes_where(rule)} {weighs}
        }
        .into_any()
    }
}
