//! The page's end of the Web Workers that make a batch's runs.

use std::cell::{OnceCell, RefCell};
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;

use arbiter_arena::analysis::what_if::{Observation, Rerun};
use arbiter_arena::lab::{Batch, Run, rerun_orders};
use arbiter_arena::scenario::InputError;
use arbiter_arena::sorting::Sort;
use arena_workspace::commands::BackgroundEvent;
use arena_workspace::effects::JobId;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use futures::future::{AbortHandle, Either, abortable, select, try_join_all};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::browser;

/// It follows the page's own script, and starts the compiled module that the page sends.
const WORKER_START: &str = "onmessage = ({ data }) => initSync({ module: data });";
/// A worker that takes longer to start never will.
const STARTING_MS: u32 = 30_000;
const MOST_WORKERS: f64 = 16.0;

thread_local! {
    /// The address of the workers' script, which is in memory.
    static SCRIPT: OnceCell<String> = const { OnceCell::new() };
}

/// Takes the page's script from the browser's cache, before a new deployment can remove it.
pub async fn fetch_script() -> Option<()> {
    let address = browser::element("link[rel=modulepreload]")?.get_attribute("href")?;
    let script = browser::fetch_text(&address).await? + WORKER_START;
    let address = browser::address_of_script(&script)?;
    SCRIPT.with(|script| script.set(address)).ok();
    Some(())
}

pub struct Workers(Vec<RunWorker>);

impl Workers {
    /// One for each core but the page's own, and at least two.
    pub async fn start() -> Result<Self, InputError> {
        let count = (window().navigator().hardware_concurrency() - 1.0).clamp(2.0, MOST_WORKERS);
        let workers: Option<_> = (0..count as usize).map(|_| RunWorker::start()).collect();
        let workers = Self(workers.ok_or_else(failure)?);
        let greetings = try_join_all(workers.0.iter().map(RunWorker::reply));
        match select(pin!(greetings), TimeoutFuture::new(STARTING_MS)).await {
            Either::Left((greetings, _)) => greetings?,
            Either::Right(_) => return Err(failure()),
        };
        Ok(workers)
    }

    /// The runs in the order of the batch's trials, whichever worker made each.
    pub async fn run(&self, batch: &Batch, on_run: &dyn Fn()) -> Result<Vec<Run>, InputError> {
        read_all(self.exchange(&mut batch.orders(), on_run).await?)
    }

    pub async fn rerun(
        &self,
        reruns: &[Rerun],
        on_run: &dyn Fn(),
    ) -> Result<Vec<Observation>, InputError> {
        read_all(self.exchange(&mut rerun_orders(reruns), on_run).await?)
    }

    async fn exchange(
        &self,
        orders: &mut dyn Iterator<Item = String>,
        on_run: &dyn Fn(),
    ) -> Result<Vec<String>, InputError> {
        let orders = RefCell::new(orders.enumerate());
        let next = || orders.borrow_mut().next();
        let work = async |worker: &RunWorker| {
            let mut runs = Vec::new();
            while let Some((index, order)) = next() {
                worker.thread.post_message(&order.into()).map_err(|_| failure())?;
                runs.push((index, worker.reply().await?));
                on_run();
            }
            Ok::<_, InputError>(runs)
        };
        let mut runs = try_join_all(self.0.iter().map(work)).await?.concat();
        runs.order_by_key(|&(index, _)| index);
        Ok(runs.into_iter().map(|(_, run)| run).collect())
    }
}

fn read_all<T: DeserializeOwned>(answers: Vec<String>) -> Result<Vec<T>, InputError> {
    answers.iter().map(|answer| serde_json::from_str(answer).map_err(|_| failure())).collect()
}

struct RunWorker {
    thread: Worker,
    /// What it has said, and the page has yet to read. An error is `None`.
    replies: RefCell<UnboundedReceiver<Option<String>>>,
    _listener: Closure<dyn Fn(MessageEvent)>,
}

impl RunWorker {
    fn start() -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let thread =
            SCRIPT.with(|script| Worker::new_with_options(script.get()?, &options).ok())?;
        let (sender, replies) = unbounded();
        let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            sender.unbounded_send(event.data().as_string()).ok();
        });
        thread.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        thread.set_onerror(Some(listener.as_ref().unchecked_ref()));
        let worker = Self { thread, replies: replies.into(), _listener: listener };
        worker.thread.post_message(&wasm_bindgen::module()).ok()?;
        Some(worker)
    }

    async fn reply(&self) -> Result<String, InputError> {
        let next = poll_fn(|context| self.replies.borrow_mut().poll_next_unpin(context));
        next.await.flatten().ok_or_else(failure)
    }
}

impl Drop for RunWorker {
    fn drop(&mut self) {
        self.thread.set_onmessage(None);
        self.thread.set_onerror(None);
        self.thread.terminate();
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
        let handle = spawn_cancellable(async move {
            let runs = self.make_runs(&batch, || report(BackgroundEvent::RunFinished(job))).await;
            report(BackgroundEvent::BatchFinished(job, runs));
        });
        self.under_way.set_value(Some(handle));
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

pub fn spawn_cancellable(task: impl Future<Output = ()> + 'static) -> AbortHandle {
    let (task, handle) = abortable(task);
    leptos::task::spawn_local(async {
        task.await.ok();
    });
    handle
}

fn failure() -> InputError {
    InputError::new(
        "workers",
        "the browser could not run them; “arena” does the same on the command line",
    )
}
