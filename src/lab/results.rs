//! A finished batch: what each variant did, and how that differs from the baseline, seed by seed.

use serde::Deserialize;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::spreadsheet::to_csv;
use super::{Batch, Estimate, Run, as_spreadsheet_text};
use crate::scenario::{EntitySpec, InputError, Measure};
use crate::scenario::{Scenario, SettingValue};
use crate::sorting::Sort;

/// A batch with its runs. Variants go by their index, and the baseline is 0.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) batch: Batch,
    pub(super) runs: Vec<Run>,
}

/// The most that one setting did to a metric.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The variant in which it did so.
    pub variant: usize,
    /// That variant's label.
    pub label: String,
    /// The difference from the baseline.
    pub difference: Estimate,
}

impl Results {
    /// What each variant is called.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.batch.variants.iter().map(|variant| &variant.label[..])
    }

    /// One variant's runs, in the order of their seeds; none if there is no such variant.
    pub fn runs(&self, variant: usize) -> &[Run] {
        self.runs.chunks(self.batch.seed_count()).nth(variant).unwrap_or_default()
    }

    /// The names of the metrics, in the order of a report.
    pub fn metrics() -> impl Iterator<Item = String> {
        Measure::of_metrics().map(|measure| measure.to_string())
    }

    /// A metric's mean in one variant.
    pub fn mean(&self, variant: usize, metric: &str) -> Result<Estimate, InputError> {
        Ok(self.estimate(variant, Measure::metric_named(metric)?))
    }

    /// A variant's metric less the baseline's. Runs are paired by seed, so what a seed does to both drops out.
    pub fn difference(&self, variant: usize, metric: &str) -> Result<Estimate, InputError> {
        Ok(self.paired(variant, Measure::metric_named(metric)?))
    }

    /// The settings that were varied, those with a clear effect first, and then by its size.
    pub fn ranking(&self, metric: &str) -> Result<Vec<Effect>, InputError> {
        let measure = Measure::metric_named(metric)?;
        let varied = self.batch.variants.iter().enumerate().filter_map(|(variant, it)| {
            Some((
                &it.change.as_ref()?.0,
                Effect {
                    variant,
                    label: it.label.clone(),
                    difference: self.paired(variant, measure),
                },
            ))
        });
        let mut effects: Vec<_> = varied.collect();
        effects.order_by(|(_, a), (_, b)| {
            let [a, b] = [a.difference, b.difference];
            b.is_clear().cmp(&a.is_clear()).then(b.mean.abs().total_cmp(&a.mean.abs()))
        });
        let mut seen = std::collections::BTreeSet::new();
        Ok(effects
            .into_iter()
            .filter(|(key, _)| seen.insert(*key))
            .map(|(_, effect)| effect)
            .collect())
    }

    /// The baseline's `label`, `scenario`, `runs` and `summary`; the same with a `difference` for each
    /// of the other `variants`; and the `ticks` of a run. A variant that is the baseline but for one
    /// setting has that `setting` and its `value` in place of a `scenario`.
    pub fn to_json(&self) -> Value {
        let by_metric = |estimate: &dyn Fn(Measure) -> Estimate| -> Map<_, _> {
            Measure::of_metrics().map(|it| (it.to_string(), json!(estimate(it)))).collect()
        };
        let mut all = self.batch.variants.iter().enumerate().map(|(index, variant)| {
            let summary = by_metric(&|it| self.estimate(index, it));
            let mut entry =
                json!({"label": variant.label, "runs": self.runs(index), "summary": summary});
            match &variant.change {
                Some((key, value)) => {
                    (entry["setting"], entry["value"]) = (json!(key), json!(value))
                }
                None => entry["scenario"] = variant.scenario.to_value(),
            }
            if index > 0 {
                entry["difference"] = by_metric(&|it| self.paired(index, it)).into();
            }
            entry
        });
        let mut baseline = all.next().unwrap_or_default();
        (baseline["ticks"], baseline["variants"]) = (self.batch.ticks.into(), all.collect());
        baseline
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    #[doc(hidden)]
    pub fn from_json(json: &Value) -> Option<Self> {
        let scenario = |entry: &Value| Scenario::from_json(&entry["scenario"].to_string()).ok();
        let runs_of = |entry: &Value| Vec::<Run>::deserialize(&entry["runs"]).ok();
        let mut runs = runs_of(json)?;
        let (seeds, ticks) = (runs.first()?.seed..=runs.last()?.seed, json["ticks"].as_u64()?);
        let mut batch = Batch::new(scenario(json)?, seeds, ticks.try_into().ok()?).ok()?;
        batch.variants[0].label = json["label"].as_str()?.into();
        for entry in json["variants"].as_array()? {
            match entry["setting"].as_str() {
                Some(key) => batch.vary(key, SettingValue::deserialize(&entry["value"]).ok()?),
                None => batch.add(entry["label"].as_str()?, scenario(entry)?),
            }
            .ok()?;
            runs.extend(runs_of(entry)?);
        }
        let is_whole = batch.trials().map(|it| it.seed).eq(runs.iter().map(|it| it.seed));
        is_whole.then_some(Self { batch, runs })
    }

    /// One row for each run.
    pub fn to_csv(&self) -> String {
        let header = ["scenario", "variant", "seed"]
            .map(String::from)
            .into_iter()
            .chain(Self::metrics())
            .chain(["checksum".into()]);
        let rows = self.batch.variants.iter().enumerate().flat_map(|(index, variant)| {
            self.runs(index).iter().map(|run| {
                let names = [variant.scenario.title(), &variant.label].map(as_spreadsheet_text);
                let metrics = Measure::of_metrics().map(|it| it.read(&run.metrics).to_string());
                // Without a letter in front, one such as 12e45… would be taken for a number.
                names
                    .into_iter()
                    .chain([run.seed.to_string()])
                    .chain(metrics)
                    .chain([format!("x{}", run.checksum)])
                    .collect()
            })
        });
        to_csv(header.collect(), rows)
    }

    #[doc(hidden)]
    pub fn values(&self, variant: usize, measure: Measure) -> Vec<f64> {
        self.runs(variant).iter().map(|run| measure.read(&run.metrics)).collect()
    }

    #[doc(hidden)]
    pub fn estimate(&self, variant: usize, measure: Measure) -> Estimate {
        let values = self.values(variant, measure);
        match measure {
            Measure::Won => Estimate::of_shares(&values),
            _ => Estimate::of_amounts(&values, self.unseen_step(measure)).at_least_zero(),
        }
    }

    #[doc(hidden)]
    pub fn paired(&self, variant: usize, measure: Measure) -> Estimate {
        let pairs = self.values(variant, measure).into_iter().zip(self.values(0, measure));
        let differences: Vec<f64> = pairs.map(|(own, baseline)| own - baseline).collect();
        // If every seed gave the same difference, another seed may give none.
        let first = differences.first().map_or(0.0, |it| it.abs());
        match measure {
            Measure::Won => Estimate::of_paired_shares(&differences),
            _ if first > 0.0 => Estimate::of_amounts(&differences, first),
            _ => Estimate::of_amounts(&differences, self.unseen_step(measure)),
        }
    }

    /// By how much a metric that was the same in every run may differ in another. Deaths come in wipes.
    fn unseen_step(&self, measure: Measure) -> f64 {
        let entities = || self.batch.variants[0].scenario.0.entities();
        match measure {
            Measure::Deaths | Measure::HazardDeaths => {
                entities().filter(|(_, it)| matches!(it, EntitySpec::Bot(_))).count().max(1) as f64
            }
            _ => 1.0,
        }
    }
}

#[doc(hidden)]
impl Results {
    pub fn batch(&self) -> &Batch {
        &self.batch
    }
}
