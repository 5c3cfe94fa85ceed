//! What `docs/design.md` says that a scenario or a control shows, it shows.

use std::collections::BTreeSet;

use arbiter_arena::movement::NamedPriority;
use arbiter_arena::scenario::{Link, Profile, Scenario, Setting, Settings};
use arbiter_arena::scoring::{Category, Context, Role};
use arbiter_arena::teaching::Lesson;
use serde_json::json;
use strum::VariantArray;

use crate::support::{Played, play_builtin, play_with};

fn texts(played: &Played, kind: &str, field: &str) -> BTreeSet<String> {
    let all = played.trace.iter().filter(|it| it["event"] == kind);
    all.map(|it| it[field].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_name_on_the_page_is_a_scenario_a_lesson_or_a_setting() {
    let page = std::fs::read_to_string("docs/design.md").unwrap();
    assert!(!page.to_lowercase().contains("no scenario"));
    let names: Vec<_> = page.split('`').skip(1).step_by(2).filter(|it| !it.contains(' ')).collect();
    assert!(names.len() > 60);
    for name in names {
        let is_known = match name.strip_prefix("#lesson/") {
            Some(lesson) => lesson == "NAME" || Lesson::named(lesson).is_ok(),
            None if Profile::builtins().any(|(it, _)| it == name) => true,
            None if name.contains('-') => Scenario::builtin(name).is_ok(),
            None if name.contains('.') && !name.starts_with('.') => Setting::find(name).is_ok(),
            None => true,
        };
        assert!(is_known, "{name}");
    }
}

#[test]
fn six_scenarios_use_all_nineteen_priorities() {
    let fights = [
        ("dungeon", 70.0),
        ("raid", 40.0),
        ("quest", 120.0),
        ("battleground", 60.0),
        ("requests", 5.0),
        ("pitfall-mode-first", 10.0),
    ];
    let used: BTreeSet<_> = (fights.iter())
        .flat_map(|&(name, seconds)| texts(&play_builtin(name, seconds, &[]), "request", "source"))
        .collect();
    let unused = NamedPriority::VARIANTS.iter().filter(|it| !used.contains(&it.to_string()));
    assert_eq!(unused.collect::<Vec<_>>(), [&NamedPriority::Idle; 0]);
}

#[test]
fn four_systems_make_one_move_with_the_arbiter_and_shake_without_it() {
    let [direct, arbiter] = ["direct", "arbiter"]
        .map(|it| play_builtin("four-systems", 8.0, &[("movement.mode", it)]).report.metrics);
    assert!(direct.move_commands == direct.requests && direct.jitter > 50);
    assert_eq!((arbiter.requests, arbiter.move_commands, arbiter.jitter), (direct.requests, 1, 0));
}

#[test]
fn the_default_slot_leads_home_after_every_kind_of_request_until_it_is_cancelled() {
    let played = play_builtin("requests", 18.0, &[]);
    let arrivals =
        played.events("ending").filter(|it| it["bot"] == "Puppet" && it["ending"] == "arrived");
    assert_eq!(arrivals.count(), 4);
    played.assert_ends_at("Puppet", [-18.0, 0.0]);

    let events = json!([
        {"do": "order", "bot": "Puppet", "source": "home", "move_to": [30, 0], "default_slot": true},
        {"at_ms": 1000, "do": "cancel", "bot": "Puppet", "source": "home"},
    ]);
    let scene =
        json!({"bots": [{"name": "Puppet", "at": [0, 0], "brain": false}], "events": events});
    play_with(scene, 3.0, &[]).assert_ends_at("Puppet", [7.0, 0.0]);
}

#[test]
fn a_short_queue_overflows_and_a_throttled_source_asks_less() {
    let with = |settings: &[(&str, &str)]| play_builtin("void-zone", 20.0, settings);
    assert!(with(&[("movement.queue_limit", "1")]).verdicts().contains(&"queue_full"));
    let dodges =
        |played: Played| played.events("request").filter(|it| it["priority"] == 250).count();
    assert!(dodges(with(&[("movement.throttle_ms.boss_mechanic", "500")])) * 2 < dodges(with(&[])));
}

#[test]
fn serving_by_tier_keeps_the_fighters_out_of_the_fire() {
    let [by_tier, in_turn] = ["true", "false"].map(|it| {
        play_builtin("crowded-queue", 9.0, &[("scheduler.priority_by_tier", it)]).report.metrics
    });
    assert_eq!((by_tier.hazard_damage, by_tier.reaction_ms), (0.0, 50.0));
    assert!(in_turn.hazard_damage > 0.3 && in_turn.reaction_ms > 500.0);
}

#[test]
fn the_nearest_enemy_may_be_chosen_over_the_one_that_ranks_first() {
    let scene = json!({
        "bots": [{"name": "Mage", "class": "mage", "at": [0, 0]}],
        "enemies": [
            {"name": "Post", "kind": "dummy", "at": [-8, 0], "max_health": 100_000},
            {"name": "Witch", "kind": "caster", "at": [24, 0]},
        ],
    });
    let target = |it| {
        play_with(scene.clone(), 1.0, &[("perception.target", it)]).unit("Mage").target.clone()
    };
    assert_eq!(["best", "nearest"].map(|it| target(it).unwrap()), ["Witch", "Post"]);
}

#[test]
fn the_filters_leave_the_warlock_without_a_target() {
    let played = play_builtin("filters", 6.0, &[]);
    assert!(played.verdicts().contains(&"unreachable"));
    assert_eq!(played.unit("Warlock").target, None);
    assert_eq!(played.unit("Wolf").target.as_deref(), Some("Stranger"));
}

#[test]
fn every_change_has_its_command_refused_although_no_value_differs() {
    let played = play_builtin("placement-changes", 6.0, &[]);
    let refusals = played.events("placement").filter(|it| it["step"] == "refused");
    assert_eq!(refusals.count(), 7);
    let stayed = played.report.units.iter().filter(|it| it.at[0] < 0.0);
    assert_eq!(stayed.map(|it| &it.name[..]).collect::<Vec<_>>(), ["Entity", "Session"]);
}

#[test]
fn each_body_slides_as_far_as_its_shape_needs() {
    assert_eq!(play_builtin("placement-bodies", 2.0, &[]).report.units.len(), 5);
    let played = play_builtin("placement-bodies", 4.0, &[]);
    let room = ["Empty", "Unavailable", "Two scales"].map(|it| played.unit(it).at[0].abs());
    assert!(room.is_sorted() && room[2] > 6.0 * 0.39, "{room:?}");
}

#[test]
fn a_global_multiplier_scales_each_roles_own() {
    let mut settings = Settings::default();
    let points = |settings: &Settings| {
        [Role::Healer, Role::Melee]
            .map(|it| settings.scorer(it, Context::Group).term(Category::Damage, 1.0).points)
    };
    let before = points(&settings);
    for _ in 0..2 {
        settings.set("scoring.global.damage", 2.0).unwrap();
        assert_eq!(points(&settings), before.map(|it| it * 2.0));
    }
    let file = Profile::of("Doubled", &settings).to_json();
    assert_eq!(Profile::from_bytes(file.as_bytes()).unwrap(), Profile::of("Doubled", &settings));
    assert!(file.contains("global_multipliers"));
}

#[test]
fn the_manuals_figures_are_of_this_engine() {
    let page = std::fs::read_to_string("docs/figures.md").unwrap();
    assert!(page.contains(&format!("`{}`", Link::current_revision())), "run ./x figures");
}
