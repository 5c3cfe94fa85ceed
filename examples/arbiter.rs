//! A tiny game in pixels, whose hero is moved by the arbiter. A quest wants it at the chest, and a
//! dodge wants it out of a fire that breaks out on the way.
//!
//! `cargo run --example arbiter --no-default-features`

use arbiter_arena::glam::Vec2;
use arbiter_arena::movement::{
    Arbiter, Body, KeepOut, Movement, NamedPriority, OpenGround, Record, Request, Scale, Verdict,
};

const FRAME_MS: u32 = 100;
/// Pixels a second.
const SPEED: f32 = 200.0;
const CHEST: Vec2 = Vec2::new(900.0, 0.0);
const FIRE: Vec2 = Vec2::new(440.0, 10.0);
const FIRE_RADIUS: f32 = 100.0;
const FIRE_MS: std::ops::Range<u32> = 2000..4000;

fn main() {
    // The type is the game's id for a unit. Nothing is chased here, so there is none.
    let mut arbiter = Arbiter::<()>::default();
    arbiter.rules.scale = Scale::new(32.0, 600.0);
    let mut hero = Vec2::ZERO;

    for now_ms in (0..10_000).step_by(FRAME_MS as usize) {
        // Each system asks for what it wants, and knows nothing of the other.
        arbiter.request(Request::named(NamedPriority::Quest, Movement::point(CHEST)), now_ms);
        let fire = FIRE_MS.contains(&now_ms).then(|| KeepOut::circle(FIRE, FIRE_RADIUS));
        if fire.is_some_and(|fire| fire.contains(hero)) {
            let way_out = FIRE + (hero - FIRE).normalize_or(Vec2::Y) * (FIRE_RADIUS + 20.0);
            let dodge = Request::named(NamedPriority::BossMechanic, Movement::point(way_out));
            arbiter.request(dodge, now_ms);
        }
        arbiter.keep_out(NamedPriority::BossMechanic.priority(), fire.as_slice());

        let body = Body::new(hero, SPEED);
        arbiter.arbitrate(body, &OpenGround, now_ms);
        hero = arbiter.advance(body, &OpenGround, now_ms, FRAME_MS).to;

        for record in arbiter.drain_records() {
            if let Record::Ruled(ruling) = record
                && ruling.verdict == Verdict::Accepted
            {
                println!("{now_ms:>5} ms  at {hero:.0}  {:?} takes over", ruling.request.source);
            }
        }
        if hero == CHEST {
            return println!("{now_ms:>5} ms  the chest is reached");
        }
    }
    panic!("the hero never got there");
}
