//! The page's end of the Web Workers that make a batch's runs.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;

use arbiter_arena::lab::{Batch, Run};
use arbiter_arena::scenario::{InputError, Link};
use arbiter_arena::sorting::Sort;
use arena_workspace::commands::BackgroundEvent;
use arena_workspace::effects::JobId;
use futures::future::{AbortHandle, Either, abortable, select, try_join_all};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker};

/// Trunk writes it beside the page. It is fetched only when a batch first starts.
const SCRIPT: &str = "./worker_loader.js";

const CODE: &str = "worker_bg.wasm";

/// With its code at hand, a worker that takes longer to start never will.
const STARTING_MS: u32 = 30_000;

const MOST_WORKERS: f64 = 16.0;

pub struct Workers(Vec<Worker>);

impl Workers {
    /// One for each core but the page's own, and at least two.
    pub async fn start() -> Result<Self, InputError> {
        // A worker that cannot load its code says nothing at all.
        fetch_code().await.ok_or_else(|| {
            InputError::new(
                "workers",
                format!("their code, {CODE}, is missing from this site, or damaged"),
            )
        })?;
        let count = (window().navigator().hardware_concurrency() - 1.0).clamp(2.0, MOST_WORKERS);
        let workers = (0..count as usize).map(|_| Worker::new(SCRIPT).map_err(|_| failure()));
        let workers = Self(workers.collect::<Result<_, _>>()?);
        let greetings = try_join_all(workers.0.iter().map(reply));
        let revisions = match select(pin!(greetings), TimeoutFuture::new(STARTING_MS)).await {
            Either::Left((revisions, _)) => revisions,
            Either::Right(_) => Err(failure()),
        };
        if revisions?.iter().any(|it| it != Link::current_revision()) {
            return Err(InputError::new(
                "workers",
                "they come from another version of this site; reload the page",
            ));
        }
        Ok(workers)
    }

    /// The runs in the order of the batch's trials, whichever worker made each.
    pub async fn run(&self, batch: &Batch, on_run: &dyn Fn()) -> Result<Vec<Run>, InputError> {
        let trials = RefCell::new(batch.trials().enumerate());
        let next = || trials.borrow_mut().next();
        let work = async |worker: &Worker| {
            let mut runs = Vec::new();
            while let Some((index, trial)) = next() {
                worker.post_message(&trial.to_order().into()).map_err(|_| failure())?;
                runs.push((index, Run::from_answer(&reply(worker).await?).ok_or_else(failure)?));
                on_run();
            }
            Ok::<_, InputError>(runs)
        };
        let mut runs = try_join_all(self.0.iter().map(work)).await?.concat();
        runs.order_by_key(|&(index, _)| index);
        Ok(runs.into_iter().map(|(_, run)| run).collect())
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.0.iter().for_each(Worker::terminate);
    }
}

/// The workers of the lab's job. They stay from one of its batches to the next.
#[derive(Clone, Copy)]
pub(super) struct LabWorkers {
    started: StoredValue<Option<Rc<Workers>>, LocalStorage>,
    under_way: StoredValue<Option<AbortHandle>>,
}

impl LabWorkers {
    pub fn new() -> Self {
        Self { started: StoredValue::new_local(None), under_way: StoredValue::new(None) }
    }

    pub fn run(self, job: JobId, batch: Batch, report: impl Fn(BackgroundEvent) + 'static) {
        let (task, handle) = abortable(async move {
            let runs = self.make_runs(&batch, || report(BackgroundEvent::RunFinished(job))).await;
            report(BackgroundEvent::BatchFinished(job, runs));
        });
        self.under_way.set_value(Some(handle));
        leptos::task::spawn_local(async {
            task.await.ok();
        });
    }

    /// The workers end as the last handle to them is dropped.
    pub fn stop(self) {
        if let Some(handle) = self.under_way.write_value().take() {
            handle.abort();
        }
        self.started.set_value(None);
    }

    async fn make_runs(self, batch: &Batch, on_run: impl Fn()) -> Result<Vec<Run>, InputError> {
        let workers = match self.started.get_value() {
            Some(workers) => workers,
            None => Rc::new(Workers::start().await?),
        };
        self.started.set_value(Some(Rc::clone(&workers)));
        workers.run(batch, &on_run).await
    }
}

/// Fetches the workers' code into the browser's cache, and checks that it is WebAssembly.
async fn fetch_code() -> Option<()> {
    let response = JsFuture::from(window().fetch_with_str(CODE)).await.ok()?;
    let bytes = JsFuture::from(response.unchecked_into::<web_sys::Response>().array_buffer().ok()?)
        .await
        .ok()?;
    js_sys::WebAssembly::validate(&bytes).ok()?.then_some(())
}

async fn reply(worker: &Worker) -> Result<String, InputError> {
    let promise = js_sys::Promise::new(&mut |resolve, reject| {
        worker.set_onmessage(Some(&resolve));
        worker.set_onerror(Some(&reject));
    });
    let event = JsFuture::from(promise).await.map_err(|_| failure())?;
    event.unchecked_into::<MessageEvent>().data().as_string().ok_or_else(failure)
}

fn failure() -> InputError {
    InputError::new(
        "workers",
        "the browser could not run them; “arena batch” does the same on the command line",
    )
}
