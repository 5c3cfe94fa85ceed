//! The designs as a game would take them. `./x test` also runs this without default features.

use arbiter_arena::glam::Vec2;
use arbiter_arena::movement::{
    Arbiter, Body, KeepOut, MOST_UNREAD, Movement, NamedPriority, Pose, Priority, Request, Scale,
    Terrain,
};

/// Open ground with one unit on it. Its only detour is by a place to the north.
struct Field {
    yard: f32,
}

impl Terrain<()> for Field {
    fn locate(&self, (): ()) -> Option<Pose> {
        Some(Pose { at: Vec2::new(30.0, 2.0) * self.yard, facing: Vec2::X })
    }

    fn can_stand(&self, _: Vec2) -> bool {
        true
    }

    fn can_see(&self, _: Vec2, _: Vec2) -> bool {
        true
    }

    fn can_walk(&self, _: Vec2, _: Vec2) -> bool {
        true
    }

    fn find_path(&self, _: Vec2, to: Vec2, _: &[KeepOut]) -> Option<Vec<Vec2>> {
        Some(vec![Vec2::new(10.0, 20.0) * self.yard, to])
    }
}

/// A bot's places in yards, as it goes through every kind of movement in a game with these units.
fn walk(mut arbiter: Arbiter<()>, yard: f32, gravity: f32) -> Vec<Vec2> {
    arbiter.rules.scale = Scale::new(yard, gravity * yard);
    let place = |x: f32, y: f32| Vec2::new(x, y) * yard;
    arbiter.keep_out(Priority(250), &[KeepOut::circle(place(12.0, 0.0), 4.0 * yard)]);
    let movements = [
        Movement::point(place(11.0, 1.0)),
        Movement::chase((), 5.0 * yard),
        Movement::Follow { target: (), distance: 9.0 * yard, angle: Some(1.0), once: false },
        Movement::Knockback { from: place(30.0, 0.0), speed_xy: 10.0 * yard, speed_z: 10.0 * yard },
        Movement::Charge { target: () },
    ];
    let (mut at, field) = (Vec2::ZERO, Field { yard });
    let step = |tick: u32| {
        let (body, now_ms) = (Body::new(at, 7.0 * yard), tick * 50);
        if tick.is_multiple_of(200) {
            let movement = movements[tick as usize / 200];
            arbiter.request(Request::named(NamedPriority::Quest, movement), now_ms);
        }
        arbiter.arbitrate(body, &field, now_ms);
        at = arbiter.advance(body, &field, now_ms, 50).to;
        at / yard
    };
    (0..1000).map(step).collect()
}

#[test]
fn a_game_in_other_units_moves_just_the_same() {
    let in_yards = walk(Arbiter::default(), 1.0, 20.0);
    assert!(in_yards.chunks(200).all(|leg| leg.first() != leg.last()));
    // Powers of two, so that no rounding differs.
    for yard in [32.0, 1.0 / 16.0] {
        assert_eq!(walk(Arbiter::default(), yard, 20.0), in_yards, "at {yard} to a yard");
    }
}

#[test]
fn half_the_gravity_throws_twice_as_far() {
    let thrown = |gravity| {
        let places = walk(Arbiter::default(), 1.0, gravity);
        places[599].distance(places[799]).round()
    };
    assert_eq!([20.0, 10.0].map(thrown), [10.0, 20.0]);
}

#[test]
fn an_arbiter_without_a_ledger_moves_the_same_and_notes_nothing() {
    assert_eq!(walk(Arbiter::without_ledger(), 1.0, 20.0), walk(Arbiter::default(), 1.0, 20.0));
    let mut arbiter = Arbiter::<()>::without_ledger();
    arbiter.call_directly(Request::named(NamedPriority::Quest, Movement::Idle), 0);
    let noted = (arbiter.statistics().total, arbiter.history().count());
    assert_eq!((noted, arbiter.drain_records().count()), ((0, 0), 0));
}

#[test]
fn records_that_nobody_drains_are_dropped_but_never_those_of_the_present_tick() {
    let (mut arbiter, request) =
        (Arbiter::<()>::default(), Request::named(NamedPriority::Quest, Movement::Idle));
    (0..5000).for_each(|now_ms| arbiter.call_directly(request, now_ms));
    assert_eq!(arbiter.drain_records().count(), MOST_UNREAD);
    (0..5000).for_each(|_| arbiter.call_directly(request, 9000));
    assert_eq!(arbiter.drain_records().count(), 5000);
}
