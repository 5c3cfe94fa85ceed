//! Assignments, and the answers that students hand in.

use arbiter_arena::scenario::{Link, Scenario};
use arbiter_arena::teaching::{mark, read_answers, read_link, read_links};
use base64::Engine as _;
use serde_json::{Value, json};

use crate::support::scenario;

fn task(change: impl Fn(&mut Value)) -> Value {
    let mut task = json!({
        "version": 1,
        "bots": [{"name": "Priest", "class": "priest", "at": [0, 0]}],
        "hazards": [{"name": "Fire", "at": [0, 0], "warn_ms": 1500}],
        "assignment": {"seconds": 5, "seeds": [3, 4], "goal": {"deaths": {"at_most": 0}},
            "allow": ["movement.priority", "walls"]},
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

fn answer_of(student: &str) -> (Link, String) {
    let mut link = Link::new(scenario(task(|_| {})));
    link.student = Some(student.into());
    let address = format!("https://example.org/arena/{}", link.fragment());
    (link, address)
}

/// Each row's line, and its student if it can be read.
fn rows(text: &str) -> Vec<(usize, Option<String>)> {
    let answers = read_answers(&scenario(task(|_| {})), text.as_bytes());
    answers.into_iter().map(|(line, it)| (line, it.ok().and_then(|it| it.student))).collect()
}

#[test]
fn links_are_found_in_lists_forms_and_wrapped_mail() {
    let [(a, in_form), (b, in_brackets), (c, long)] = ["A", "B", "C"].map(answer_of);
    let wrapped: Vec<_> =
        long.as_bytes().chunks(60).map(|it| format!("> {}", str::from_utf8(it).unwrap())).collect();
    let text = format!(
        "name,link\r\n\"A\",\"{in_form}\"\r\n{}\r\nMine is <{in_brackets}>.\r\n{}\r\nThanks",
        &in_form[..90],
        wrapped.join("\r\n")
    );
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = [(2, Some(a)), (3, None), (4, Some(b)), (5, Some(c))];
    for bytes in [text.as_bytes(), &utf16] {
        let found: Vec<_> =
            read_links(bytes).into_iter().map(|(line, it)| (line, it.ok())).collect();
        assert_eq!(found, expected);
    }
}

#[test]
fn an_answer_counts_once_however_it_was_rewritten_or_repeated() {
    for student in ["A", "Zoë", "Student 3", "D_-"] {
        let (link, url) = answer_of(student);
        let encode = |text: &str| text.replace('%', "%25").replace('#', "%23").replace('/', "%2F");
        let safe = |text: &str| format!("https://safelinks.example/?url={}&data=05", encode(text));
        let second = url.replace('-', "-2D").replace('_', "-5F").replace('#', "-23");
        let rewritten = [
            safe(&url),
            safe(&safe(&url)),
            format!("https://urldefense.example/v3/__{}__;Iw!!AB!cd$", url.replace('#', "*")),
            format!("https://urldefense.example/v2/url?u={}&d=Dw", second.replace('/', "_")),
            url.replace('_', "\\_"),
            format!("_{url}_"),
            format!("[{url}]({url})"),
        ];
        let repeated = [
            format!("{url}<{}>", safe(&url)),
            format!("{}...<{url}>", &url[..70]),
            format!("{url} <https://gateway.example/s/AbC>"),
            format!("{url}\n<{url}>"),
            format!("{url}\n\nOn Monday you wrote:\n> {url}"),
            format!("Subject: Mine\n\n{url}\n-- \nhttps://university.example/"),
        ];
        for text in &rewritten {
            assert_eq!(Link::parse(text).as_ref(), Ok(&link), "{text}");
            assert_eq!(read_link(text.as_bytes()).as_ref(), Ok(&link), "{text}");
        }
        for text in rewritten.iter().chain(&repeated) {
            let students: Vec<_> = rows(text).into_iter().map(|(_, student)| student).collect();
            assert_eq!(students, [Some(student.into())], "{text}");
        }
    }
}

#[test]
fn an_address_that_has_lost_its_link_gets_a_row() {
    let (_, url) = answer_of("A");
    let list = format!(
        "{url}\nhttps://gateway.example/s/AbC?domain=example.org\nhttps://example.org/arena/"
    );
    assert_eq!(rows(&list), [(1, Some("A".into())), (2, None), (3, None)]);
    let mails = format!("Subject: One\n\n{url}\nSubject: Two\n\nhttps://gateway.example/s/AbC");
    assert_eq!(rows(&mails), [(3, Some("A".into())), (6, None)]);
}

#[test]
fn a_rewritten_link_has_a_row_of_its_own_whatever_stands_beside_it() {
    let ([(_, ann), (_, bob)], lost) =
        (["Ann", "Bob"].map(answer_of), "https://gateway.example/s/AbC");
    let (bare, (_, corrected)) = (&bob[bob.find('#').unwrap()..], answer_of("Ann B"));
    let wrapped = ann.replace('-', "-2D").replace('_', "-5F").replace('#', "-23").replace('/', "_");
    let quote =
        "From: Teacher\nSent: Monday\nSubject: Homework\n\nhttps://university.example/course";
    let cases = [
        (format!("https://urldefense.proofpoint.com/v2/url?u={wrapped}&s=jkl&e=\n{bob}"), [2, 0]),
        (format!("Subject: One\n\n{ann}\n{corrected}\nSubject: Two\n\n{lost}"), [2, 1]),
        (format!("{lost}\n{bare}"), [1, 1]),
        (format!("{ann}, {lost}, {bob}"), [2, 1]),
        (format!("Subject: Re\n\n{ann}\n\n{quote}"), [1, 0]),
    ];
    for (text, expected) in cases {
        let count = |is_read| rows(&text).iter().filter(|it| it.1.is_some() == is_read).count();
        assert_eq!([true, false].map(count), expected, "{text}");
    }
}

#[test]
fn equal_answers_without_a_name_may_be_two_students() {
    let mut answer = scenario(task(|_| {}));
    answer.set("movement.priority.kiting", "9").unwrap();
    let link = Link::new(answer).fragment();
    assert_eq!(rows(&format!("A,{link}\nB,{link}\n> {link}")).len(), 2);
}

#[test]
fn leave_to_change_brains_or_classes_covers_the_students_own_side_alone() {
    let duel = |change: &dyn Fn(&mut Value)| {
        scenario(task(|it| {
            it["brains"] = json!({"ours": {}, "theirs": {}, "later": {}});
            it["bots"] = json!([
                {"name": "Blue", "class": "priest", "at": [-9, 0], "brain": "ours"},
                {"name": "Red", "class": "mage", "team": "red", "at": [9, 0], "brain": "theirs"},
                {"name": "Plain", "team": "red", "at": [9, 5], "count": 2},
            ]);
            it["events"] =
                json!([{"at_ms": 500, "do": "edit", "name": "Red", "set": {"brain": "later"}}]);
            it["assignment"]["allow"] = json!(["brains", "classes"]);
            change(it);
        }))
    };
    let timid = json!({"settings": {"scoring.weight.damage": 50}});
    let feeble = json!([{"role": "ranged", "title": "Feeble", "scan_range": 10,
        "body": {"max_health": 1}, "abilities": []}]);
    let event = |event: Value| {
        move |it: &mut Value| it["events"].as_array_mut().unwrap().push(event.clone())
    };
    let edit = |name, set| event(json!({"at_ms": 900, "do": "edit", "name": name, "set": set}));
    let set = |key| event(json!({"at_ms": 900, "do": "set", "key": key, "value": 50}));
    type Change<'a> = &'a dyn Fn(&mut Value);
    let cases: [(Change<'_>, &[&str]); 13] = [
        (&|it| it["brains"]["ours"] = timid.clone(), &[]),
        (&|it| it["bots"][0]["brain"] = json!("theirs"), &[]),
        (&|it| it["bots"][0]["class"] = json!("rogue"), &[]),
        (&|it| it["classes"] = json!({"priest": feeble}), &[]),
        (&edit("Blue", json!({"brain": "later"})), &[]),
        (&set("brain.ours.scoring.weight.damage"), &[]),
        (&|it| it["brains"]["theirs"] = timid.clone(), &["the opposition's brains"]),
        (&|it| it["brains"]["later"] = timid.clone(), &["the opposition's brains"]),
        (&set("brain.theirs.scoring.weight.damage"), &["the opposition's brains"]),
        (&|it| it["classes"] = json!({"mage": feeble}), &["the opposition's classes"]),
        (&|it| it["bots"][2]["brain"] = json!("ours"), &["the bots"]),
        (&|it| it["bots"][1]["class"] = json!("priest"), &["the bots"]),
        (&edit("Plain 2", json!({"brain": "ours"})), &["the bots"]),
    ];
    for (index, (change, forbidden)) in cases.into_iter().enumerate() {
        assert_eq!(mark(&duel(&|_| {}), &duel(change)).unwrap().forbidden, forbidden, "{index}");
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
