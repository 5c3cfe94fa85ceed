//! A tab of the page, without its views: it sends commands, and carries out their effects.

use std::collections::VecDeque;
use std::ops::Deref;
use std::rc::Rc;

use arbiter_arena::bots::{AbilitySpec, Rule};
use arbiter_arena::lab::{Batch, Trial};
use arbiter_arena::scenario::{Document, EntityId, Event, InputError, Scenario};
use arbiter_arena::sim::Simulation;
use arena_workspace::commands::{
    BackgroundEvent, BrainChange, OpenCommand, PlaybackCommand, SavedWorkCommand, SceneCommand,
    SceneProperty, ViewCommand,
};
use arena_workspace::effects::{JobId, PageRequest};
use arena_workspace::state::layout::Framing;
use arena_workspace::state::notices::Notice;
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::{Command, Workspace};
use serde_json::Value;

use crate::browser::{Browser, TabHost};

pub struct Tab {
    pub host: Rc<TabHost>,
    workspace: Workspace,
    /// What the workers have been given, and have yet to play.
    batches: VecDeque<(JobId, Batch)>,
    last_download: Option<Vec<u8>>,
}

impl Deref for Tab {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}

impl Tab {
    pub fn new() -> Self {
        Self::in_browser(&Browser::new())
    }

    pub fn in_browser(browser: &Rc<Browser>) -> Self {
        Self::start(TabHost::new(browser))
    }

    pub fn with_scene(scene: Value) -> Self {
        let mut tab = Self::new();
        tab.open_scene(scene);
        tab
    }

    pub fn with_builtin(name: &'static str) -> Self {
        let mut tab = Self::new();
        tab.open_builtin(name);
        tab
    }

    pub fn start(host: Rc<TabHost>) -> Self {
        let workspace = Workspace::new(host.clone(), Framing::from_address(|_| None));
        let mut tab = Self { host, workspace, batches: VecDeque::new(), last_download: None };
        tab.send(OpenCommand::Start { may_play: false });
        tab.send(BackgroundEvent::Loaded);
        tab
    }

    pub fn reload(&mut self) {
        self.send(SavedWorkCommand::PageHidden);
        *self = Self::start(Rc::clone(&self.host));
    }

    /// Gives the refusal, if there is one. A long replay may still be under way afterwards.
    pub fn try_send(&mut self, command: impl Into<Command>) -> Option<InputError> {
        let effects = self.workspace.apply(command.into());
        for request in effects.requests {
            match request {
                PageRequest::Download { bytes, .. } => self.last_download = Some(bytes),
                PageRequest::RunBatch { job, batch } => self.batches.push_back((job, batch)),
                PageRequest::StopWorkers => self.batches.clear(),
                PageRequest::WatchOpening { work_id, .. } => {
                    self.try_send(BackgroundEvent::OpeningSurvived(work_id));
                }
                PageRequest::AskScripts { .. } => panic!("scripts need a browser"),
            }
        }
        effects.error
    }

    #[track_caller]
    pub fn send(&mut self, command: impl Into<Command>) {
        assert_eq!(self.try_send(command), None);
        self.try_send(Command::FromProgram(Box::new(PlaybackCommand::CatchUp.into())));
    }

    #[track_caller]
    pub fn refusal(&mut self, command: impl Into<Command>) -> String {
        let before = self.document().clone();
        let error = self.try_send(command).expect("it is refused");
        assert_eq!(*self.document(), before);
        error.to_string()
    }

    pub fn frame(&mut self) {
        self.host.browser.wait(16.0);
        self.try_send(BackgroundEvent::Frame { is_typing: false });
    }

    #[track_caller]
    pub fn frames_until(&mut self, is_done: impl Fn(&Workspace) -> bool) {
        for _ in 0..100_000 {
            if is_done(self) {
                return;
            }
            self.frame();
        }
        panic!("it never happened");
    }

    pub fn finish_batches(&mut self) {
        while let Some((job, batch)) = self.batches.pop_front() {
            let runs = batch.trials().map(Trial::run).collect();
            self.send(BackgroundEvent::BatchFinished(job, Ok(runs)));
        }
    }

    pub fn download(&mut self, command: impl Into<Command>) -> String {
        self.send(command);
        String::from_utf8(self.last_download.take().unwrap()).unwrap()
    }

    pub fn open_builtin(&mut self, name: &'static str) {
        self.send(OpenCommand::Builtin(name));
        self.pause_at(0);
    }

    #[track_caller]
    pub fn open_scene(&mut self, scene: Value) {
        self.send(file("scene.json", scene.to_string()));
    }

    /// The saved work whose title begins so.
    pub fn open_work(&mut self, title: &str) {
        let id = self.id_of_work(title);
        self.send(OpenCommand::Work(id));
    }

    pub fn id_of_work(&self, title: &str) -> String {
        self.saved.listed.work.iter().find(|it| it.title.starts_with(title)).unwrap().id.clone()
    }

    /// Of all saved work, sorted, and without their dates.
    pub fn saved_titles(&self) -> Vec<&str> {
        let works = self.saved.listed.work.iter();
        let mut titles: Vec<_> = works.map(|it| it.title.split(", ").next().unwrap()).collect();
        titles.sort_unstable();
        titles
    }

    pub fn pause_at(&mut self, tick: u32) {
        self.send(PlaybackCommand::PauseAt(tick));
    }

    pub fn set_title(&mut self, title: &str) {
        self.send(SceneCommand::Set(SceneProperty::Title(title.into())));
    }

    pub fn select(&mut self, name: &str) {
        self.send(ViewCommand::Select(Some(SelectedItem::Entity(name.into()))));
    }

    pub fn id(&self, name: &str) -> EntityId {
        self.document().id_of(name).unwrap()
    }

    pub fn renaming(&self, old: &str, new: &str) -> SceneCommand {
        SceneCommand::Rename { entity: self.id(old), name: new.into() }
    }

    #[track_caller]
    pub fn rename(&mut self, old: &str, new: &str) {
        self.send(self.renaming(old, new));
    }

    #[track_caller]
    pub fn change_brain(&mut self, bot: &str, change: BrainChange) {
        self.send(Command::Brain { bot: self.id(bot), change });
    }

    pub fn rules_of(&self, bot: &str) -> Vec<Rule> {
        let brain = self.document().bot(bot, self.runs.now_ms()).map(|it| it.brain);
        let brain = brain.and_then(|it| self.document().brains.get(it.name()?));
        brain.map(|it| it.rules.clone()).unwrap_or_default()
    }

    pub fn abilities_of(&self, bot: &str) -> Vec<AbilitySpec> {
        let bot = self.document().bot(bot, self.runs.now_ms());
        let kit = bot.and_then(|it| self.document().kit_of(&it));
        kit.map(|it| it.abilities.clone()).unwrap_or_default()
    }

    pub fn document(&self) -> &Document {
        self.runs.document()
    }

    pub fn console_text(&self) -> String {
        self.lab.log.lines().collect::<Vec<_>>().join("\n")
    }

    pub fn notice(&self) -> &str {
        match &self.notices.current {
            Some(Notice::Info(text) | Notice::Refusal(text) | Notice::Error(text)) => text,
            None => "",
        }
    }

    #[track_caller]
    pub fn assert_notice(&self, part: &str) {
        assert!(self.notice().contains(part), "the notice is: {}", self.notice());
    }

    pub fn fight(&self, ticks: u32) -> String {
        fight_of(self.runs.scenario(), ticks)
    }
}

/// Where every unit ends up, and in what health. Unlike a checksum, it has no names in it.
pub fn fight_of(scenario: &Scenario, ticks: u32) -> String {
    let mut run = Simulation::new(scenario.clone());
    run.run(ticks);
    let units: Vec<_> = run.world().units().values().map(|unit| (unit.at, unit.health)).collect();
    format!("{units:?} {:?}", run.metrics())
}

pub fn file(name: &str, bytes: impl Into<Vec<u8>>) -> OpenCommand {
    OpenCommand::File { name: name.into(), bytes: bytes.into() }
}

/// An action, as a scenario file writes it.
pub fn act(event: Value) -> SceneCommand {
    SceneCommand::Act(serde_json::from_value::<Event>(event).unwrap().action)
}

pub fn rule_change(before: &Rule, change: impl FnOnce(&mut Rule)) -> BrainChange {
    let mut after = Box::new(before.clone());
    change(&mut after);
    BrainChange::ChangeRule { before: Box::new(before.clone()), after }
}

pub fn ability_change(before: &AbilitySpec, change: impl FnOnce(&mut AbilitySpec)) -> BrainChange {
    let mut after = Box::new(before.clone());
    change(&mut after);
    BrainChange::ChangeAbility { before: Box::new(before.clone()), after }
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("../../tests/fixtures/{name}")).unwrap()
}
