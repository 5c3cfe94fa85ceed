//! Gathers what the fight says of the input whose curve is open.

use std::sync::Arc;

use arbiter_arena::analysis::Histogram;
use arbiter_arena::bots::{Input, Probed};
use arbiter_arena::scenario::limits;
use arbiter_arena::sim::{Simulation, TICKS_PER_SECOND};

use futures::future::abortable;
use leptos::prelude::*;

use super::curve::Readings;
use crate::app::App;
use crate::browser;

/// The real time for which the fight is played at a stretch, between the page's own frames.
const SLICE_MS: f64 = 5.0;
const LONGEST_FIGHT: u32 = 180 * TICKS_PER_SECOND;
/// A larger scene would take too long to play through.
const MOST_UNITS: usize = 200;

/// `subject` is an ability or a rule, with one of the inputs that it considers.
pub fn readings(app: App, subject: Memo<Option<(Probed, Input)>>) -> Readings {
    let now = app.runs.derive(move || {
        let ((probed, input), bot) = (subject.get()?, app.selected.bot.get()?);
        app.runs.with_watched(|watched| {
            let all = watched.run.probe(&bot, probed, &input)?;
            let chosen = watched.thought.chosen.map(|it| it.target);
            let &(target, value) = all.iter().find(|it| Some(it.0) == chosen).or(all.first())?;
            Some((
                if input.is_of_target() { watched.name_of(target) } else { &bot }.to_owned(),
                value,
            ))
        })?
    });
    // While a point is dragged, the bars stay as they were.
    let fight = app.runs.derive(move || {
        let is_light = |run: &Simulation| run.world().units().count() <= MOST_UNITS;
        app.runs.with_run(|run| {
            (is_light(run) && !app.runs.is_in_gesture()).then(|| Arc::clone(run.scenario()))
        })
    });
    let all = RwSignal::new(Arc::<[f32]>::default());
    Effect::new(move || {
        subject.track();
        all.set(Arc::default());
    });
    Effect::new(move |_| {
        let (scenario, (probed, input), bot) =
            (fight.get()?, subject.get()?, app.selected.bot.get()?);
        let mut histogram = Histogram::new(
            scenario,
            bot,
            probed,
            input,
            app.read(|workspace| workspace.study.ticks()).unwrap_or(LONGEST_FIGHT),
        );
        let (task, handle) = abortable(async move {
            loop {
                let deadline_ms = browser::next_task().await + SLICE_MS;
                let mut is_too_heavy = false;
                let is_over = histogram.advance(|run| {
                    is_too_heavy = run.is_load_over(limits::PAGE_LOAD);
                    !is_too_heavy && browser::now_ms() < deadline_ms
                });
                if is_over || is_too_heavy {
                    break all.try_set(histogram.values.into());
                }
            }
        });
        leptos::task::spawn_local(async { _ = task.await });
        on_cleanup(move || handle.abort());
        Some(())
    });
    Readings { now: now.into(), all: all.into() }
}
