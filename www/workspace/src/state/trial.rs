//! What the card on a brain plays.

use std::sync::Arc;

use arbiter_arena::lab::{Contest, ContestPurpose};
use arbiter_arena::scenario::{BrainFile, BrainSpec, Link, Scenario};
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::world::Name;

use super::Workspace;
use super::workbench::TrialSetting;
use crate::saved::work::hash;

const LONGEST_FIGHT: u32 = 180 * TICKS_PER_SECOND;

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
    pub(super) setting: TrialSetting,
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
        let can_succeed = contest.purpose != ContestPurpose::Win
            || document.goal.is_some()
            || document.entities().any(|(_, it)| it.is_foe_of(bot.team));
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

    /// The brain that drives the other team in both scenarios, if there is such a team.
    pub fn rival(&self) -> Option<&str> {
        self.setting.rival.as_deref()
    }
}
