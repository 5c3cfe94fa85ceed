//! One bot's arbiter in a busy fight.

use arbiter_arena::movement::{Arbiter, Body, Movement, NamedPriority, OpenGround, Request};
use glam::Vec2;

const PRIORITIES: [NamedPriority; 3] =
    [NamedPriority::BossMechanic, NamedPriority::Formation, NamedPriority::Follow];

/// What one of three sources asks for. Each wants a new place every 20 ticks.
pub fn request(source: usize, tick: u32) -> Request<u32> {
    let bearing = Vec2::from_array(
        [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][(tick as usize / 20 + source) % 4],
    );
    Request::named(PRIORITIES[source], Movement::point(bearing * 30.0))
}

/// One tick: three requests, their verdicts, and a step.
pub fn update(arbiter: &mut Arbiter<u32>, body: &mut Body, tick: u32) {
    let now = tick * 50;
    for source in 0..PRIORITIES.len() {
        arbiter.request(request(source, tick), now);
    }
    arbiter.arbitrate(*body, &OpenGround, now);
    body.at = arbiter.advance(*body, &OpenGround, now, 50).to;
    for record in arbiter.drain_records() {
        std::hint::black_box(record);
    }
}

/// After 5 s of such ticks.
pub fn busy_arbiter() -> Arbiter<u32> {
    let (mut arbiter, mut body) = (Arbiter::default(), Body::new(Vec2::ZERO, 7.0));
    (0..100).for_each(|tick| update(&mut arbiter, &mut body, tick));
    arbiter
}
