//! The card that answers one "why not?", with the button that tries its remedy.

use arbiter_arena::analysis::why;
use arbiter_arena::analysis::why::{Next, WhyNot};
use arbiter_arena::bots::ScoringMode;
use arbiter_arena::lab::Correction;
use arbiter_arena::movement::SourceId;
use arbiter_arena::scenario::{Facet, FacetPart};
use arbiter_arena::teaching::PageControl;
use arbiter_arena::world::{Slot, UnitId};
use arena_workspace::commands::{LabCommand, PlaybackCommand, SceneCommand};
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::terms::explained;
use crate::widgets::{button, command_button};

#[derive(Clone, Copy, PartialEq)]
pub enum WhyNotQuestion {
    Source(SourceId),
    Action(Slot, Option<UnitId>),
    Target(UnitId),
}

/// `question` comes with the name of what it is about.
pub fn why_not_card(app: App, question: Signal<Option<(String, WhyNotQuestion)>>) -> AnyView {
    // An answer is about one tick, and would be gone before it could be read.
    let answer = app.runs.derive(move || {
        let (_, question) = question.get().filter(|_| !app.playback.is_playing.get())?;
        let session = app.runs.session();
        let before = session.timeline.run();
        app.runs.with_decision(|next| match question {
            WhyNotQuestion::Action(slot, target) => why::why_not_action(next, slot, target),
            // These answers are found by playing copies of the run.
            _ if !app.read(|workspace| workspace.playback.has_ticks_to_spare(before)) => {
                WhyNot { text: "This scene is too heavy to try that out.".into(), next: None }
            }
            WhyNotQuestion::Source(source) => why::why_not_source(before, next, source),
            WhyNotQuestion::Target(unit) => {
                why::why_not_target(&|tick| session.timeline.run_at(tick), next, unit)
            }
        })
    });
    let correction = move || {
        let (_, WhyNotQuestion::Action(slot, target)) = question.get()? else { return None };
        app.runs.with_decision(|watched| {
            let is_scored = watched.tuning().scoring_mode == ScoringMode::Utility;
            Correction::new(watched, slot, target).filter(|_| {
                is_scored
                    && app.read(|workspace| workspace.playback.has_ticks_to_spare(watched.run))
            })
        })?
    };
    let is_correctable = app.runs.derive(move || {
        app.shows(PageControl::Lab) && !app.playback.is_playing.get() && correction().is_some()
    });
    let card = move || {
        let (name, _) = question.get()?;
        let (text, next) = match answer.get() {
            Some(WhyNot { text, next }) => (text, next.and_then(|next| next_button(app, next))),
            None => (
                String::new(),
                Some(command_button(
                    app,
                    "Pause and ask",
                    "link",
                    PlaybackCommand::SetPlaying(false),
                )),
            ),
        };
        let teach = is_correctable.get().then(|| {
            button("Teach it to choose this", "link teach", move || {
                if let Some(it) = correction() {
                    app.send(LabCommand::Correct(it));
                }
            })
        });
        Some(view! {
            <p class="why-not">
                <b>{format!("Why not {name}? ")}</b>
                {explained(&text)}
                " "
                {next}
                {teach}
            </p>
        })
    };
    card.into_any()
}

fn next_button(app: App, next: Next) -> Option<AnyView> {
    match next {
        Next::AskAt(tick) => Some(button("Go to its next choice", "link", move || {
            app.send(PlaybackCommand::Seek(tick))
        })),
        Next::AddTargetRule(advice) => {
            let is_allowed =
                app.shows(PageControl::Brain) && app.study.allows(&Facet::Part(FacetPart::Brains));
            is_allowed
                .then(|| command_button(app, "Try it", "link", SceneCommand::TryTargetRule(advice)))
        }
        Next::Try { tick, change, shows_at } => {
            let is_allowed = app.read(|workspace| workspace.study.allows_action(&change));
            let remedy = SceneCommand::TryRemedy { tick, action: *change, shows_at };
            is_allowed.then(|| command_button(app, "Try it", "link", remedy))
        }
    }
}
