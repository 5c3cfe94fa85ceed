//! The card that answers one "why not?", with the button that tries its remedy.

use arbiter_arena::analysis::why;
use arbiter_arena::analysis::why::{Next, WhyNot};
use arbiter_arena::bots::ScoringMode;
use arbiter_arena::lab::Correction;
use arbiter_arena::movement::SourceId;
use arbiter_arena::scenario::Action;
use arbiter_arena::session::Since;
use arbiter_arena::teaching::Control;
use arbiter_arena::world::{Slot, UnitId};
use leptos::prelude::*;

use crate::state::App;
use crate::widgets::button;
use crate::widgets::terms::explained;

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Source(SourceId),
    Action(Slot, Option<UnitId>),
    Target(UnitId),
}

/// `question` comes with the name of what it is about.
pub fn why_not_card(app: App, question: Signal<Option<(String, Question)>>) -> AnyView {
    // An answer is about one tick, and would be gone before it could be read.
    let answer = app.runs.derive(move || {
        let (_, question) = question.get().filter(|_| !app.playback.is_playing.get())?;
        let session = app.runs.session.read_value();
        let before = session.timeline.run();
        app.runs.with_decision(|next| match question {
            Question::Action(slot, target) => why::why_not_action(next, slot, target),
            // These answers are found by playing copies of the run.
            _ if !app.playback.has_ticks_to_spare(before) => {
                WhyNot { text: "This scene is too heavy to try that out.".into(), next: None }
            }
            Question::Source(source) => why::why_not_source(before, next, source),
            Question::Target(unit) => why::why_not_target(before, next, unit),
        })
    });
    let correction = move || {
        let (_, Question::Action(slot, target)) = question.get()? else { return None };
        app.runs.with_decision(|watched| {
            let is_scored = watched.tuning().scoring_mode == ScoringMode::Utility;
            Correction::new(watched, slot, target)
                .filter(|_| is_scored && app.playback.has_ticks_to_spare(watched.run))
        })?
    };
    let is_correctable = app.runs.derive(move || {
        app.shows(Control::Lab) && !app.playback.is_playing.get() && correction().is_some()
    });
    let card = move || {
        let (name, _) = question.get()?;
        let (text, next) = match answer.get() {
            Some(WhyNot { text, next }) => (text, next.and_then(|next| next_button(app, next))),
            None => (
                String::new(),
                Some(button("Pause and ask", "link", move || app.set_playing(false))),
            ),
        };
        let teach = is_correctable.get().then(|| {
            button("Teach it to choose this", "link teach", move || {
                if let Some(it) = correction() {
                    app.correct(it);
                }
            })
        });
        Some(
            view! { <p class="why-not"><b>{format!("Why not {name}? ")}</b>{explained(&text)}" "{next}{teach}</p> },
        )
    };
    card.into_any()
}

fn next_button(app: App, next: Next) -> Option<AnyView> {
    match next {
        Next::AskAt(tick) => Some(button("Go to its next choice", "link", move || app.seek(tick))),
        Next::Try { tick, change } => app
            .study
            .allows_action(&change)
            .then(|| button("Try it", "link", move || try_it(app, tick, &change))),
    }
}

/// A task is marked from its start, so there the change is made from the start.
fn try_it(app: App, tick: u32, change: &Action) {
    let is_setting = !matches!(change, Action::Order(_));
    let since = if is_setting && app.study.task.read_untracked().is_some() {
        Since::Start
    } else {
        Since::Now
    };
    app.seek(tick);
    app.act_since(std::slice::from_ref(change), since);
    // A new priority is first heard on the tick after the one on which it is asked with.
    if matches!(change, Action::SetPriority { .. }) {
        app.step_by(1);
    }
}
