//! Advice that the workers have played: its progress, and the buttons that show or keep a remedy.

use std::cell::Cell;
use std::sync::Arc;

use arbiter_arena::analysis::TriedRemedy;
use arbiter_arena::analysis::what_if::{Inquiry, Observation, Rerun, Reruns};
use arbiter_arena::scenario::{InputError, Scenario};
use arbiter_arena::teaching::PageControl;
use arena_workspace::commands::{CompareCommand, SceneCommand};
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::app::workers::{Workers, spawn_cancellable};
use crate::widgets::{command_button, hint};

#[derive(Clone)]
pub enum Advice<T> {
    /// With this many fights played so far.
    Waiting(usize),
    Done(T),
    Failed(String),
}

/// It starts its workers only if there is anything to play.
pub struct WorkerReruns {
    workers: Cell<Option<Workers>>,
    on_played: Box<dyn Fn(usize)>,
}

impl Reruns for WorkerReruns {
    async fn make(&self, reruns: Vec<Rerun>) -> Result<Vec<Observation>, InputError> {
        let workers = match self.workers.take() {
            Some(workers) => workers,
            None => Workers::start().await?,
        };
        let seen = workers.rerun(&reruns, &|| {}).await?;
        self.workers.set(Some(workers));
        (self.on_played)(reruns.len());
        Ok(seen)
    }
}

/// Makes an inquiry into a scenario. It ends, with its workers, when the view that asked does.
pub fn inquire<T: Send + Sync + 'static>(
    app: App,
    scenario: Arc<Scenario>,
    ask: impl AsyncFnOnce(Inquiry<'_, WorkerReruns>) -> Result<T, InputError> + 'static,
) -> RwSignal<Advice<T>> {
    let advice = RwSignal::new(Advice::Waiting(0));
    let task = app.read(|workspace| workspace.runs.session.task.clone());
    let on_played = Box::new(move |more| {
        if let Advice::Waiting(played) = &mut *advice.write() {
            *played += more;
        }
    });
    let handle = spawn_cancellable(async move {
        let reruns = WorkerReruns { workers: Cell::new(None), on_played };
        advice.set(match ask(Inquiry { scenario, task, reruns: &reruns }).await {
            Ok(result) => Advice::Done(result),
            Err(error) => Advice::Failed(words::sentence(&error.cause)),
        });
    });
    on_cleanup(move || handle.abort());
    advice
}

/// What stands in for advice that is not there.
pub fn progress<T>(advice: &Advice<T>) -> Option<AnyView> {
    match advice {
        Advice::Waiting(played) => {
            let text = format!("Trying changes… {} played.", words::count(*played as u64, "fight"));
            Some(
                view! {
                    <p class="hint" role="status">
                        {text}
                    </p>
                }
                .into_any(),
            )
        }
        Advice::Failed(cause) => Some(hint(cause.clone())),
        Advice::Done(_) => None,
    }
}

pub fn remedy(app: App, TriedRemedy { text, remedy, parting_tick, .. }: TriedRemedy) -> AnyView {
    let watch = CompareCommand::WithRemedy { remedy: remedy.clone(), from_tick: parting_tick };
    let watch =
        app.shows(PageControl::Compare).then(|| command_button(app, "Watch it", "button", watch));
    let may_edit = app.study.has_task() || app.shows(PageControl::Settings);
    let keep = may_edit.then(|| {
        command_button(app, "Keep it", "button primary", SceneCommand::KeepRemedy(remedy))
    });
    view! {
        <div class="remedy">
            <p>{text}</p>
            {watch}
            {keep}
        </div>
    }
    .into_any()
}
