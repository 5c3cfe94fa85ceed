//! The arbiter by itself, with no game round it.

use arbiter_arena::movement::{
    Arbiter, Band, Body, Ending, HISTORY_LENGTH, KeepOut, Mapping, MotionMode, MotionPriority,
    MotionSlot, Movement, NamedPriority, OpenGround, Priority, Progress, Record, Request,
    Restraint, Rules, SourceId, Verdict,
};
use glam::Vec2;
use proptest::prelude::*;
use strum::VariantArray;

use crate::support::seeded;

struct Rig {
    arbiter: Arbiter<u8>,
    body: Body,
    now_ms: u32,
    endings: Vec<Ending>,
}

impl Rig {
    fn new() -> Self {
        Self {
            arbiter: Arbiter::default(),
            body: Body::new(Vec2::ZERO, 7.0),
            now_ms: 0,
            endings: Vec::new(),
        }
    }

    /// One tick with these requests. Returns the verdicts given since the last tick.
    fn tick(&mut self, requests: &[Request<u8>]) -> Vec<Verdict> {
        requests.iter().for_each(|&request| self.arbiter.request(request, self.now_ms));
        self.arbiter.arbitrate(self.body, &OpenGround, self.now_ms);
        self.body.at = self.arbiter.advance(self.body, &OpenGround, self.now_ms, 50).to;
        self.now_ms += 50;
        let mut verdicts = Vec::new();
        for record in self.arbiter.drain_records() {
            match record {
                Record::Ruled(ruling) => verdicts.push(ruling.verdict),
                Record::Ended { ending, .. } => self.endings.push(ending),
                _ => {}
            }
        }
        verdicts
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.tick(&[]);
        }
    }
}

fn go(source: u32, priority: u8, x: f32) -> Request<u8> {
    Request::new(SourceId::Custom(source), Priority(priority), Movement::point(Vec2::X * x))
}

#[test]
fn the_ladder_has_19_rungs_from_255_down() {
    let numbers: Vec<u8> = NamedPriority::VARIANTS.iter().map(|name| name.priority().0).collect();
    assert_eq!(
        numbers,
        [255, 250, 245, 240, 220, 210, 205, 180, 175, 170, 160, 155, 130, 120, 70, 50, 40, 20, 0]
    );
}

#[test]
fn the_mapper_goes_by_the_number() {
    use MotionPriority::{Highest, Normal};
    let table = [
        (240..=255, Band::Critical, Highest, MotionMode::Override, MotionSlot::Active),
        (200..=239, Band::VeryHigh, Highest, MotionMode::Default, MotionSlot::Active),
        (150..=199, Band::High, Normal, MotionMode::Override, MotionSlot::Active),
        (100..=149, Band::Medium, Normal, MotionMode::Default, MotionSlot::Active),
        (50..=99, Band::Low, Normal, MotionMode::Default, MotionSlot::Active),
        (0..=49, Band::Minimal, MotionPriority::None, MotionMode::Default, MotionSlot::Default),
    ];
    for (numbers, band, priority, mode, slot) in table {
        for number in numbers {
            assert_eq!(Mapping::from(Priority(number)), Mapping { band, priority, mode, slot });
        }
    }
}

#[test]
fn putting_the_mode_first_inverts_15_of_the_171_pairs() {
    let inverted = |rules: Rules| {
        let rungs = NamedPriority::VARIANTS;
        let pairs =
            (0..19).flat_map(|high| (high + 1..19).map(move |low| (rungs[high], rungs[low])));
        pairs.filter(|(high, low)| rules.rank(high.priority()) < rules.rank(low.priority())).count()
    };
    let mut rules = Rules::default();
    assert_eq!(inverted(rules), 0);
    rules.mode_first = true;
    assert_eq!(inverted(rules), 15);
}

#[test]
fn only_the_owner_may_retarget_at_equal_priority() {
    let mut rig = Rig::new();
    rig.tick(&[go(1, 180, 10.0)]);
    assert_eq!(rig.tick(&[go(0, 180, -10.0)]), [Verdict::EqualPriority]);
    assert_eq!(
        rig.tick(&[go(0, 180, -10.0), go(1, 180, 20.0)]),
        [Verdict::EqualPriority, Verdict::Accepted]
    );
    assert_eq!(rig.endings, [Ending::Replaced]);
}

#[test]
fn a_b_a_ends_at_a_over_three_ticks_or_within_one() {
    let (a, b) = (go(0, 180, 5.0), go(0, 180, -5.0));
    for ticks in [vec![vec![a], vec![b], vec![a]], vec![vec![a, b, a]], vec![vec![a], vec![b, a]]] {
        let mut rig = Rig::new();
        for requests in &ticks {
            rig.tick(requests);
        }
        rig.wait(40);
        assert_eq!(rig.body.at, Vec2::X * 5.0);
    }
}

#[test]
fn lower_priority_is_checked_before_duplicate() {
    let verdicts =
        Rig::new().tick(&[go(0, 70, 5.0), go(0, 70, 5.0), go(1, 180, 9.0), go(2, 180, 9.3)]);
    assert_eq!(
        verdicts,
        [Verdict::LowerPriority, Verdict::LowerPriority, Verdict::Accepted, Verdict::Duplicate]
    );
}

#[test]
fn an_arrival_suppresses_its_duplicates_for_100_ms() {
    let (mut rig, nearby) = (Rig::new(), go(0, 180, 0.2));
    let verdicts: Vec<Verdict> = (0..4).flat_map(|_| rig.tick(&[nearby])).collect();
    assert_eq!(
        verdicts,
        [Verdict::Accepted, Verdict::Duplicate, Verdict::Duplicate, Verdict::Accepted]
    );
}

#[test]
fn a_lease_runs_out_unless_duplicates_renew_it() {
    let (mut rig, mut leased) = (Rig::new(), go(0, 180, 50.0));
    leased.lease_ms = Some(200);
    for _ in 0..20 {
        rig.tick(&[leased]);
    }
    rig.wait(3);
    assert_eq!(rig.endings, []);
    assert_eq!(rig.tick(&[go(1, 40, -5.0)]), [Verdict::Accepted]);
    assert_eq!(rig.endings, [Ending::Expired]);
}

#[test]
fn an_uninterruptible_request_yields_only_to_a_higher_critical_one() {
    let verdict = |held: u8, rival: u8| {
        let (mut rig, mut firm) = (Rig::new(), go(0, held, 50.0));
        firm.allow_interrupt = false;
        rig.tick(&[firm]);
        rig.tick(&[go(1, rival, -5.0)])[0]
    };
    assert_eq!(verdict(70, 239), Verdict::Uninterruptible);
    assert_eq!(verdict(70, 240), Verdict::Accepted);
    assert_eq!(verdict(250, 245), Verdict::LowerPriority);
    assert_eq!(verdict(250, 255), Verdict::Accepted);
}

#[test]
fn a_preempted_request_does_not_resume() {
    let mut rig = Rig::new();
    rig.tick(&[go(0, 70, 50.0)]);
    rig.tick(&[go(1, 250, -2.0)]);
    rig.wait(40);
    assert_eq!(
        (rig.body.at.x, &rig.endings[..]),
        (-2.0, &[Ending::Preempted, Ending::Arrived][..])
    );
}

#[test]
fn cancelling_covers_a_sources_waiting_and_active_requests_only() {
    let mut rig = Rig::new();
    rig.tick(&[go(0, 180, 50.0)]);
    rig.arbiter.request(go(0, 200, 9.0), 50);
    rig.arbiter.request(go(1, 40, -9.0), 50);
    rig.arbiter.cancel(SourceId::Custom(0), 50);
    assert_eq!(rig.tick(&[]), [Verdict::Cancelled, Verdict::Accepted]);
    assert_eq!(rig.endings, [Ending::Cancelled]);
}

#[test]
fn a_full_queue_drops_its_lowest_priority() {
    let mut rig = Rig::new();
    let mut requests: Vec<_> =
        (0..100).map(|source| go(source, 100, 9.0 + source as f32)).collect();
    requests[40].priority = Priority(5);
    requests.push(go(100, 250, -9.0));
    rig.tick(&requests);
    let statistics = rig.arbiter.statistics();
    assert_eq!(
        (statistics.by_verdict[Verdict::QueueFull], statistics.by_verdict[Verdict::LowerPriority]),
        (1, 99)
    );
    assert_eq!(rig.arbiter.active().unwrap().priority, Priority(250));
    assert_eq!(rig.arbiter.history().count(), HISTORY_LENGTH);
    assert_eq!(rig.arbiter.history().last().unwrap().request.priority, Priority(250));
}

#[test]
fn a_rooted_request_stalls_after_a_second_but_a_stunned_one_goes_on() {
    let mut rooted = Rig::new();
    rooted.body.speed = 0.0;
    rooted.tick(&[go(0, 180, 5.0)]);
    rooted.wait(18);
    assert_eq!(rooted.endings, []);
    rooted.wait(1);
    assert_eq!(rooted.endings, [Ending::Stalled]);

    let mut stunned = Rig::new();
    stunned.tick(&[go(0, 180, 5.0)]);
    stunned.body.restraint = Restraint::Controlled;
    assert_eq!(stunned.tick(&[go(1, 255, -5.0)]), [Verdict::Controlled]);
    stunned.wait(60);
    assert!(stunned.body.at.x < 0.4);
    stunned.body.restraint = Restraint::Free;
    stunned.wait(20);
    assert_eq!(stunned.endings, [Ending::Arrived]);
}

#[test]
fn only_an_urgent_request_breaks_a_cast() {
    for (priority, progress) in [(199, Progress::WaitingForCast), (200, Progress::Moving)] {
        let mut rig = Rig::new();
        rig.body.restraint = Restraint::Casting;
        rig.tick(&[go(0, priority, 50.0)]);
        rig.wait(60);
        assert_eq!((rig.arbiter.progress(), rig.arbiter.is_moving()), (progress, priority == 200));
    }
}

#[test]
fn a_zone_holds_back_lower_requests_until_it_is_lifted() {
    let zone = [KeepOut::circle(Vec2::X * 10.0, 4.0)];
    let (mut lower, mut equal) = (Rig::new(), Rig::new());
    for (rig, priority) in [(&mut lower, 249), (&mut equal, 250)] {
        rig.arbiter.keep_out(Priority(250), &zone);
        rig.tick(&[go(0, priority, 10.0)]);
        rig.wait(60);
    }
    assert_eq!(equal.endings, [Ending::Arrived]);
    assert_eq!(lower.arbiter.progress(), Progress::KeptOut);
    assert!((4.0..=6.0).contains(&lower.body.at.x), "{}", lower.body.at);
    lower.arbiter.keep_out(Priority(250), &[]);
    lower.wait(20);
    assert_eq!(lower.endings, [Ending::Arrived]);
}

/// Few sources, priorities and places, so that ties and duplicates are common.
fn any_request() -> impl Strategy<Value = Request<u8>> {
    let priority = prop::sample::select(vec![0, 70, 130, 175, 220, 240, 250]);
    let movement = prop_oneof![
        6 => (-3..3_i8, 0..2_i8).prop_map(|(x, y)| Movement::point(Vec2::new(x.into(), f32::from(y) * 0.2))),
        1 => Just(Movement::Idle),
        1 => Just(Movement::chase(1, 5.0)),
    ];
    (0..4_u32, priority, movement, prop::option::of(0..400_u32), prop::bool::weighted(0.8))
        .prop_map(|(source, priority, movement, lease_ms, allow_interrupt)| {
            let mut request = Request::new(SourceId::Custom(source), Priority(priority), movement);
            request.lease_ms = lease_ms;
            request.allow_interrupt = allow_interrupt;
            request
        })
}

fn any_rig() -> impl Strategy<Value = (Rules, Vec<Vec<Request<u8>>>)> {
    let rules = (any::<[bool; 3]>(), 1..8_u32).prop_map(|(pitfalls, queue_limit)| {
        let mut rules = Rules::default();
        [rules.mode_first, rules.grid_dedup, rules.no_release] = pitfalls;
        rules.queue_limit = queue_limit;
        rules
    });
    (rules, prop::collection::vec(prop::collection::vec(any_request(), 0..7), 0..12))
}

fn rig_after(rules: Rules, ticks: &[Vec<Request<u8>>]) -> Rig {
    let mut rig = Rig::new();
    rig.arbiter.rules = rules;
    for requests in ticks {
        rig.tick(requests);
    }
    rig
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_request_gets_one_verdict_and_the_counts_add_up((rules, ticks) in any_rig(), cancelled in 0..4_u32) {
        let mut rig = rig_after(rules, &[]);
        for (tick, requests) in ticks.iter().enumerate() {
            let (early, late) = requests.split_at(requests.len() / 2);
            early.iter().for_each(|&request| rig.arbiter.request(request, rig.now_ms));
            if tick % 3 == 2 {
                rig.arbiter.cancel(SourceId::Custom(cancelled), rig.now_ms);
            }
            let verdicts = rig.tick(late);
            prop_assert_eq!(verdicts.len(), requests.len());
            prop_assert!(verdicts.iter().filter(|&&it| it == Verdict::Accepted).count() <= 1);
        }
        let (counts, total) = (rig.arbiter.statistics(), ticks.concat().len() as u64);
        prop_assert_eq!(counts.total, total);
        prop_assert_eq!(counts.by_verdict.values().sum::<u64>(), total);
        prop_assert_eq!(counts.by_source.values().sum::<u64>(), total);
        prop_assert_eq!(counts.by_priority.values().sum::<u64>(), total);
        let unfinished = u64::from(rig.arbiter.active().is_some());
        prop_assert_eq!(counts.by_ending.values().sum::<u64>() + unfinished, counts.by_verdict[Verdict::Accepted]);
    }

    #[test]
    fn the_order_of_submission_never_changes_which_priority_wins(
        (mut rules, past) in any_rig(),
        (requests, shuffled) in prop::collection::vec(any_request(), 1..9)
            .prop_flat_map(|requests| (Just(requests.clone()), Just(requests).prop_shuffle())),
    ) {
        rules.queue_limit = Rules::default().queue_limit;
        let winner = |requests: &[Request<u8>]| {
            let mut rig = rig_after(rules, &past);
            requests.iter().for_each(|&request| rig.arbiter.request(request, rig.now_ms));
            rig.arbiter.arbitrate(rig.body, &OpenGround, rig.now_ms);
            rig.arbiter.active().map(|request| request.priority)
        };
        prop_assert_eq!(winner(&requests), winner(&shuffled));
    }

    #[test]
    fn a_dry_run_foretells_the_verdict((rules, past) in any_rig(), request in any_request()) {
        let mut rig = rig_after(rules, &past);
        let foretold = rig.arbiter.dry_run(&request, rig.body, &OpenGround, rig.now_ms);
        prop_assert_eq!(rig.tick(&[request]), [foretold]);
    }
}
