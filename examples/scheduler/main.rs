//! Update scheduling: one robot's update hangs, and the main thread waits for it, or does not.
//!
//! `cargo run --example scheduler --no-default-features`

mod world;

use arbiter_arena::scheduling::Strategy;
use world::{Condition, FRAME_MS, World};

fn main() {
    for strategy in [Strategy::Barrier, Strategy::AsyncQueue] {
        let mut world = World::new(strategy);
        println!("{strategy}: a result is used after {} ms", world.result_delay.ms());
        world.hang_a_robot();
        (0..10_000 / FRAME_MS).for_each(|_| world.step());
        println!("  in the 10 s after a hang, the world turns for {} ms", world.turned_ms);
        let (removed, lost) = (world.count(Condition::Removed), world.workers_lost());
        println!("  robots removed: {removed}, workers lost: {lost}");
    }
}
