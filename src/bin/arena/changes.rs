//! The settings that the command line lays over a scenario: `--conf`, then `--profile`, then `--set`.

use std::path::Path;

use arbiter_arena::scenario::{
    Conf, InputError, Profile, Scenario, Setting, SettingValue, Settings,
};

use crate::arguments::Arguments;
use crate::opening::{is_path, read};

/// `arena conf` has the rest.
const MOST_WARNINGS: usize = 20;

pub struct Changes {
    values: Vec<(&'static Setting, SettingValue)>,
    confs: Vec<Conf>,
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
        for (key, value) in sides.iter().flat_map(|side| &side.pairs) {
            Settings::default().set(key, &value[..]).map_err(|error| error.within("--set"))?;
            values.push((Setting::find(key)?, value[..].into()));
        }
        Ok(Self { values, confs, is_forced: arguments.force })
    }

    pub fn apply(&self, scenario: &mut Scenario) -> Result<(), InputError> {
        scenario.set_all(self.values.iter().cloned())
    }

    pub fn last_conf(&self) -> Option<&Conf> {
        self.confs.last()
    }
}

pub fn read_conf(path: &Path) -> Result<Conf, InputError> {
    Conf::from_bytes(&read(path)?).map_err(|error| error.within(path.display()))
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
