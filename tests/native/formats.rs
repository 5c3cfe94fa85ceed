//! Scenario files and links: what is read, and what is said about the rest.

use arbiter_arena::scenario::{Link, Scenario, limits};
use arbiter_arena::sim::Simulation;
use serde_json::{Value, json};

use crate::support::{pack, play, scenario};

#[track_caller]
fn check_error(text: &str, place: &str, cause: &str) {
    let error = Scenario::from_json(text).unwrap_err();
    assert!(error.place.starts_with(place) && error.cause.contains(cause), "{error}");
}

fn with_bot(mut fields: Value) -> String {
    fields["version"] = 1.into();
    fields.as_object_mut().unwrap().entry("bots").or_insert(json!([{"name": "Ada", "at": [0, 0]}]));
    fields.to_string()
}

#[test]
fn broken_json_is_located_by_line() {
    check_error("", "line 1", "empty");
    check_error("{\"version\": 1,\n\"bots\": [", "line 2", "stops short");
    check_error("{\"version\": 1,\n\n oops}", "line 3", "not valid JSON");
    check_error("{\"version\": 1} {}", "line 1", "trailing");
    check_error("{}", "line 1", "missing field `version`");
    check_error("7", "line 1", "expected a scenario");
    check_error(r#"{"version": 2, "novelty": 1}"#, "version", "newer");
}

#[test]
fn a_bad_value_is_located_by_path() {
    let bot = |field: &str, value: Value| {
        let mut bot = json!({"name": "Ada", "at": [0, 0]});
        bot[field] = value;
        json!({"bots": [bot]})
    };
    let event = |event: Value| json!({"events": [event]});
    let cases = [
        (bot("helth", json!(1)), "bots[0].helth", "unknown field"),
        (bot("at", json!("here")), "bots[0].at", "[x, y]"),
        (bot("at", json!([61, 0])), "bots[0].at", "outside the arena"),
        (bot("health", json!(90)), "bots[0].health", "0 to 1"),
        (bot("class", json!("Preist")), "bots[0].class", "did you mean \"priest\""),
        (bot("role", json!("healer")), "bots[0].role", "melee or tank"),
        (bot("name", json!(" ")), "bots[0].name", "1 to 80"),
        (bot("priorities", json!({"kiting": 256})), "bots[0].priorities.kiting", "0 to 255"),
        (json!({"enemies": [{"name": "Ada", "at": [0, 0]}]}), "enemies[0].name", "already called"),
        (json!({"hazards": [{"at": [0, 0], "radius": -1}]}), "hazards[0].radius", "0.1 to"),
        (json!({"walls": [{"from": [0, 0], "to": [1e30, 0]}]}), "walls[0].to", "10000"),
        (
            json!({"settings": {"movement.mdoe": "direct"}}),
            "settings",
            "did you mean \"movement.mode\"",
        ),
        (json!({"settings": {"scoring.curve": 3}}), "settings: scoring.curve", "linear or server"),
        (event(json!({"do": "dance"})), "events[0]", "unknown name `dance`"),
        (event(json!({"do": "kill", "unit": "Adda"})), "events[0].unit", "did you mean \"Ada\""),
        (event(json!({"do": "kill", "unit": "Ada", "at_ms": -1})), "events[0]", "at_ms"),
        (event(json!({"do": "order", "bot": "Ada"})), "events[0]", "exactly one of"),
        (
            event(json!({"do": "order", "bot": "Ada", "move_to": [1]})),
            "events[0]",
            "in \"move_to\"",
        ),
        (
            event(json!({"do": "order", "bot": "Ada", "idle": true, "priority": "kitting"})),
            "events[0]",
            "\"kiting\"",
        ),
        (
            event(json!({"do": "order", "bot": "Ada", "idle": true, "every_ms": 0})),
            "events[0].every_ms",
            "1 to",
        ),
        (
            event(json!({"do": "set", "key": "scheduler.tiers", "value": 5})),
            "events[0]: scheduler.tiers",
            "true or false",
        ),
    ];
    for (fields, place, cause) in cases {
        check_error(&with_bot(fields), place, cause);
    }
}

#[test]
fn each_limit_is_refused_by_name() {
    let crowd = |count: u32| json!([{"name": "Ada", "at": [0, 0], "count": count}]);
    check_error(&" ".repeat(limits::BYTES + 1), "size", "8 MB");
    check_error(&with_bot(json!({"bots": crowd(u32::MAX)})), "units", "limit of 50000");
    check_error(
        &with_bot(json!({"bots": crowd(101), "repeat": {"count": 500}})),
        "units",
        "limit of 50000",
    );
    check_error(&with_bot(json!({"arena": {"width": 10_001}})), "arena.width", "10000");
    check_error(&with_bot(json!({"repeat": {"count": 400, "spacing": 900}})), "repeat", "10000");
    check_error(
        &with_bot(json!({"events": vec![json!({"do": "kill", "unit": "Ada"}); 100_001]})),
        "events",
        "limit of 100000",
    );
    let bomb = Link::parse(&pack(&vec![b' '; limits::BYTES + 1])).unwrap_err();
    assert!(bomb.cause.contains("8 MB"), "{bomb}");
    let distant =
        Link::parse(&pack(br#"{"scenario": {"version": 1}, "tick": 4000000000}"#)).unwrap_err();
    assert!(distant.cause.contains("limit"), "{distant}");
}

#[test]
fn a_file_opens_however_it_was_saved() {
    let text = "{\r\n\"version\": 1, \"title\": \"Zoë’s\"\r\n}\r\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{text}");
    let files = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        b"{\"version\": 1, \"title\": \"Zo\xEB\x92s\"}".to_vec(),
    ];
    for bytes in files {
        assert_eq!(Scenario::from_bytes(&bytes).unwrap().title(), "Zoë’s");
    }
}

#[test]
fn comments_trailing_commas_and_letter_case_change_nothing_but_users_text() {
    let text = r#"// For Tuesday's class
        {"$schema": "scenario.schema.json", "Version": 1, /* "seed": 2, */
         "TITLE": "A // B, ] /* C */ # D", # the title
         "bots": [{"Name": "Ada Lee", "Class": "MAGE", "at": [1, 2,],},],
         "settings": {"Movement.Mode": "Direct",},}"#;
    let plain = json!({
        "$schema": "scenario.schema.json", "title": "A // B, ] /* C */ # D", "settings": {"movement.mode": "direct"},
        "bots": [{"name": "Ada Lee", "class": "mage", "at": [1, 2]}],
    });
    assert_eq!(Scenario::from_json(text).unwrap(), scenario(plain));
    check_error("/* one\ntwo */ {\"version\": 1,\n\"seed\": x}", "line 3", "not valid JSON");
}

#[test]
fn a_million_comments_that_never_end_are_refused_at_the_first() {
    let text = format!("{{\"version\": 1,\n{}", "/* ".repeat(1_000_000));
    check_error(&text, "line 2, column 1", "not valid JSON");
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    check_error(r#"{"version": 1, "hazrds": []}"#, "hazrds", r#"did you mean "hazards"?"#);
    check_error(
        &with_bot(json!({"enemies": [{"name": "E", "at": [0, 0], "kind": "elit"}]})),
        "enemies[0].kind",
        r#"did you mean "elite"?"#,
    );
    check_error(
        &with_bot(json!({"bots": [{"name": "A", "at": [0, 0], "class": "preist"}]})),
        "bots[0].class",
        r#"did you mean "priest"?"#,
    );
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let text = r#"{"version": 1.0, "title": "\"2.0\" 3.0", "hazards": [{"at": [1.0e1, 0.05], "warn_ms": 1500.00}]}"#;
    let plain = json!({"title": "\"2.0\" 3.0", "hazards": [{"at": [10, 0.05], "warn_ms": 1500}]});
    assert_eq!(Scenario::from_json(text).unwrap(), scenario(plain));
    check_error(r#"{"version": 1, "seed": 1.05}"#, "seed", "whole number");
}

#[test]
fn defaults_are_left_out_of_what_is_written() {
    let spelt_out = scenario(json!({
        "seed": 1, "arena": {"width": 120, "height": 80}, "settings": {"movement.mode": "arbiter"},
        "bots": [{"name": "Ada", "class": "mage", "at": [1.5, 0], "health": 1, "group": "party", "brain": true}],
    }));
    let expected = "{\n  \"version\": 1,\n  \"bots\": [\n    \
        {\"name\":\"Ada\",\"class\":\"mage\",\"at\":[1.5,0]}\n  ]\n}\n";
    assert_eq!(spelt_out.to_json(), expected);
}

#[test]
fn count_and_repeat_make_named_copies_that_fight_their_own_fights() {
    let played = play(
        json!({
            "repeat": {"count": 4, "spacing": 200},
            "bots": [{"name": "Ada", "at": [0, 0], "count": 2, "spread": 3}],
            "enemies": [{"name": "Wolf", "at": [9, 0]}],
        }),
        3.0,
    );
    assert_eq!(played.report.units.len(), 12);
    assert_eq!(played.unit("Ada #4 2").target.as_deref(), Some("Wolf #4"));
    assert!(played.unit("Ada 1").at[0] < -90.0 && played.unit("Ada #2 1").at[0] > 90.0);
}

#[test]
fn a_link_opens_as_people_pass_it_on_and_a_cut_one_says_so() {
    let link = Link::new(Scenario::builtin("void-zone").unwrap());
    let fragment = link.fragment();
    let (start, end) = fragment.split_at(70);
    for text in [
        format!("<http://other.example/{fragment}>"),
        format!(" {start}\r\n  {end}.\n"),
        fragment[1..].into(),
        format!("> https://other.example/{start}\n> {end}"),
        format!("[this fight](https://other.example/{fragment})"),
        format!(
            "https://filter.example/?url=https%3A%2F%2Fother.example%2F%23{}&id=7",
            &fragment[1..]
        ),
        format!("\"{}\"", &fragment[1..]),
    ] {
        assert!(Link::is_link(&text));
        assert_eq!(Link::parse(&text).unwrap(), link);
    }
    for length in 4..fragment.len() - 2 {
        let error = Link::parse(&fragment[..length]).unwrap_err();
        assert!(error.cause.contains("cut short"), "{length}: {error}");
    }
    assert!(Link::parse("#v2.abc").unwrap_err().cause.contains("newer"));
    assert!(Link::parse("https://example.org/").unwrap_err().cause.contains("no scenario"));
}

#[test]
fn a_link_ends_in_a_letter_or_a_digit_and_an_older_one_survives_losing_its_underscore() {
    let mut lengthened = 0;
    for (tick, name) in
        (0..600).zip(["tug-of-war", "robot", "hazards", "empty", "quest"].iter().cycle())
    {
        let mut link = Link::new(Scenario::builtin(name).unwrap());
        link.tick = tick;
        let fragment = link.fragment();
        assert!(fragment.ends_with(|it: char| it.is_ascii_alphanumeric()), "{fragment}");
        assert_eq!(Link::parse(&fragment).unwrap(), link);
        let was_whole = |cut: &&str| cut.len() % 4 == 3 && Link::parse(&format!("{cut}_")).is_ok();
        if let Some(cut) = fragment.strip_suffix("_AA").filter(was_whole) {
            lengthened += 1;
            assert_eq!(Link::parse(cut).unwrap(), link);
        }
    }
    assert!(lengthened > 0);
}

#[test]
fn every_built_in_has_a_link_that_fits_a_chat_message_and_varies_with_the_seed() {
    for name in Scenario::builtin_names() {
        let units = |seed| {
            let mut scenario = Scenario::builtin(name).unwrap();
            scenario.set_seed(seed);
            let mut run = Simulation::new(scenario);
            run.run(100);
            assert!(run.link().fragment().len() < 1800, "{name}");
            run.report().units
        };
        // The small demonstrations play the same every time, on purpose.
        let small =
            ["empty", "case-", "pitfall-", "placement-", "filters", "four-systems", "requests"];
        let is_fight = !small.iter().any(|it| name.starts_with(it));
        assert!(units(1) != units(2) || !is_fight, "{name}");
    }
}
