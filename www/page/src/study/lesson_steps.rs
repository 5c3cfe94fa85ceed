//! A lesson's three steps: predict, watch it fail, and fix it.

use arbiter_arena::scenario::Setting;
use arbiter_arena::teaching::Lesson;
use arbiter_arena::world::TICK_MS;
use arena_workspace::commands::{TaskCommand, ViewCommand};
use arena_workspace::saved::work::LessonStep;
use arena_workspace::state::layout::Dialog;
use arena_workspace::state::study::{CheckState, StudyTask};
use arena_workspace::words;
use leptos::prelude::*;

use super::catalogue::lesson_button;
use super::heading::heading;
use super::workbench::{hand_in, prose, start_over, workbench};
use crate::app::App;
use crate::browser;
use crate::widgets::{button, caution, command_button};

pub fn lesson_steps(app: App, lesson: &'static Lesson, task: StudyTask) -> AnyView {
    let step = app.study.step;
    let body = move || {
        let step = step.get();
        // The button that led here is gone, and would take the keyboard's place with it.
        request_animation_frame(|| browser::focus(".task"));
        untrack(|| match step {
            LessonStep::Predict => predict(app, lesson),
            LessonStep::Watch(guess) => watch(app, lesson, guess),
            LessonStep::Fix => fix(app, lesson, &task),
        })
    };
    let crumb = move |name: &'static str, is_here: fn(LessonStep) -> bool| {
        view! { <li aria-current=move || is_here(step.get()).then_some("step")>{name}</li> }
    };
    let count =
        Lesson::all().iter().filter(|it| it.is_challenge() == lesson.is_challenge()).count();
    let place = format!(
        "{} of {count}{}",
        words::lesson(lesson),
        if lesson.is_core() { " · core" } else { "" }
    );
    view! {
        {heading(app, place, lesson.script().title.into())}
        {app
            .read(|workspace| workspace.study.is_handed_in)
            .then(|| caution(
                "This is a handed-in answer, so checking it adds nothing to your own progress.",
            ))}
        <ol class="steps" aria-label="Steps" hidden=lesson.is_challenge()>
            {crumb("Predict", |it| it == LessonStep::Predict)}
            {crumb("Watch", |it| matches!(it, LessonStep::Watch(_)))}
            {crumb("Fix", |it| it == LessonStep::Fix)}
        </ol>
        {body}
    }
    .into_any()
}

fn predict(app: App, lesson: &'static Lesson) -> AnyView {
    let guess = move |(index, &text): (usize, &&'static str)| {
        command_button(app, text, "guess", TaskCommand::Guess(index))
    };
    let guesses = lesson.script().guesses.iter().enumerate().map(guess).collect_view();
    view! {
        {prose(lesson.script().question)}
        <div class="guesses" role="group" aria-label="Your prediction">
            {guesses}
        </div>
    }
    .into_any()
}

fn watch(app: App, lesson: &'static Lesson, guess: usize) -> AnyView {
    let (script, until) = (lesson.script(), lesson.watch_until());
    let has_watched =
        Memo::new(move |was: Option<&bool>| was == Some(&true) || app.playback.tick.get() >= until);
    let ending = move || {
        if !has_watched.get() {
            return view! {
                <div class="actions">
                    {command_button(app, "Skip to the end", "button", TaskCommand::SkipToEnd)}
                </div>
            }
            .into_any();
        }
        let (class, judgement) = match guess == script.right_guess {
            true => ("met", "You were right.".to_owned()),
            false => ("missed", format!("The answer: {}.", script.guesses[script.right_guess])),
        };
        view! {
            <p class=class>
                <b>{judgement}</b>
            </p>
            {prose(script.what_happened)}
            <div class="actions">
                {command_button(app, "Fix it", "button primary", TaskCommand::GoToFault)}
                {command_button(app, "Watch again", "button", TaskCommand::WatchAgain)}
            </div>
        }
        .into_any()
    };
    view! {
        <p class="hint">{format!("You said: {}.", script.guesses[guess])}</p>
        {prose(script.watch)}
        <div class="ending" aria-live="polite">
            {ending}
        </div>
    }
    .into_any()
}

fn fix(app: App, lesson: &'static Lesson, task: &StudyTask) -> AnyView {
    let (is_hinted, moment) = (RwSignal::new(false), words::seconds(lesson.look_at() * TICK_MS));
    let helps = view! {
        {button("Hint", "button", move || is_hinted.set(true))}
        {command_button(app, "Show me", "button", TaskCommand::ShowMe)}
        {start_over(app)}
    };
    let has_passed = app.derive(
        |workspace| matches!(&workspace.study.check, CheckState::Done(mark) if mark.passed),
    );
    let was_shown = app.derive(|workspace| workspace.study.was_shown);
    let way_back = if lesson.look_at() == 0 {
        "Back to the start".into()
    } else if lesson.is_challenge() {
        format!("Go to {moment}, where the trouble begins")
    } else {
        format!("Back to {moment}, where it went wrong")
    };
    let aside = |title: &'static str, body: AnyView| {
        view! {
            <div class="aside">
                <h3>{title}</h3>
                {body}
            </div>
        }
    };
    view! {
        {prose(lesson.script().task)}
        <p class="way-back">
            <button class="link" on:click=move |_| app.send(TaskCommand::GoToFault)>
                {way_back}
            </button>
        </p>
        {workbench(app, task, helps.into_any())}
        {move || {
            (is_hinted.get() && !has_passed.get())
                .then(|| aside("Hint", prose(lesson.script().hint)))
        }}
        {move || was_shown.get().then(|| aside("Our solution", solution(lesson)))}
        {move || {
            has_passed
                .get()
                .then(|| {
                    request_animation_frame(|| browser::reveal(".way-on"));
                    view! {
                        {aside("Take away", prose(lesson.script().takeaway))}
                        {way_on(app, lesson)}
                    }
                })
        }}
        <details class="hand-in">
            <summary>"Hand in to a teacher"</summary>
            {hand_in(app)}
        </details>
    }
    .into_any()
}

fn solution(lesson: &Lesson) -> AnyView {
    let changes = lesson
        .entry()
        .solution
        .iter()
        .filter_map(|(key, value)| Some(words::setting_value(Setting::find(key).ok()?, value)));
    let brain = lesson.entry().brain.clone().unwrap_or_default();
    let curves = brain.abilities.iter().flat_map(|(name, it)| {
        it.consider
            .iter()
            .flatten()
            .map(move |it| format!("{name} considers {}", words::input_name(&it.input)))
    });
    let rules = brain.rules.iter().map(words::rule);
    let changes =
        changes.chain(rules).chain(brain.targets.iter().map(words::target_rule)).chain(curves);
    view! { <ul>{changes.map(|change| view! { <li>{change}</li> }).collect_view()}</ul> }.into_any()
}

fn way_on(app: App, lesson: &Lesson) -> AnyView {
    let later = &Lesson::all()[lesson.number()..];
    let next = match later.first() {
        Some(next) => lesson_button(
            app,
            next,
            if next.is_challenge() { "Next challenge" } else { "Next lesson" }.into(),
            "button primary",
        ),
        None => button("All lessons", "button primary", move || {
            app.send(ViewCommand::OpenDialog(Dialog::Lessons))
        }),
    };
    let next_core =
        later.iter().position(Lesson::is_core).filter(|&index| lesson.is_core() && index > 0);
    let next_core = next_core
        .map(|index| lesson_button(app, &later[index], "Next core lesson".into(), "button"));
    view! { <div class="actions way-on">{next} {next_core}</div> }.into_any()
}
