//! Which of the built-in sources a brain keeps, as a sentence.

use arbiter_arena::bots::is_kept;
use arbiter_arena::movement::NamedPriority;
use arena_workspace::commands::BrainChange;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use crate::app::App;
use crate::widgets::lens::{Lens, entry};

type KeptSources = Option<Vec<NamedPriority>>;

const ALL: &str = "all of the built-in sources";
const NONE: &str = "no built-in source";

pub fn sources(app: App) -> AnyView {
    let kept = app.derive(|workspace| {
        workspace.runs.watched_brain().and_then(|(_, brain)| brain.sources.clone())
    });
    let relevance = app.runs.relevance();
    let sentence = move || {
        let lens = Lens::new(kept.get(), move |change| {
            let mut wanted = kept.get_untracked();
            change(&mut wanted);
            app.change_brain(BrainChange::KeepSources(wanted));
        });
        let offered =
            NamedPriority::VARIANTS.iter().rev().filter(|&&it| relevance.read().has_source(it));
        let toggles = offered.map(|source| {
            let verb = if is_kept(*source, lens.value.as_deref()) { "leave out" } else { "add" };
            entry(format!("{verb} {}", words::rung(*source)), move |kept: &mut KeptSources| {
                toggle(kept, *source)
            })
        });
        let entries = [entry(ALL, |it| *it = None), entry(NONE, |it| *it = Some(Vec::new()))];
        let menu = lens.menu(
            "Built-in sources",
            describe(&lens.value),
            entries.into_iter().chain(toggles).collect(),
        );
        view! { <p class="words">"Beside its rules, it goes by "{menu}</p> }
    };
    sentence.into_any()
}

fn toggle(kept: &mut KeptSources, source: NamedPriority) {
    let wanted: Vec<_> = NamedPriority::VARIANTS
        .iter()
        .copied()
        .filter(|&it| is_kept(it, kept.as_deref()) != (it == source))
        .collect();
    *kept = (wanted.len() < NamedPriority::VARIANTS.len()).then_some(wanted);
}

/// By whichever is the shorter list: those that it keeps, or those that it does not.
fn describe(kept: &KeptSources) -> String {
    let Some(kept) = kept else { return ALL.into() };
    let (own, others): (Vec<_>, Vec<_>) =
        NamedPriority::VARIANTS.iter().partition(|it| kept.contains(it));
    let list = |all: &[&NamedPriority]| {
        all.iter().map(|&&it| words::rung(it)).collect::<Vec<_>>().join(", ")
    };
    match (own.len(), others.len()) {
        (0, _) => NONE.into(),
        (_, 0) => ALL.into(),
        (fewer, more) if fewer <= more => format!("only {}", list(&own)),
        _ => format!("all but {}", list(&others)),
    }
}
