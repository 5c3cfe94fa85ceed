//! The clock: whether it runs, how fast, and what a tick costs.

use arbiter_arena::scenario::limits;
use arbiter_arena::sim::Simulation;
use leptos::prelude::*;

use crate::browser;

pub const SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// The page makes no tick that it was not asked for in a scene of more units than this…
const MOST_UNITS_FOR_SPARE_TICKS: usize = 2000;

/// …or with a higher load…
const MOST_LOAD_FOR_SPARE_TICKS: u64 = limits::PAGE_LOAD / 16;

/// …or once one of its ticks has taken longer.
const SLOWEST_SPARE_TICK_MS: f64 = 250.0;

#[derive(Clone, Copy)]
pub struct Playback {
    /// Follows every frame.
    pub tick: RwSignal<u32>,
    pub is_playing: RwSignal<bool>,
    pub speed: RwSignal<f64>,
    /// Play pauses by itself on reaching this tick.
    pub stop_at: StoredValue<Option<u32>>,
    /// The computer cannot keep up with the chosen speed.
    pub is_lagging: RwSignal<bool>,
    /// The real time that the slowest tick of this scenario has taken.
    pub slowest_tick_ms: StoredValue<f64>,
}

impl Playback {
    pub fn new() -> Self {
        Self {
            tick: RwSignal::new(0),
            is_playing: RwSignal::new(false),
            speed: RwSignal::new(1.0),
            stop_at: StoredValue::new(None),
            is_lagging: RwSignal::new(false),
            slowest_tick_ms: StoredValue::new(0.0),
        }
    }

    /// Whether the page can afford ticks of a run that nobody has asked to see.
    pub fn has_ticks_to_spare(self, run: &Simulation) -> bool {
        self.slowest_tick_ms.get_value() <= SLOWEST_SPARE_TICK_MS
            && run.world().units().count() <= MOST_UNITS_FOR_SPARE_TICKS
            && !run.is_load_over(MOST_LOAD_FOR_SPARE_TICKS)
    }

    /// Makes one tick, and notes how long it took.
    pub fn timing_tick<T>(self, tick: impl FnOnce() -> T) -> T {
        let (began_ms, result) = (browser::now_ms(), tick());
        self.note_tick_since(began_ms);
        result
    }

    /// Returns the time now.
    pub fn note_tick_since(self, began_ms: f64) -> f64 {
        let now_ms = browser::now_ms();
        self.slowest_tick_ms.update_value(|slowest| *slowest = slowest.max(now_ms - began_ms));
        now_ms
    }
}
