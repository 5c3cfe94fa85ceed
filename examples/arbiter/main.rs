//! The movement arbiter: a fire breaks out on the coin that a robot guards.
//!
//! `cargo run --example arbiter --no-default-features`

#[expect(dead_code, reason = "the tour draws the rest")]
mod world;

use world::{COIN, FRAME_MS, Method, Program, Wish, World};

fn main() {
    let plain = Program::default();
    let arbiter = Program { method: Method::Arbiter, ..plain };
    for (name, program) in [
        ("the last call wins", plain),
        ("the same, lines swapped", Program { order: [Wish::Guard, Wish::Escape], ..plain }),
        ("an arbiter picks", arbiter),
        ("with a wrong number", Program { escape_priority: 10, ..arbiter }),
        ("with a keep-out zone", Program { has_keep_out_zone: true, ..arbiter }),
    ] {
        let mut world = World::new(program, COIN);
        (0..10_000 / FRAME_MS).for_each(|_| world.step());
        let health = world.health * 100.0;
        println!("{name:24} health after 10 s: {health:3.0}%, alarms: {}", world.alarms);
    }
}
