//! The Why tab: the watched bot's three decisions in plain sentences, and "why not?" for each.

use arbiter_arena::analysis::{Inspected, why};
use arbiter_arena::movement::{NamedPriority, SourceId};
use arena_workspace::commands::PlaybackCommand;
use arena_workspace::state::relevance::Relevance;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use super::decision_time::decision_time;
use super::why_not::{WhyNotQuestion, why_not_card};
use crate::app::App;
use crate::widgets::choice;
use crate::widgets::terms::explained;

const MOST_TARGETS: usize = 40;

type Alternatives = Vec<(String, WhyNotQuestion)>;

pub fn why(app: App) -> AnyView {
    let relevance = app.runs.relevance();
    view! {
        {decision_time(app)}
        {section(
            app,
            "Movement",
            "Why not another source?",
            why::why_movement,
            move |it| sources(it, &relevance.read()),
        )}
        {super::spots::spots(app.runs)}
        {section(app, "Action", "Why not another ability?", why::why_action, actions)}
        {section(app, "Target", "Why not another enemy?", why::why_target, targets)}
    }
    .into_any()
}

fn section(
    app: App,
    title: &'static str,
    prompt: &'static str,
    sentence: fn(&Inspected<'_>) -> String,
    options: impl Fn(&Inspected<'_>) -> Alternatives + Send + Sync + 'static,
) -> AnyView {
    let (sentence, options) =
        (app.runs.derive_from_decision(sentence), app.runs.derive_from_decision(options));
    // By name, so that it stays on the same thing, or on nothing, when another bot is selected.
    let asked = RwSignal::new(String::new());
    let question =
        Memo::new(move |_| options.read().iter().find(|(name, _)| *name == *asked.read()).cloned());
    let ask = move |name| {
        asked.set(name);
        app.send(PlaybackCommand::SetPlaying(false));
    };
    let menu = move || {
        let named = options.get().into_iter().map(|(name, _)| (name.clone(), name));
        let all = [(String::new(), prompt.to_owned())].into_iter().chain(named).collect();
        let shown = move || question.get().map(|(name, _)| name).unwrap_or_default();
        (!options.read().is_empty()).then(|| {
            view! {
                <label class="ask">
                    <span>{prompt}</span>
                    {choice(all, shown, ask)}
                </label>
            }
        })
    };
    view! {
        <div class="section-head">
            <h3>{title}</h3>
        </div>
        <p class="sentence">{move || explained(&sentence.read())}</p>
        {menu}
        {why_not_card(app, question.into())}
    }
    .into_any()
}

fn sources(watched: &Inspected<'_>, relevance: &Relevance) -> Alternatives {
    let heard = watched.sources.all().map(|log| log.last.request.source);
    let own = NamedPriority::VARIANTS
        .iter()
        .filter(|&&name| watched.keeps(name) && relevance.has_source(name))
        .map(|&name| name.into());
    let all: std::collections::BTreeSet<SourceId> =
        heard.chain(own).chain(watched.rules().map(|it| it.0)).collect();
    all.into_iter()
        .map(|source| (words::source(source, watched.run), WhyNotQuestion::Source(source)))
        .collect()
}

fn actions(watched: &Inspected<'_>) -> Alternatives {
    let spells = watched.unit.spells().filter(|_| watched.has_brain());
    spells
        .map(|(slot, spell)| (spell.name.text.clone(), WhyNotQuestion::Action(slot, None)))
        .collect()
}

fn targets(watched: &Inspected<'_>) -> Alternatives {
    let enemies = watched
        .run
        .world()
        .units()
        .iter()
        .filter(|(_, it)| watched.has_brain() && it.team != watched.unit.team);
    enemies
        .take(MOST_TARGETS)
        .map(|(id, unit)| (unit.name.to_string(), WhyNotQuestion::Target(id)))
        .collect()
}
