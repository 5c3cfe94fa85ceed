//! The brain that the card measures the watched bot's against.

use arbiter_arena::scenario::BrainFile;
use arbiter_arena::world::Faction;

use super::Workspace;

/// It ends the name of an opponent whose brain has been edited.
pub(crate) const CHANGED: &str = " (changed)";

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

    pub(crate) fn set_opponent(&mut self, opponent: Option<BrainFile>) {
        let opponent = opponent.map(|file| (file.name().to_owned(), file.spec().clone()));
        self.amend_workbench(|it| it.opponent = opponent);
    }
}
