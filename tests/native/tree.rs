//! The behaviour tree's selectors.

use arbiter_arena::scoring::Status::{self, Failure, Running, Success};
use arbiter_arena::scoring::{Agent, Node, Selection};

/// Each leaf is an index into a list of scores with outcomes.
struct Scripted<'a> {
    leaves: &'a [(f32, Status)],
    tried: Vec<usize>,
}

impl Agent<usize> for Scripted<'_> {
    fn run(&mut self, &leaf: &usize) -> Status {
        self.tried.push(leaf);
        self.leaves[leaf].1
    }

    fn score(&self, &leaf: &usize) -> f32 {
        self.leaves[leaf].0
    }

    fn is_running(&self, &leaf: &usize) -> bool {
        self.leaves[leaf].1 == Running
    }
}

type Branch = fn(Vec<Node<usize>>) -> Node<usize>;

fn tick_with(
    branch: Branch,
    leaves: &[(f32, Status)],
    selection: Selection,
) -> (Vec<usize>, Status) {
    let mut agent = Scripted { leaves, tried: Vec::new() };
    let status = branch((0..leaves.len()).map(Node::Leaf).collect()).tick(&mut agent, &selection);
    (agent.tried, status)
}

fn tick(branch: Branch, leaves: &[(f32, Status)]) -> (Vec<usize>, Status) {
    tick_with(branch, leaves, Selection::default())
}

#[test]
fn a_sequence_stops_at_the_first_child_that_does_not_succeed() {
    assert_eq!(
        tick(Node::Sequence, &[(0.0, Success), (0.0, Failure), (0.0, Success)]),
        (vec![0, 1], Failure)
    );
}

#[test]
fn an_ordered_selector_takes_the_first_viable_child_whatever_the_scores() {
    let leaves = [(900.0, Failure), (1.0, Success), (900.0, Running)];
    assert_eq!(tick(Node::Ordered, &leaves), (vec![0, 1], Success));
    assert_eq!(tick(Node::Committed, &leaves), (vec![2], Running));
}

#[test]
fn a_scored_selector_works_down_from_the_best_and_breaks_ties_by_order() {
    let leaves = [(50.0, Success), (200.0, Failure), (90.0, Failure), (90.0, Success)];
    assert_eq!(tick(Node::Scored, &leaves), (vec![1, 2, 3], Success));
    assert_eq!(tick(Node::Scored, &[(0.0, Success), (f32::NAN, Success)]), (vec![], Failure));
}

#[test]
fn a_running_action_is_left_only_for_more_than_the_margin() {
    assert_eq!(tick(Node::Scored, &[(300.0, Success), (200.0, Running)]), (vec![1], Running));
    assert_eq!(tick(Node::Scored, &[(301.0, Success), (200.0, Running)]), (vec![0], Success));
}

#[test]
fn the_early_cutoff_takes_531_with_612_still_to_come() {
    let (leaves, mut hasty) =
        ([(531.0, Success), (612.0, Success), (9.0, Success)], Selection::default());
    hasty.early_cutoff = true;
    assert_eq!(tick(Node::Scored, &leaves).0, [1]);
    assert_eq!(tick_with(Node::Scored, &leaves, hasty).0, [0]);
}
