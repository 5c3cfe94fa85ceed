//! An edit changes one property of one thing.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{bodies, seeded, seek, session_of};
use crate::movement::NamedPriority;
use crate::scenario::{EnemySpec, EntitySpec, EventAction, InputError, Patch, Point, Scenario};
use crate::session::{Session, Since};
use crate::world::{Mechanic, MechanicKind, Phase, Unit};

fn fight() -> Session {
    session_of(json!({
        "bots": [
            {"name": "Tank", "at": [-10, 0]},
            {"name": "Priest", "class": "priest", "at": [-20, 3], "priorities": {"kiting": 30}},
            {"name": "Hunter", "class": "hunter", "at": [-22, -4]},
            {"name": "Mage", "class": "mage", "at": [-20, 8], "count": 2},
        ],
        "enemies": [{"name": "Boss", "kind": "boss", "at": [5, 0]}],
        "hazards": [{"name": "Fire", "at": [-30, -20], "radius": 4, "speed": 2}],
        "walls": [{"name": "Gate", "from": [30, 10], "to": [30, 20]}],
        "markers": [{"name": "Lever", "kind": "lever", "at": [50, 30]}],
    }))
}

/// Edits as the page does: by changing the thing on show.
fn amend(
    session: &mut Session,
    name: &str,
    since: Since,
    change: impl FnOnce(&mut EntitySpec),
) -> Result<(), InputError> {
    let before = entity(session, name);
    let mut after = before.clone();
    change(&mut after);
    let edit = EventAction::Edit { name: name.into(), set: Patch::between(&before, &after) };
    session.act(&[edit], since).inspect(|()| session.timeline.catch_up(|_| true))
}

fn set(session: &mut Session, name: &str, since: Since, fields: &Value) -> Result<(), InputError> {
    let patch: Patch = serde_json::from_value(fields.clone()).unwrap();
    amend(session, name, since, |entity| *entity = patch.applied_to(entity).unwrap())
}

fn amend_boss(session: &mut Session, since: Since, change: impl FnOnce(&mut EnemySpec)) {
    let change = |entity: &mut EntitySpec| {
        let EntitySpec::Enemy(boss) = entity else { panic!("{entity:?}") };
        boss.spell_out_ids();
        change(boss);
    };
    amend(session, "Boss", since, change).unwrap();
}

fn add_mechanic(session: &mut Session, does: MechanicKind) {
    let id = Some(session.document().fresh_entry_id("Boss", "mechanics"));
    let mechanic = Mechanic { id, does, ..Mechanic::default() };
    amend_boss(session, Since::Now, |boss| boss.mechanics.as_mut().unwrap().push(mechanic));
}

fn entity(session: &Session, name: &str) -> EntitySpec {
    session.document().entity(name, session.edit_time_ms(Since::Now)).unwrap()
}

fn unit<'a>(session: &'a Session, name: &str) -> &'a Unit {
    let world = &session.timeline.run().state.world;
    &world.units[world.find(name).unwrap()]
}

fn events(session: &Session) -> Value {
    json!(session.document().events)
}

#[test]
fn an_edit_in_mid_fight_records_one_property_and_raises_nobody() {
    let mut session = fight();
    seek(&mut session, 600);
    set(&mut session, "Boss", Since::Now, &json!({"loot": true})).unwrap();
    let edit = json!({"at_ms": 30_000, "do": "edit", "name": "Boss", "set": {"loot": true}});
    assert_eq!(events(&session), json!([edit]));

    seek(&mut session, 100);
    session.act(&[EventAction::Kill { unit: "Boss".into() }], Since::Now).unwrap();
    seek(&mut session, 620);
    assert!(!unit(&session, "Boss").is_alive());
}

#[test]
fn changes_to_a_list_at_different_times_all_hold() {
    let mut session = fight();
    seek(&mut session, 100);
    add_mechanic(&mut session, MechanicKind::Adds);
    seek(&mut session, 0);
    add_mechanic(&mut session, MechanicKind::Fear);
    let phase = Phase { id: Some(1), below: Some(0.5), ..Phase::default() };
    amend_boss(&mut session, Since::Now, |boss| boss.phases.push(phase));
    amend_boss(&mut session, Since::Now, |boss| {
        boss.mechanics.as_mut().unwrap().remove(0);
    });

    seek(&mut session, 200);
    let spells: Vec<_> = unit(&session, "Boss").spells().map(|(_, it)| &it.name.text).collect();
    assert_eq!(spells, ["Ruin", "Wither", "fear", "adds"]);
    assert!(matches!(entity(&session, "Boss"), EntitySpec::Enemy(boss) if boss.phases.len() == 1));
}

#[test]
fn from_the_start_changes_the_property_everywhere_and_nothing_else() {
    let mut session = fight();
    seek(&mut session, 100);
    add_mechanic(&mut session, MechanicKind::Adds);
    set(&mut session, "Boss", Since::Now, &json!({"level": 70, "heroic": true})).unwrap();
    seek(&mut session, 400);
    let fields = json!({"level": 65, "mechanics": {"4": {"with": {"count": 5}}}});
    set(&mut session, "Boss", Since::Start, &fields).unwrap();

    let boss = json!({"name": "Boss", "kind": "boss", "at": [5.0, 0.0], "level": 65});
    assert_eq!(json!(session.document().enemies), json!([boss]));
    let adds = json!({"id": 4, "does": "adds", "with": {"count": 5}});
    assert_eq!(events(&session)[0]["set"], json!({"heroic": true, "mechanics": {"4": adds}}));
}

#[test]
fn a_wall_that_is_moved_later_and_deleted_earlier_stays_away() {
    let mut session = fight();
    seek(&mut session, 200);
    set(&mut session, "Gate", Since::Now, &json!({"to": [35, 20]})).unwrap();
    assert_eq!(session.timeline.run().state.world.layout.walls[0].to.x, 35.0);
    seek(&mut session, 100);
    session.act(&[EventAction::Remove { name: "Gate".into() }], Since::Now).unwrap();
    seek(&mut session, 300);
    assert!(session.timeline.run().state.world.layout.walls.is_empty());
}

#[test]
fn a_unit_keeps_its_mana_cooldowns_and_target() {
    let mut session = fight();
    seek(&mut session, 300);
    let state = |it: &Unit| (it.resource, it.ready_ms.clone(), it.target, it.health, it.at);
    for name in ["Mage 1", "Boss"] {
        let before = state(unit(&session, name));
        assert!(before.1.iter().any(|&ms| ms > 0) && before.2.is_some());
        set(&mut session, name, Since::Now, &json!({"level": 61})).unwrap();
        assert_eq!((state(unit(&session, name)), unit(&session, name).level), (before, 61));
    }
}

#[test]
fn no_wave_of_adds_is_swallowed() {
    let mut session = fight();
    add_mechanic(&mut session, MechanicKind::Adds);
    let units = bodies(&mut session, 600).len();
    seek(&mut session, 100);
    set(&mut session, "Boss", Since::Now, &json!({"loot": true})).unwrap();
    assert_eq!((units, bodies(&mut session, 600).len()), (13, 13));
}

#[test]
fn a_new_class_brings_its_pet_and_keeps_the_share_of_health() {
    let mut session = fight();
    let health_at = |tick| {
        seek(&mut session, tick);
        unit(&session, "Tank").health_share()
    };
    let health = (200..600).map(health_at).find(|&share| share < 1.0).unwrap();
    set(&mut session, "Tank", Since::Now, &json!({"class": "hunter"})).unwrap();
    set(&mut session, "Hunter", Since::Now, &json!({"class": "rogue"})).unwrap();
    let world = &session.timeline.run().state.world;
    assert_eq!(["Tank's wolf", "Hunter's wolf"].map(|it| world.find(it).is_some()), [true, false]);
    assert!((unit(&session, "Tank").health_share() - health).abs() < 1e-6);
}

#[test]
fn a_moving_hazard_goes_on_from_where_it_is() {
    let mut session = fight();
    seek(&mut session, 200);
    let fields = json!({"radius": 5, "speed": 1, "direction": 90, "grow_per_s": 1});
    set(&mut session, "Fire", Since::Now, &fields).unwrap();
    for (tick, centre, radius) in [(200, [-10.0, -20.0], 5.0), (240, [-10.0, -18.0], 7.0)] {
        let world = &session.timeline.seek(tick).state.world;
        let (at, size) = world.hazards[0].shape(world.now_ms).bounds();
        assert!(at.distance(centre.into()) < 1e-3 && (size - radius).abs() < 1e-3, "{at} {size}");
    }
}

#[test]
fn an_edit_that_a_later_one_cannot_follow_is_refused_with_that_one_s_time() {
    let mut session = fight();
    seek(&mut session, 100);
    let fields = json!({"mechanics": {"1": {"with": {"radius": 9}}}});
    set(&mut session, "Boss", Since::Now, &fields).unwrap();
    seek(&mut session, 0);
    let error = set(&mut session, "Boss", Since::Now, &json!({"kind": "caster"})).unwrap_err();
    assert_eq!((error.facts.subject.as_deref(), error.facts.at_ms), (Some("Boss"), Some(5000)));
}

#[test]
fn a_priority_for_all_bots_reaches_those_with_a_number_of_their_own() {
    let kiting = NamedPriority::Kiting;
    for (tick, since) in [(0, Since::Now), (100, Since::Now), (100, Since::Start)] {
        let mut session = fight();
        seek(&mut session, tick / 2);
        let own =
            EventAction::SetPriority { bot: "Mage 2".into(), source: kiting, priority: Some(9) };
        session.act(&[own], Since::Now).unwrap();
        seek(&mut session, tick);
        session.set_shared_priority(kiting, 77, since).unwrap();
        let state = &session.timeline.seek(tick).state;
        assert!(state.bots.values().all(|it| it.priority(kiting, &state.settings.tuning).0 == 77));
    }
}

#[test]
fn a_repair_in_a_task_drops_the_later_break_that_would_undo_it() {
    let mut session = session_of(json!({
        "events": [{"at_ms": 4000, "do": "set", "key": "scoring.weight.damage", "value": 50}],
    }));
    let repair = EventAction::Set { key: "scoring.weight.damage".into(), value: 300.0.into() };
    session.act(std::slice::from_ref(&repair), Since::Start).unwrap();
    assert_eq!(session.document().next_override(&repair, 0).map(|it| it.at_ms), Some(4000));

    session.task = Some(session.timeline.run().scenario.clone());
    session.act(&[repair], Since::Start).unwrap();
    assert_eq!(events(&session), json!([]));
}

fn any_change() -> impl Strategy<Value = (&'static str, Value)> {
    let bots = ["Tank", "Priest", "Hunter", "Mage 2"].into_iter().flat_map(|name| {
        let fields = json!([
            {"class": "warlock", "role": null}, {"class": "druid", "role": "healer"}, {"level": 3},
            {"team": "red"}, {"group": "others"}, {"brain": false}, {"leader": true},
            {"explores": true}, {"max_health": 77},
        ]);
        fields.as_array().unwrap().iter().map(|it| (name, it.clone())).collect::<Vec<_>>()
    });
    let others = [
        ("Boss", json!({"kind": "elite"})),
        ("Boss", json!({"heroic": true, "loot": true})),
        ("Boss", json!({"max_health": 500})),
        ("Boss", json!({"mechanics": {"2": {"with": {"every_ms": 900}}}})),
        ("Boss", json!({"mechanics": {"9": {"id": 9, "does": "adds"}}})),
        ("Boss", json!({"phases": {"1": {"id": 1, "below": 0.9, "burn": true}}})),
        ("Fire", json!({"at": [-20, 0], "radius": 9})),
        ("Fire", json!({"speed": 0, "duration_ms": 100})),
        ("Gate", json!({"from": [-15, -9], "to": [-15, 9]})),
        ("Lever", json!({"at": [-10, 5], "opens": "Gate"})),
    ];
    prop_oneof![
        prop::sample::select(bots.collect::<Vec<_>>()),
        prop::sample::select(others.to_vec())
    ]
}

/// What the page would send to put a unit, a setting and a priority back as it shows them.
fn as_shown(session: &Session, name: &str) -> [EventAction; 4] {
    let (unit, source) = (unit(session, name), NamedPriority::BossMechanic);
    let health = (f64::from(unit.health_share()) * 100.0).round() / 100.0;
    [
        EventAction::teleport(name.into(), unit.at.into()),
        EventAction::SetHealth { unit: name.into(), health },
        EventAction::SetPriority { bot: name.into(), source, priority: None },
        EventAction::Set { key: "movement.keep_out".into(), value: true.into() },
    ]
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn edits_that_are_set_back_leave_every_place_and_health_as_it_was(
        tick in prop_oneof![Just(0), 1..400_u32],
        changes in prop::collection::vec(any_change(), 1..4),
        since in prop::sample::select(vec![Since::Now, Since::Start]),
        moved in prop::sample::select(vec!["Tank", "Priest"]),
    ) {
        let mut session = fight();
        let expected = bodies(&mut session, 500);
        seek(&mut session, tick);
        let mut undone = Vec::new();
        for (name, fields) in changes {
            undone.push((name, entity(&session, name)));
            // A change of the boss's kind may leave another change without its mechanic.
            let _ = set(&mut session, name, since, &fields);
        }
        for (name, before) in undone.into_iter().rev() {
            amend(&mut session, name, since, |entity| *entity = before).unwrap();
        }

        let back = as_shown(&session, moved);
        let away = [
            EventAction::teleport(moved.into(), Point(40.0, -30.0)),
            EventAction::SetHealth { unit: moved.into(), health: 0.0 },
            EventAction::SetPriority { bot: moved.into(), source: NamedPriority::BossMechanic, priority: Some(1) },
            EventAction::Set { key: "movement.keep_out".into(), value: false.into() },
        ];
        for action in away.into_iter().chain(back) {
            session.act(&[action], Since::Now).unwrap();
            seek(&mut session, tick);
        }
        prop_assert_eq!(events(&session), json!([]));
        prop_assert_eq!(bodies(&mut session, 500), expected);
    }

    #[test]
    fn any_edits_play_on_and_survive_a_file(
        changes in prop::collection::vec((0..300_u32, any_change(), any::<bool>()), 1..8),
    ) {
        let mut session = fight();
        for (tick, (name, fields), is_from_start) in changes {
            seek(&mut session, tick);
            let since = if is_from_start { Since::Start } else { Since::Now };
            let before = entity(&session, name);
            if set(&mut session, name, since, &fields).is_ok() {
                let patch: Patch = serde_json::from_value(fields).unwrap();
                let wanted = patch.applied_to(&before).unwrap();
                prop_assert!(Patch::between(&entity(&session, name), &wanted).is_empty());
            }
        }
        let scenario = session.timeline.seek(400).scenario.clone();
        prop_assert_eq!(&Scenario::from_json(&scenario.to_json()).unwrap(), &*scenario);
    }
}
