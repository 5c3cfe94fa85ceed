//! Before the page's deferred part has loaded, the workspace does a part of its work, and does it the same.

use arbiter_arena::scenario::{Link, Scenario};
use arena_workspace::commands::{
    BackgroundEvent, OpenCommand, PlaybackCommand, SavedWorkCommand, ViewCommand,
};
use arena_workspace::host::{Host, Store};
use arena_workspace::state::layout::{Framing, PageMode};
use arena_workspace::{Command, Workspace};

use crate::browser::{Browser, TabHost};

fn address(text: &str) -> Command {
    OpenCommand::Address { text: text.into(), is_playing: true }.into()
}

#[test]
fn a_command_for_watching_does_the_same_by_either_way_in() {
    let link = Link::new(Scenario::builtin("dungeon").unwrap()).fragment();
    let commands: [Command; 9] = [
        OpenCommand::Start { may_play: true }.into(),
        address(&link),
        PlaybackCommand::Seek(30).into(),
        Command::BeginGesture,
        Command::EndGesture,
        BackgroundEvent::Frame { is_typing: false }.into(),
        ViewCommand::EnterMode(PageMode::Brain).into(),
        address("#v1.damaged"),
        SavedWorkCommand::PageHidden.into(),
    ];
    let [early, late] = [Workspace::apply_while_loading, Workspace::apply].map(|apply| {
        let host = TabHost::new(&Browser::new());
        let mut workspace = Workspace::new(host.clone(), Framing::from_address(|_| None));
        commands.clone().map(|command| {
            assert!(command.is_for_watching(), "{command:?}");
            let error = apply(&mut workspace, command).error;
            let is_undo_stored = host.read(Store::Tab, "arbiter-arena.v1.undo").is_some();
            let facts = (workspace.is_running(), workspace.layout.mode, is_undo_stored);
            (error, workspace.share_link(), facts)
        })
    });
    assert!(early == late);
}

#[test]
fn a_lesson_and_an_edit_wait_for_the_deferred_part() {
    assert!(!address("#lesson/first-rule").is_for_watching());
    assert!(!Command::Undo.is_for_watching());
}
