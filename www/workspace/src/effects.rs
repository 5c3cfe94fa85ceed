//! What the page has to do after a command.

use arbiter_arena::lab::Batch;
use arbiter_arena::scenario::InputError;
use arbiter_arena::session::Recording;

#[derive(Debug, Default)]
#[must_use]
pub struct Effects {
    pub redraw: Redraw,
    /// Why the command did nothing. Unless a program sent it, the user has been told.
    pub error: Option<InputError>,
    pub requests: Vec<PageRequest>,
}

/// How much of the page is out of date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Redraw {
    #[default]
    Nothing,
    /// The arena, the clock and the progress of long work.
    Motion,
    All,
}

/// Work that takes time, or needs a browser. Its outcome comes back as a `BackgroundEvent`.
#[derive(Debug)]
pub enum PageRequest {
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// Answered by `RunFinished` for each run, and then by `BatchFinished`.
    RunBatch {
        job: JobId,
        batch: Batch,
    },
    StopWorkers,
    /// Answered by `ScriptsAnswered`. The deadline is on the host's clock.
    AskScripts {
        recording: Box<Recording>,
        deadline_ms: f64,
    },
    /// Answered by `OpeningSurvived`, once that time is over.
    WatchOpening {
        work_id: String,
        wait_ms: u32,
    },
}

/// Tells the lab's present work from any that it has cancelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JobId(pub(crate) u32);

impl Effects {
    pub(crate) fn redraw(&mut self, at_least: Redraw) {
        self.redraw = self.redraw.max(at_least);
    }

    pub(crate) fn download(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.requests.push(PageRequest::Download { name: name.into(), bytes: bytes.into() });
    }
}
