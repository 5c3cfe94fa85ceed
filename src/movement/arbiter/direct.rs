//! The way round the arbiter: calls straight to the motion layer, of which the last one wins.

use super::Arbiter;
use crate::movement::{
    Change, Ending, Generator, MotionPriority, Request, Ruling, SourceId, Verdict,
};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct DirectCalls<T> {
    /// This tick's last call.
    last: Option<Request<T>>,
    /// When the lease of the last call runs out.
    ends_ms: Option<u32>,
}

impl<T> DirectCalls<T> {
    pub const NONE: Self = Self { last: None, ends_ms: None };

    pub fn cancel(&mut self, source: SourceId) {
        self.last.take_if(|request| request.source == source);
    }

    pub fn cancel_all(&mut self) {
        self.last = None;
    }
}

impl<T: Copy + PartialEq> Arbiter<T> {
    /// Goes round the arbiter, as code that predates it does: whatever was running is replaced.
    pub fn call_directly(&mut self, request: Request<T>, now_ms: u32) {
        self.ledger.submitted(&request);
        if self.is_forced && request.movement.motion_priority() == MotionPriority::Highest {
            return self.rule(request, Verdict::Controlled, now_ms);
        }
        self.overrule(request, now_ms);
        let ends_ms = request.lease_ms.map(|lease_ms| now_ms.saturating_add(lease_ms));
        self.direct = DirectCalls { last: Some(request), ends_ms };
        self.note_call(request, now_ms);
    }

    /// Calls the motion layer's `Clear()`, which cancels whatever is under way, a leap included. Only
    /// the default slot and a [forced](Self::force) movement outlast it.
    pub fn clear_directly(&mut self, now_ms: u32) {
        self.end(Ending::Preempted, now_ms);
        self.direct.cancel_all();
        let change =
            if self.is_forced { Change::Remove(MotionPriority::Normal) } else { Change::Clear };
        self.motion.apply(change);
    }

    /// Fills the motion layer's default slot, which runs whenever nothing else does. It stays until
    /// it is replaced, or its source [cancels](Self::cancel).
    pub fn set_default(&mut self, request: Request<T>, now_ms: u32) {
        self.ledger.submitted(&request);
        self.motion.apply(Change::SetDefault(Generator::new(request)));
        self.note_call(request, now_ms);
    }

    fn note_call(&mut self, request: Request<T>, at_ms: u32) {
        let (verdict, holder) = (Verdict::Accepted, Some(request.priority));
        self.ledger.ruled(Ruling { at_ms, request, verdict, holder, direct: true });
    }

    pub(super) fn end_expired_call(&mut self, now_ms: u32) {
        let has_expired = self.direct.ends_ms.take_if(|ends_ms| *ends_ms <= now_ms).is_some();
        if has_expired && self.active.is_none() {
            self.motion.apply(Change::Remove(MotionPriority::Normal));
        }
    }

    /// Code that goes round the arbiter does not wait its turn, so it undoes this tick's winner too.
    pub(super) fn repeat_last_call(&mut self, now_ms: u32) {
        if let Some(request) = self.direct.last.take().filter(|_| self.active.is_some()) {
            self.overrule(request, now_ms);
        }
    }

    fn overrule(&mut self, request: Request<T>, now_ms: u32) {
        self.end(Ending::Preempted, now_ms);
        self.motion.apply(Change::Add(Generator::new(request)));
    }
}
