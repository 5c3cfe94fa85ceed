//! Tournaments: who meets whom, the ranking, and entries as people hand them in.

use arbiter_arena::lab::{Entry, Estimate, Placing, Results, Tournament};
use arbiter_arena::scenario::{BrainFile, Link, Scenario};
use arbiter_arena::sim::{Simulation, Winner};
use rayon::prelude::*;
use serde_json::{Value, json};

const TICKS: u32 = 3600;

fn brain(name: &str, settings: Value) -> BrainFile {
    let json = json!({"version": 1, "name": name, "settings": settings});
    BrainFile::from_bytes(json.to_string().as_bytes()).unwrap()
}

fn careless(name: &str) -> BrainFile {
    brain(name, json!({"scoring.global.group_protection": 0, "scoring.global.survival": 0}))
}

fn entries(brains: &[BrainFile]) -> Vec<Entry> {
    brains.iter().map(|it| Entry::new("test", Ok(it.clone()))).collect()
}

fn play(scenario: &str, entries: Vec<Entry>, seeds: u64) -> (Tournament, Results) {
    let scenario = Scenario::builtin(scenario).unwrap();
    let (tournament, batch) = Tournament::new(&scenario, entries, 1..=seeds, TICKS).unwrap();
    let runs = batch.trials().collect::<Vec<_>>().into_par_iter().map(|it| it.run()).collect();
    (tournament, batch.finish(runs))
}

fn ranking(scenario: &str, entries: Vec<Entry>, seeds: u64) -> Vec<Placing> {
    let (tournament, results) = play(scenario, entries, seeds);
    tournament.standings(&results).ranking()
}

#[test]
fn identical_brains_tie_and_a_weak_one_is_clearly_behind() {
    let twins = [brain("Twin", json!({})), careless("Careless"), brain("Twin", json!({}))];
    let all = ranking("mirror", entries(&twins), 4);
    let lines: Vec<_> = all.iter().map(|it| (it.rank, it.tied, &it.brain[..], it.runs)).collect();
    assert_eq!(
        lines,
        [(1, true, "Twin", 16), (1, true, "Twin (2)", 16), (3, false, "Careless", 16)]
    );
    assert_eq!((all[0].wins, all[0].losses), (all[1].wins, all[1].losses));
    // Its 16 games are 4 trials.
    assert_eq!((all[2].wins, all[2].interval), (0, [0.0, 0.602]));
}

#[test]
fn a_rout_is_no_tie_on_a_few_seeds() {
    let brains = [vec![brain("Twin", json!({})); 5], vec![careless("Careless")]].concat();
    let ranks: Vec<_> = ranking("mirror", entries(&brains), 4).iter().map(|it| it.rank).collect();
    assert_eq!(ranks, [&[1; 5][..], &[6]].concat());
}

#[test]
fn the_order_of_the_entries_changes_nothing() {
    let mut brains: Vec<_> = BrainFile::builtins().skip(3).chain([careless("Veteran")]).collect();
    let json = |brains: &[BrainFile]| {
        let (tournament, results) = play("mirror", entries(brains), 2);
        tournament.standings(&results).to_json()
    };
    let first = json(&brains);
    brains.reverse();
    assert_eq!(json(&brains), first);
}

#[test]
fn against_enemies_each_brain_drives_blue_and_a_link_replays_its_run() {
    let (tournament, results) =
        play("dungeon-heroic", entries(&[careless("Careless"), brain("Usual", json!({}))]), 3);
    let json = tournament.standings(&results).to_json();
    assert_eq!(
        [&json["ranking"][0]["brain"], &json["ranking"][0]["runs"]],
        [&json!("Usual"), &json!(3)]
    );
    assert_eq!(json["ranking"][1]["losses"], 3);
    for meeting in json["meetings"].as_array().unwrap() {
        let mut run =
            Simulation::new(Link::parse(meeting["link"].as_str().unwrap()).unwrap().scenario);
        while run.outcome().is_none() {
            run.step();
        }
        assert_eq!(meeting["runs"][0]["checksum"], run.checksum());
    }
}

#[test]
fn a_damaged_entry_is_reported_and_the_rest_play() {
    let link = |it: BrainFile| format!("https://example.org/{}", it.fragment());
    let misfit = r#"{"version": 1, "name": "Misfit", "abilities": {"Fireblal": {}}}"#;
    let mut answer = Link::new(Scenario::builtin("mirror").unwrap());
    answer.scenario.give_brain(&careless("Mine")).unwrap();
    answer.student = Some("Student 3".into());
    let text = [
        format!("1,{}", link(careless("=1+1"))),
        format!("2,{:.50}", link(careless("Cut"))),
        format!("3,\"{}\"", answer.fragment()),
        format!("4,{}", link(BrainFile::from_bytes(misfit.as_bytes()).unwrap())),
    ];
    let mut all = Entry::read_all("class.csv", text.join("\r\n").as_bytes());
    all.extend(Entry::read_all("notes.txt", b"I forgot"));
    let (tournament, results) = play("mirror", all, 1);
    let rejected: Vec<_> = tournament.rejected().iter().map(|it| &it.source[..]).collect();
    assert_eq!(rejected, ["class.csv:2", "class.csv:4", "notes.txt"]);
    assert!(tournament.rejected()[0].error.contains("cut short"));
    assert!(tournament.rejected()[1].error.contains("no ability called"));
    let csv = tournament.standings(&results).to_csv();
    assert!(
        csv.contains(",'=1+1,") && csv.contains(",Student 3,") && csv.contains("notes.txt"),
        "{csv}"
    );
}

#[test]
fn every_way_of_pasting_a_brain_gives_one_entry() {
    let url = format!("https://example.org/{}", careless("Linked").fragment());
    let text = [
        format!("Mine: {}", careless("Pretty").to_json()),
        format!("[{url}]({url})"),
        careless("Bare").fragment()[1..].to_owned(),
        "Veteran, rokie".into(),
        "{\"version\": 1, \"name\": \"Cut".into(),
        "{\"version\": 1, \"name\": \"Short }\"} // the least".into(),
        "https://gateway.example/s/AbC".into(),
        "Thanks, and may the best brain win".into(),
    ];
    let all = Entry::read_all("pasted", text.join("\n").as_bytes());
    let mirror = Scenario::builtin("mirror").unwrap();
    let (tournament, batch) = Tournament::new(&mirror, all, 1..=1, 1).unwrap();
    let runs = batch.trials().map(|it| it.run()).collect();
    let ranking = tournament.standings(&batch.finish(runs)).ranking();
    let names: Vec<_> = ranking.iter().map(|it| &it.brain[..]).collect();
    assert_eq!(names, ["Bare", "Linked", "Pretty", "Short }", "Veteran"]);
    let rejected: Vec<_> = tournament.rejected().iter().map(|it| &it.source[..]).collect();
    assert_eq!(rejected, ["pasted:12", "pasted:13", "pasted:15"]);
}

#[test]
fn a_link_before_json_and_a_name_after_a_label_are_entries() {
    let (link, json) = (careless("Linked").fragment(), careless("Typed").to_json());
    let text = format!("{link}\n{json}\nAnn: veteran\n1. champion");
    assert_eq!(Entry::read_all("pasted", text.as_bytes()).len(), 4);
}

#[test]
fn too_few_or_too_many_entries_are_refused() {
    let refusal = |scenario, count| {
        let all = entries(&vec![careless("Same"); count]);
        Tournament::new(&Scenario::builtin(scenario).unwrap(), all, 1..=20, TICKS)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("mirror", 1).contains("2 or more"));
    assert!(refusal("dungeon", 101).contains("limit of 100"));
    assert!(refusal("mirror", 100).contains("limit of 100000"));
    assert!(refusal("empty", 2).contains("no blue bot"));
}

#[test]
fn the_opponents_rise_in_strength() {
    let brains: Vec<_> = BrainFile::builtins().collect();
    let found: Vec<_> =
        ranking("mirror", entries(&brains), 12).into_iter().map(|it| it.brain).collect();
    assert_eq!(found, brains.iter().rev().map(BrainFile::name).collect::<Vec<_>>());
}

#[test]
fn neither_side_of_the_mirror_has_a_clear_edge() {
    let (_, results) =
        play("mirror", entries(&[brain("A", json!({})), brain("B", json!({}))]), 100);
    let edge = |winner| if winner == Winner::Blue { 1.0 } else { -1.0 };
    let edges: Vec<_> =
        results.runs(0).iter().filter_map(|it| Some(edge(it.outcome?.winner))).collect();
    assert!(edges.len() > 70 && !Estimate::of(&edges).is_clear(), "{}", Estimate::of(&edges));
}
