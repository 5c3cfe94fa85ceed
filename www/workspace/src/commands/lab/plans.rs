//! What each bench would run, given its form and the open scenario.

use arbiter_arena::lab::{Batch, Entry, Tournament, Tuner};
use arbiter_arena::scenario::{
    BrainFile, Document, Facet, InputError, Profile, Scenario, Setting, SettingKind, SettingValue,
};
use arbiter_arena::sim::TICKS_PER_SECOND;

use crate::state::Workspace;
use crate::state::lab::experiment::League;
use crate::state::lab::form::{Bench, Entrants};
use crate::state::lab::job::JobPlan;
use crate::state::titles::titles;
use crate::words;

pub const GENERATIONS: usize = 8;
pub const TRAINING_SEEDS: u64 = 8;
const SWEEP_STEPS: u8 = 9;
/// A label names this many of its differences at most.
const MOST_NAMED: usize = 3;

const TUNABLE_GROUPS: [&str; 6] = [
    "scoring.weight",
    "scoring.role.tank",
    "scoring.role.healer",
    "scoring.role.melee",
    "scoring.role.ranged",
    "scoring.context",
];

pub(super) fn first_batch(
    workspace: &Workspace,
    bench: Bench,
) -> Result<(Batch, JobPlan), InputError> {
    let (form, own) = (&workspace.lab.form, Scenario::clone(workspace.runs.scenario()));
    let (seeds, seconds) = form.effort(bench);
    let ticks = seconds.saturating_mul(TICKS_PER_SECOND);
    let batch = match bench {
        Bench::Compare => {
            let (name, rival) = chosen_rival(workspace);
            let label = describe_differences(&own, &rival).unwrap_or_else(|| "The same".into());
            let mut batch = Batch::new(rival, 1..=seeds, ticks)?;
            batch.name_baseline(name);
            batch.add(&label, own)?;
            batch
        }
        Bench::Sweep => {
            let (key, setting) = swept_setting(workspace);
            let mut batch = Batch::new(own, 1..=seeds, ticks)?;
            for value in steps(setting, form.range.or(bounds_of(setting)).unwrap_or_default()) {
                batch.vary(&key, value)?;
            }
            batch
        }
        Bench::Rank => {
            let mut batch = Batch::new(own, 1..=seeds, ticks)?;
            batch.vary_each(&form.ranked)?;
            batch
        }
        Bench::Tune => {
            let start = Batch::new(own, 1..=TRAINING_SEEDS, ticks)?;
            let mut tuner =
                Box::new(Tuner::new(start, &form.metric.to_string(), &tuned_groups(workspace), 1)?);
            return Ok((
                tuner.next_batch()?,
                JobPlan::Learn { tuner, goal: form.metric, test_seeds: seeds },
            ));
        }
        Bench::Tournament => {
            let (tournament, batch) =
                Tournament::new(&own, entries(&form.entries, &own), 1..=seeds, ticks)?;
            return Ok((batch, JobPlan::Rank(Box::new(League { tournament, scenario: own }))));
        }
        Bench::Files | Bench::Teach => return Err(InputError::new("bench", "it makes no runs")),
    };
    Ok((batch, JobPlan::Show))
}

/// What the Compare bench offers to hold the open scenario against, each with its name.
pub fn rivals(workspace: &Workspace) -> Vec<(String, Scenario)> {
    let (session, notes) = (&workspace.runs.session, &workspace.saved.notes);
    let mut rivals = Vec::new();
    if let Some(other) = &session.rival {
        let name = format!("The other run: {}", titles(session)[session.pane().other()]);
        rivals.push((name, Scenario::clone(other.run().scenario())));
    }
    let mut add = |name: &str, change: &dyn Fn(&mut Document)| {
        let mut document = session.document().clone();
        change(&mut document);
        rivals.extend(document.into_scenario().map(|scenario| (name.to_owned(), scenario)));
    };
    if notes.file.is_on(session.document()) {
        add("Without the imported file", &|document| notes.file.lift(document));
    }
    let own_settings = notes.own_settings.clone().unwrap_or_default();
    add("The scenario's own settings", &|document| document.set_histories(&own_settings));
    add("The default weights", &|document| {
        let weights = Setting::all().iter().filter(|setting| setting.is_weight());
        document.set_all_for_whole_run(weights.map(|weight| (weight, weight.default_value())));
    });
    for (key, value) in [("movement.mode", "direct"), ("scoring.mode", "ordered")] {
        let name =
            words::setting_value(Setting::find(key).expect("it is a setting"), &value.into());
        add(&name, &|document| document.set_for_whole_run(key, value.into()));
    }
    for (name, profile) in Profile::builtins() {
        add(&format!("The {name} profile"), &|document| {
            document.set_all_for_whole_run(profile.values())
        });
    }
    rivals
}

/// The one that the form names, or else the first.
pub fn chosen_rival(workspace: &Workspace) -> (String, Scenario) {
    let mut rivals = rivals(workspace);
    let index = rivals.iter().position(|(name, _)| *name == workspace.lab.form.rival);
    rivals.swap_remove(index.unwrap_or(0))
}

/// What sets one scenario apart from another, in its own values.
pub fn describe_differences(own: &Scenario, other: &Scenario) -> Option<String> {
    let differences = own.document().differences(other.document());
    let [ours, theirs] = [own, other].map(Scenario::settings);
    let name = |facet: &Facet| match facet {
        Facet::Goal => "Its own goal".into(),
        Facet::Setting(key) => {
            match Setting::find(key).ok().filter(|it| ours.get(it) != theirs.get(it)) {
                Some(setting) => words::setting_value(setting, &ours.get(setting)),
                None => format!("{}: its own timed changes", words::setting(key)),
            }
        }
        Facet::Part(part) | Facet::Opposition(part) => format!("Its own {part}"),
    };
    let mut names: Vec<_> = differences.iter().take(MOST_NAMED).map(name).collect();
    if differences.len() > MOST_NAMED {
        names.push(format!("{} more", differences.len() - MOST_NAMED));
    }
    (!names.is_empty()).then(|| names.join("; "))
}

/// The key that the Sweep bench varies, with the row whose values it takes. A rule's key may be of
/// a scenario that has since been closed, and then the first setting stands in.
pub fn swept_setting(workspace: &Workspace) -> (String, &'static Setting) {
    let key = &workspace.lab.form.swept;
    let row = match workspace.runs.document().brain_key(key) {
        Some(of_brain) => of_brain.map(|key| key.row()),
        None => Setting::find(key),
    };
    let first = &Setting::all()[0];
    row.map_or((first.key().into(), first), |row| (key.clone(), row))
}

/// `None` unless the setting is a number.
pub fn bounds_of(setting: &Setting) -> Option<[f64; 2]> {
    match setting.kind() {
        SettingKind::Whole(least, most) | SettingKind::Number(least, most) => Some([least, most]),
        _ => None,
    }
}

fn steps(setting: &Setting, [from, to]: [f64; 2]) -> Vec<SettingValue> {
    let mut values: Vec<_> = match setting.kind() {
        SettingKind::Choice(words) => words.iter().map(|&word| word.into()).collect(),
        SettingKind::Switch => vec![false.into(), true.into()],
        _ => (0..SWEEP_STEPS)
            .map(|step| {
                setting.nearest(from + (to - from) * f64::from(step) / f64::from(SWEEP_STEPS - 1))
            })
            .collect(),
    };
    values.dedup();
    values
}

/// The groups of weights that the Tune bench offers. In a task, they are those that it allows.
pub fn tunable_groups(workspace: &Workspace) -> Vec<&'static str> {
    let is_allowed =
        |setting: &&Setting| workspace.study.allows(&Facet::Setting(setting.key().into()));
    let is_offered =
        |group: &&str| Setting::group(group).is_ok_and(|all| all.iter().all(is_allowed));
    TUNABLE_GROUPS.into_iter().filter(is_offered).collect()
}

/// Those of them that are ticked. Where a task offers none of the form's, it is the first.
pub fn tuned_groups(workspace: &Workspace) -> Vec<&'static str> {
    let mut groups = tunable_groups(workspace);
    match &workspace.lab.form.tuned {
        Some(ticked)
            if ticked.is_empty() || ticked.iter().any(|name| groups.contains(&&name[..])) =>
        {
            groups.retain(|group| ticked.iter().any(|name| name == group));
        }
        _ => groups.truncate(1),
    }
    groups
}

fn entries(form: &Entrants, scenario: &Scenario) -> Vec<Entry> {
    let own = form.has_own.then(|| Entry::new("the open scenario", Ok(own_brain(scenario))));
    let built_in =
        BrainFile::builtins().filter(|it| !form.left_out.iter().any(|name| name == it.name()));
    let pasted = Some(("pasted", &form.pasted)).filter(|it| !it.1.trim().is_empty());
    let texts = pasted.into_iter().chain(form.files.iter().map(|(name, text)| (&name[..], text)));
    (own.into_iter())
        .chain(built_in.map(|it| Entry::new("built in", Ok(it))))
        .chain(texts.flat_map(|(source, text)| Entry::read_all(source, text.as_bytes())))
        .collect()
}

/// The brain with which the open scenario's driven team enters a tournament.
pub fn own_brain(scenario: &Scenario) -> BrainFile {
    let document = scenario.document();
    match document.brain_of_team(document.driven_team()) {
        Some((key, spec)) => BrainFile::new(&document.brain_title(key), spec.clone()),
        None => BrainFile::new("The default", Default::default()),
    }
}
