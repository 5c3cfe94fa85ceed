//! What the card on a brain plays, and how its result becomes an attempt.

use std::sync::Arc;

use arbiter_arena::analysis::words::revision;
use arbiter_arena::lab::{Contest, ContestPurpose, Estimate};
use arbiter_arena::scenario::{BrainFile, BrainSpec, EntitySpec, Link, Scenario};
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::world::{Faction, Name};

use super::Workspace;
use super::workbench::{BrainAttempt, TrialSetting, Workbench};
use crate::host::Store;
use crate::saved::storage::StorageKey;
use crate::saved::work::hash;
use crate::words;

/// It ends the name of an opponent whose brain has been edited.
pub(crate) const CHANGED: &str = " (changed)";
const LONGEST_FIGHT: u32 = 180 * TICKS_PER_SECOND;
const MOST_ATTEMPTS: usize = 200;
const MOST_RESULTS: usize = 10;
const MOST_WORKBENCHES: usize = 10;

/// The same fight with the watched bot's brain, and with its opponent in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct BrainTrial {
    pub bot: Name,
    pub contest: Contest,
    /// The brain's title and its opponent's.
    pub names: [String; 2],
    /// With the brain, and with its opponent. The seed is 1 in both.
    pub scenarios: [Arc<Scenario>; 2],
    /// The bots that have the brain, and all that their team has.
    pub drivers: [usize; 2],
    setting: TrialSetting,
}

impl BrainTrial {
    /// `None` unless a bot is watched whose brain can be judged on other seeds.
    pub fn of(workspace: &Workspace) -> Option<Self> {
        let bot = workspace.runs.watched_spec().filter(|it| it.brain.thinks())?;
        let mut document = workspace.runs.document().clone();
        document.seed = 1;
        let is_opposition = document.goal.as_ref().is_some_and(|goal| goal.team != bot.team);
        // A script's answers were for one seed alone.
        let has_script = document.brain_of(&bot.name).has_script();
        // The card is about the brain that a bot starts with, and the editor about its present one.
        let has_swapped = document.first_seen(&bot.name)?.0.brain != bot.brain;
        let task = workspace.study.assignment().cloned();
        let contest = Contest {
            team: bot.team,
            purpose: task.map_or(ContestPurpose::Win, ContestPurpose::Pass),
            ticks: workspace.study.ticks().unwrap_or(LONGEST_FIGHT),
        };
        let is_foe = |entity| match entity {
            EntitySpec::Bot(other) => other.team != bot.team,
            other => matches!(other, EntitySpec::Enemy(_)),
        };
        let can_succeed = contest.purpose != ContestPurpose::Win
            || document.goal.is_some()
            || document.entities().any(|(_, it)| is_foe(it));
        if is_opposition || has_script || has_swapped || !can_succeed || !contest.can_judge() {
            return None;
        }

        let mut bare = document.clone();
        bot.brain.name().inspect(|key| bare.take_brain_from(bot.team, key));
        let bare = bare.into_scenario().ok()?;
        let team = || document.every_bot().filter(|it| it.team == bot.team && it.brain.thinks());
        let drivers = [team().filter(|it| it.brain == bot.brain).count(), team().count()];
        let scene = hash(&format!("{}{}{}", bare.to_json(), drivers[0], Link::current_revision()));
        let opponent = workspace.opponent();
        let own = Arc::new(document.clone().into_scenario().ok()?);
        let theirs = match &opponent {
            None => Arc::new(bare),
            Some(file)
                if file.has_same_brain(&BrainFile::new("", document.brain_of(&bot.name))) =>
            {
                Arc::clone(&own)
            }
            Some(file) => {
                let mut theirs = document.clone();
                theirs.rebuild_brain_of(&bot.name, file.spec());
                theirs.into_scenario().ok()?.into()
            }
        };
        let title = bot.brain.name().map_or("The default".into(), |key| document.brain_title(key));
        let opponent = opponent.map(|file| file.name().to_owned());
        let rival =
            workspace.rival_team().map(|_| opponent.clone().unwrap_or("the default".into()));
        let other = opponent.unwrap_or("The default".into());
        Some(Self {
            names: [
                if title == other && own != theirs { "This brain".into() } else { title },
                other,
            ],
            scenarios: [own, theirs],
            drivers,
            bot: bot.name,
            contest,
            setting: TrialSetting { scene, rival },
        })
    }

    pub fn brain(&self) -> BrainSpec {
        self.scenarios[0].document().brain_of(&self.bot)
    }

    /// The last of an attempt's results that are most like this trial. With it comes why it cannot
    /// be set beside this trial's, if that is so, such as "against Veteran".
    pub fn result_of(&self, attempt: &BrainAttempt) -> Option<(String, Option<String>)> {
        let own = &self.setting;
        let likeness = |(then, _): &&(TrialSetting, _)| (then == own, then.rival == own.rival);
        let (then, result) = attempt.results.iter().max_by_key(likeness)?;
        let difference = match &then.rival {
            Some(rival) if own.rival != then.rival => Some(format!("against {rival}")),
            _ => (own.scene != then.scene).then(|| "before the scene changed".into()),
        };
        Some((result.clone(), difference))
    }

    /// The brain that drives the other team in both scenarios, if there is such a team.
    pub fn rival(&self) -> Option<&str> {
        self.setting.rival.as_deref()
    }
}

impl Workspace {
    /// `None` is the default brain. Where the opponent drives a team, the scene says who it is, so
    /// that it follows an undo and outlasts a reload.
    pub fn opponent(&self) -> Option<BrainFile> {
        let Some(team) = self.rival_team() else {
            let (name, brain) = self.current_workbench()?.opponent.as_ref()?;
            return Some(BrainFile::new(name, brain.clone()));
        };
        let document = self.runs.document();
        let (key, brain) = document.brain_of_team(team)?;
        let file = BrainFile::new(&document.brain_title(key), brain.clone());
        Some(match self.is_as_chosen(&file) {
            true => file,
            false => BrainFile::new(&format!("{}{CHANGED}", file.name()), brain.clone()),
        })
    }

    /// An opponent's brain can be edited like any other, and must not then pass for what it was.
    fn is_as_chosen(&self, opponent: &BrainFile) -> bool {
        let chosen = self.current_workbench().and_then(|it| it.opponent.as_ref());
        let chosen = chosen.map(|(name, brain)| BrainFile::new(name, brain.clone()));
        let mut known = chosen.into_iter().chain(BrainFile::builtins());
        known.find(|it| it.name() == opponent.name()).is_none_or(|it| it.has_same_brain(opponent))
    }

    /// The team that an opponent drives. A task and a scene with a goal keep their own opposition,
    /// and a look at the other team's brain must not put the user's own at stake.
    pub(crate) fn rival_team(&self) -> Option<Faction> {
        let document = self.runs.document();
        let own =
            Some(self.runs.watched_spec()?.team).filter(|it| *it == document.students_side())?;
        let rival = document.bots.iter().find(|it| it.team != own && it.brain.thinks())?;
        (self.study.task.is_none() && document.goal.is_none()).then_some(rival.team)
    }

    /// The oldest first.
    pub fn attempts_of(&self, team: Faction) -> impl Iterator<Item = &BrainAttempt> {
        let attempts = self.current_workbench().into_iter().flat_map(|it| &it.attempts);
        attempts.filter(move |it| it.team == team)
    }

    fn current_workbench(&self) -> Option<&Workbench> {
        self.workbenches.iter().find(|it| it.work == self.saved.id)
    }

    pub(crate) fn set_opponent(&mut self, opponent: Option<BrainFile>) {
        let opponent = opponent.map(|file| (file.name().to_owned(), file.spec().clone()));
        self.amend_workbench(|it| it.opponent = opponent);
    }

    pub(crate) fn record_attempt(&mut self, trial: &BrainTrial, successes: Estimate) {
        self.amend_workbench(|it| record(&mut it.attempts, trial, successes));
    }

    fn amend_workbench(&mut self, change: impl FnOnce(&mut Workbench)) {
        let (all, work) = (&mut self.workbenches, &self.saved.id);
        let mut workbench = match all.iter().position(|it| it.work == *work) {
            Some(index) => all.remove(index),
            None => Workbench { work: work.clone(), ..Workbench::default() },
        };
        workbench.follow_renames(self.runs.document());
        change(&mut workbench);
        all.drain(..all.len().saturating_sub(MOST_WORKBENCHES - 1));
        all.push(workbench);
        self.storage.write(Store::Tab, StorageKey::Workbench, all);
    }
}

/// A version that has been played before keeps its place in the list, and takes the new result.
fn record(attempts: &mut Vec<BrainAttempt>, trial: &BrainTrial, successes: Estimate) {
    let (brain, team) = (trial.brain(), trial.contest.team);
    if !attempts.iter().any(|it| it.team == team && it.brain == brain) {
        let attempt = next_attempt(attempts, trial);
        attempts.drain(..attempts.len().saturating_sub(MOST_ATTEMPTS - 1));
        attempts.push(attempt);
    }
    let percent = |share: f64| words::percent(share as f32);
    let [low, high] = successes.interval.unwrap_or([0.0, 1.0]).map(percent);
    let verb = if trial.contest.purpose == ContestPurpose::Win { "won" } else { "passed" };
    let result = format!("{verb} {} ({low} to {high})", percent(successes.mean));
    for attempt in attempts.iter_mut().filter(|it| it.team == team) {
        attempt.is_latest = attempt.brain == brain;
        if attempt.is_latest {
            attempt.results.retain(|(setting, _)| *setting != trial.setting);
            attempt.results.drain(..attempt.results.len().saturating_sub(MOST_RESULTS - 1));
            attempt.results.push((trial.setting.clone(), result.clone()));
        }
    }
}

/// It is told as a change to the version that was played last.
fn next_attempt(attempts: &[BrainAttempt], trial: &BrainTrial) -> BrainAttempt {
    let (brain, team) = (trial.brain(), trial.contest.team);
    let earlier = || attempts.iter().filter(|it| it.team == team);
    let last = earlier().next_back().map_or(0, |it| it.number);
    let since = |start: &BrainSpec| revision(start, &brain, trial.scenarios[0].document());
    let change = match earlier().find(|it| it.is_latest) {
        Some(start) if start.number == last => words::capitalised(&since(&start.brain)),
        Some(start) => format!("Attempt {}, with {}", start.number, since(&start.brain)),
        None if brain == BrainSpec::default() => "The default brain".into(),
        None => words::capitalised(&since(&BrainSpec::default())),
    };
    BrainAttempt { number: last + 1, change, brain, team, is_latest: true, results: Vec::new() }
}
