//! The lessons that ship in `www/lessons/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use strum::VariantArray;

use super::{LessonScript, PageControl, cue::Cue};
use crate::scenario::{BrainChoice, BrainSpec, InputError, Scenario, SettingValue, as_written};
use crate::world::Faction;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/www/lessons");

/// A scenario that goes wrong, with the words that lead to its repair.
#[derive(Debug)]
pub struct Lesson {
    entry: CourseEntry,
    script: LessonScript,
}

/// A line of `course.json`. Only the page reads all of it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CourseEntry {
    name: String,
    pub topic: LessonTopic,
    #[serde(default)]
    core: bool,
    /// The bot to show.
    pub select: String,
    /// The panels that it needs. The first is open.
    pub show: Vec<PageControl>,
    /// The fight is first shown up to here.
    #[serde(default)]
    watch_until: Cue,
    /// The moment at which it goes wrong, where the repair begins.
    look_at: Cue,
    #[serde(default)]
    pub solution: BTreeMap<String, SettingValue>,
    /// The brain that the solution gives to the blue team.
    pub brain: Option<BrainSpec>,
}

/// The part of the course that a lesson is in. The first five are the chapters of the tour.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
#[doc(hidden)]
pub enum LessonTopic {
    Moving,
    Choosing,
    Seeing,
    Waiting,
    Arriving,
    Together,
    Brains,
    /// A fight to be won with a brain. It has no prediction, and nothing to watch first.
    Challenge,
}

impl CourseEntry {
    /// The lesson's Markdown file.
    fn text(&self) -> &'static str {
        file(&format!("{}.md", self.name))
    }
}

impl Lesson {
    /// A lesson's link is the page's address, this, and its name.
    #[doc(hidden)]
    pub const FRAGMENT: &str = "#lesson/";

    /// The whole course, in order: the lessons, and then the challenges.
    pub fn all() -> &'static [Self] {
        static COURSE: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
            let entries: Vec<CourseEntry> = serde_json::from_str(file("course.json"))
                .unwrap_or_else(|error| panic!("www/lessons/course.json: {error}"));
            let read = |entry: CourseEntry| Lesson {
                script: LessonScript::parse(entry.text(), entry.topic == LessonTopic::Challenge)
                    .unwrap_or_else(|| panic!("www/lessons/{}.md lacks a part", entry.name)),
                entry,
            };
            entries.into_iter().map(read).collect()
        });
        &COURSE
    }

    /// A lesson by its name, such as `last-call-wins`.
    pub fn named(name: &str) -> Result<&'static Self, InputError> {
        let found = Self::all().iter().find(|lesson| lesson.name() == name);
        found.ok_or_else(|| {
            InputError::unknown("lesson", "lesson", name, Self::all().iter().map(Self::name))
        })
    }

    /// The lesson that an address leads to; `None` if it is no lesson's link.
    pub fn in_link(address: &str) -> Option<Result<&'static Self, InputError>> {
        let address = as_written(address).to_lowercase();
        let (_, rest) = address.split_once(Self::FRAGMENT)?;
        let name = rest.split(|it: char| !it.is_alphanumeric() && it != '-').next();
        Some(Self::named(name.unwrap_or_default()))
    }

    /// What its files and its link are called.
    pub fn name(&self) -> &str {
        &self.entry.name
    }

    /// The lesson's place in the course, from 1.
    pub fn number(&self) -> usize {
        Self::all().iter().take_while(|lesson| lesson.name() != self.name()).count() + 1
    }

    /// Whether it is one of the six that fit one class.
    pub fn is_core(&self) -> bool {
        self.entry.core
    }

    /// Whether it is one of the fights after the lessons, which the default brain loses.
    pub fn is_challenge(&self) -> bool {
        self.entry.topic == LessonTopic::Challenge
    }

    /// The scenario as the learner gets it, with its goal.
    pub fn start(&self) -> Scenario {
        let path = format!("{}.json", self.name());
        let scenario = Scenario::from_json(file(&path));
        let mut scenario = scenario.unwrap_or_else(|error| panic!("www/lessons/{path}: {error}"));
        let heading = self.entry.text().lines().next().unwrap_or_default();
        scenario.0.title = heading.trim_start_matches('#').trim().into();
        scenario
    }

    /// The scenario as "Show me" leaves it.
    pub fn solution(&self) -> Scenario {
        let mut scenario = self.start();
        if let Some(brain) = &self.entry.brain {
            scenario.0.brains.insert("mine".into(), brain.clone());
            scenario
                .0
                .give_brain(&BrainChoice::Named("mine".into()), |bot| bot.team == Faction::Blue);
        }
        scenario.0.settings.extend(self.entry.solution.clone());
        scenario
            .0
            .into_scenario()
            .unwrap_or_else(|error| panic!("www/lessons/course.json: {error}"))
    }
}

fn file(path: &str) -> &'static str {
    let text = FILES.get_file(path).and_then(|file| file.contents_utf8());
    text.unwrap_or_else(|| panic!("www/lessons/{path} is missing"))
}

#[doc(hidden)]
impl Lesson {
    pub fn entry(&self) -> &CourseEntry {
        &self.entry
    }

    /// The tick up to which the fight is first shown.
    pub fn watch_until(&self) -> u32 {
        self.tick_of(&self.entry.watch_until)
    }

    /// The tick at which the repair begins.
    pub fn look_at(&self) -> u32 {
        self.tick_of(&self.entry.look_at)
    }

    fn tick_of(&self, cue: &Cue) -> u32 {
        let tick = cue.tick_in(self.start());
        tick.unwrap_or_else(|| panic!("{cue:?} never comes in {}", self.name()))
    }

    pub fn script(&self) -> &LessonScript {
        &self.script
    }
}
