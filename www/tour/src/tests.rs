//! What the tour's text says of each figure: the problem, its cure, and its price.

use arbiter_arena::glam::Vec2;
use arbiter_arena::placement::{Authority, Refusal};
use arbiter_arena::scheduling::Micros;

use crate::chapters::arriving::world::{Event, Room};
use crate::chapters::choosing::world::{Judgement, Method, Mind, Situation};
use crate::chapters::moving::world::{COIN, TOO_CLOSE};
use crate::chapters::seeing::world::BALLOON_RADIUS;
use crate::chapters::waiting::world::{Condition, WATCHDOG_MS};
use crate::chapters::{arriving, choosing, figures, moving, seeing, waiting};
use crate::figure::{Control, FRAME_MS, Figure, Line};
use crate::picture::SIZE;

const PAGE: &str = include_str!("../site/index.html");

fn play(figure: &mut (impl Figure + ?Sized), ms: u32) {
    (0..ms / FRAME_MS).for_each(|_| figure.step());
}

fn press(figure: &mut impl Figure, controls: &[Control]) {
    controls.iter().for_each(|&control| figure.operate(control, 1.0));
}

#[track_caller]
fn assert_says(figure: &impl Figure, words: &str) {
    let caption = figure.show().caption;
    assert!(caption.contains(words), "{caption}");
}

/// The robot's places over five seconds, with the fire dragged to `offset` from the coin.
fn walk(controls: &[Control], offset: Vec2) -> (moving::Guard, Vec<Vec2>) {
    let mut figure = moving::Guard::with_two_lines();
    press(&mut figure, controls);
    figure.drag(0, COIN + offset);
    let step = |_| {
        figure.step();
        figure.world.robot
    };
    let places = (0..5000 / FRAME_MS).map(step).collect();
    (figure, places)
}

/// A drag is never exact.
const DROPS: [Vec2; 5] = [
    Vec2::ZERO,
    Vec2::new(15.0, 5.0),
    Vec2::new(-12.0, 9.0),
    Vec2::new(3.0, -15.0),
    Vec2::new(0.0, 15.0),
];

#[test]
fn the_last_call_shakes_and_burns_the_robot_until_the_lines_are_swapped() {
    for offset in DROPS {
        let (figure, places) = walk(&[], offset);
        let reversals = places.windows(3).filter(|it| (it[1] - it[0]).dot(it[2] - it[1]) < 0.0);
        assert!(reversals.count() >= 15, "{offset}");
        assert!(figure.world.health < 0.2, "{offset}");
        assert_says(&figure, "overwrites the escape");

        let (figure, _) = walk(&[Control::Swap], offset);
        assert!(figure.world.health > 0.95, "{offset}");
        assert_says(&figure, "the robot lives");
    }
}

#[test]
fn under_the_arbiter_the_robot_lives_and_the_order_changes_nothing() {
    for offset in DROPS {
        let (figure, places) = walk(&[Control::Design], offset);
        assert!(figure.world.health > 0.95, "{offset}");
        assert_says(&figure, "210 beats 100");
        assert_eq!(places, walk(&[Control::Design, Control::Swap], offset).1);
    }
}

#[test]
fn the_arbiter_obeys_a_wrong_number_with_a_zone_or_without() {
    for has_zone in [0.0, 1.0] {
        let mut figure = moving::Guard::with_an_arbiter();
        play(&mut figure, 3000);
        figure.operate(Control::KeepOut, has_zone);
        figure.operate(Control::Priority, 90.0);
        play(&mut figure, 3000);
        assert_says(&figure, "100 beats 90");
        play(&mut figure, 4500);
        assert_eq!(figure.world.health, 0.0);
    }
}

#[test]
fn a_finished_escape_is_undone_until_a_zone_holds_it() {
    let mut figure = moving::Guard::with_an_arbiter();
    play(&mut figure, 10_000);
    assert!(figure.world.alarms >= 7 && figure.world.health > 0.95);
    assert_says(&figure, "walks the robot back");

    for delay_ms in (0..1200).step_by(100) {
        let mut figure = moving::Guard::with_an_arbiter();
        play(&mut figure, delay_ms);
        press(&mut figure, &[Control::KeepOut]);
        play(&mut figure, 3000);
        let rest = figure.world.robot;
        play(&mut figure, 5000);
        assert_eq!(figure.world.robot, rest);
        assert!(rest.distance(figure.world.fire) >= TOO_CLOSE);
        assert_says(&figure, "waits there");
    }
}

#[test]
fn the_list_is_silly_in_two_ways_and_the_scores_never() {
    let mut figure = choosing::Crossroads::default();
    for (battery, x, words) in [(45.0, SIZE.x, "cannot finish"), (35.0, 0.0, "at its feet")] {
        figure.operate(Control::Battery, battery);
        figure.drag(0, Vec2::X * x);
        assert_says(&figure, words);
    }
    let mind = Mind::new(Method::Scores);
    for battery in 5..=100 {
        for distance in (40..=280).step_by(5) {
            let situation = Situation { battery: battery as f32, coin_distance: distance as f32 };
            assert_eq!(situation.judge(mind.choose(situation, None)), Judgement::Sensible);
        }
    }
}

#[test]
fn the_robot_changes_its_mind_where_the_curves_cross_and_a_bend_moves_that() {
    let mut figure = choosing::Curves::default();
    assert_says(&figure, "fetches. It changes its mind where the curves cross at 50%");
    figure.drag(0, Vec2::new(100.0, 0.0));
    assert_says(&figure, "recharges");

    figure.drag(1, Vec2::ZERO);
    assert!(figure.tipping_point() > 90);
    figure.drag(1, SIZE);
    assert!(figure.tipping_point() < 20);
}

#[test]
fn without_a_margin_it_dithers_and_with_too_much_it_runs_flat() {
    let shift = |margin| {
        let mut figure = choosing::Workday::default();
        figure.operate(Control::Margin, margin);
        play(&mut figure, 10_000);
        figure
    };
    let (none, some, too_much) = (shift(0.0), shift(20.0), shift(45.0));
    assert!(none.0.coins == 0.0 && none.0.false_starts > 5);
    assert_says(&none, "dithers");
    assert!(some.0.coins > 3.0 && some.0.false_starts == 0 && some.0.battery > 0.0);
    assert_says(&some, "gets coins");
    assert_eq!(too_much.0.battery, 0.0);
    assert_says(&too_much, "ran flat");
}

#[test]
fn threads_that_take_turns_deadlock_on_locks() {
    use Control::{StepBlue, StepViolet};
    let mut figure = seeing::Standoff::default();
    press(&mut figure, &[StepBlue, StepBlue, StepViolet, StepBlue]);
    assert_eq!((figure.0.found, figure.0.holders), ([Some(1), None], [None, Some(1)]));

    press(&mut figure, &[StepBlue, StepViolet, StepBlue, StepViolet, StepBlue]);
    assert!(figure.0.is_deadlocked());
    assert_says(&figure, "Neither will ever move again");
}

#[test]
fn no_order_of_steps_makes_a_thread_wait_for_a_copy() {
    for turns in 0..1 << 6 {
        let mut figure = seeing::Standoff::default();
        press(&mut figure, &[Control::Design]);
        for thread in (0..6).map(|step| turns >> step & 1) {
            figure.0.step(thread);
            let has_scanned = figure.0.lines_run[thread] > 1;
            assert_eq!(figure.0.found[thread], has_scanned.then_some(1 - thread));
            assert_eq!(figure.0.awaited, [None; 2]);
        }
    }
}

#[test]
fn an_old_copy_has_the_robot_aim_at_a_ghost_and_an_id_finds_it_gone() {
    let mut figure = seeing::Ghost::default();
    play(&mut figure, 10_000);
    assert!(figure.0.worst_miss < BALLOON_RADIUS);

    figure.operate(Control::Interval, 1500.0);
    play(&mut figure, 1000);
    assert!(figure.0.worst_miss > 2.0 * BALLOON_RADIUS);
    assert_says(&figure, "ghost");

    press(&mut figure, &[Control::Pop]);
    play(&mut figure, 100);
    assert!(figure.0.target.is_some() && figure.0.find_target().is_none());
    assert_says(&figure, "The lookup fails");
    play(&mut figure, 1500);
    assert_says(&figure, "a new copy has come");
}

#[test]
fn one_hang_stops_a_world_that_waits_and_not_one_that_does_not() {
    let mut figure = waiting::Mill::waiting();
    play(&mut figure, 1600);
    assert_eq!(figure.0.turned_ms, 1600 + FRAME_MS);
    press(&mut figure, &[Control::Hang]);
    play(&mut figure, 60_000);
    assert!(figure.0.turned_ms < 1800);
    assert_says(&figure, "the whole world has stopped");

    press(&mut figure, &[Control::Design]);
    play(&mut figure, 8000);
    assert!(figure.0.turned_ms >= 8000);
    assert!(figure.0.robots[1..].iter().all(|robot| robot.walked_ms >= 8000));
    assert_says(&figure, "removed each hung robot");
}

#[test]
fn without_waiting_results_and_clean_up_are_late_and_workers_are_lost() {
    let mut figure = waiting::Mill::not_waiting();
    assert_eq!(figure.0.result_delay, Micros::TICK);
    assert!(waiting::Mill::waiting().0.result_delay < Micros::from_ms(5));

    for lost in 1..=3 {
        press(&mut figure, &[Control::Hang]);
        play(&mut figure, WATCHDOG_MS - 100);
        assert_eq!(figure.0.count(Condition::Hung), 1);
        play(&mut figure, 300);
        assert_eq!((figure.0.count(Condition::Removed), figure.0.workers_lost()), (lost, lost));
    }
    let last = &figure.0.robots[3];
    assert!(last.condition == Condition::Sound && !last.has_orders);
    assert_says(&figure, "Every worker is stuck");
}

#[test]
fn an_old_order_lands_unless_it_is_sealed() {
    let steps = [Control::SendToAttic, Control::SendToGarden, Control::FinishLoading];
    let mut figure = arriving::Rooms::unsealed();
    press(&mut figure, &steps);
    assert_eq!(figure.world.room, Room::Attic);
    assert_says(&figure, "The old order lands");

    press(&mut figure, &[Control::Design]);
    press(&mut figure, &steps[..2]);
    assert_eq!(figure.show().code[3].effect, None, "the waiting order has yet to be checked");
    press(&mut figure, &steps[2..]);
    assert_eq!(figure.world.room, Room::Garden);
    assert_says(&figure, "it is refused");
}

#[test]
fn even_a_change_that_is_taken_back_costs_a_second_preparation() {
    let mut figure = arriving::Rooms::with_a_sealed_order();
    press(&mut figure, &[Control::FinishLoading]);
    assert_eq!((figure.world.room, figure.world.preparations), (Room::Attic, 1));

    press(&mut figure, &[Control::StartOver, Control::Resize, Control::FinishLoading]);
    let stale = Event::Refused(Refusal::Stale(Authority::Description));
    assert_eq!((figure.world.room, figure.world.last_event), (Room::Hall, Some(stale)));
    press(&mut figure, &[Control::PrepareAgain]);
    assert_eq!((figure.world.room, figure.world.preparations), (Room::Attic, 2));
}

/// The picture shows version numbers of its own, which have to agree with the real placer's rulings.
#[test]
fn a_sealed_order_lands_just_when_the_versions_that_are_shown_match() {
    use Control::{PrepareAgain, Resize, SendToAttic, SendToGarden};
    for choices in 0..4usize.pow(4) {
        let mut figure = arriving::Rooms::with_a_sealed_order();
        for step in 0..4 {
            press(
                &mut figure,
                &[[SendToAttic, SendToGarden, Resize, PrepareAgain][choices >> (2 * step) & 3]],
            );
        }
        let sealed_with = figure.world.waiting.as_ref().map(|order| order.version);
        let is_good = sealed_with == Some(figure.world.version);
        press(&mut figure, &[Control::FinishLoading]);
        assert_eq!(figure.world.room == Room::Attic, is_good);
    }
}

/// The text after each `start`, up to `end`.
fn all_between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).map(move |rest| rest.split(end).next().unwrap_or(rest))
}

#[test]
fn every_figure_has_its_element_and_takes_its_controls_in_any_order() {
    let ids: Vec<_> = all_between(PAGE, "<figure id=\"", "\"").collect();
    assert_eq!(ids, figures().iter().map(|it| it.0).collect::<Vec<_>>());
    for ((id, mut figure), element) in
        figures().into_iter().zip(all_between(PAGE, "<figure", "</figure>"))
    {
        let controls: Vec<Control> =
            all_between(element, "data-control=\"", "\"").map(|it| it.parse().unwrap()).collect();
        let handles = element.matches("class=\"handle\"").count();
        for turn in 0..200usize {
            let roll = turn.pow(3) % 101;
            if let Some(&control) = controls.get(roll % (controls.len() + 1)) {
                figure.operate(control, (turn % 3 * 20) as f32);
            } else if handles > 0 {
                figure.drag(
                    turn % handles,
                    Vec2::new(roll as f32 * 9.0 - 200.0, turn as f32 * 3.0 - 150.0),
                );
            }
            play(&mut *figure, roll as u32 * 10);
            let frame = figure.show();
            let html: String = frame.code.iter().map(Line::to_html).collect();
            assert!((1..=8).contains(&frame.code.len()) && frame.caption.ends_with('.'), "{id}");
            assert!(!(frame.picture.svg + &html).contains("NaN"), "{id}");
            for handle in &frame.handles[..handles] {
                let is_in_picture = handle.at.clamp(Vec2::ZERO, SIZE) == handle.at;
                assert!(
                    is_in_picture && handle.radius > 0.0 && !handle.position.is_empty(),
                    "{id}"
                );
            }
        }
    }
}

#[test]
fn the_real_calls_are_in_the_examples() {
    let unspaced = |code: &str| code.split_whitespace().collect::<String>();
    let excerpts: Vec<_> = all_between(PAGE, "data-example=\"", "</pre>").collect();
    assert_eq!(excerpts.len(), 5);
    for (example, excerpt) in excerpts.iter().map(|it| it.split_once("\">").unwrap()) {
        let source = std::fs::read_to_string(format!("../../examples/{example}/world.rs")).unwrap();
        for line in excerpt.replace("&amp;", "&").lines().filter(|it| !it.starts_with("//")) {
            assert!(unspaced(&source).contains(&unspaced(line)), "{example}: {line}");
        }
    }
}
