//! The list of lessons, and the ways into them.

use arbiter_arena::teaching::{Lesson, LessonTopic};
use arena_workspace::commands::OpenCommand;
use arena_workspace::saved::progress::LessonResult;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use crate::app::App;
use crate::browser;
use crate::widgets::{button, hint};

/// The address of the tour, from the sandbox.
pub const TOUR: &str = "tour/";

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
    let group = move |&topic: &LessonTopic| {
        let (title, chapter) = heading(topic);
        let chapter = chapter.map(|anchor| {
            let label = format!("In the tour: {anchor}");
            view! {
                <a href=format!("{TOUR}#{anchor}") aria-label=label>
                    "In the tour"
                </a>
            }
        });
        let is_challenges = topic == LessonTopic::Challenge;
        let lessons = Lesson::all().iter().filter(|it| it.entry().topic == topic);
        view! {
            <div class="lesson-group">
                <h3>{title}</h3>
                {chapter}
            </div>
            {is_challenges
                .then(|| hint("Fights that the default brain loses. Build one that wins."))}
            <ol class="lessons" class:challenges=is_challenges aria-label=title>
                {lessons.map(row).collect_view()}
            </ol>
        }
    };
    view! {
        {hint(
            "Each takes about three minutes: predict, watch it fail, fix it, and get checked. If you \
             are short of time, take the six that are marked Core.",
        )}
        <p>
            {button(
                "Skip to the challenges, in which you build a brain",
                "link",
                || browser::focus(".challenges button"),
            )}
        </p>
        {LessonTopic::VARIANTS.iter().map(group).collect_view()}
    }
    .into_any()
}

/// A group's title, and the anchor of its chapter in the tour.
fn heading(topic: LessonTopic) -> (&'static str, Option<&'static str>) {
    match topic {
        LessonTopic::Moving => ("Moving: the movement arbiter", Some("moving")),
        LessonTopic::Choosing => ("Choosing: utility scoring", Some("choosing")),
        LessonTopic::Seeing => ("Seeing: snapshot scanning", Some("seeing")),
        LessonTopic::Waiting => ("Waiting: update scheduling", Some("waiting")),
        LessonTopic::Arriving => ("Arriving: sealed placement", Some("arriving")),
        LessonTopic::Together => ("Tuning and debugging", None),
        LessonTopic::Brains => ("A brain of your own", None),
        LessonTopic::Challenge => ("Challenges", None),
    }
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
            "button",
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
