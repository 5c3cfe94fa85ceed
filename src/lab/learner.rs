//! Teaching by example: the least change of the role multipliers that makes bots choose as they
//! were told to. A role's row is the one thing that touches no other role.

use std::sync::Arc;

use enum_map::{Enum, EnumMap};
use strum::VariantArray;

use super::least_change::{Constraint, dot, nearest};
use crate::analysis::Inspected;
use crate::bots::{Kit, Thought, Tuning};
use crate::scenario::{Setting, SettingValue};
use crate::scoring::{Category, Role, Values};
use crate::world::{Slot, UnitId};

const SIX: usize = Category::LENGTH;
const MOST_MULTIPLIER: f64 = 5.0;
/// A change counts by its share of the old value, or of this if that is less.
const LEAST_SCALE: f64 = 0.2;
/// Points by which the wanted action is to win: the first of these that the weights can give.
const LEADS: [f64; 3] = [10.0, 2.0, 0.05];

/// One decision, and what should have come of it.
#[derive(Clone, Debug)]
pub struct Example {
    kit: Arc<Kit>,
    thought: Thought,
    wanted: (Slot, UnitId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Learned {
    /// The multipliers that have moved.
    pub values: Vec<(&'static Setting, SettingValue)>,
    /// One for each example.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Met,
    /// No multipliers would do it, even by itself.
    Impossible,
    /// The bot chooses it, but does not carry it through.
    BrokenOff,
    /// The fight goes another way before its moment.
    Unreached,
    /// The example cannot hold together with this earlier one, or with `None`, with several of them.
    Conflicts(Option<usize>),
}

impl Example {
    /// `None` unless the action could have been started in the bot's last update.
    pub fn new(watched: &Inspected<'_>, slot: Slot, target: Option<UnitId>) -> Option<Self> {
        let scorer = watched.thought.scoring?.1;
        let uses = options(watched.thought)
            .filter(|&((own, on), _)| own == slot && target.is_none_or(|it| it == on));
        let (wanted, _) = uses.max_by(|a, b| scorer.total(&a.1).total_cmp(&scorer.total(&b.1)))?;
        Some(Self { kit: Arc::clone(&watched.bot.kit), thought: watched.thought.clone(), wanted })
    }

    pub fn wanted(&self) -> (Slot, UnitId) {
        self.wanted
    }

    /// Whether the bot's own chooser picks the wanted action.
    pub fn holds_under(&self, tuning: &Tuning) -> bool {
        self.thought
            .choice_under(&self.kit, tuning)
            .is_some_and(|it| (it.slot, it.target) == self.wanted)
    }

    /// For each rival, the wanted action's lead over it: as it is under `tuning`, and how it goes with each multiplier.
    fn leads(&self, tuning: &Tuning) -> Vec<(f64, [f64; SIX])> {
        let mut unit = tuning.clone();
        unit.weights.role[self.kit.role] = EnumMap::from_fn(|_| 1.0);
        let [Some(scorer), Some(unit)] =
            [tuning, &unit].map(|it| self.thought.scorer_under(&self.kit, it))
        else {
            return Vec::new();
        };
        let rate = |((slot, _), values): ((Slot, UnitId), Values)| {
            let slopes = values.map(|category, value| {
                let (product, by_one) =
                    (scorer.term(category, value).product, unit.term(category, value).product);
                f64::from(
                    by_one
                        * (tuning.curve.apply(product + 0.5)
                            - tuning.curve.apply((product - 0.5).max(0.0)))
                        / (product + 0.5).min(1.0),
                )
            });
            let head_start = if self.thought.stance.casting == Some(slot) {
                tuning.selection.switch_margin
            } else {
                0.0
            };
            (f64::from(scorer.total(&values) + head_start), slopes.into_array())
        };
        let Some(wanted) = options(&self.thought).find(|(key, _)| *key == self.wanted) else {
            return Vec::new();
        };
        let (own, own_slopes) = rate(wanted);
        // A tie that no weight can break is the chooser's to settle.
        let rivals = options(&self.thought).filter(|(_, values)| *values != wanted.1).map(rate);
        rivals
            .map(|(total, slopes)| {
                (own - total, std::array::from_fn(|at| own_slopes[at] - slopes[at]))
            })
            .collect()
    }
}

/// Where examples contradict each other, the earlier ones stand.
pub fn learn(start: &Tuning, examples: &[Example]) -> Learned {
    let (mut tuning, mut standings) = (start.clone(), vec![Standing::Met; examples.len()]);
    for &role in Role::VARIANTS {
        let own: Vec<usize> =
            (0..examples.len()).filter(|&it| examples[it].kit.role == role).collect();
        let solve = |indices: &[usize]| {
            let examples: Vec<_> = indices.iter().map(|&it| &examples[it]).collect();
            LEADS.into_iter().find_map(|lead| solve(start, role, &examples, lead))
        };
        tuning.weights.role[role] = solve(&own).unwrap_or_else(|| {
            let (mut kept, mut row) = (Vec::new(), start.weights.role[role]);
            for &next in &own {
                if let Some(better) = solve(&[&kept[..], &[next]].concat()) {
                    kept.push(next);
                    row = better;
                } else if solve(&[next]).is_none() {
                    standings[next] = Standing::Impossible;
                } else {
                    standings[next] = Standing::Conflicts(
                        kept.iter().copied().find(|&it| solve(&[it, next]).is_none()),
                    );
                }
            }
            row
        });
    }
    let multipliers = Setting::all().iter().filter(|it| it.key().starts_with("scoring.role."));
    let values =
        multipliers.map(|it| (it, it.read(&tuning))).filter(|(it, value)| *value != it.read(start));
    Learned { values: values.collect(), standings }
}

/// A role's row under which all the examples hold. Under a bent curve, each round straightens
/// the scores at the last round's answer.
fn solve(
    start: &Tuning,
    role: Role,
    examples: &[&Example],
    least_lead: f64,
) -> Option<EnumMap<Category, f32>> {
    if examples.iter().all(|it| it.holds_under(start)) {
        return Some(start.weights.role[role]);
    }
    // Rounding may cost a little of the lead.
    let is_clear = |&(lead, _): &(f64, _)| lead >= least_lead * 0.9 - 0.05;
    let holds = |tuning: &Tuning| {
        examples.iter().all(|it| it.holds_under(tuning) && it.leads(tuning).iter().all(is_clear))
    };
    let first = start.weights.role[role].into_array().map(f64::from);
    let scale = first.map(|it| it.max(LEAST_SCALE));
    let (mut tuning, mut shift) = (start.clone(), [0.0; SIX]);
    let rounds = if start.curve == Default::default() { 1 } else { 6 };
    for _ in 0..rounds {
        let leads = examples.iter().flat_map(|it| it.leads(&tuning)).map(|(lead, slopes)| {
            let normal = std::array::from_fn(|at| slopes[at] * scale[at]);
            Constraint { least: least_lead - lead + dot(&normal, &shift), normal }
        });
        let bounds = (0..SIX).flat_map(|axis| {
            let along =
                |way: f64| std::array::from_fn(|at| if at == axis { way * scale[at] } else { 0.0 });
            [
                Constraint { normal: along(1.0), least: -first[axis] },
                Constraint { normal: along(-1.0), least: first[axis] - MOST_MULTIPLIER },
            ]
        });
        shift = nearest(&leads.chain(bounds).collect::<Vec<_>>());
        let row = std::array::from_fn(|at| {
            (first[at] + shift[at] * scale[at]).clamp(0.0, MOST_MULTIPLIER) as f32
        });
        tuning.weights.role[role] = EnumMap::from_array(row);
    }
    // With as few decimals as will do.
    let exact = tuning.weights.role[role];
    [1e2, 1e3, 1e4, 1e5].into_iter().find_map(|steps: f32| {
        let round = |category, it: f32| {
            if it == start.weights.role[role][category] { it } else { (it * steps).round() / steps }
        };
        tuning.weights.role[role] = exact.map(round);
        holds(&tuning).then_some(tuning.weights.role[role])
    })
}

pub(super) fn options(thought: &Thought) -> impl Iterator<Item = ((Slot, UnitId), Values)> {
    let ready = thought.appraisals.iter().filter(|it| !it.is_waiting);
    ready.filter_map(|it| Some(((it.slot, it.target?), it.outcome.ok()?.1)))
}
