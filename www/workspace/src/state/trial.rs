//! What the card on a brain plays, and how its result becomes an attempt.

use std::sync::Arc;

use arbiter_arena::analysis::words::revision;
use arbiter_arena::lab::{Contest, ContestPurpose, Estimate};
use arbiter_arena::scenario::{BrainFile, BrainSpec, EntitySpec, Scenario};
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::world::{Faction, Name};

use super::Workspace;
use super::workbench::{BrainAttempt, Workbench};
use crate::words;

/// The key of the brain that an opponent's team is given.
pub(crate) const OPPONENT_KEY: &str = "the_opponent";

const LONGEST_FIGHT: u32 = 180 * TICKS_PER_SECOND;
const MOST_ATTEMPTS: usize = 200;

/// The same fight with the watched bot's brain, and with its opponent in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct BrainTrial {
    pub bot: Name,
    pub contest: Contest,
    /// The brain's title and its opponent's.
    pub names: [String; 2],
    /// With the brain, and with its opponent. The seed is 1 in both.
    pub scenarios: [Arc<Scenario>; 2],
    setting: Arc<Scenario>,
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
        if is_opposition || has_script || !can_succeed || !contest.can_judge() {
            return None;
        }

        let mut bare = document.clone();
        bot.brain.name().inspect(|key| bare.take_brain_from(bot.team, key));
        let setting = Arc::new(bare.into_scenario().ok()?);
        let opponent = workspace.opponent();
        let theirs = match &opponent {
            None => Arc::clone(&setting),
            Some(file) => {
                let mut theirs = document.clone();
                theirs.rebuild_brain_of(&bot.name, file.spec());
                theirs.into_scenario().ok()?.into()
            }
        };
        let names = [
            bot.brain.name().map(|key| document.brain_title(key)),
            opponent.map(|file| file.name().to_owned()),
        ];
        Some(Self {
            names: names.map(|it| it.unwrap_or("The default".into())),
            scenarios: [document.into_scenario().ok()?.into(), theirs],
            bot: bot.name,
            contest,
            setting,
        })
    }

    pub fn brain(&self) -> BrainSpec {
        self.scenarios[0].document().brain_of(&self.bot)
    }

    /// Whether an attempt's result can be set beside this trial's.
    pub fn is_in_setting_of(&self, attempt: &BrainAttempt) -> bool {
        self.setting == attempt.setting
    }
}

impl Workspace {
    /// `None` is the default brain. Where the opponent drives a team, the scene says who it is, so
    /// that it follows an undo and outlasts a reload.
    pub fn opponent(&self) -> Option<BrainFile> {
        let Some(team) = self.rival_team() else {
            return self
                .workbench
                .opponent
                .clone()
                .filter(|_| self.workbench.work == self.saved.id);
        };
        let document = self.runs.document();
        let (key, brain) =
            document.brain_of_team(team).filter(|it| it.0.starts_with(OPPONENT_KEY))?;
        Some(BrainFile::new(&document.brain_title(key), brain.clone()))
    }

    /// The team that an opponent drives. A task and a scene with a goal keep their own opposition.
    pub(crate) fn rival_team(&self) -> Option<Faction> {
        let (document, own) = (self.runs.document(), self.runs.watched_spec()?.team);
        let rival = document.bots.iter().find(|it| it.team != own && it.brain.thinks())?;
        (self.study.task.is_none() && document.goal.is_none()).then_some(rival.team)
    }

    /// The oldest first.
    pub fn attempts_of(&self, team: Faction) -> impl Iterator<Item = &BrainAttempt> {
        let is_current = self.workbench.work == self.saved.id;
        self.workbench.attempts.iter().filter(move |it| is_current && it.team == team)
    }

    /// It is cleared if it was about other work.
    fn current_workbench(&mut self) -> &mut Workbench {
        if self.workbench.work != self.saved.id {
            self.workbench = Workbench { work: self.saved.id.clone(), ..Workbench::default() };
        }
        &mut self.workbench
    }

    pub(crate) fn set_opponent(&mut self, opponent: Option<BrainFile>) {
        self.current_workbench().opponent = opponent;
    }

    /// A version that has been played before keeps its place in the list, and takes the new result.
    pub(crate) fn record_attempt(&mut self, trial: &BrainTrial, successes: Estimate) {
        let (brain, team, setting) =
            (trial.brain(), trial.contest.team, Arc::clone(&trial.setting));
        let attempts = &mut self.current_workbench().attempts;
        if let Some(same) = attempts.iter_mut().find(|it| it.team == team && it.brain == brain) {
            (same.successes, same.setting) = (successes, setting);
            return;
        }
        let document = trial.scenarios[0].document();
        let earlier = || attempts.iter().rev().filter(|it| it.team == team);
        let told = earlier().map(|it| (it.number, revision(&it.brain, &brain, document)));
        let last = earlier().next().map_or(0, |it| it.number);
        // After going back, the shortest account is the one from the version that was gone back to.
        let change = match told.min_by_key(|(_, words)| words.len()) {
            Some((from, words)) if from == last => words::capitalised(&words),
            Some((from, words)) => format!("Attempt {from}, with {words}"),
            None if brain == BrainSpec::default() => "The default brain".into(),
            None => words::capitalised(&revision(&BrainSpec::default(), &brain, document)),
        };
        attempts.drain(..attempts.len().saturating_sub(MOST_ATTEMPTS - 1));
        attempts.push(BrainAttempt { number: last + 1, change, brain, successes, team, setting });
    }
}
