//! Movement rules, and orders that stay or go to many.

use serde_json::{Value, json};

use crate::support::{Played, distance, play, play_with};

/// A tank on a boss that only casts, a priest, and a mage that has these rules.
fn fight(rules: Value) -> Value {
    json!({
        "brains": {"mine": {"rules": rules}},
        "bots": [
            {"name": "Mage", "class": "mage", "at": [-6, 12], "brain": "mine"},
            {"name": "Priest", "class": "priest", "at": [-8, -12]},
            {"name": "Paladin", "class": "paladin", "at": [8, 0], "max_health": 100_000},
        ],
        "enemies": [{"name": "Wyrm", "kind": "boss", "at": [12, 0], "max_health": 1e7, "mechanics": [
            {"does": "blast", "name": "Breath", "with": {"first_ms": 5000, "every_ms": 20_000,
                "cast_ms": 6000, "damage": 0.6, "danger": 0, "radius": 80}},
        ]}],
        "walls": [{"from": [-12, -5], "to": [-12, 5]}],
        "markers": [{"name": "Rock", "kind": "waypoint", "at": [0, 25]}],
    })
}

fn rule(when: Value, go: Value) -> Value {
    json!([{"name": "Rule", "priority": 230, "when": when, "go": go}])
}

fn ending_of(go: Value) -> Played {
    let played = play(fight(rule(json!([]), go.clone())), 10.0);
    assert_eq!(played.report.metrics.jitter, 0, "{go}");
    played
}

fn gap(played: &Played, other: &str) -> f64 {
    distance(played.unit("Mage").at, played.unit(other).at)
}

/// The first and the last time, in seconds, at which the rule asks.
fn asks(scene: Value, seconds: f64) -> Option<[f64; 2]> {
    let played = play(scene, seconds);
    let times: Vec<_> = played
        .events("request")
        .filter(|it| it["source"] == "Rule")
        .map(|it| it["t_ms"].as_f64().unwrap())
        .collect();
    Some([times.first()?, times.last()?].map(|it| (it / 500.0).round() / 2.0))
}

#[test]
fn a_bot_hides_while_the_cast_lasts_and_then_fights_again() {
    let scene = fight(rule(json!([{"enemy_casts": "Breath"}]), json!({"hide_from": "caster"})));
    let hidden = play(scene.clone(), 11.5);
    assert!(hidden.unit("Mage").at[0] < -12.0 && hidden.unit("Mage").health == 1.0);
    assert!(
        hidden.events("unit").any(|it| it["name"] == "Priest" && it["health"].as_f64() < Some(0.9))
    );
    let later = play(scene, 20.0);
    assert!(later.actions("Mage").len() > hidden.actions("Mage").len() + 2);
    assert_eq!(later.report.metrics.jitter, 0);
}

#[test]
fn each_goal_takes_the_bot_where_it_says() {
    assert!(distance(ending_of(json!({"to": [-30, 20]})).unit("Mage").at, [-30.0, 20.0]) <= 2.0);
    assert!(distance(ending_of(json!({"to": "Rock"})).unit("Mage").at, [0.0, 25.0]) <= 2.0);
    assert!(gap(&ending_of(json!({"to": "healer", "yards": 4})), "Priest") <= 4.0);
    assert!(gap(&ending_of(json!({"away_from": "Wyrm", "yards": 35})), "Wyrm") >= 35.0);
    let apart = ending_of(json!({"away_from": "allies", "yards": 30}));
    assert!(gap(&apart, "Priest").min(gap(&apart, "Paladin")) >= 30.0);
    for (way, least, most) in [("behind", -1.0, -0.7), ("beside", -0.5, 0.5)] {
        let played = ending_of(json!({way: "boss"}));
        let [boss, tank, mage] = ["Wyrm", "Paladin", "Mage"].map(|it| played.unit(it).at);
        let dot =
            (tank[0] - boss[0]) * (mage[0] - boss[0]) + (tank[1] - boss[1]) * (mage[1] - boss[1]);
        let cosine = dot / distance(tank, boss) / distance(mage, boss);
        assert!((least..=most).contains(&cosine) && gap(&played, "Wyrm") < 5.0, "{way}: {cosine}");
    }
    let ring = json!([{"input": {"distance_to": "Rock"}, "curve": {"shape": "bell", "from": 6, "to": 14}}]);
    let best = ending_of(json!({"best_spot": "Rock", "consider": ring}));
    assert!((distance(best.unit("Mage").at, [0.0, 25.0]) - 10.0).abs() < 1.0);
}

#[test]
fn a_tank_turns_its_enemy_to_face_away_from_the_group() {
    let mut scene =
        fight(json!([{"name": "Turn", "priority": 230, "go": {"turn_away": "target"}}]));
    (scene["bots"][0]["brain"], scene["bots"][2]["brain"]) = (json!(true), json!("mine"));
    let played = play(scene, 4.0);
    assert!(
        played.won("Paladin", "Turn")
            && played.unit("Paladin").at[0] > played.unit("Wyrm").at[0] + 2.0
    );
}

#[test]
fn a_route_is_walked_round_and_round() {
    let corners = [[-6.0, 12.0], [4.0, 12.0], [4.0, 22.0], [-6.0, 22.0]];
    let path = ending_of(json!({"round": corners, "yards": 1})).path("Mage");
    let mut passed: Vec<_> = path
        .iter()
        .filter_map(|&at| corners.iter().position(|&it| distance(it, at) < 1.0))
        .collect();
    passed.dedup();
    assert_eq!(passed[..7], [0, 1, 2, 3, 0, 1, 2]);
}

#[test]
fn a_rule_asks_just_while_its_conditions_hold() {
    let when = |conditions: Value| asks(fight(rule(conditions, json!({"to": "self"}))), 14.0);
    assert_eq!(when(json!([{"enemy_casts": "Breath"}])), Some([5.0, 11.0]));
    assert_eq!(
        when(json!([{"during": {"from_ms": 2000, "to_ms": 3000, "every_ms": 6000}}])),
        Some([2.0, 9.0])
    );
    assert_eq!(
        when(
            json!([{"input": "fight_time", "above": 3}, {"not": {"input": "fight_time", "above": 7}}])
        ),
        Some([3.0, 7.0])
    );
    assert_eq!(when(json!([{"input": "health", "below": 0.9}])).map(|it| it[0]), Some(11.0));
    assert_eq!(when(json!([{"target_of": "Wyrm"}])), None);
    let mut alone =
        fight(rule(json!([{"input": "target_distance", "below": 5}]), json!({"to": "Rock"})));
    alone["enemies"] = json!([]);
    assert_eq!(asks(alone, 3.0), None);
}

#[test]
fn who_picks_by_role_class_group_or_name() {
    for (who, is_for_it) in [
        ("ranged", true),
        ("mage", true),
        ("party", true),
        ("Mage", true),
        ("healer", false),
        ("Priest", false),
    ] {
        let rules = json!([{"name": "Rule", "priority": 230, "who": [who], "go": {"to": "Rock"}}]);
        assert_eq!(asks(fight(rules), 1.0).is_some(), is_for_it, "{who}");
    }
}

#[test]
fn a_rule_is_one_source_among_the_others() {
    let scene = fight(rule(json!([]), json!({"to": "Rock"})));
    let low = play_with(scene.clone(), 4.0, &[("brain.mine.rule.Rule.priority", "100")]);
    assert!(distance(low.unit("Mage").at, [0.0, 25.0]) > 10.0);
    let mut burning = scene;
    burning["hazards"] = json!([{"at": [0, 25], "start_ms": 4000, "warn_ms": 1500}]);
    let played = play(burning, 10.0);
    assert!(played.won("Mage", "boss_mechanic"));
    assert_eq!((played.report.metrics.hazard_damage, played.report.metrics.jitter), (0.0, 0));
}

#[test]
fn taking_the_brain_away_in_mid_fight_lets_the_bot_go() {
    let mut scene = fight(rule(json!([]), json!({"to": [-50, 30]})));
    scene["events"] =
        json!([{"at_ms": 2000, "do": "edit", "name": "Mage", "set": {"brain": true}}]);
    assert_eq!(asks(scene.clone(), 6.0), Some([0.0, 2.0]));
    assert!(gap(&play(scene, 8.0), "Wyrm") < 30.0);
}

#[test]
fn an_order_that_stays_holds_a_whole_role_or_group_without_jitter_until_it_ends() {
    let ordered = |bots: &str, seconds, stay: bool| {
        let mut scene = fight(json!([]));
        let order = json!({"do": "order", "bot": bots, "move_to": [-25, 20], "every_ms": 50,
            "until_ms": 10_000, "stay": stay});
        scene["events"] = json!([order]);
        play(scene, seconds)
    };
    let is_there = |played: &Played, bot| distance(played.unit(bot).at, [-25.0, 20.0]) < 0.1;
    assert!(ordered("ranged", 9.5, false).report.metrics.jitter > 10);
    let role = ordered("ranged", 9.5, true);
    assert_eq!(
        (is_there(&role, "Mage"), is_there(&role, "Priest"), role.report.metrics.jitter),
        (true, false, 0)
    );
    let group = ordered("party", 9.5, true);
    assert!(["Mage", "Priest", "Paladin"].iter().all(|it| is_there(&group, it)));
    assert!(!is_there(&ordered("ranged", 13.0, true), "Mage"));
}
