//! The motion layer, after TrinityCore's `MotionMaster`. It obeys every call and judges none: all
//! walking has the same priority here, so without an arbiter the last call wins.

use glam::Vec2;

use super::room::make_room;
use super::steering::Steering;
use super::{
    Body, KeepOut, MotionPriority, Movement, Priority, Progress, Request, SourceId, Step, Terrain,
};

/// One unit's movements: a set of which the top one runs, and a default for when it is empty.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct MotionMaster<T> {
    /// Boxed, since few units have one.
    default: Option<Box<Generator<T>>>,
    /// Sorted by priority with the top last, and at most one of each priority.
    active: Vec<Generator<T>>,
}

/// A movement that is being carried out, or is suspended.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Generator<T> {
    request: Request<T>,
    priority: MotionPriority,
    steering: Steering,
}

/// A call to the motion layer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Change<T> {
    /// Replaces the movement of the same priority, suspends a lower one, waits under a higher one.
    Add(Generator<T>),
    /// Drops the movement of this priority; the one beneath it resumes.
    Remove(MotionPriority),
    /// Empties the active set and keeps the default.
    Clear,
    /// Fills the default slot.
    SetDefault(Generator<T>),
}

impl<T> Default for MotionMaster<T> {
    fn default() -> Self {
        Self { default: None, active: Vec::new() }
    }
}

impl<T: Copy + PartialEq> MotionMaster<T> {
    /// Makes a change at once.
    pub fn apply(&mut self, change: Change<T>) {
        match change {
            Change::Add(mut generator) => {
                match self.active.binary_search_by_key(&generator.priority, |held| held.priority) {
                    Ok(same) => {
                        let replaced = &mut self.active[same];
                        if replaced.request.movement == generator.request.movement {
                            generator.steering.inherit_setback(&replaced.steering);
                        }
                        *replaced = generator;
                    }
                    Err(place) => {
                        make_room(&mut self.active);
                        self.active.insert(place, generator);
                    }
                }
            }
            Change::Remove(priority) => self.active.retain(|held| held.priority != priority),
            Change::Clear => self.active.clear(),
            Change::SetDefault(generator) => self.default = Some(Box::new(generator)),
        }
    }

    pub(super) fn cancel_default(&mut self, source: SourceId) {
        self.default.take_if(|generator| generator.request.source == source);
    }

    /// The movement that runs.
    pub fn top(&self) -> Option<&Generator<T>> {
        self.active.last().or(self.default.as_deref())
    }

    /// Takes one step of the top movement, and drops it if that finishes it.
    pub fn advance(
        &mut self,
        body: Body,
        terrain: &impl Terrain<T>,
        zones: &[KeepOut],
        elapsed_ms: u32,
    ) -> Step {
        let Some(top) = self.active.last_mut().or(self.default.as_deref_mut()) else {
            return Step { to: body.at, progress: Progress::Waiting };
        };
        let step = top.steering.step(&top.request, body, terrain, zones, elapsed_ms);
        if matches!(step.progress, Progress::Arrived | Progress::TargetLost) {
            self.active.pop();
        }
        step
    }

    /// As [`advance`](Self::advance), with a hook that may react to the step. The hook runs during
    /// the update, so its changes are queued, and made in order once the update is over.
    pub fn advance_and(
        &mut self,
        body: Body,
        terrain: &impl Terrain<T>,
        zones: &[KeepOut],
        elapsed_ms: u32,
        react: impl FnOnce(Step, &mut Vec<Change<T>>),
    ) -> Step {
        let (is_running, mut queued) = (self.top().is_some(), Vec::new());
        let step = self.advance(body, terrain, zones, elapsed_ms);
        if is_running {
            react(step, &mut queued);
        }
        for change in queued {
            self.apply(change);
        }
        step
    }
}

impl<T: Copy> Generator<T> {
    /// Carries out a request at the motion layer's priority for its kind, whatever the request's own.
    pub fn new(request: Request<T>) -> Self {
        Self::with_priority(request, request.movement.motion_priority())
    }

    /// Carries out a movement that nobody asked for, over any walking.
    pub fn forced(movement: Movement<T>) -> Self {
        let request = Request::new(SourceId::Forced, Priority(u8::MAX), movement);
        Self::with_priority(request, MotionPriority::Highest)
    }

    /// Carries out a request at a chosen priority of the motion layer.
    pub fn with_priority(request: Request<T>, priority: MotionPriority) -> Self {
        Self { request, priority, steering: Steering::new(&request.movement) }
    }

    /// The request behind this movement.
    pub fn request(&self) -> &Request<T> {
        &self.request
    }

    /// The way ahead as of the last step, ending at the destination. Empty with nowhere to go.
    pub fn waypoints(&self) -> impl Iterator<Item = Vec2> {
        let corners = self.steering.path.iter().skip(1).rev().copied();
        let destination = self.steering.destination;
        corners.filter(move |_| destination.is_some()).chain(destination)
    }
}
