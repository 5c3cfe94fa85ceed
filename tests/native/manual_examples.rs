//! The manual's files load, and its commands run and print what it shows. Its Rust runs as doctests,
//! and its JavaScript in `tests/e2e/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use arbiter_arena::scenario::{BrainFile, Profile, Scenario};
use regex_lite::Regex;

use crate::support::{files_in, read};

/// The same commands on fewer seeds, or these tests would take minutes.
const SHORTENINGS: [(&str, &str); 5] = [
    (" --test-seeds 200", ""),
    ("--weights ", "--generations 1 --seeds 1 --test-seeds 2 --weights "),
    ("--seconds 180 --generations 3", "--seconds 0.5 --generations 1"),
    ("--seeds 200", "--seeds 2"),
    ("--seeds 50", "--seeds 1"),
];

/// A fragment has to load in place of the `…` in one of these.
const SURROUNDINGS: [&str; 8] = [
    r#""brains": {"b": {"abilities": {"Arcane Blast": {"consider": […]}}}}"#,
    r#""brains": {"b": {"rules": [{"name": "R", "priority": 1, "go": …}]}}"#,
    r#""brains": {"b": {"rules": [{"name": "R", "priority": 1, "when": …, "go": {"to": [0, 0]}}]}}"#,
    r#""enemies": […]"#,
    r#""enemies": [{"name": "E", "at": [0, 0], …}]"#,
    r#""walls": [{"name": "Gate", "from": [0, 5], "to": [5, 5]}], "markers": […]"#,
    r#""enemies": [{"name": "Ogre", "at": [0, 0]}], "events": […]"#,
    r#""enemies": [{"name": "Tyrant", "kind": "boss", "at": [0, 0]}], "events": […]"#,
];

struct Fence {
    language: String,
    body: String,
    /// The text since the fence before.
    lead_in: String,
}

fn fences(page: &Path) -> Vec<Fence> {
    let pattern = Regex::new(r"(?s)(.*?)```([\w,]*)\n(.*?)```").unwrap();
    let fence = |found: regex_lite::Captures<'_>| Fence {
        lead_in: found[1].into(),
        language: found[2].into(),
        body: found[3].into(),
    };
    pattern.captures_iter(&read(page)).map(fence).collect()
}

fn all_in(language: &str) -> Vec<String> {
    let all = files_in("docs", "md").into_iter().flat_map(|page| fences(&page));
    all.filter(|it| it.language == language).map(|it| it.body).collect()
}

#[test]
fn every_whole_file_loads() {
    let files = all_in("json");
    assert!(files.len() >= 7);
    for file in files {
        if let Err(error) = Scenario::from_json(&file) {
            assert!(BrainFile::from_bytes(file.as_bytes()).is_ok(), "{error}\n{file}");
        }
    }
}

#[test]
fn every_fragment_loads_in_a_scenario() {
    let fragments = all_in("jsonc");
    assert!(fragments.len() >= 10);
    for fragment in fragments {
        let load = |surrounding: &str| {
            let bot = r#"{"name": "Mage", "class": "mage", "at": [9, 0]}"#;
            let part = surrounding.replace('…', &fragment);
            Scenario::from_json(&format!(r#"{{"version": 1, "bots": [{bot}], {part}}}"#)).map(drop)
        };
        let results = SURROUNDINGS.map(load);
        let is_profile =
            Profile::from_bytes(fragment.as_bytes()).is_ok() && fragment.contains("profile_name");
        assert!(is_profile || results.iter().any(Result::is_ok), "{fragment}\n{results:?}");
    }
}

/// What a reader is supposed to have already.
fn write_readers_files(folder: &Path) {
    let brain = read("tests/fixtures/0.2.0/brain.link");
    for (name, text) in [
        ("playerbots.conf", "Playerbot.AI.Weighting.SurvivalWeight = 220\n"),
        ("mine.brain.json", r#"{"version": 1, "name": "Mine"}"#),
        ("class.txt", &brain),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
}

fn run(line: &str, folder: &Path) -> String {
    let line =
        SHORTENINGS.iter().fold(line.to_owned(), |line, (long, short)| line.replace(long, short));
    // The manual's class hands in one answer: the solution from the step before.
    let line = line.replace("answers.txt", "solution.txt").replacen("arena", "\"$0\"", 1);
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", &line, env!("CARGO_BIN_EXE_arena")])
        .current_dir(folder)
        .output()
        .unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{line}\n{error}");
    let printed = String::from_utf8(output.stdout).unwrap();
    // The comment after a check is its mark.
    if let Some((_, mark)) = line.split_once("# ").filter(|_| line.contains(" check ")) {
        assert!(printed.contains(&format!(" {mark} ")), "{line}\n{printed}");
    }
    printed
}

#[test]
fn every_command_runs_and_prints_the_lines_that_are_shown() {
    let saving = Regex::new(r"(?s)[Ss]ave [^`]*? as `(.*?)`").unwrap();
    let mut count = 0;
    for page in files_in("docs", "md") {
        let folder = tempfile::tempdir().unwrap();
        write_readers_files(folder.path());
        for Fence { language, body, lead_in } in fences(&page) {
            if let Some(name) = saving.captures(&lead_in).filter(|_| language == "json") {
                fs::write(folder.path().join(&name[1]), &body).unwrap();
            }
            let mut output = String::new();
            for line in body.lines().filter(|_| ["sh", "console"].contains(&&language[..])) {
                let command = line.trim_start_matches("$ ");
                if command.starts_with("arena ") {
                    output = run(command, folder.path());
                    count += 1;
                } else if language == "console" && line.trim() != "…" {
                    assert!(
                        output.contains(line.trim()),
                        "{page:?} shows\n{line}\nbut it prints\n{output}"
                    );
                }
            }
        }
    }
    assert!(count >= 20);
}
