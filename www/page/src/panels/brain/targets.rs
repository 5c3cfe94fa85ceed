//! The brain's target rules, and the built-in ones that follow them.

use std::rc::Rc;

use arbiter_arena::bots::{Condition, Input, TargetRank, TargetRule};
use arbiter_arena::scenario::{Facet, FacetPart};
use arbiter_arena::world::Name;
use arena_workspace::commands::BrainChange;
use arena_workspace::{Workspace, words};
use leptos::prelude::*;

use super::conditions::WHEN;
use super::inputs::{Menus, Names};
use crate::app::App;
use crate::widgets::fields::FormField;
use crate::widgets::lens::{Lens, entry};
use crate::widgets::{button, hint};

/// It outranks every built-in rule.
const NEW_PRIORITY: TargetRank = TargetRank::At(50);

pub fn targets(app: App) -> AnyView {
    if !app.study.allows(&Facet::Part(FacetPart::Brains)) {
        return ().into_any();
    }
    let (names, open) = (Names::follow(app), RwSignal::new(0));
    let all = app.derive(|workspace| rules_of_watched(workspace).to_vec());
    let card = move |index: usize| {
        let rule = Memo::new(move |_| all.read().get(index).cloned());
        let is_open = Memo::new(move |_| open.get() == index);
        let body = move || {
            let rule = Lens::new(rule.get()?, move |change| change_rule(app, index, change));
            let menus = Menus { app, names: Rc::new(names.get()) };
            Some(match is_open.get() {
                true => menus.target_rule(&rule, index, open),
                false => view! {
                    <button
                        class="rule-head"
                        aria-expanded="false"
                        on:click=move |_| open.set(index)
                    >
                        {summary(app, &rule.value)}
                    </button>
                }
                .into_any(),
            })
        };
        view! {
            <li class="rule target-rule" class:open=is_open>
                {body}
            </li>
        }
    };
    let add = move |rule: TargetRule| {
        app.change_brain(BrainChange::AddTargetRule(rule.into()));
        open.set(0);
    };
    let built_in = move |rule: TargetRule| {
        let label = format!("Copy “{}”", rule.name);
        view! {
            <li class="rule target-rule">
                <div class="rule-head">
                    {summary(app, &rule)}
                    {button("Copy", "link", move || add(rule.clone())).attr("aria-label", label)}
                </div>
            </li>
        }
    };
    let relevance = app.runs.relevance();
    let built_ins = move || {
        let all = TargetRule::built_in().iter().filter(|it| relevance.read().has_target_rule(it));
        all.map(|it| built_in(TargetRule::clone(it))).collect_view()
    };
    view! {
        <div class="section-head">
            <h3>"Target rules"</h3>
        </div>
        {hint(
            "Each enemy gets its priority from the first rule that fits it. The bot attacks the highest.",
        )}
        <ol aria-label="Target rules">
            <For each=move || 0..all.read().len() key=|&index| index children=card />
        </ol>
        {button(
            "+ Add a target rule",
            "link",
            move || add(first_rule(app, &names.read_untracked())),
        )}
        <details>
            <summary>"The built-in rules, which are tried next"</summary>
            <ol aria-label="Built-in target rules">{built_ins}</ol>
        </details>
    }
    .into_any()
}

fn rules_of_watched(workspace: &Workspace) -> &[TargetRule] {
    workspace.runs.watched_brain().map_or(&[], |(_, brain)| &brain.targets)
}

/// As it is at this instant: the press on a control may just have ended the typing of a new name.
fn rule_at(app: App, index: usize) -> Option<TargetRule> {
    app.read(|workspace| rules_of_watched(workspace).get(index).cloned())
}

fn change_rule(app: App, index: usize, change: &dyn Fn(&mut TargetRule)) {
    let Some(before) = rule_at(app, index).map(Box::new) else { return };
    let mut after = before.clone();
    change(&mut after);
    app.change_brain(BrainChange::ChangeTargetRule { before, after });
}

fn first_rule(app: App, names: &Names) -> TargetRule {
    let is_free = |name: &Name| {
        app.read(|workspace| rules_of_watched(workspace).iter().all(|it| it.name != *name))
    };
    let name = (1..).map(|number| Name::from(format!("Target rule {number}"))).find(is_free);
    TargetRule {
        name: name.expect("the numbers outlast the names"),
        who: Vec::new(),
        when: Vec::new(),
        matcher: names.likeliest_enemy(),
        priority: NEW_PRIORITY,
        consider: Vec::new(),
    }
}

fn summary(app: App, rule: &TargetRule) -> AnyView {
    let sentence = app.runs.with_document(|document| {
        words::target_rule(&document.target_rule_with_spell_titles(rule))
    });
    view! {
        <b class="priority">{rule.priority.to_string()}</b>
        <span>
            <b>{rule.name.to_string()}</b>
            {sentence}
        </span>
    }
    .into_any()
}

/// What a target rule may ask of the enemy, and of the bot's group.
fn conditions_of_targets() -> Vec<Condition> {
    use Condition::*;
    let near = Below { input: Input::TargetDistance, below: 20.0 };
    vec![
        near,
        TargetChasesMe,
        TargetAttacksAlly,
        TargetIsAsleep,
        TargetIsSidelined,
        TargetStandsStill,
        GroupInCombat,
        Resting,
        Leads,
    ]
}

impl Menus {
    fn target_rule(&self, rule: &Lens<TargetRule>, index: usize, open: RwSignal<usize>) -> AnyView {
        let (app, name, rank) =
            (self.app, rule.part(|it| &mut it.name), rule.part(|it| &mut it.priority));
        let shown = name.value.to_string();
        let send = move |change: fn(Name) -> BrainChange| {
            rule_at(app, index).into_iter().for_each(|rule| app.change_brain(change(rule.name)));
        };
        let raise = (index > 0).then(|| {
            button("Move up", "link", move || {
                send(BrainChange::RaiseTargetRule);
                open.set(index - 1);
            })
        });
        let verb = match rank.value {
            TargetRank::Never => rank.menu(
                "Attack or not",
                "never attack".into(),
                vec![entry("attack", |it| *it = NEW_PRIORITY)],
            ),
            TargetRank::At(_) => rank.menu(
                "Attack or not",
                "attack".into(),
                vec![entry("never attack", |it| *it = TargetRank::Never)],
            ),
        };
        let number = rank.try_part(|it| if let TargetRank::At(it) = it { Some(it) } else { None });
        let field = self.field("Target's priority").within(1.0..=TargetRank::HIGHEST.into());
        let considered =
            number.is_some().then(|| self.target_considerations(&rule.part(|it| &mut it.consider)));
        let priority = number.map(|it| {
            view! { <span class="clause">"with priority "{it.inline_number(field, "")}</span> }
        });
        view! {
            <div class="rule-head">
                <span class="figure name">
                    {FormField::of::<TargetRule>(app, "name")
                        .text(move || shown.clone(), move |it| name.set(it.trim().into()))}
                </span>
                <small></small>
                {raise}
                {button("Remove", "link", move || send(BrainChange::RemoveTargetRule))}
            </div>
            {self.conditions_with(&rule.part(|it| &mut it.when), WHEN, &conditions_of_targets())}
            <p class="words">
                {self.who(&rule.part(|it| &mut it.who))}" "{verb}
                {self.matcher("Whom", &rule.part(|it| &mut it.matcher))}{priority}
            </p>
            {considered}
        }
        .into_any()
    }
}
