//! What the command line lays over a scenario: `--brain`, then `--conf`, then `--profile`, then `--set`.

use std::path::Path;

use arbiter_arena::scenario::{
    BrainFile, Conf, InputError, Profile, Scenario, Setting, SettingValue, Settings,
};

use crate::arguments::Arguments;
use crate::opening::{is_path, read};

/// `arena conf` has the rest.
const MOST_WARNINGS: usize = 20;

pub struct Changes {
    values: Vec<(&'static Setting, SettingValue)>,
    confs: Vec<Conf>,
    /// With where it came from.
    brain: Option<(String, BrainFile)>,
    /// These keys can be checked only against a scenario.
    brain_values: Vec<(String, String)>,
    /// The limit of crowding is lifted.
    pub is_forced: bool,
}

impl Changes {
    /// What there is to say about a configuration file goes to standard error.
    pub fn read(arguments: &Arguments) -> Result<Self, InputError> {
        let (sides, mut values, mut confs) = (arguments.overrides(), Vec::new(), Vec::new());
        for path in sides.iter().flat_map(|side| &side.conf) {
            let conf = read_conf(path)?;
            let warnings = conf.notes().iter().filter(|note| note.is_warning()).take(MOST_WARNINGS);
            warnings.for_each(|note| eprintln!("warning: {}: {note}", path.display()));
            eprintln!("note: {}: {}", path.display(), conf.summary());
            if conf.turns_scoring_off() {
                eprintln!("note: --set scoring.mode=utility turns scoring on.");
            }
            values.extend(conf.values());
            confs.push(conf);
        }
        for source in sides.iter().flat_map(|side| &side.profile) {
            values.extend(read_profile(source)?.values());
        }
        let pairs = sides.iter().flat_map(|side| &side.pairs).cloned();
        let (brain_values, plain): (Vec<_>, Vec<_>) =
            pairs.partition(|(key, _)| key.starts_with("brain."));
        for (key, value) in &plain {
            Settings::default().set(key, &value[..]).map_err(|error| error.within("--set"))?;
            values.push((Setting::find(key)?, value[..].into()));
        }
        let brain = match sides.map(|side| side.brain.as_ref()) {
            [Some(_), Some(_)] => return Err(InputError::new("--brain", "it is given twice")),
            [before, after] => before.or(after),
        };
        let brain = brain
            .map(|source| read_brain(source).map(|it| (format!("{source:.40}"), it)))
            .transpose()?;
        Ok(Self { values, confs, brain, brain_values, is_forced: arguments.force })
    }

    pub fn apply(&self, scenario: &mut Scenario) -> Result<(), InputError> {
        if let Some((source, brain)) = &self.brain {
            scenario.give_brain(brain).map_err(|error| error.within(source))?;
        }
        for (key, value) in &self.brain_values {
            scenario.set(key, &value[..]).map_err(|error| error.within("--set"))?;
        }
        scenario.set_all(self.values.iter().cloned())
    }

    pub fn last_conf(&self) -> Option<&Conf> {
        self.confs.last()
    }
}

pub fn read_conf(path: &Path) -> Result<Conf, InputError> {
    Conf::from_bytes(&read(path)?).map_err(|error| error.within(path.display()))
}

pub fn read_brain(source: &str) -> Result<BrainFile, InputError> {
    if BrainFile::is_link(source) && !Path::new(source).is_file() {
        return BrainFile::from_bytes(source.as_bytes());
    }
    if is_path(source) {
        return BrainFile::from_bytes(&read(Path::new(source))?).map_err(|it| it.within(source));
    }
    BrainFile::builtin(source)
}

fn read_profile(source: &str) -> Result<Profile, InputError> {
    if is_path(source) {
        return Profile::from_bytes(&read(Path::new(source))?)
            .map_err(|error| error.within(source));
    }
    let found = Profile::builtins().find(|(name, _)| *name == source).map(|(_, profile)| profile);
    found.ok_or_else(|| {
        InputError::unknown(
            "--profile",
            "built-in profile",
            source,
            Profile::builtins().map(|it| it.0),
        )
    })
}
