//! Each cause that a detector can name, on a scene made for it.

use std::collections::BTreeSet;

use arbiter_arena::analysis::{Finding, FindingKind, findings};
use arbiter_arena::scenario::Scenario;
use arbiter_arena::teaching::Lesson;
use serde_json::{Value, json};

use crate::support::scenario;

fn causes(scenario: Scenario, kind: FindingKind) -> BTreeSet<&'static str> {
    findings(scenario, 300).into_iter().filter(|it| it.kind == kind).map(|it| it.cause).collect()
}

/// The scene has this cause and no other of its kind, and with what that blames changed, none.
#[track_caller]
fn assert_found(scene: Scenario, kind: FindingKind, cause: &str, (key, value): (&str, &str)) {
    assert_cured(scene.clone(), kind, cause, with(scene, key, value));
}

#[track_caller]
fn assert_cured(scene: Scenario, kind: FindingKind, cause: &str, cured: Scenario) {
    assert_eq!([scene, cured].map(|it| causes(it, kind)), [[cause].into(), [].into()]);
}

fn builtin(name: &str) -> Scenario {
    Scenario::builtin(name).unwrap()
}

fn lesson(name: &str) -> Scenario {
    Lesson::named(name).unwrap().start()
}

fn with(mut scene: Scenario, key: &str, value: &str) -> Scenario {
    scene.set(key, value).unwrap();
    scene
}

/// A puppet at the centre, with these orders.
fn ordered(mut orders: Value, mut rest: Value) -> Scenario {
    for order in orders.as_array_mut().unwrap() {
        (order["do"], order["bot"]) = ("order".into(), "Puppet".into());
    }
    rest["bots"] = json!([{"name": "Puppet", "at": [0, 0], "brain": false}]);
    rest["events"] = orders;
    scenario(rest)
}

/// A priest that is fighting a dummy when a fire appears under it.
fn fire_under_priest(warn_ms: u32, mut rest: Value) -> Scenario {
    rest["bots"] = json!([{"name": "Priest", "class": "priest", "at": [0, 0]}]);
    rest["hazards"] = json!([{"at": [0, 0], "start_ms": 3100, "warn_ms": warn_ms}]);
    if rest["enemies"].is_null() {
        rest["enemies"] = json!([{"name": "Dummy", "kind": "dummy", "at": [20, 0]}]);
    }
    scenario(rest)
}

#[test]
fn the_healthy_dungeon_has_no_findings() {
    for seed in 1..=20 {
        let mut dungeon = builtin("dungeon");
        dungeon.set_seed(seed);
        assert_eq!(findings(dungeon, 2400), [], "on seed {seed}");
    }
}

#[test]
fn the_untouched_raids_starve_nobody() {
    for name in ["raid", "raid-heroic"] {
        let found = findings(builtin(name), 2400);
        assert!(found.iter().all(|it| it.kind != FindingKind::Starvation), "{found:?}");
    }
}

#[test]
fn jitter() {
    let kind = FindingKind::Jitter;
    let tug = with(builtin("tug-of-war"), "movement.mode", "direct");
    assert_found(tug, kind, "tug_of_war", ("movement.mode", "arbiter"));
    let pulls = |other: &str| {
        json!([
            {"source": "a", "move_to": [30, 0], "every_ms": 400},
            {"at_ms": 200, "source": other, "move_to": [-30, 0], "every_ms": 400, "priority": 190, "lease_ms": 150},
        ])
    };
    let calm = || ordered(json!([pulls("a")[0]]), json!({}));
    assert_cured(ordered(pulls("b"), json!({})), kind, "taking_turns", calm());
    assert_cured(ordered(pulls("a"), json!({})), kind, "indecision", calm());
}

#[test]
fn priority_inversion() {
    let kind = FindingKind::PriorityInversion;
    assert_found(
        builtin("pitfall-mode-first"),
        kind,
        "mode_first",
        ("pitfall.mode_first", "false"),
    );
    assert_found(lesson("last-call-wins"), kind, "last_call", ("movement.mode", "arbiter"));
    let looter = |allow_interrupt: bool| {
        let orders = json!([
            {"source": "loot", "move_to": [40, 0], "allow_interrupt": allow_interrupt},
            {"at_ms": 200, "source": "kiting", "move_to": [-30, 0], "every_ms": 200},
        ]);
        ordered(orders, json!({}))
    };
    assert_cured(looter(false), kind, "uninterruptible", looter(true));
}

#[test]
fn starvation() {
    let kind = FindingKind::Starvation;
    assert_found(
        builtin("pitfall-no-release"),
        kind,
        "never_released",
        ("pitfall.no_release", "false"),
    );
    let parked = json!([{"source": "formation", "idle": true}, {"source": "loot", "move_to": [9, 0], "every_ms": 500}]);
    assert_found(ordered(parked, json!({})), kind, "outranked", ("movement.priority.loot", "200"));
}

#[test]
fn request_spam() {
    let kind = FindingKind::RequestSpam;
    assert_found(lesson("duplicates"), kind, "near_repeats", ("movement.dedup_distance", "0.3"));
    let eager = ordered(
        json!([{"move_to": [40, 0], "every_ms": 50}]),
        json!({"settings": {"movement.mode": "direct"}}),
    );
    assert_found(eager, kind, "direct_repeats", ("movement.mode", "arbiter"));
    let crowd =
        json!([{"source": "quest", "move_to": [9, 0]}, {"source": "loot", "move_to": [0, 9]}]);
    let crowd = ordered(crowd, json!({"settings": {"movement.queue_limit": 1}}));
    assert_found(crowd, kind, "full_queue", ("movement.queue_limit", "100"));
}

#[test]
fn stale_targets() {
    let kind = FindingKind::StaleTarget;
    assert_found(
        lesson("snapshots-and-ids"),
        kind,
        "old_snapshot",
        ("perception.snapshot_ms", "100"),
    );
    assert_found(
        builtin("pitfall-no-release"),
        kind,
        "dead_quarry",
        ("pitfall.no_release", "false"),
    );
}

const FIRE: FindingKind = FindingKind::StandingInFire;

#[test]
fn a_dodge_that_is_refused_overwritten_or_deduplicated() {
    assert_found(
        lesson("priority-ladder"),
        FIRE,
        "dodge_refused",
        ("movement.priority.boss_mechanic", "250"),
    );
    assert_found(lesson("last-call-wins"), FIRE, "dodge_overwritten", ("movement.mode", "arbiter"));
    assert_found(
        builtin("pitfall-grid-dedup"),
        FIRE,
        "dodge_deduplicated",
        ("pitfall.grid_dedup", "false"),
    );
}

#[test]
fn a_late_dodge_names_what_held_it_up() {
    let healthy = || fire_under_priest(1500, json!({}));
    assert_eq!(findings(healthy(), 300), []);
    let wider = json!({"name": "Wider", "at": [0, 0], "radius": 11, "warn_ms": 1500});
    let two_fires = fire_under_priest(
        1500,
        json!({"events": [{"at_ms": 6000, "do": "place", "hazard": wider}]}),
    );
    let cases = [
        (with(healthy(), "perception.snapshot_ms", "2500"), "snapshots are 2500 ms apart"),
        (with(two_fires, "movement.throttle_ms.boss_mechanic", "6000"), "throttled"),
        (
            with(lesson("priority-ladder"), "movement.priority.boss_mechanic", "150"),
            "waits for the cast",
        ),
        (fire_under_priest(0, json!({})), "warning was too short"),
    ];
    for (scene, reason) in cases {
        let found = findings(scene, 300);
        assert!(
            matches!(&found[..], [Finding { cause: "dodge_late", text, .. }] if text.contains(reason)),
            "{reason}: {found:?}"
        );
    }
}

#[test]
fn a_bot_that_cannot_leave_the_fire() {
    let gaze = json!({"does": "stun", "with": {"first_ms": 2500, "every_ms": 600_000}});
    let basilisk = json!({"name": "Basilisk", "kind": "caster", "at": [18, 0], "max_health": 1e6, "mechanics": [gaze]});
    let healthy = || fire_under_priest(1500, json!({}));
    assert_cured(
        fire_under_priest(1500, json!({"enemies": [basilisk]})),
        FIRE,
        "stunned",
        healthy(),
    );
    let corners = [[-3, -3], [3, -3], [3, 3], [-3, 3], [-3, -3]];
    let walls: Vec<_> =
        corners.windows(2).map(|ends| json!({"from": ends[0], "to": ends[1]})).collect();
    assert_cured(fire_under_priest(1500, json!({"walls": walls})), FIRE, "trapped", healthy());
    let bot = |brain: bool| {
        let hazard = json!({"at": [0, 0], "warn_ms": 1500});
        scenario(
            json!({"bots": [{"name": "A", "at": [0, 0], "brain": brain}], "hazards": [hazard]}),
        )
    };
    assert_cured(bot(false), FIRE, "no_dodge", bot(true));
}

#[test]
fn a_bot_that_walks_into_the_fire() {
    assert_found(lesson("walked-back-in"), FIRE, "walked_back_in", ("movement.keep_out", "true"));
    let walk =
        |y: i32| ordered(json!([{"move_to": [30, y]}]), json!({"hazards": [{"at": [15, 0]}]}));
    assert_cured(walk(0), FIRE, "walked_in", walk(25));
}

#[test]
fn repeats_fold_into_one_finding_that_points_at_the_first() {
    let fire = |start_ms| json!({"at": [0, 0], "start_ms": start_ms, "duration_ms": 500});
    let found =
        findings(ordered(json!([]), json!({"hazards": [fire(1000), fire(2000), fire(8000)]})), 300);
    let brief: Vec<_> = found.iter().map(|it| (&it.bot[..], it.tick, it.times)).collect();
    assert_eq!(brief, [("Puppet", 24, 2)]);
}
