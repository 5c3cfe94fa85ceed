//! Target rules, and the matcher as an input and as a place.

use arbiter_arena::lab::Batch;
use arbiter_arena::scenario::{BrainFile, Link, Scenario};
use serde_json::{Value, json};

use crate::party_scenes::{TOUGH, bot, with};
use crate::support::{Played, distance, play, scenario};

/// A mage with a brain, among enemies that stay where they are. All of them are idle but the two wolves.
fn zoo(brain: Value) -> Value {
    let still = |name, kind, at: [i32; 2]| {
        json!({"name": name, "kind": kind, "at": at,
        "speed": 0.5, "max_health": TOUGH, "mechanics": []})
    };
    json!({
        "bots": [with(bot("Bot", "mage", [0, 0]), json!({"brain": "mine"})), with(bot("Cleric",
            "priest", [-25, 0]), json!({"team": "red", "brain": false}))],
        "enemies": [
            with(still("Wolf", "normal", [12, 0]), json!({"count": 2, "spread": 1})),
            still("Dragon", "boss", [0, 28]),
            with(still("Ogre", "elite", [0, -22]), json!({"health": 0.5})),
            still("Post", "dummy", [20, 20]),
        ],
        "brains": {"mine": brain},
    })
}

fn target_under(rules: Value) -> Option<String> {
    play(zoo(json!({"targets": rules})), 1.5).unit("Bot").target.clone()
}

fn rule(matcher: &str, priority: impl Into<Value>) -> Value {
    json!({"name": matcher, "match": matcher, "priority": priority.into()})
}

#[test]
fn each_sort_of_match_picks_its_enemy() {
    let cases = [
        ("boss", "Dragon"),
        ("Elite", "Ogre"),
        ("dummy", "Post"),
        ("healer", "Cleric"),
        ("Dragon", "Dragon"),
        ("Wolf 2", "Wolf 2"),
        ("idle", "Ogre"),
    ];
    for (matcher, enemy) in cases {
        assert_eq!(target_under(json!([rule(matcher, 50)])).as_deref(), Some(enemy), "{matcher}");
    }
    assert!(target_under(json!([rule("Wolf", 50), rule("any", 40)])).unwrap().starts_with("Wolf"));
}

#[test]
fn the_first_rule_that_fits_counts_and_then_the_highest_priority() {
    assert_eq!(target_under(json!([rule("elite", 40), rule("boss", 60)])).unwrap(), "Dragon");
    assert_eq!(
        target_under(json!([rule("Dragon", 2), rule("boss", 60), rule("elite", 40)])).unwrap(),
        "Ogre"
    );
    assert_eq!(target_under(json!([rule("any", "never")])), None);
}

#[test]
fn who_and_when_narrow_a_rule_and_a_score_picks_within_it() {
    let dragon_with = |more| {
        target_under(json!([with(rule("boss", 60), more), rule("dummy", 40)])).unwrap() == "Dragon"
    };
    assert!(dragon_with(json!({"who": ["ranged"]})) && !dragon_with(json!({"who": ["healer"]})));
    assert!(dragon_with(json!({"when": [{"input": "target_distance", "above": 25}]})));
    assert!(!dragon_with(json!({"when": [{"input": "target_distance", "below": 25}]})));
    let weakest = json!({"consider": [{"input": "target_health", "curve": [[0, 1], [1, 0.2]]}]});
    assert_eq!(target_under(json!([with(rule("any", 50), weakest)])).unwrap(), "Ogre");
}

#[test]
fn a_bot_keeps_its_target_unless_another_leads_by_the_margin() {
    let target_after = |health: f64| {
        let weakest = with(
            rule("any", 50),
            json!({"consider": [{"input": "target_health",
            "curve": [[0, 1], [1, 0]]}]}),
        );
        let mut scene = zoo(json!({"targets": [weakest]}));
        scene["events"] =
            json!([{"at_ms": 1000, "do": "set_health", "unit": "Post", "health": health}]);
        play(scene, 3.0).unit("Bot").target.clone().unwrap()
    };
    assert_eq!([0.45, 0.35].map(target_after), ["Ogre", "Post"]);
}

#[test]
fn never_also_holds_for_an_ability_that_may_pick_any_enemy() {
    let interrupts = |targets: Value| {
        let scene = json!({
            "bots": [with(bot("Bot", "mage", [0, 0]), json!({"brain": "mine"}))],
            "enemies": [{"name": "Wolf", "at": [8, 0], "max_health": TOUGH}, {"name": "Witch",
                "kind": "caster", "at": [0, 20]}],
            "brains": {"mine": {"targets": targets}},
        });
        play(scene, 6.0).report.metrics.interrupts
    };
    assert_eq!([json!([]), json!([rule("Witch", "never")])].map(interrupts), [1, 0]);
}

fn duel_of_pairs(brain: Value) -> Played {
    let rival =
        |name, kit, at| with(bot(name, kit, at), json!({"team": "red", "max_health": 9000}));
    let own =
        |name, kit, at| with(bot(name, kit, at), json!({"brain": "mine", "max_health": 9000}));
    let bots = json!([
        own("Mage", "mage", [-12, 0]),
        own("Monk", "monk melee", [-6, 0]),
        rival("Fury", "warrior", [2, 0]),
        rival("Cleric", "priest", [14, 6])
    ]);
    play(json!({"bots": bots, "brains": {"mine": brain}}), 6.0)
}

#[test]
fn a_brain_can_polymorph_their_healer_and_its_side_then_leaves_that_alone() {
    let healer = json!([{"input": {"target_is": "healer"}, "curve": [[0, 0], [1, 1]]}]);
    let played = duel_of_pairs(json!({"abilities": {"Polymorph": {"consider": healer}}}));
    assert!(
        played.actions("Mage").contains(&("Polymorph", "Cleric")),
        "{:?}",
        played.actions("Mage")
    );
    assert_eq!(played.unit("Cleric").health, 1.0);
    assert!(duel_of_pairs(json!({})).actions("Mage").iter().all(|it| it.0 != "Polymorph"));
}

#[test]
fn an_aura_that_breaks_on_damage_does() {
    // The witch poisons the mage as soon as it is free to.
    let is_poisoned = |targets: Value| {
        let poison = json!({"does": "poison", "with": {"first_ms": 3000, "damage_per_s": 0.1}});
        let sheep = json!({"name": "Sheep", "aim": "enemy", "range": 30, "cooldown_ms": 60_000,
            "effects": [{"aura": {"duration_ms": 20_000, "control": "confuse", "breaks_on_damage": true}}]});
        let dart = json!({"name": "Dart", "aim": "enemy", "range": 30, "effects": [{"damage": 1}]});
        let kit = json!({"role": "ranged", "title": "Mage", "scan_range": 30, "band": [0, 30],
        "body": {"max_health": TOUGH}, "abilities": [
            {"spell": sheep, "tier": "burst", "score": {"damage": {"base": 1}}},
            {"spell": dart, "tier": "rotation", "score": {"damage": {"base": 0.1}}},
        ]});
        let scene = json!({
            "classes": {"mage": [kit]},
            "bots": [with(bot("Mage", "mage", [0, 0]), json!({"brain": "mine"}))],
            "enemies": [{"name": "Wolf", "at": [17, 0], "max_health": TOUGH, "speed": 0.5},
                {"name": "Witch", "kind": "caster", "at": [-16, 0], "max_health": TOUGH, "mechanics": [poison]}],
            "brains": {"mine": {"targets": targets}},
        });
        play(scene, 8.0).unit("Mage").health < 0.99
    };
    assert_eq!([json!([]), json!([rule("Witch", 50)])].map(is_poisoned), [false, true]);
}

#[test]
fn a_rule_can_keep_away_from_a_sort_of_enemy() {
    let away = json!({"name": "Shy", "priority": 230, "go": {"away_from": {"enemy": "elite"}, "yards": 40}});
    let played = play(zoo(json!({"rules": [away]})), 6.0);
    assert!(distance(played.unit("Bot").at, played.unit("Ogre").at) >= 40.0);
}

#[test]
fn target_rules_survive_a_file_and_a_link() {
    let rules = json!([
        {"name": "Let it sleep", "match": "Dragon", "priority": "never"},
        {"name": "Their healer", "who": ["melee"], "match": "healer", "priority": 60},
        {"name": "Weakest add", "match": "add", "priority": 50, "consider": [{"input":
            "target_health", "curve": [[0, 1], [1, 0.2]]}]},
        {"name": "Assist", "match": {"target_of": "tank"}, "priority": 40},
    ]);
    let file = BrainFile::from_bytes(
        json!({"version": 1, "name": "Picky",
        "targets": rules})
        .to_string()
        .as_bytes(),
    )
    .unwrap();
    for text in [file.to_json(), file.fragment()] {
        assert_eq!(BrainFile::from_bytes(text.as_bytes()).unwrap(), file);
    }
    let scene = scenario(zoo(json!({"targets": rules})));
    assert_eq!(Link::parse(&Link::new(scene.clone()).fragment()).unwrap().scenario, scene);
}

#[test]
fn a_mistake_gets_its_place_its_cause_and_a_suggestion() {
    let nested = json!({"target_of": {"enemy": {"target_of": "tank"}}});
    let many: Vec<_> = (0..17)
        .map(|number| with(rule("any", 5), json!({"name": format!("Rule {number}")})))
        .collect();
    let cases = [
        (json!([rule("Dragn", 5)]), "targets[0].match", "did you mean \"Dragon\""),
        (json!([rule("heeler", 5)]), "targets[0].match", "did you mean \"healer\""),
        (json!([rule("any", 101)]), "targets[0].priority", "from 1 to 100, or \"never\""),
        (json!([rule("any", 5), rule("any", 6)]), "targets[1].name", "already called"),
        (
            json!([with(rule("any", 5), json!({"match": nested}))]),
            "targets[0].match",
            "cannot hold another",
        ),
        (json!(many), "targets", "16"),
    ];
    for (rules, place, cause) in cases {
        let error = Scenario::from_json(
            &with(zoo(json!({"targets": rules})), json!({"version": 1})).to_string(),
        )
        .unwrap_err();
        assert!(error.place.contains(place) && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn in_the_mirror_match_their_healer_first_wins_clearly_more_often() {
    let (plain, mut picky) =
        (Scenario::builtin("mirror").unwrap(), Scenario::builtin("mirror").unwrap());
    let brain = json!({"version": 1, "name": "Picky", "targets": [rule("healer", 60)]});
    picky.give_brain(&BrainFile::from_bytes(brain.to_string().as_bytes()).unwrap()).unwrap();
    let mut batch = Batch::new(plain, 3001..=3200, 2400).unwrap();
    batch.add("picky", picky).unwrap();
    let runs = batch.trials().map(|it| it.run()).collect();
    let results = batch.finish(runs);
    let [usual, own] = [0, 1].map(|variant| results.mean(variant, "won").unwrap().mean);
    assert!(own >= usual + 0.12, "{own} against {usual}");
}
