//! Snapshot scanning: two threads that deadlock on live data, and the price of reading a copy.
//!
//! `cargo run --example scanner --no-default-features`

#[expect(dead_code, reason = "the tour draws the rest")]
mod world;

use world::{FRAME_MS, Method, Range, Threads};

fn main() {
    for method in [Method::Locks, Method::Snapshot] {
        let mut threads = Threads::new(method);
        [0, 1, 0, 1, 0, 1].into_iter().for_each(|thread| threads.step(thread));
        println!("{method:?}: deadlock {}, found {:?}", threads.is_deadlocked(), threads.found);
    }
    for every_ms in [100, 500, 2000] {
        let mut range = Range::new(every_ms);
        (0..10_000 / FRAME_MS).for_each(|_| range.step());
        println!("a snapshot every {every_ms:4} ms misses by up to {:.0} pixels", range.worst_miss);
    }
}
