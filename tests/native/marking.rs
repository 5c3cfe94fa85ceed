//! Assignments, and the answers that students hand in.

use arbiter_arena::scenario::{Link, Scenario};
use arbiter_arena::teaching::{mark, read_answers, read_links};
use base64::Engine as _;
use serde_json::{Value, json};

use crate::support::scenario;

fn task(change: impl Fn(&mut Value)) -> Value {
    let mut task = json!({
        "version": 1,
        "bots": [{"name": "Priest", "class": "priest", "at": [0, 0]}],
        "hazards": [{"name": "Fire", "at": [0, 0], "warn_ms": 1500}],
        "assignment": {"seconds": 5, "seeds": [3, 4], "goal": {"deaths": {"at_most": 0}}, "allow": ["movement.priority", "walls"]},
    });
    change(&mut task);
    task
}

#[test]
fn an_answer_may_change_only_what_is_allowed_however_it_goes_about_it() {
    let set = |key: &str| json!([{"at_ms": 900, "do": "set", "key": key, "value": 100}]);
    let cases: [(&str, Value, &[&str]); 8] = [
        ("settings", json!({"movement.priority.kiting": 9}), &[]),
        ("walls", json!([{"from": [9, 9], "to": [9, 20]}]), &[]),
        ("events", set("movement.priority.loot"), &[]),
        ("seed", json!(77), &[]),
        ("settings", json!({"movement.keep_out": false}), &["movement.keep_out"]),
        ("events", set("scoring.weight.damage"), &["scoring.weight.damage"]),
        (
            "events",
            json!([{"at_ms": 50, "do": "teleport", "unit": "Priest", "to": [20, 0]}]),
            &["the bots"],
        ),
        ("events", json!([{"do": "order", "bot": "Priest", "move_to": [20, 0]}]), &["the orders"]),
    ];
    for (field, value, forbidden) in cases {
        let marked =
            mark(&scenario(task(|_| {})), &scenario(task(|it| it[field] = value.clone()))).unwrap();
        assert_eq!(marked.forbidden, forbidden, "{value}");
        assert_eq!(
            marked.passed_seeds,
            if forbidden.is_empty() { &[3, 4][..] } else { &[] },
            "{value}"
        );
    }
}

#[test]
fn one_bad_seed_fails_an_answer_and_the_worst_figure_is_given() {
    // A puppet never dodges, so it lives only on the seeds that start it outside the fire.
    let start = scenario(task(|it| {
        it["bots"] = json!([{"name": "Puppet", "brain": false, "at": [0, 0], "spread": 8}]);
        it["hazards"][0]["damage_per_s"] = json!(1);
        it["assignment"]["seeds"] = json!((1..=16).collect::<Vec<_>>());
    }));
    let marked = mark(&start, &start).unwrap();
    assert!(!marked.passed && !marked.passed_seeds.is_empty(), "{marked:?}");
    assert_eq!((&marked.outcomes[0].measure[..], marked.outcomes[0].worst), ("deaths", 1.0));
}

#[test]
fn a_bad_assignment_names_the_place_and_the_cause() {
    let cases = [
        ("seconds", json!(601), "assignment.seconds: 601 is outside"),
        ("seeds", json!([]), "assignment.seeds.length"),
        ("goal", json!({}), "needs a threshold"),
        ("goal", json!({"deths": {"at_most": 0}}), "deaths"),
        ("goal", json!({"deaths": 0}), "or an object with one field"),
        ("allow", json!(["movement.priorty"]), "did you mean \"movement.priority\""),
    ];
    for (field, value, expected) in cases {
        let error =
            Scenario::from_json(&task(|it| it["assignment"][field] = value.clone()).to_string());
        let message = error.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn links_are_found_in_lists_forms_and_wrapped_mail() {
    let mut link = Link::new(scenario(task(|_| {})));
    link.student = Some("Student 1".into());
    let address = format!("https://example.org/arena/{}", link.fragment());
    let wrapped: Vec<_> = address
        .as_bytes()
        .chunks(60)
        .map(|it| format!("> {}", str::from_utf8(it).unwrap()))
        .collect();
    let text = format!(
        "name,link\r\n\"A\",\"{address}\"\r\n{}\r\nMine is <{address}>.\r\n{}\r\nThanks",
        &address[..90],
        wrapped.join("\r\n")
    );
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let found: Vec<_> =
            read_links(bytes).into_iter().map(|(line, it)| (line, it.ok())).collect();
        let whole = || Some(link.clone());
        assert_eq!(found, [(2, whole()), (3, None), (4, whole()), (5, whole())]);
    }
}

#[test]
fn a_saved_mail_gives_its_answer_once_and_not_the_assignment_that_it_quotes() {
    let task = scenario(task(|_| {}));
    let mut answer = Link::new(task.clone());
    answer.student = Some("Zoë".into());
    let [mine, quoted] = [&answer, &Link::new(task.clone())]
        .map(|it| format!("https://example.org/?a=b{}", it.fragment()));
    let parts = [format!("Grüße: {mine}\r\n> {quoted}"), format!("<a href=\"{mine}\">{mine}</a>")];
    let base64 = |text: &str| {
        let packed = base64::engine::general_purpose::STANDARD.encode(text);
        packed
            .as_bytes()
            .chunks(76)
            .map(|it| str::from_utf8(it).unwrap())
            .collect::<Vec<_>>()
            .join("\r\n")
    };
    type Encode<'a> = &'a dyn Fn(&str) -> String;
    let encodings: [(&str, Encode<'_>); 2] =
        [("quoted-printable", &|text| quoted_printable::encode_to_str(text)), ("BASE64", &base64)];
    for (name, encode) in encodings {
        let part = |text: &String| {
            format!("--part\r\nContent-Transfer-Encoding: {name}\r\n\r\n{}\r\n", encode(text))
        };
        let mail = format!(
            "Subject: Re\r\n\r\n{}--part--\r\n",
            parts.iter().map(part).collect::<String>()
        );
        assert_eq!(read_answers(&task, mail.as_bytes()), [(6, Ok(answer.clone()))], "{name}");
    }
    let (_, only_quoted) = read_answers(&task, quoted.as_bytes()).swap_remove(0);
    assert!(only_quoted.unwrap_err().cause.contains("not an answer"));
}
