//! The teacher's side: attaching a text and a goal to the open scenario.

use std::sync::Arc;

use arbiter_arena::scenario::{
    Assignment, FacetPart, InputError, Link, Measure, Scenario, Threshold, covers, limits,
};
use arena_workspace::commands::{SceneCommand, SceneProperty, TaskCommand};
use arena_workspace::state::study::StudyTask;
use arena_workspace::{Command, words};
use leptos::prelude::*;
use strum::VariantArray;

use super::check::goal;
use super::timed_changes;
use crate::app::App;
use crate::browser;
use crate::widgets::copying::link_box;
use crate::widgets::fields::FormField;
use crate::widgets::{button, checkbox, choice, command_button, field, hint, icon_button};

/// The groups of settings that get a box to tick. Any key can be typed.
const GROUPS: [&str; 8] = [
    "movement.mode",
    "movement.priority",
    "movement",
    "scoring.weight",
    "scoring",
    "perception",
    "scheduler",
    "pitfall",
];

#[derive(Clone, Copy)]
struct Editor {
    app: App,
    assignment: Memo<Assignment>,
}

pub fn assignment_editor(app: App) -> AnyView {
    let body = move || match app.study.task() {
        Some(task) => untrack(|| within_task(app, task)),
        None => untrack(|| outside_task(app)),
    };
    body.into_any()
}

fn within_task(app: App, task: StudyTask) -> AnyView {
    if task.lesson.is_some() || app.read(|workspace| workspace.study.is_handed_in) {
        return hint(
            "A task is open. To set one of your own, press “Leave” above its title first.",
        );
    }
    view! {
        {hint("This assignment is open as a student gets it.")}
        <div class="actions">
            {command_button(app, "Edit the assignment", "button", TaskCommand::EditAssignment)}
        </div>
        {students_link(Signal::stored(task.start))}
    }
    .into_any()
}

fn outside_task(app: App) -> AnyView {
    let attached = app.runs.derive_from_run(|run| run.scenario().document().assignment.clone());
    let has_one = Memo::new(move |_| attached.read().is_some());
    let editor =
        Editor { app, assignment: Memo::new(move |_| attached.get().unwrap_or_else(first_draft)) };
    let attach = move || set_assignment(app, Some(first_draft()));
    let body = move || {
        match has_one.get() {
        true => untrack(|| editor.form()),
        false => view! {
            {hint(
                "Attach a text and a goal to this scenario, and give students its link. They \
                 change only what you allow, check their own work, and hand in a link for “arena check” to mark.",
            )}
            <div class="actions">{button("Attach an assignment", "button primary", attach)}</div>
        }
        .into_any(),
    }
    };
    body.into_any()
}

fn students_link(task: Signal<Arc<Scenario>>) -> AnyView {
    let link = move || Link::new(Scenario::clone(&task.read()));
    let address = Memo::new(move |_| browser::public_address() + &link().fragment());
    view! {
        <h3>"The students' link"</h3>
        {link_box("Assignment link", address.into())}
    }
    .into_any()
}

fn set_assignment(app: App, assignment: Option<Assignment>) {
    app.send(SceneCommand::Set(SceneProperty::Assignment(assignment)));
}

fn first_draft() -> Assignment {
    Assignment {
        text: String::new(),
        seconds: 30,
        seeds: (1..=5).collect(),
        goal: [(Measure::Deaths, Threshold::AtMost(0.0))].into(),
        allow: vec!["movement".into()],
    }
}

impl Editor {
    fn form(self) -> AnyView {
        let Self { app, assignment } = self;
        let scenario = app.runs.derive_from_run(|run| run.scenario().clone());
        let title = FormField::new(app, "Title").text(
            move || scenario.get().title().into(),
            move |it| app.send(SceneCommand::Set(SceneProperty::Title(it))),
        );
        let text = FormField::new(app, "Text for the students").text_area(
            move || assignment.read().text.clone(),
            move |it| self.amend(|own| own.text.clone_from(&it)),
        );
        let seconds = FormField::new(app, "Seconds to run").number(
            move || assignment.read().seconds,
            move |it| self.amend(|own| own.seconds = it),
        );
        let measures =
            Memo::new(move |_| assignment.read().goal.keys().copied().collect::<Vec<_>>());
        view! {
            <div class="assignment">
                {title} {text.attr("placeholder", "What to do, in Markdown")} {seconds}
                {self.seeds()} <h3>"Thresholds"</h3>
                {move || measures.get().into_iter().map(|what| self.threshold(what)).collect_view()}
                {move || self.more_thresholds(&measures.get())} <h3>"Students may change"</h3>
                {self.allowed()} {timed_changes::for_teacher(app)}
                {move || goal(app, &assignment.get())}
                <div class="actions">
                    {command_button(app, "Check it as it stands", "button", TaskCommand::Check)}
                    {command_button(
                        app,
                        "Try it as a student",
                        "button",
                        TaskCommand::TryAsStudent,
                    )}
                    {button(
                        "Remove the assignment",
                        "button danger",
                        move || set_assignment(app, None),
                    )}
                </div> {students_link(scenario.into())}
            </div>
        }
        .into_any()
    }

    fn amend(self, change: impl Fn(&mut Assignment)) {
        if let Some(mut assignment) =
            self.app.runs.with_document(|document| document.assignment.clone())
        {
            change(&mut assignment);
            set_assignment(self.app, Some(assignment));
        }
    }

    fn seeds(self) -> AnyView {
        let shown = move || {
            let seeds: Vec<_> = self.assignment.read().seeds.iter().map(u64::to_string).collect();
            seeds.join(", ")
        };
        FormField::new(self.app, "Seeds").text(shown, move |text| match seeds(&text) {
            Ok(seeds) => self.amend(|own| own.seeds.clone_from(&seeds)),
            Err(cause) => self.app.send(Command::Refuse(InputError::new("seeds", cause))),
        })
    }

    fn threshold(self, what: Measure) -> AnyView {
        let present = move || {
            self.assignment.read().goal.get(&what).copied().unwrap_or(Threshold::AtMost(0.0))
        };
        let is_ceiling = move || matches!(present(), Threshold::AtMost(_));
        let set = move |is_ceiling: bool, limit| {
            let threshold =
                if is_ceiling { Threshold::AtMost(limit) } else { Threshold::AtLeast(limit) };
            self.amend(|own| own.goal.extend([(what, threshold)]));
        };
        let ways = vec![("true".into(), "at most".into()), ("false".into(), "at least".into())];
        let way = choice(
            ways,
            move || is_ceiling().to_string(),
            move |it| set(it == "true", untrack(present).limit()),
        );
        let limit =
            FormField::new(self.app, format!("Limit of {}", words::measure(what).to_lowercase()))
                .number(move || present().limit(), move |it| set(untrack(is_ceiling), it));
        let remove = icon_button("Remove this threshold", "m8 8 8 8m0-8-8 8", move || {
            self.amend(|own| own.goal.retain(|other, _| *other != what))
        });
        view! { <div class="threshold">{field(words::measure(what), way)} {limit} {remove}</div> }
            .into_any()
    }

    fn more_thresholds(self, taken: &[Measure]) -> AnyView {
        let unused = Measure::VARIANTS.iter().filter(|it| !taken.contains(it));
        let options = unused.map(|&it| (it.to_string(), words::measure(it).into()));
        let options = [(String::new(), "Choose…".into())].into_iter().chain(options).collect();
        let add = move |name: String| {
            let first = |it: Measure| {
                (
                    it,
                    if it.is_better_high() {
                        Threshold::AtLeast(1.0)
                    } else {
                        Threshold::AtMost(0.0)
                    },
                )
            };
            self.amend(|own| own.goal.extend(name.parse().map(first)))
        };
        field("Add a threshold", choice(options, String::new, add))
    }

    fn allowed(self) -> AnyView {
        let offered = || {
            GROUPS
                .into_iter()
                .map(String::from)
                .chain(FacetPart::VARIANTS.iter().map(FacetPart::to_string))
        };
        let tick_box = move |entry: String| {
            let (label, own) = (words::sentence_case(words::allowance(&entry)), entry.clone());
            let set = move |is_allowed: bool| {
                self.amend(|it| if is_allowed { it.grant(&own) } else { it.revoke(&own, &GROUPS) });
            };
            field(
                label,
                checkbox(
                    move || self.assignment.read().allow.iter().any(|it| covers(it, &entry)),
                    set,
                ),
            )
        };
        let is_offered = move |entry: &String| offered().any(|it| it == *entry);
        let typed = move || {
            self.assignment
                .get()
                .allow
                .into_iter()
                .filter(|it| !is_offered(it))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let set_typed = move |text: String| {
            self.amend(|it| {
                it.allow.retain(is_offered);
                it.allow.extend(entries(&text).map(String::from));
            });
        };
        view! {
            <div class="checks">{offered().map(tick_box).collect_view()}</div>
            {FormField::new(self.app, "Single settings, by key").text(typed, set_typed)}
        }
        .into_any()
    }
}

fn seeds(list: &str) -> Result<Vec<u64>, String> {
    let mut seeds = Vec::new();
    for word in entries(list).take(limits::ASSIGNMENT_SEEDS + 1) {
        let seed = word.parse().map_err(|_| format!("{word:?} is not a whole number"))?;
        if seeds.contains(&seed) {
            return Err(format!("{seed} is there twice, and would only repeat its run"));
        }
        seeds.push(seed);
    }
    match (1..=limits::ASSIGNMENT_SEEDS).contains(&seeds.len()) {
        true => Ok(seeds),
        false => Err(format!("it takes 1 to {} of them", limits::ASSIGNMENT_SEEDS)),
    }
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ']).filter(|entry| !entry.is_empty())
}
