//! The motion layer under the arbiter.

use arbiter_arena::movement::{
    Body, Change, Generator, MotionMaster, MotionPriority, Movement, NamedPriority, OpenGround,
    Progress, Request,
};
use glam::Vec2;

fn walk(x: f32, priority: MotionPriority) -> Generator<u8> {
    let request = Request::named(NamedPriority::Quest, Movement::point(Vec2::X * x));
    Generator::with_priority(request, priority)
}

/// The places that the layer arrives at, in order.
fn arrivals(changes: Vec<Change<u8>>) -> Vec<f32> {
    let (mut motion, mut body, mut places) =
        (MotionMaster::default(), Body::new(Vec2::ZERO, 7.0), Vec::new());
    changes.into_iter().for_each(|change| motion.apply(change));
    for _ in 0..100 {
        let step = motion.advance(body, &OpenGround, &[], 50);
        body.at = step.to;
        places.extend((step.progress == Progress::Arrived).then_some(step.to.x));
    }
    places.dedup();
    places
}

#[test]
fn an_equal_priority_replaces_a_higher_one_suspends_and_a_lower_one_waits() {
    use MotionPriority::{Highest, Normal};
    let add = |x, priority| Change::Add(walk(x, priority));
    assert_eq!(arrivals(vec![add(1.0, Normal), add(2.0, Normal)]), [2.0]);
    assert_eq!(arrivals(vec![add(1.0, Normal), add(2.0, Highest)]), [2.0, 1.0]);
    assert_eq!(arrivals(vec![add(2.0, Highest), add(1.0, Normal)]), [2.0, 1.0]);
}

#[test]
fn clear_empties_the_active_set_and_keeps_the_default() {
    let changes = vec![
        Change::SetDefault(walk(3.0, MotionPriority::None)),
        Change::Add(walk(1.0, MotionPriority::Normal)),
        Change::Add(walk(2.0, MotionPriority::Highest)),
        Change::Clear,
    ];
    assert_eq!(arrivals(changes), [3.0]);
}

#[test]
fn changes_made_during_an_update_run_after_it_in_order() {
    let mut motion = MotionMaster::default();
    motion.apply(Change::Add(walk(0.1, MotionPriority::Normal)));
    motion.advance_and(Body::new(Vec2::ZERO, 7.0), &OpenGround, &[], 50, |step, changes| {
        assert_eq!(step.progress, Progress::Arrived);
        changes.push(Change::Add(walk(8.0, MotionPriority::Highest)));
        changes.push(Change::Clear);
        changes.push(Change::Add(walk(9.0, MotionPriority::Normal)));
    });
    assert_eq!(motion.top().unwrap().request().movement, Movement::point(Vec2::X * 9.0));
}
