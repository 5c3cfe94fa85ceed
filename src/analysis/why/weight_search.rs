//! Finds the smallest change of one weight that gives another action the win.

use strum::VariantArray;

use crate::analysis::Inspected;
use crate::analysis::words::spaced;
use crate::bots::Candidate;
use crate::scenario::{Setting, SettingKind, SettingValue};
use crate::scoring::Category;
use crate::sorting::Sort;

/// Base weights move in whole points, and multipliers in hundredths.
const POINTS: f64 = 1.0;
const HUNDREDTHS: f64 = 100.0;

pub struct WeightChange {
    pub key: String,
    /// The weight as a sentence would call it, such as "the damage weight".
    pub name: String,
    pub from: f64,
    pub to: f64,
}

/// "Smallest" is by ratio, since weights multiply. A category's three factors all scale the same
/// product, so a multiplier is tried only where the base weight cannot do it.
pub fn smallest_change(
    watched: &Inspected<'_>,
    is_wanted: impl Fn(Candidate) -> bool,
) -> Option<WeightChange> {
    let (role, (context, _)) = (watched.bot.kit.role, watched.thought.scoring?);
    let outcomes = || watched.thought.appraisals.iter().filter_map(|it| it.outcome.ok());
    let search = |key: String, name, steps| nearest_win(watched, &key, name, steps, &is_wanted);
    let in_play =
        Category::VARIANTS.iter().filter(|&&it| outcomes().any(|(_, values)| values[it] > 0.0));
    let by_category = in_play.filter_map(|category| {
        let words = spaced(category);
        let multiplier = |table: &str, row: String| {
            let name = format!("the {} multiplier for {words}", spaced(&row));
            search(format!("scoring.{table}.{row}.{category}"), name, HUNDREDTHS)
        };
        search(format!("scoring.weight.{category}"), format!("the {words} weight"), POINTS)
            .or_else(|| multiplier("role", role.to_string()))
            .or_else(|| multiplier("context", context.to_string()))
    });
    let urgency = outcomes().any(|(inputs, _)| inputs.heals_tank).then(|| {
        search("scoring.tank_heal_urgency".into(), "the tank heal urgency".into(), HUNDREDTHS)
    });
    by_category
        .chain(urgency.flatten())
        .min_by(|a, b| ratio(a.from, a.to).total_cmp(&ratio(b.from, b.to)))
}

/// Tries every step of one setting's range, the nearest first. The winning values may be a
/// stretch in the middle, with other winners on both sides, so halving would not do.
fn nearest_win(
    watched: &Inspected<'_>,
    key: &str,
    name: String,
    steps_per_unit: f64,
    is_wanted: impl Fn(Candidate) -> bool,
) -> Option<WeightChange> {
    let setting = Setting::find(key).ok()?;
    let (SettingKind::Number(least, most), SettingValue::Number(from)) =
        (setting.kind(), setting.read(watched.tuning()))
    else {
        return None;
    };
    let steps = (least * steps_per_unit) as u32..=(most * steps_per_unit) as u32;
    let mut values: Vec<f64> = steps.map(|step| f64::from(step) / steps_per_unit).collect();
    values.order_by(|&a, &b| ratio(from, a).total_cmp(&ratio(from, b)));
    let mut tuning = watched.tuning().clone();
    let to = values.into_iter().filter(|&value| value != from).find(|&value| {
        setting.write(&mut tuning, &value.into());
        watched.thought.choice_under(&watched.bot.kit, &tuning).is_some_and(&is_wanted)
    })?;
    Some(WeightChange { key: watched.key_for(key), name, from, to })
}

/// How many times greater one is than the other. Zero counts as nearly zero.
fn ratio(a: f64, b: f64) -> f64 {
    a.max(b) / a.min(b).max(1e-6)
}
