//! The way that an update took through its kit's behaviour tree, for the page to draw. The tree is
//! run again over what the update wrote down, by the chooser that made the real choice.

use super::chooser::{Chooser, Leaf};
use crate::bots::{Candidate, Kit, Thought, Tuning};
use crate::scoring::{Agent, Node, Status};
use crate::world::Slot;

#[derive(Clone, Debug, PartialEq)]
pub struct TreeWalk {
    pub root: Branch,
    /// Nothing could be started, so this is the way that it would take but for the global cooldown.
    pub is_forecast: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub kind: BranchKind,
    /// `None` if the walk never got here.
    pub status: Option<Status>,
    pub children: Vec<Branch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BranchKind {
    Sequence,
    Ordered,
    Committed,
    Scored,
    CanAct,
    /// An ability, with the use of it that the tree weighs.
    Use(Slot, Option<Candidate>),
}

/// Notes each leaf that is run.
struct LeafRecorder<'a> {
    chooser: Chooser<'a>,
    visits: Vec<(Leaf, Status)>,
}

impl Thought {
    /// `None` before the first update.
    pub fn walk_tree(&self, kit: &Kit, tuning: &Tuning) -> Option<TreeWalk> {
        let (_, scorer) = self.scoring?;
        let is_forecast = self.chosen.is_none() && self.appraisals.iter().any(|it| it.is_waiting);
        let usable = self.appraisals.iter().filter(|it| is_forecast || !it.is_waiting);
        let candidates: Vec<_> = usable
            .filter_map(|it| {
                let total = scorer.total(&it.outcome.ok()?.1);
                Some(Candidate { slot: it.slot, target: it.target?, total })
            })
            .collect();
        let chooser = Chooser::new(&self.stance, tuning.scoring_mode, &candidates);
        let mut recorder = LeafRecorder { chooser, visits: Vec::new() };
        let tree = kit.tree(tuning.scoring_mode);
        tree.tick(&mut recorder, &tuning.selection);
        Some(TreeWalk { root: recorder.branch(tree), is_forecast })
    }
}

impl LeafRecorder<'_> {
    fn branch(&self, node: &Node<Leaf>) -> Branch {
        let (kind, nodes) = match node {
            Node::Leaf(leaf) => return self.leaf(*leaf),
            Node::Sequence(nodes) => (BranchKind::Sequence, nodes),
            Node::Ordered(nodes) => (BranchKind::Ordered, nodes),
            Node::Committed(nodes) => (BranchKind::Committed, nodes),
            Node::Scored(nodes) => (BranchKind::Scored, nodes),
        };
        let children: Vec<_> = nodes.iter().map(|it| self.branch(it)).collect();
        let mut statuses = children.iter().map(|it| it.status);
        let status = match kind {
            // A scored selector with nothing to weigh fails without running a leaf.
            BranchKind::Sequence => statuses
                .find(|&it| it != Some(Status::Success))
                .map_or(Some(Status::Success), |it| it.or(Some(Status::Failure))),
            _ => statuses.flatten().min_by_key(|&it| it == Status::Failure),
        };
        Branch { kind, status, children }
    }

    fn leaf(&self, leaf: Leaf) -> Branch {
        let kind = match leaf {
            Leaf::CanAct => BranchKind::CanAct,
            Leaf::Use(slot) => BranchKind::Use(slot, self.chooser.best_use(slot)),
        };
        let status = self.visits.iter().find(|(it, _)| *it == leaf).map(|&(_, status)| status);
        Branch { kind, status, children: Vec::new() }
    }
}

impl Agent<Leaf> for LeafRecorder<'_> {
    fn run(&mut self, leaf: &Leaf) -> Status {
        let status = self.chooser.run(leaf);
        self.visits.push((*leaf, status));
        status
    }

    fn score(&self, leaf: &Leaf) -> f32 {
        self.chooser.score(leaf)
    }

    fn is_running(&self, leaf: &Leaf) -> bool {
        self.chooser.is_running(leaf)
    }
}
