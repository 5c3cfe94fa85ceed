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
    Waiting(InquiryProgress),
    Done(T),
    Failed(String),
}

#[derive(Clone, Copy, Default)]
pub struct InquiryProgress {
    fights: usize,
    /// The present round and the last, if the inquiry has rounds.
    round: Option<(u64, u64)>,
}

/// It starts its workers only if there is anything to play.
pub struct WorkerReruns {
    workers: Cell<Option<Workers>>,
    progress: Cell<InquiryProgress>,
    on_progress: Box<dyn Fn(InquiryProgress)>,
}

impl WorkerReruns {
    fn report(&self, progress: InquiryProgress) {
        self.progress.set(progress);
        (self.on_progress)(progress);
    }
}

impl Reruns for WorkerReruns {
    async fn make(&self, reruns: Vec<Rerun>) -> Result<Vec<Observation>, InputError> {
        let workers = match self.workers.take() {
            Some(workers) => workers,
            None => Workers::start().await?,
        };
        let seen = workers.rerun(&reruns, &|| {}).await?;
        self.workers.set(Some(workers));
        let before = self.progress.get();
        self.report(InquiryProgress { fights: before.fights + reruns.len(), ..before });
        Ok(seen)
    }

    fn begin_round(&self, round: u64, rounds: u64) {
        self.report(InquiryProgress { round: Some((round, rounds)), ..self.progress.get() });
    }
}

/// Makes an inquiry into a scenario. It ends, with its workers, when the view that asked does.
pub fn inquire<T: Send + Sync + 'static>(
    app: App,
    scenario: Arc<Scenario>,
    ask: impl AsyncFnOnce(Inquiry<'_, WorkerReruns>) -> Result<T, InputError> + 'static,
) -> RwSignal<Advice<T>> {
    let advice = RwSignal::new(Advice::Waiting(InquiryProgress::default()));
    let task = app.read(|workspace| workspace.runs.session.task.clone());
    let on_progress = Box::new(move |progress| advice.set(Advice::Waiting(progress)));
    let handle = spawn_cancellable(async move {
        let reruns =
            WorkerReruns { workers: Cell::new(None), progress: Cell::default(), on_progress };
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
        Advice::Waiting(InquiryProgress { fights, round }) => {
            let round = round.map(|(round, last)| format!(", round {round} of {last}"));
            let fights = words::count(*fights as u64, "fight");
            let text = format!("Trying changes{}… {fights} played.", round.unwrap_or_default());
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
    let keep = may_edit
        .then(|| command_button(app, "Apply", "button primary", SceneCommand::KeepRemedy(remedy)));
    view! {
        <div class="remedy">
            <p>{text}</p>
            {watch}
            {keep}
        </div>
    }
    .into_any()
}
