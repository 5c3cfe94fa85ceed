//! A seeded walk of commands in two tabs of one browser. `WALK_SEEDS=1-200` walks further.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use arbiter_arena::scenario::{Bots, BrainChoice, Link, Pane, Scenario};
use arbiter_arena::session::Since;
use arbiter_arena::teaching::Lesson;
use arena_workspace::Command;
use arena_workspace::commands::{
    BackgroundEvent, BrainChange, CompareCommand, OpenCommand, PlaybackCommand, SavedWorkCommand,
    SceneCommand, SettingsCommand, TaskCommand, ViewCommand,
};
use arena_workspace::saved::entries::ShelfEntries;
use arena_workspace::saved::work::Work;
use arena_workspace::state::layout::PageMode;
use arena_workspace::state::selection::SelectedItem;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::browser::Browser;
use crate::references::party;
use crate::tab::{Tab, ability_change, act, fight_of, file, fixture, rule_change};

const STEPS: u32 = 400;
const FIGHT_TICKS: u32 = 120;
/// Few, so that they clash, and are taken again once they are free.
const NAMES: [&str; 12] = [
    "Ada", "Bo", "Ogre", "Eve", "tank", "casters", "priest", "Back", "Renew", "PvP v1.2", " ",
    "Eve 1",
];
const SCENES: [&str; 4] = ["void-zone", "case-pet-returns", "hazards", "empty"];
const LESSONS: [&str; 3] = ["last-call-wins", "first-rule", "priority-ladder"];

struct Walk {
    rng: Pcg64,
    tabs: [Tab; 2],
    /// Which of the tabs is in front.
    front: usize,
    /// What each tab's work was when it was opened.
    starts: [Vec<Scenario>; 2],
    /// Every command so far, to be sent again when it is stale.
    sent: Vec<Command>,
    /// By a work's id: what the browser's storage has been seen to hold.
    saved: BTreeMap<String, Scenario>,
    /// How often each check has had something to check.
    checks: BTreeMap<&'static str, u32>,
}

impl Walk {
    fn new(seed: u64) -> Self {
        let browser = Browser::new();
        let mut tabs = [(); 2].map(|()| Tab::in_browser(&browser));
        tabs[0].open_scene(party());
        let starts = tabs.each_ref().map(scenarios_of);
        let (sent, saved, checks) = Default::default();
        Self { rng: Pcg64::seed_from_u64(seed), tabs, front: 0, starts, sent, saved, checks }
    }

    fn tab(&mut self) -> &mut Tab {
        &mut self.tabs[self.front]
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        all.choose(&mut self.rng).cloned()
    }

    fn count(&mut self, check: &'static str) {
        *self.checks.entry(check).or_default() += 1;
    }

    fn step(&mut self) {
        let command = match self.rng.random_range(0..100) {
            0..18 => return self.rename_or_copy(),
            18..21 => return self.reload(),
            21..24 => return self.undo_all_and_redo(),
            24..28 => return self.switch_tabs(),
            28..30 => return self.fill_or_free_storage(),
            30..34 => return self.tab().frame(),
            34..52 => self.scene_edit(),
            52..66 => self.brain_edit(),
            66..81 => self.navigation(),
            81..88 => self.opening(),
            88..94 => self.sent.last().cloned(),
            _ => self.sent.choose(&mut self.rng).cloned(),
        };
        if let Some(command) = command {
            self.send(command);
        }
    }

    /// Says whether it has changed the scenario.
    fn send(&mut self, command: Command) -> bool {
        println!("tab {}: {:.300}", self.front, format!("{command:?}"));
        let before = Arc::clone(self.tab().runs.scenario());
        let work_before = self.tab().saved.id.clone();
        let openings_before = self.tab().saved.openings;
        let is_refused = self.tab().try_send(command.clone()).is_some();
        let has_changed = before != *self.tab().runs.scenario();
        assert!(!(is_refused && has_changed), "a refused command has changed the scenario");
        self.assert_nothing_is_lost(&command, &work_before);
        if has_changed && matches!(command, Command::Scene(_) | Command::Brain { .. }) {
            self.assert_edit_is_saved();
        }
        let front = self.front;
        if self.tab().saved.openings != openings_before {
            self.starts[front] = scenarios_of(self.tab());
        }
        self.sent.push(command);
        has_changed
    }

    /// A piece of work changes only by a command to the tab that has it open, and goes only when
    /// it is deleted, or is a lesson that is as it began.
    fn assert_nothing_is_lost(&mut self, command: &Command, open_work: &str) {
        let shelf = self.tab().host.browser.shelf();
        let opened_work = self.tab().saved.id.clone();
        for (id, scenario) in &self.saved {
            let is_deleted =
                matches!(command, Command::SavedWork(SavedWorkCommand::Delete(it)) if it == id);
            if id != open_work && *id != opened_work && !is_deleted {
                assert!(shelf.get(id) == Some(scenario), "{id} is lost");
            }
        }
        self.saved = shelf;
    }

    fn assert_edit_is_saved(&mut self) {
        let tab = &self.tabs[self.front];
        let is_saved = self.saved.get(&tab.saved.id) == Some(tab.runs.scenario());
        let is_bare_lesson =
            tab.study.lesson().is_some_and(|it| it.start() == **tab.runs.scenario());
        let is_warned = tab.host.browser.storage.is_limited() && !tab.notice().is_empty();
        assert!(is_saved || is_bare_lesson || is_warned, "an edit is not saved");
        self.count("saved");
    }

    fn rename_or_copy(&mut self) {
        let Some(command) = self.renaming_or_copying() else { return };
        let before = Arc::clone(self.tab().runs.scenario());
        if self.send(command) {
            let after = self.tab().runs.scenario();
            let is_same = fight_of(after, FIGHT_TICKS) == fight_of(&before, FIGHT_TICKS);
            let [before, after] =
                [&before, after].map(|it| Link::new(Scenario::clone(it)).fragment());
            assert!(is_same, "a rename or a copy has changed the fight:\n{before}\n{after}");
            self.count("renamed");
        }
    }

    fn reload(&mut self) {
        let work = |tab: &Tab| {
            (tab.runs.session.version().to_link(), tab.study.attempt(), tab.saved.notes.clone())
        };
        let before = work(self.tab());
        println!("tab {}: reload", self.front);
        self.tab().reload();
        assert_same(&work(self.tab()), &before, "a reload has changed the work");
        self.saved = self.tab().host.browser.shelf();
        self.count("reloaded");
    }

    fn undo_all_and_redo(&mut self) {
        let (present, mut steps) = (scenarios_of(self.tab()), 0);
        while self.tab().runs.session.history.can_undo() {
            self.send(Command::Undo);
            steps += 1;
        }
        assert_same(
            &scenarios_of(self.tab()),
            &self.starts[self.front],
            "undoing all has not given the start",
        );
        for _ in 0..steps {
            self.send(Command::Redo);
        }
        assert_same(&scenarios_of(self.tab()), &present, "redoing all has not given the present");
        if steps > 0 {
            self.count("undone");
        }
    }

    fn switch_tabs(&mut self) {
        self.front = 1 - self.front;
        self.send(BackgroundEvent::StorageChanged.into());
    }

    fn fill_or_free_storage(&mut self) {
        let storage = &self.tabs[0].host.browser.storage;
        println!("storage is limited: {}", !storage.is_limited());
        if storage.is_limited() { storage.make_room() } else { storage.fill() }
    }

    fn any_entity(&mut self) -> Option<String> {
        let document = self.tab().document();
        let names: Vec<_> = document.entities().map(|(_, it)| it.name().to_string()).collect();
        self.pick(&names)
    }

    fn any_bot(&mut self) -> Option<String> {
        let names: Vec<_> =
            self.tab().document().bots.iter().map(|it| it.name.to_string()).collect();
        self.pick(&names)
    }

    fn renaming_or_copying(&mut self) -> Option<Command> {
        let name = self.pick(&NAMES)?;
        if self.rng.random_bool(0.4) {
            let old = self.any_entity()?;
            return Some(self.tab().renaming(&old, name).into());
        }
        let bot = self.any_bot()?;
        let tab = &self.tabs[self.front];
        let spec = tab.document().bot(&bot, tab.runs.now_ms())?;
        let (id, rules, abilities) = (tab.id(&bot), tab.rules_of(&bot), tab.abilities_of(&bot));
        let change = match self.rng.random_range(0..5) {
            0 => BrainChange::CopyClass(spec.class),
            1 => BrainChange::RenameClass { key: spec.class, title: name.into() },
            2 => BrainChange::RenameBrain { key: spec.brain.name()?.into(), title: name.into() },
            3 => rule_change(&self.pick(&rules)?, |it| it.name = name.into()),
            _ => ability_change(&self.pick(&abilities)?, |it| {
                it.spell.name = name.to_string().into()
            }),
        };
        Some(Command::Brain { bot: id, change })
    }

    fn scene_edit(&mut self) -> Option<Command> {
        let (name, at) = (self.pick(&NAMES)?, [(); 2].map(|()| self.rng.random_range(-20..20)));
        let class = self.pick(&["priest", "hunter", "warrior", "my_priest"])?;
        let (entity, bot) =
            (self.any_entity().unwrap_or_default(), self.any_bot().unwrap_or_default());
        let events = self.tab().document().events.clone();
        let action = match self.rng.random_range(0..14) {
            0 => json!({"do": "place", "bot": {"name": name, "class": class, "at": at}}),
            1 => json!({"do": "place", "enemy": {"name": name, "at": at, "count": 2}}),
            2 => json!({"do": "place", "hazard": {"name": name, "at": at}}),
            3 => json!({"do": "remove", "name": entity}),
            4 => json!({"do": "edit", "name": entity, "set": {"main_tank": bot, "speed": 3}}),
            5 => json!({"do": "teleport", "unit": entity, "to": at}),
            6 => json!({"do": "order", "bot": bot, "follow": entity}),
            7 => {
                json!({"do": "set", "key": format!("brain.wary.rule.{name}.priority"), "value": 9})
            }
            8 => return Some(SceneCommand::DeleteSelection.into()),
            9 => return Some(SceneCommand::RemoveEvent(self.pick(&events)?).into()),
            10 => {
                let set = serde_json::from_value(json!({"group": name})).unwrap();
                return Some(
                    SceneCommand::Amend { entity: self.tab().document().id_of(&bot)?, set }.into(),
                );
            }
            12 => json!({"do": "edit", "name": bot, "set": {"class": class, "role": null}}),
            11 => return self.pick(&[Command::Undo, Command::Redo]),
            _ => {
                let value = f64::from(self.rng.random_range(0..600)).into();
                return Some(
                    SettingsCommand::Set { key: "scoring.weight.damage".into(), value }.into(),
                );
            }
        };
        Some(act(action).into())
    }

    fn brain_edit(&mut self) -> Option<Command> {
        let (bot, name) = (self.any_bot()?, self.pick(&NAMES)?);
        let tab = &self.tabs[self.front];
        let (id, rules, abilities) = (tab.id(&bot), tab.rules_of(&bot), tab.abilities_of(&bot));
        let brains: Vec<_> = tab.document().brains.keys().cloned().collect();
        let change = match self.rng.random_range(0..12) {
            0 | 1 => BrainChange::AddRule(name.into()),
            9 => {
                let rule = json!({"name": name, "match": self.any_entity()?, "priority": 50});
                BrainChange::AddTargetRule(serde_json::from_value(rule).unwrap())
            }
            10 => BrainChange::RaiseTargetRule(name.into()),
            11 => BrainChange::RemoveTargetRule(name.into()),
            2 => BrainChange::RemoveRule(self.pick(&rules)?.name),
            3 => rule_change(&self.pick(&rules)?, |it| {
                it.who = vec![name.into()];
                it.when.clear();
            }),
            4 => ability_change(&self.pick(&abilities)?, |it| it.consider.clear()),
            5 => BrainChange::RemoveAbility(self.pick(&abilities)?.spell.id().text.clone()),
            6 => BrainChange::NewBrain(self.pick(&["wary", "bold"])?.into()),
            7 => BrainChange::GiveBrain(BrainChoice::Named(self.pick(&brains)?), Bots::Team),
            _ => BrainChange::DeleteBrain(self.pick(&brains)?),
        };
        Some(Command::Brain { bot: id, change })
    }

    fn navigation(&mut self) -> Option<Command> {
        Some(match self.rng.random_range(0..12) {
            0..3 => {
                ViewCommand::Select(Some(SelectedItem::Entity(self.any_entity()?.into()))).into()
            }
            3..6 => PlaybackCommand::PauseAt(self.pick(&[0, 0, 10, 40, 90])?).into(),
            6 => PlaybackCommand::SetPlaying(true).into(),
            7 => ViewCommand::EnterMode(self.pick(&[PageMode::Watch, PageMode::Scene])?).into(),
            8 => ViewCommand::SetSince(self.pick(&[Since::Now, Since::Start])?).into(),
            9 => {
                let pane = self.pick(&[Pane::Left, Pane::Right])?;
                use CompareCommand::*;
                self.pick(&[
                    WithCopy,
                    KeepOnly(pane),
                    KeepOnly(pane),
                    Focus(pane),
                    SendEditsTo(None),
                ])?
                .into()
            }
            _ => {
                use TaskCommand::*;
                self.pick(&[Guess(0), GoToFault, GoToFault, ShowMe, StartOver, Check, Leave])?
                    .into()
            }
        })
    }

    fn opening(&mut self) -> Option<Command> {
        let ids: Vec<_> = self.saved.keys().cloned().collect();
        Some(match self.rng.random_range(0..10) {
            0 => OpenCommand::Builtin(self.pick(&SCENES)?).into(),
            1 => OpenCommand::Lesson(Lesson::named(self.pick(&LESSONS)?).unwrap()).into(),
            2 | 3 => file("party.json", party().to_string()).into(),
            4 => file("all.json", fixture("0.2.0/scenario.json")).into(),
            5 => SavedWorkCommand::Delete(self.pick(&ids)?).into(),
            6 => SavedWorkCommand::PutBack(self.tab().saved.deleted.last()?.id.clone()).into(),
            _ => OpenCommand::Work(self.pick(&ids)?).into(),
        })
    }
}

/// Whole scenarios are too long to read, so it shows where they part.
#[track_caller]
fn assert_same<T: Debug + PartialEq>(now: &T, before: &T, fault: &str) {
    if now != before {
        let [now, before] = [now, before].map(|it| format!("{it:?}"));
        let same = now.chars().zip(before.chars()).take_while(|(a, b)| a == b).count();
        let near =
            |text: &str| text.chars().skip(same.saturating_sub(150)).take(300).collect::<String>();
        panic!("{fault}:\n{}\nwas\n{}", near(&now), near(&before));
    }
}

/// From left to right.
fn scenarios_of(tab: &Tab) -> Vec<Scenario> {
    tab.runs.timelines().map(|(_, timeline)| Scenario::clone(timeline.run().scenario())).collect()
}

impl Browser {
    /// The scenario of each piece of work in the shared storage, by its id.
    fn shelf(&self) -> BTreeMap<String, Scenario> {
        let text = self.storage.get("arbiter-arena.v1.shelf").unwrap_or_default();
        let mut works = ShelfEntries::parse(&text).work;
        // Where the shelf has no room, the work that opens next time is kept all the same.
        let last = self.storage.get("arbiter-arena.v1.work");
        works.extend(
            last.map(|it| serde_json::from_str::<Work>(&it).unwrap()).filter(|it| it.is_own),
        );
        works.sort_by_key(|it| it.saved_at);
        works.into_iter().map(|it| (it.id, Link::parse(&it.fragment).unwrap().scenario)).collect()
    }
}

#[test]
fn whatever_is_sent_undo_reloads_renames_and_saved_work_hold() {
    let seeds = std::env::var("WALK_SEEDS").unwrap_or("1-12".into());
    let (first, last) = seeds.split_once('-').unwrap();
    let mut checks: BTreeMap<_, u32> = BTreeMap::new();
    for seed in first.parse().unwrap()..=last.parse().unwrap() {
        println!("seed {seed}");
        let mut walk = Walk::new(seed);
        for _ in 0..STEPS {
            walk.step();
        }
        for (check, times) in walk.checks {
            *checks.entry(check).or_default() += times;
        }
    }
    println!("{checks:?}");
    assert!(checks.len() == 4 && checks.values().all(|&times| times >= 40));
}
