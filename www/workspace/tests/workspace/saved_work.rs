//! What the browser keeps: through reloads, in two tabs, and when it is full.

use arbiter_arena::scenario::{Link, Scenario};
use arena_workspace::Command;
use arena_workspace::commands::OpenCommand;
use arena_workspace::commands::SavedWorkCommand::{Delete, ExportAll, PutBack, SaveFile};
use arena_workspace::host::{Host, Store};
use arena_workspace::saved::progress::LessonResult;
use arena_workspace::state::lab::form::Bench;
use arena_workspace::state::layout::Toggle;
use serde_json::{Value, json};

use crate::browser::{Browser, TabHost};
use crate::tab::{Tab, file, fixture};

/// A shelf's entry, as the first release wrote it.
fn entry(title: &str) -> Value {
    let scenario = Scenario::from_json(&json!({"version": 1, "title": title}).to_string()).unwrap();
    json!({"title": format!("{title}, 2026-01-01 10:00"), "fragment": Link::new(scenario).fragment()})
}

fn tab_with_work(title: &str) -> Tab {
    let mut tab = Tab::with_builtin("empty");
    tab.set_title(title);
    tab
}

#[test]
fn two_tabs_on_one_piece_of_work_make_one_entry_each_however_often_they_edit() {
    let mut first = tab_with_work("Shared");
    let mut second = Tab::in_browser(&first.host.browser);
    for round in 1..=3 {
        first.set_title(&format!("Alpha {round}"));
        second.set_title(&format!("Beta {round}"));
    }
    for (tab, title) in [(&mut first, "Alpha 3"), (&mut second, "Beta 3")] {
        tab.reload();
        assert_eq!(tab.document().title, title);
    }
    assert_eq!(Tab::in_browser(&first.host.browser).saved_titles(), ["Alpha 3", "Beta 3"]);
}

#[test]
fn with_storage_full_work_that_is_said_to_be_kept_is_there_after_a_reload() {
    let mut tab = tab_with_work("Stored");
    tab.host.browser.storage.fill();
    tab.open_builtin("dungeon");
    tab.assert_notice("earlier work is kept");
    tab.set_title("Unstored");
    tab.assert_notice("not keeping your work");
    assert!(tab.download(SaveFile).contains("Unstored"));
    tab.open_builtin("raid");
    tab.assert_notice("until this tab closes");
    tab.reload();
    assert_eq!(tab.saved_titles(), ["Stored", "Unstored"]);
}

#[test]
fn work_is_deleted_put_back_exported_with_the_progress_and_imported_elsewhere() {
    let mut tab = Tab::in_browser(&Browser::with(&[("lessons", r#"{"last-call-wins":"passed"}"#)]));
    for title in ["Keep", "Drop"] {
        tab.open_builtin("empty");
        tab.set_title(title);
    }
    let [kept, dropped] = ["Keep", "Drop"].map(|title| tab.id_of_work(title));
    for command in [Delete(kept.clone()), Delete(kept.clone()), Delete(dropped), PutBack(kept)] {
        tab.send(command);
    }
    tab.reload();
    let backup = tab.download(ExportAll);

    let mut other = Tab::new();
    let utf16: Vec<u8> =
        format!("\u{feff}{backup}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for pieces in ["1 new piece", "0 new pieces"] {
        other.send(file("work.json", utf16.clone()));
        other.assert_notice(&format!("Imported {pieces} of work, and the progress in 1 lesson"));
    }
    assert!(other.refusal(file("work.json", &backup[..200])).starts_with("work.json: work[0]"));
    other.reload();
    assert_eq!(other.saved_titles(), ["Keep"]);
    assert_eq!(other.study.progress["last-call-wins"], LessonResult::Passed);
}

#[test]
fn undo_outlasts_a_reload() {
    let mut tab = tab_with_work("One");
    tab.set_title("Two");
    tab.send(Command::Undo);
    tab.reload();
    tab.send(Command::Redo);
    assert_eq!(tab.document().title, "Two");
    tab.send(Command::Undo);
    tab.send(Command::Undo);
    assert_eq!(**tab.runs.scenario(), Scenario::builtin("empty").unwrap());
}

#[test]
fn storage_from_the_first_release_opens_whole() {
    let mut on_screen = entry("Open");
    on_screen["is_playing"] = false.into();
    on_screen["is_own"] = true.into();
    let mut tab = Tab::in_browser(&Browser::with(&[
        ("work", &on_screen.to_string()),
        ("shelf", &json!([entry("First"), entry("Second")]).to_string()),
        ("lessons", r#"{"last-call-wins": "shown"}"#),
    ]));
    assert_eq!(tab.document().title, "Open");
    tab.open_work("Second");
    tab.reload();
    assert_eq!(tab.document().title, "Second");
    assert_eq!(tab.saved_titles(), ["First", "Open", "Second"]);
    assert_eq!(tab.study.progress["last-call-wins"], LessonResult::Shown);
}

#[test]
fn work_that_crashed_the_page_or_never_opened_is_set_aside_and_can_be_had_back() {
    for (key, cause) in [("opening", "opening it never finished"), ("crashed", "the page crashed")]
    {
        let before = tab_with_work("Stuck");
        let id = json!(before.saved.id).to_string();
        before.host.write(Store::Browser, &format!("arbiter-arena.v1.{key}"), &id);
        let mut tab = Tab::start(before.host);
        tab.assert_notice("under File, Saved work");
        tab.assert_notice(cause);
        assert_ne!(tab.document().title, "Stuck");
        tab.open_work("Stuck");
        tab.reload();
        assert_eq!(tab.document().title, "Stuck");
    }
}

/// All that a backup holds, apart from how it is spelt.
fn content(backup: &str) -> (Value, Vec<(Link, Value)>) {
    let mut backup: Value = serde_json::from_str(backup).unwrap();
    let works = backup["work"].as_array_mut().unwrap();
    works.sort_by_key(|work| work["id"].to_string());
    let read = |work: &Value| {
        let stored = Link::parse(work["fragment"].as_str().unwrap()).unwrap();
        let mut link = Link::new(stored.scenario);
        link.student = stored.student;
        let notes = ["corrections", "file", "proposal"].map(|key| &work["notes"][key]);
        (link, json!([work["id"], work["bookmark"], notes]))
    };
    let works = works.iter().map(read).collect();
    (backup["lessons"].take(), works)
}

fn assert_has_all_of_release(tab: &mut Tab) {
    let backup = fixture("0.2.0/backup.json");
    for (link, facts) in content(&backup).1 {
        let id = facts[0].as_str().unwrap().into();
        tab.send(OpenCommand::Work(id));
        assert_eq!(**tab.runs.scenario(), link.scenario);
    }
    assert_eq!(content(&tab.download(ExportAll)), content(&backup));
}

#[test]
fn the_storage_of_release_0_2_0_opens_whole() {
    let stored: Value = serde_json::from_str(&fixture("0.2.0/storage.json")).unwrap();
    let host = TabHost::new(&Browser::new());
    for (name, store) in [("localStorage", Store::Browser), ("sessionStorage", Store::Tab)] {
        for (key, text) in stored[name].as_object().unwrap() {
            host.write(store, key, text.as_str().unwrap());
        }
    }
    let mut tab = Tab::start(host);
    assert!(tab.layout.is_on[Toggle::LargeText]);
    tab.send(Command::Undo);
    assert_eq!(tab.document().title, "What 0.2.0 can write");
    tab.send(Command::Redo);
    assert!(tab.lab.experiments[Bench::Tournament].as_ref().unwrap().league.is_some());
    assert!(
        tab.lab.experiments[Bench::Compare].as_ref().unwrap().caption().contains("seeds 1 to 2")
    );
    assert_eq!(tab.lab.form.entries.files[0].0, "careful.brain.json");
    assert!(tab.lab.imported.is_some());
    assert_has_all_of_release(&mut tab);
}

#[test]
fn the_backup_of_release_0_2_0_opens_whole() {
    let mut tab = Tab::new();
    tab.send(file("work.json", fixture("0.2.0/backup.json")));
    tab.assert_notice("Imported 5 new pieces");
    assert_has_all_of_release(&mut tab);
}

#[test]
fn a_damaged_entry_costs_no_other_and_is_kept_through_saving_export_and_import() {
    let (first, second) = (entry("First"), entry("Second"));
    for shelf in [
        format!(r#"[{first},{{"title":7,"rest":"precious"}},{second}]"#),
        format!(r#"[{first},{second},{{"title":"precious"#),
    ] {
        let lessons = r#"{"last-call-wins":"passed","duplicates":7}"#;
        let browser =
            Browser::with(&[("shelf", &shelf), ("work", "{on screen"), ("lessons", lessons)]);
        let mut tab = Tab::in_browser(&browser);
        tab.assert_notice("last on screen is damaged");
        tab.open_builtin("empty");
        tab.set_title("New");
        tab.reload();
        assert_eq!(tab.saved_titles(), ["First", "New", "Second"]);

        let mut other = Tab::new();
        other.send(file("work.json", tab.download(ExportAll)));
        other.assert_notice(
            "3 new pieces of work, and the progress in 1 lesson. It also has 3 damaged",
        );
        let again = other.download(ExportAll);
        assert!(again.contains("precious") && again.contains("on screen"));
    }
}

#[test]
fn an_export_of_over_1000_pieces_and_8_mb_is_imported() {
    let piece = |number| {
        let mut piece = entry(&format!("Piece {number}"));
        piece["edition"] = "x".repeat(8000).into();
        piece
    };
    let work: Vec<_> = (0..1100).map(piece).collect();
    let mut backup = json!({"arbiter_arena_backup": 1, "work": work}).to_string();
    for _ in 0..2 {
        let mut tab = Tab::new();
        tab.send(file("work.json", backup));
        tab.assert_notice("Imported 1100 new pieces");
        backup = tab.download(ExportAll);
    }
}
