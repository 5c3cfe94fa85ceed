//! A whole choice among ten actions: the six formulas, each action's evaluators and considerations,
//! the weights, and the tree that picks.

use std::hint::black_box;

use arbiter_arena::scoring::formulas::{
    Damage, GroupProtection, Positioning, Resource, Strategic, Survival, Wound,
};
use arbiter_arena::scoring::{
    Agent, Category, Consideration, Context, Curve, Evaluator, Node, ResponseCurve, Role,
    Selection, Status, Values, Weights, combine,
};
use strum::VariantArray;

const ACTIONS: usize = 10;

struct Action {
    evaluators: [(Category, Evaluator); 2],
    /// Each reads the bot's health, scaled by its input.
    considerations: [Consideration<f32>; 2],
}

pub struct Chooser {
    actions: [Action; ACTIONS],
    weights: Weights,
    tree: Node<usize>,
}

struct Scores {
    totals: [f32; ACTIONS],
    chosen: Option<usize>,
}

impl Chooser {
    pub fn new() -> Self {
        let action = |number: usize| {
            let mut evaluator = Evaluator::default();
            evaluator.base = 0.02 * number as f32;
            evaluator.scale = 0.7;
            let category = |step| Category::VARIANTS[(number + step) % Category::VARIANTS.len()];
            let curve = ResponseCurve::through(&[[0.0, 1.0], [0.4, 0.8], [1.0, 0.2]]);
            let curve = curve.expect("its points are in order");
            Action {
                evaluators: [0, 2].map(|step| (category(step), evaluator)),
                considerations: [1.0, 0.1 * number as f32]
                    .map(|scale| Consideration::new(scale, curve.clone())),
            }
        };
        let tree = Node::Scored((0..ACTIONS).map(Node::Leaf).collect());
        Self { actions: std::array::from_fn(action), weights: Weights::default(), tree }
    }

    pub fn choose(&self, health: f32) -> Option<usize> {
        let scorer = self.weights.scorer(Role::Healer, Context::DungeonBoss, Curve::Linear);
        let total = |action: &Action| {
            let want = combine(&action.considerations, |scale| scale * health);
            let mut values = Values::default();
            for (category, evaluator) in action.evaluators {
                // As in the engine, each action has a target of its own, so none shares a result.
                values[category] = evaluator.value(formula(category, black_box(health)), 0) * want;
            }
            scorer.total(&values)
        };
        let mut scores = Scores { totals: self.actions.each_ref().map(total), chosen: None };
        self.tree.tick(&mut scores, &Selection::default());
        scores.chosen
    }
}

fn formula(category: Category, health: f32) -> f32 {
    let (rest, is_hurt) = (1.0 - health, health < 0.5);
    match category {
        Category::Survival => Survival { health, predicted_damage: 0.1, debuffs: 1 }.value(),
        Category::GroupProtection => {
            let heal = Some(Wound { health: rest, importance: 1.0 });
            GroupProtection { heal, ..GroupProtection::default() }.value()
        }
        Category::Damage => Damage {
            resource: rest,
            ready_cooldowns: 2,
            damage_buff: is_hurt,
            proc_ready: !is_hurt,
            enemies_near: 3,
            target_health: health,
        }
        .value(),
        Category::Resource => Resource {
            resource: rest,
            uses_mana: true,
            fight_progress: health,
            charges_capped: false,
            cooldown_soon: is_hurt,
        }
        .value(),
        Category::Positioning => Positioning {
            hazard_damage: is_hurt.then_some(rest),
            range_error: 10.0 * health,
            line_of_sight: true,
            out_of_formation: false,
        }
        .value(),
        Category::Strategic => {
            Strategic { near_objective: is_hurt, ..Strategic::default() }.value()
        }
    }
}

impl Agent<usize> for Scores {
    fn run(&mut self, &action: &usize) -> Status {
        self.chosen = Some(action);
        Status::Success
    }

    fn score(&self, &action: &usize) -> f32 {
        self.totals[action]
    }

    fn is_running(&self, _: &usize) -> bool {
        false
    }
}
