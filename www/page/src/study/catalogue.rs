//! The list of lessons, and the ways into them.

use arbiter_arena::teaching::Lesson;
use arena_workspace::commands::OpenCommand;
use arena_workspace::saved::progress::LessonResult;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::browser;
use crate::widgets::{button, hint};

pub fn catalogue(app: App) -> AnyView {
    let row = move |lesson: &'static Lesson| {
        let standing =
            match app.read(|workspace| workspace.study.progress.get(lesson.name()).copied()) {
                Some(LessonResult::Passed) => "✓ Passed",
                Some(LessonResult::Shown) => "Shown",
                None => "",
            };
        view! {
            <li>
                <button on:click=move |_| app.send(OpenCommand::Lesson(lesson))>
                    <span class="lesson-number">{words::lesson_number(lesson)}</span>
                    <span>
                        <b>{lesson.script().title}</b>
                        {lesson.is_core().then(|| view! { <span class="core">"Core"</span> })}
                        <small>{lesson.script().summary}</small>
                    </span>
                    <span class="standing">{standing}</span>
                </button>
            </li>
        }
    };
    let list = |is_challenge| {
        Lesson::all().iter().filter(|it| it.is_challenge() == is_challenge).map(row).collect_view()
    };
    view! {
        {hint(
            "Each takes about three minutes: predict, watch it fail, fix it, and get checked. The \
             six core lessons fit one class.",
        )}
        <p>
            {button(
                "Skip to the five challenges, in which you build a brain",
                "link",
                || browser::focus(".challenges button"),
            )}
        </p>
        <ol class="lessons" aria-label="Lessons">
            {list(false)}
        </ol>
        <h3>"Challenges"</h3>
        {hint("Five fights that the default brain loses. Build one that wins.")}
        <ol class="lessons challenges" aria-label="Challenges">
            {list(true)}
        </ol>
    }
    .into_any()
}

/// Leads to the first lesson that has not been done.
pub fn next_lesson_button(app: App) -> AnyView {
    let progress = app.read(|workspace| workspace.study.progress.clone());
    let next = Lesson::all().iter().find(|lesson| !progress.contains_key(lesson.name()));
    next.map(|lesson| {
        lesson_button(
            app,
            lesson,
            format!("Start {}", words::lesson(lesson).to_lowercase()),
            "button primary",
        )
    })
    .into_any()
}

pub fn lesson_button(
    app: App,
    lesson: &'static Lesson,
    label: String,
    class: &'static str,
) -> AnyView {
    view! {
        <button class=class on:click=move |_| app.send(OpenCommand::Lesson(lesson))>
            {label}
        </button>
    }
    .into_any()
}

pub fn lesson_address(lesson: &Lesson) -> String {
    format!("{}{}{}", browser::public_address(), Lesson::FRAGMENT, lesson.name())
}
