//! A robot that can fetch coins or recharge. Lengths are in pixels, and the battery is in percent.

use arbiter_arena::enum_map::EnumMap;
use arbiter_arena::scoring::{
    Agent, Category, Context, Curve, Node, ResponseCurve, ResponseShape, Role, Selection, Status,
    Values, Weights,
};

pub const FRAME_MS: u32 = 16;
/// Below this much battery, the fixed list recharges.
pub const LIST_THRESHOLD: f32 = 40.0;
/// From the robot of a [`Situation`] to its charger.
pub const CHARGER_DISTANCE: f32 = 120.0;
pub const FARTHEST_COIN: f32 = 280.0;
/// The distance at which fetching scores 50.
pub const MIDDLING_COIN: f32 = 170.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Recharge,
    Fetch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    FixedList,
    Scores,
}

#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub battery: f32,
    pub coin_distance: f32,
}

/// What an onlooker makes of a choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    Sensible,
    /// The battery will not last to the coin and back to the charger.
    Stranded,
    /// The coin was a step away, and there was battery to spare.
    Wasteful,
}

#[derive(Clone, Copy, Debug)]
pub struct Mind {
    pub method: Method,
    /// The exponent of the battery's curve. 1 is a straight line.
    pub bend: f32,
    /// The points by which a rival has to beat the action that is under way.
    pub margin: f32,
}

impl Situation {
    /// The battery that it takes to fetch the coin and then reach the charger.
    pub fn trip_cost(self) -> f32 {
        (2.0 * self.coin_distance + CHARGER_DISTANCE) / 10.0
    }

    pub fn judge(self, action: Action) -> Judgement {
        let spare = self.battery - self.trip_cost();
        match action {
            Action::Fetch if spare < 0.0 => Judgement::Stranded,
            Action::Recharge if spare > 5.0 && self.coin_distance <= 70.0 => Judgement::Wasteful,
            _ => Judgement::Sensible,
        }
    }
}

impl Mind {
    pub fn new(method: Method) -> Self {
        Self { method, bend: 1.0, margin: 0.0 }
    }

    /// From 0 to 100.
    pub fn score(&self, action: Action, situation: Situation) -> f32 {
        let low = ResponseCurve::shaped(ResponseShape::Power(self.bend), 100.0, 0.0);
        let near = ResponseCurve::through(&[[0.0, 0.84], [FARTHEST_COIN, 0.28]]);
        let (category, curve, input) = match action {
            Action::Recharge => (Category::Survival, low, situation.battery),
            Action::Fetch => (Category::Strategic, near, situation.coin_distance),
        };
        let mut values = Values::default();
        values[category] = curve.expect("both curves are valid").at(input);
        equal_weights().scorer(Role::Melee, Context::Solo, Curve::Linear).total(&values)
    }

    pub fn choose(&self, situation: Situation, running: Option<Action>) -> Action {
        let options = vec![Node::Leaf(Action::Recharge), Node::Leaf(Action::Fetch)];
        let tree = match self.method {
            Method::FixedList => Node::Ordered(options),
            Method::Scores => Node::Scored(options),
        };
        let mut selection = Selection::default();
        selection.switch_margin = self.margin;
        let mut decision = Decision { mind: self, situation, running };
        tree.tick(&mut decision, &selection);
        decision.running.expect("fetching is always possible")
    }
}

/// Every category is worth 100 points, whatever the role and the context.
fn equal_weights() -> Weights {
    let all = |value| EnumMap::from_fn(|_| value);
    let (role, context) = (EnumMap::from_fn(|_| all(1.0)), EnumMap::from_fn(|_| all(1.0)));
    Weights { base: all(100.0), role, context }
}

/// What the behaviour tree asks about the robot.
struct Decision<'a> {
    mind: &'a Mind,
    situation: Situation,
    running: Option<Action>,
}

impl Agent<Action> for Decision<'_> {
    fn run(&mut self, &action: &Action) -> Status {
        let is_listed = self.mind.method == Method::FixedList;
        if is_listed && action == Action::Recharge && self.situation.battery >= LIST_THRESHOLD {
            return Status::Failure;
        }
        self.running = Some(action);
        Status::Running
    }

    fn score(&self, &action: &Action) -> f32 {
        self.mind.score(action, self.situation)
    }

    fn is_running(&self, &action: &Action) -> bool {
        self.running == Some(action)
    }
}

/// From the charger to the heap of coins of a [`Shift`].
pub const WAY: f32 = 280.0;
const THINK_EVERY_MS: u32 = 10 * FRAME_MS;
/// Pixels a second.
const SPEED: f32 = 180.0;
/// Percent a second.
const DRAIN: f32 = 8.0;
const DIGGING_DRAIN: f32 = 24.0;
const CHARGE: f32 = 22.0;
const COINS_A_SECOND: f32 = 2.0;

/// The robot at work, going between its charger and a heap of coins as its scores say.
pub struct Shift {
    pub mind: Mind,
    pub battery: f32,
    /// From 0 at the charger to [`WAY`] at the heap.
    pub at: f32,
    pub action: Action,
    pub coins: f32,
    /// How often it has turned back without having reached the heap.
    pub false_starts: u32,
    now_ms: u32,
}

impl Shift {
    pub fn new(margin: f32) -> Self {
        let mind = Mind { margin, ..Mind::new(Method::Scores) };
        let action = Action::Recharge;
        Self { mind, battery: 50.0, at: 0.0, action, coins: 0.0, false_starts: 0, now_ms: 0 }
    }

    pub fn situation(&self) -> Situation {
        Situation { battery: self.battery, coin_distance: MIDDLING_COIN }
    }

    pub fn step(&mut self) {
        if self.battery <= 0.0 {
            return;
        }
        if self.now_ms.is_multiple_of(THINK_EVERY_MS) {
            let next = self.mind.choose(self.situation(), Some(self.action));
            let turns_back = self.action == Action::Fetch && next == Action::Recharge;
            self.false_starts += u32::from(turns_back && self.at < WAY);
            self.action = next;
        }
        self.now_ms += FRAME_MS;
        let seconds = FRAME_MS as f32 / 1000.0;
        let heading = if self.action == Action::Fetch { 1.0 } else { -1.0 };
        let was_at_heap = self.at >= WAY;
        self.at = (self.at + heading * SPEED * seconds).clamp(0.0, WAY);
        let rate = if self.at >= WAY {
            // The first coin lies on top.
            self.coins += if was_at_heap { COINS_A_SECOND * seconds } else { 1.0 };
            -DIGGING_DRAIN
        } else if self.at > 0.0 {
            -DRAIN
        } else {
            CHARGE
        };
        self.battery = (self.battery + rate * seconds).clamp(0.0, 100.0);
    }
}
