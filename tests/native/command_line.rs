//! The `arena` command, run as a user runs it.

use std::io::Write as _;
use std::process::{Command, Output, Stdio};

use arbiter_arena::scenario::Link;
use arbiter_arena::teaching::Lesson;
use serde_json::{Value, json};

fn arena(line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_arena")).args(line.split(' ')).output().unwrap()
}

fn text(line: &str) -> String {
    let output = arena(line);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(line: &str) -> Value {
    serde_json::from_str(&text(&format!("{line} --json"))).unwrap()
}

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn run_reports_the_same_for_a_name_a_file_and_a_link() {
    let report = json("run void-zone --seconds 2.5");
    assert_eq!(
        (keys(&report), keys(&report["units"][0])),
        ("ticks checksum outcome metrics units".into(), "name at health alive target".into())
    );
    assert_eq!(report["ticks"], 50);
    assert_eq!(json("run www/scenarios/void-zone.json --seconds 2.5"), report);
    assert_eq!(
        json(&format!("run https://example.org/{} --seconds 2.5", text("link void-zone").trim())),
        report
    );
    assert_ne!(json("run void-zone --seconds 2.5 --seed 99")["checksum"], report["checksum"]);
    assert!(text("run void-zone --seconds 2.5").contains(report["checksum"].as_str().unwrap()));
}

#[test]
fn a_trace_is_one_object_a_line() {
    let trace = text("run void-zone --seconds 2 --trace requests,decisions,units");
    let lines: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let first = |event: &str| lines.iter().find(|line| line["event"] == event).unwrap();
    assert_eq!(keys(first("request")), "event t_ms bot source priority verdict");
    assert_eq!(keys(first("decision")), "event t_ms bot action target candidates context");
    assert_eq!(keys(&first("decision")["candidates"][0]), "action target total");
    assert_eq!(keys(first("unit")), "event t_ms name at health alive target");
    assert_eq!(lines.iter().filter(|line| line["event"] == "unit").count(), 5 * 40);
}

#[test]
fn score_gives_the_total_and_each_category() {
    let line = "score --role healer --context dungeon_boss group_protection=.7 resource=.6";
    let categories = json!({"survival": 0.0, "group_protection": 378.0, "damage": 0.0,
        "resource": 99.0, "positioning": 0.0, "strategic": 0.0});
    assert_eq!(json(line), json!({"total": 477.0, "categories": categories}));
    assert!(text(&format!("{line} --set scoring.curve=server")).contains("1136.48"));
}

#[test]
fn set_works_on_either_side_of_the_command_and_goes_into_a_link() {
    let settings = json("--set movement.mode=direct settings --set scoring.weight.survival=250");
    let picked =
        ["movement.mode", "scoring.weight.survival", "movement.dedup_distance", "scheduler.tiers"]
            .map(|key| settings[key].clone());
    assert_eq!(picked, [json!("direct"), json!(250), json!(0.3), json!(true)]);
    let link = text("link dungeon --set movement.keep_out=false");
    assert_eq!(json(&format!("settings {}", link.trim()))["movement.keep_out"], false);
}

#[test]
fn list_names_the_built_ins() {
    assert!(
        json("list")
            .as_array()
            .unwrap()
            .contains(&json!({"name": "void-zone", "title": "Void zone"}))
    );
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(br#"{"version": 1, "seed": "x"}"#).unwrap();
    let cases = [
        (format!("run {}", file.path().display()), "seed (line 1"),
        ("run void-zoen".into(), "did you mean \"void-zone\""),
        ("run missing.json".into(), "missing.json: cannot read"),
        ("run #v1.AAAA".into(), "cut short"),
        ("run void-zone --seconds -1".into(), "from 0"),
        ("run void-zone --trace everything".into(), "requests"),
        ("list --set nonsense=1".into(), "no setting \"nonsense\""),
        ("settings --set movement.mode".into(), "needs an ="),
        ("score --role tank --context solo damge=1".into(), "did you mean \"damage\""),
    ];
    for (line, cause) in cases {
        let output = arena(&line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(cause) && output.stdout.is_empty(),
            "{line}: {message}"
        );
    }
}

#[test]
fn findings_lists_each_fault_with_its_bot_tick_and_cause() {
    let found = json("findings pitfall-mode-first --seconds 5");
    assert_eq!(keys(&found[0]), "kind cause bot tick times text settings remedy");
    assert!(text("findings pitfall-mode-first --seconds 5").contains("modes are compared"));
    assert_eq!(json("findings dungeon --seconds 5"), json!([]));
}

#[test]
fn check_marks_every_answer_that_it_can_read_and_keeps_names_as_text() {
    let lesson = Lesson::named("last-call-wins").unwrap();
    let answer = |scenario, student: &str| {
        let mut link = Link::new(scenario);
        link.student = Some(student.into());
        link.fragment()
    };
    let mut cheat = lesson.solution();
    cheat.set("bots.resurrect", "true").unwrap();
    let links = [
        answer(lesson.solution(), "A, \"B\""),
        answer(lesson.start(), "=1+1"),
        answer(cheat, "C"),
        "#v1.AAAA".into(),
    ];
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(links.join("\n").as_bytes()).unwrap();

    let task = Link::new(lesson.start()).fragment();
    let output = arena(&format!("check {task} {} --csv", file.path().display()));
    let rows = csv::Reader::from_reader(&output.stdout[..]).into_records().map(Result::unwrap);
    let marks: Vec<_> = rows.map(|row| format!("{}: {} {}", &row[0], &row[2], &row[3])).collect();
    assert_eq!(marks, ["A, \"B\": pass 5", "'=1+1: fail 0", "C: not allowed 0", ": unreadable 0"]);
    assert_eq!(output.status.code(), Some(2));

    assert_eq!(json(&format!("check last-call-wins {}", links[0]))[0]["passed"], true);
    assert!(text(&format!("check last-call-wins {}", links[1])).contains("fail"));
}

#[test]
fn check_gives_each_student_one_row_and_sees_through_parked_guards() {
    let check = |task: &str, answers: &[&str]| {
        let files = answers.iter().map(|it| format!(" tests/fixtures/homework/{it}"));
        json(&format!("check tests/fixtures/homework/{task}{}", files.collect::<String>()))
    };
    for answers in ["links-dropped.txt", "links-doubled.txt"] {
        let rows = check("links-task.json", &[answers]);
        let errors: Vec<_> = rows.as_array().unwrap().iter().map(|row| &row["error"]).collect();
        assert_eq!(errors, [&Value::Null; 3], "{answers}");
    }
    let heist = check("heist-task.json", &["heist-parks-the-guards.json"]);
    assert_eq!(heist[0]["forbidden"], json!(["the opposition's brains"]));
}

#[test]
fn check_says_what_another_revision_has_made() {
    let link = |revision: &str| {
        let mut link = Link::new(Lesson::named("last-call-wins").unwrap().solution());
        link.revision = revision.into();
        link.fragment()
    };
    let [old, new] = ["1.00000000", Link::current_revision()].map(link);
    let remark = |task, answer| json(&format!("check {task} {answer}"))[0]["remark"].to_string();
    assert_eq!(remark(&new, &new), "null");
    assert!(remark(&new, &old).starts_with("\"the answer was made under another revision"));
    assert!(remark(&old, &new).starts_with("\"the task was"));
    assert!(text(&format!("check {old} {old} --csv")).contains("the task and the answer were"));
}

#[test]
fn a_csv_opens_in_a_spreadsheet_of_any_language_with_its_names_as_text() {
    let answers = ["Zoë", "a;=1+1;b"].map(|student| {
        let mut link = Link::new(Lesson::named("last-call-wins").unwrap().solution());
        link.student = Some(student.into());
        link.fragment()
    });
    // The first is handed in twice.
    let csv = text(&format!("check last-call-wins {} {} --csv", answers.join(" "), answers[0]));
    assert!(csv.starts_with('\u{feff}') && csv.contains("\n\"a;'=1+1;b\","), "{csv}");
    assert_eq!(csv.lines().count(), 3);
}

#[test]
fn a_batch_is_the_same_on_any_number_of_threads_and_each_run_replays_alone() {
    let batch = |threads| {
        json(&format!(
            "batch void-zone --seeds 6 --seconds 10 --sweep movement.mode=direct --threads {threads}"
        ))
    };
    let results = batch(1);
    assert_eq!([batch(2), batch(5)], [results.clone(), results.clone()]);
    for (runs, mode) in [(&results["runs"], "arbiter"), (&results["variants"][0]["runs"], "direct")]
    {
        for run in runs.as_array().unwrap() {
            let alone = json(&format!(
                "run void-zone --seconds 10 --seed {} --set movement.mode={mode}",
                run["seed"]
            ));
            assert_eq!(
                [&alone["checksum"], &alone["metrics"]],
                [&run["checksum"], &run["metrics"]]
            );
        }
    }
    assert_eq!(
        results["summary"].as_object().unwrap().len(),
        results["runs"][0]["metrics"].as_object().unwrap().len()
    );
}

#[test]
fn a_batch_fails_on_a_threshold() {
    let code = |mode| {
        arena(&format!(
            "batch tug-of-war --seeds 3 --seconds 5 --fail-if jitter>0 --set movement.mode={mode}"
        ))
        .status
        .code()
    };
    assert_eq!([code("arbiter"), code("direct")], [Some(0), Some(1)]);
    assert!(
        text("batch tug-of-war --seeds 3 --seconds 5 --against tug-of-war")
            .contains("the same on every seed")
    );
}

#[test]
fn set_goes_over_a_profile_which_goes_over_a_conf_file() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let line =
        |key: &str, value: &str| format!("Playerbot.AI.Weighting.{key} = {value} # mine\r\n");
    let own = line("DamageWeight", "99")
        + &line("Tank.SurvivalMultiplier", "1")
        + &line("SurvivalWeight", "60");
    file.write_all(own.as_bytes()).unwrap();
    let conf = format!("--conf {}", file.path().display());
    let settings =
        json(&format!("--set scoring.weight.survival=70 settings {conf} --profile cautious"));
    assert_eq!(
        ["weight.damage", "role.tank.survival", "weight.survival"]
            .map(|key| settings[format!("scoring.{key}")].as_f64().unwrap()),
        [99.0, 2.2, 70.0]
    );
    assert_eq!(
        text(&format!("export {conf} --set scoring.weight.damage=101")),
        own.replace("99", "101")
    );
    assert_eq!(json(&format!("conf {}", file.path().display()))["notes"][2]["fate"], "applied");
}

fn arena_with(line: &str, input: Stdio, output: Stdio) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
    command.args(line.split(' ')).stdin(input).stdout(output).output().unwrap()
}

fn file_of(text: &str) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

#[test]
fn a_verdict_outlasts_a_closed_pipe() {
    let code = |line: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        arena_with(line, Stdio::null(), writer.into()).status.code().unwrap()
    };
    let batch = "batch tug-of-war --seeds 300 --seconds 1 --csv --fail-if";
    let lines =
        [&format!("{batch} deaths<1"), &format!("{batch} deaths>1"), "check tuning #v1.AAAA"];
    assert_eq!(lines.map(code), [1, 0, 2]);
}

#[test]
fn a_link_opens_from_a_file_and_anything_from_standard_input() {
    let (link, report) = (text("link void-zone"), text("run void-zone --seconds 1"));
    let scenario = std::fs::read_to_string("www/scenarios/void-zone.json").unwrap();
    for content in
        [&link, &format!("\u{feff}Look: <https://example.org/{}>\r\n", link.trim()), &scenario]
    {
        let file = file_of(content);
        assert_eq!(text(&format!("run {} --seconds 1", file.path().display())), report);
        let piped = arena_with("run - --seconds 1", file.reopen().unwrap().into(), Stdio::piped());
        assert_eq!(String::from_utf8(piped.stdout).unwrap(), report);
    }
    let two = file_of(&(link + &text("link dungeon")));
    let refusal = arena(&format!("run {}", two.path().display())).stderr;
    assert!(String::from_utf8(refusal).unwrap().contains("line 2: this is a second link"));
}

#[test]
fn a_crush_is_declined_unless_it_is_forced() {
    let file = file_of(
        r#"{"version": 1, "bots": [{"name": "A", "at": [0, 0], "brain": false}],
            "hazards": [{"at": [0, 0], "shape": "ring"}], "repeat": {"count": 5000, "spacing": 0}}"#,
    );
    let run = format!("run {} --seconds 0", file.path().display());
    let refusal = String::from_utf8(arena(&run).stderr).unwrap();
    assert!(refusal.contains("25000000 neighbours") && refusal.contains("--force"), "{refusal}");
    assert_eq!(json(&format!("{run} --force"))["ticks"], 0);
}

#[test]
fn a_tournament_is_the_same_on_any_number_of_threads_and_goes_on_without_a_bad_entry() {
    let line = "tournament mirror rookie veteran veteran missing.json rokie --seeds 2";
    let report = json(&format!("{line} --threads 1"));
    assert_eq!(report, json(&format!("{line} --threads 3")));
    assert_eq!(keys(&report), "ranking rejected meetings");
    assert_eq!(report["ranking"][2]["brain"], "Rookie");
    assert!(report["rejected"][1]["error"].as_str().unwrap().contains(r#"did you mean "rookie"?"#));
    let output = arena(line);
    assert!(String::from_utf8_lossy(&output.stdout).contains(" 1=    Veteran (2)"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("missing.json does not play"));
    assert_eq!(text(&format!("{line} --csv")).lines().count(), 6);
    assert_eq!(arena("tournament mirror rookie").status.code(), Some(2));
}

#[test]
fn tune_writes_a_brain_that_does_better() {
    let folder = tempfile::tempdir().unwrap();
    let (scene, brain) = (folder.path().join("scene.json"), folder.path().join("brain.json"));
    let lesson = Lesson::named("scored-rules").unwrap().start();
    let mut file: Value = serde_json::from_str(&lesson.to_json()).unwrap();
    file["brains"]["courier"]["rules"][1]["consider"][0]["curve"] = json!([[0, 0.1]]);
    std::fs::write(&scene, file.to_string()).unwrap();
    let (scene, brain) = (scene.display(), brain.display());
    let report = json(&format!("tune {scene} --goal won --generations 1 --write-brain {brain}"));
    assert!(report["changes"][0].as_str().unwrap().contains("curve over health"), "{report}");
    assert!(report["difference"]["mean"].as_f64().unwrap() > 0.8, "{report}");
    assert_eq!(json(&format!("run {scene} --brain {brain}"))["metrics"]["won"], 1);
}

#[test]
fn nothing_is_dropped_without_a_word() {
    let complaint = |line| String::from_utf8(arena(line).stderr).unwrap();
    assert!(complaint("--brain rookie run mirror --brain veteran").contains("given twice"));
    assert!(complaint("export --json --set movement.mode=direct").contains("movement.mode"));
    assert_eq!(complaint("export --json --set scoring.weight.damage=90"), "");
}
