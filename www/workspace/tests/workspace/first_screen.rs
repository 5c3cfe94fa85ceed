//! The first screen leaves the details out, until the user asks for anything more.

use arbiter_arena::teaching::Lesson;
use arena_workspace::commands::{OpenCommand, TaskCommand, ViewCommand};
use arena_workspace::state::layout::{self, Framing, PageMode, Toggle};
use arena_workspace::{Command, Workspace};

use crate::browser::{Browser, TabHost};
use crate::tab::Tab;

fn has_details(workspace: &Workspace) -> [bool; 3] {
    [Toggle::SidePanel, Toggle::Plot, Toggle::Frames].map(|it| workspace.layout.is_on[it])
}

#[test]
fn every_way_on_brings_the_details_out() {
    let ways: [Command; 5] = [
        ViewCommand::OpenTab(layout::Tab::Decisions).into(),
        ViewCommand::EnterMode(PageMode::Scene).into(),
        ViewCommand::EnterMode(PageMode::Brain).into(),
        OpenCommand::Builtin("robot").into(),
        OpenCommand::Lesson(&Lesson::all()[0]).into(),
    ];
    for way in ways {
        let mut tab = Tab::new();
        assert_eq!(has_details(&tab), [false; 3]);
        tab.send(way.clone());
        assert_eq!(has_details(&tab), [true; 3], "{way:?}");
    }
}

#[test]
fn it_is_calm_again_after_a_reload_or_a_lesson_but_not_in_another_mode() {
    let mut tab = Tab::new();
    tab.reload();
    assert!(tab.layout.is_calm);
    tab.send(OpenCommand::Lesson(&Lesson::all()[0]));
    tab.send(TaskCommand::Leave);
    assert!(tab.layout.is_calm);

    tab.send(ViewCommand::EnterMode(PageMode::Brain));
    tab.reload();
    assert_eq!(has_details(&tab), [true; 3]);
}

#[test]
fn a_frame_without_a_link_shows_a_party_with_all_its_panels() {
    let framing = Framing::from_address(|name| (name == "embed").then(String::new));
    let mut frame = Workspace::new(TabHost::new(&Browser::new()), framing);
    assert_eq!(frame.apply(OpenCommand::Start { may_play: false }.into()).error, None);
    assert_eq!(frame.runs.document().title, "Void zone");
    assert!(frame.runs.is_comparing() && has_details(&frame) == [true; 3]);
}

#[test]
fn a_link_to_the_manual_names_a_page_and_no_other_file() {
    let mut tab = Tab::new();
    for (name, page) in [("command-line", Some("command-line")), ("../../secret", None)] {
        tab.send(ViewCommand::OpenManual(name.into()));
        assert_eq!(tab.layout.manual_page.as_deref(), page);
    }
}
