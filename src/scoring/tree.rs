//! A behaviour tree with both kinds of selector. It holds no state, so all bots can share one.

/// The `early_cutoff` pitfall stops at a score above this…
const CUTOFF_SCORE: f32 = 500.0;
/// …once fewer than this many children are left.
const CUTOFF_REMAINING: usize = 3;

/// A behaviour tree whose leaves, conditions and actions alike, are of the game's type `L`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Node<L> {
    /// Asks the [`Agent`] to check or do something.
    Leaf(L),
    /// Runs its children in order while they succeed.
    Sequence(Vec<Self>),
    /// Takes the first child that does not fail, even if a later one is running.
    Ordered(Vec<Self>),
    /// As `Ordered`, but a running child has the first turn.
    Committed(Vec<Self>),
    /// Tries its children from the highest score down. Ties go to the earlier child, and one that
    /// scores nothing is skipped.
    Scored(Vec<Self>),
}

/// How a node's turn went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The node is done.
    Success,
    /// The node is under way.
    Running,
    /// The node cannot be done now.
    Failure,
}

/// The bot that a tree decides for.
pub trait Agent<L> {
    /// Checks a condition, or starts or continues an action.
    fn run(&mut self, leaf: &L) -> Status;

    /// The leaf's utility; 0 if it is not eligible. Asked more than once, so work it out beforehand.
    fn score(&self, leaf: &L) -> f32;

    /// Whether the leaf is the action already under way.
    fn is_running(&self, leaf: &L) -> bool;
}

/// How scored selectors choose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Selection {
    /// The points by which a rival must beat the running action. Without it no cast would finish.
    pub switch_margin: f32,
    /// Pitfall: stop looking at a score over 500 with under three children left.
    pub early_cutoff: bool,
}

impl Default for Selection {
    fn default() -> Self {
        Self { switch_margin: 100.0, early_cutoff: false }
    }
}

impl<L> Node<L> {
    /// Makes one decision.
    pub fn tick(&self, agent: &mut impl Agent<L>, selection: &Selection) -> Status {
        match self {
            Self::Leaf(leaf) => agent.run(leaf),
            Self::Sequence(children) => (children.iter())
                .map(|child| child.tick(agent, selection))
                .find(|&status| status != Status::Success)
                .unwrap_or(Status::Success),
            Self::Ordered(children) => first_viable(children.iter(), agent, selection),
            Self::Committed(children) => {
                let running = children.iter().position(|child| child.is_running(agent));
                let others = (0..children.len()).filter(|&index| Some(index) != running);
                let order = running.into_iter().chain(others).map(|index| &children[index]);
                first_viable(order, agent, selection)
            }
            Self::Scored(children) => best_viable(children, agent, selection),
        }
    }

    /// A branch scores as its best leaf.
    fn score(&self, agent: &impl Agent<L>) -> f32 {
        match self {
            Self::Leaf(leaf) => agent.score(leaf),
            _ => self.children().iter().map(|child| child.score(agent)).fold(0.0, f32::max),
        }
    }

    fn is_running(&self, agent: &impl Agent<L>) -> bool {
        match self {
            Self::Leaf(leaf) => agent.is_running(leaf),
            _ => self.children().iter().any(|child| child.is_running(agent)),
        }
    }

    fn children(&self) -> &[Self] {
        match self {
            Self::Leaf(_) => &[],
            Self::Sequence(children)
            | Self::Ordered(children)
            | Self::Committed(children)
            | Self::Scored(children) => children,
        }
    }
}

fn first_viable<'a, L: 'a>(
    children: impl Iterator<Item = &'a Node<L>>,
    agent: &mut impl Agent<L>,
    selection: &Selection,
) -> Status {
    children
        .map(|child| child.tick(agent, selection))
        .find(|&status| status != Status::Failure)
        .unwrap_or(Status::Failure)
}

/// A child's place in a scored selector; the greater goes first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct ChildRank {
    score: f32,
    is_running: bool,
    index: std::cmp::Reverse<usize>,
}

/// The best child nearly always succeeds, so this searches for each next best instead of sorting,
/// and needs no memory.
fn best_viable<L>(
    children: &[Node<L>],
    agent: &mut impl Agent<L>,
    selection: &Selection,
) -> Status {
    let mut last_tried: Option<ChildRank> = None;
    loop {
        let mut best: Option<ChildRank> = None;
        for (index, child) in children.iter().enumerate() {
            let is_dominant = best.is_some_and(|best| best.score > CUTOFF_SCORE);
            if selection.early_cutoff && is_dominant && children.len() - index < CUTOFF_REMAINING {
                break;
            }
            let (score, is_running) = (child.score(agent), child.is_running(agent));
            let bonus = if is_running { selection.switch_margin } else { 0.0 };
            let standing =
                ChildRank { score: score + bonus, is_running, index: std::cmp::Reverse(index) };
            let is_untried = last_tried.is_none_or(|tried| standing < tried);
            if score > 0.0 && is_untried && best.is_none_or(|best| standing > best) {
                best = Some(standing);
            }
        }
        let Some(chosen) = best else { return Status::Failure };
        match children[chosen.index.0].tick(agent, selection) {
            Status::Failure => last_tried = best,
            status => return status,
        }
    }
}
