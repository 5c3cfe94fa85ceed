//! The commands of a bot server's console; see `docs/configuration.md`.

mod completion;
mod log;
mod reports;
mod timing;

use strum::VariantArray;

use crate::scenario::{InputError, Setting, SettingValue, term};
use crate::scoring::{Category, Context, Role};
use crate::sim::Simulation;
use crate::world::Name;
pub use completion::complete;
pub use log::Log;

const USAGE: [(&str, &str); 9] = [
    (".playerbot movement stats", "all bots' requests, and the time that arbitration takes"),
    (".playerbot movement stats BOT", "one bot's requests"),
    (".playerbot movement history BOT", "its last requests"),
    (".playerbot movement debug BOT", "logs its requests, or stops"),
    (
        ".bot weights set ROLE CATEGORY VALUE",
        "a multiplier; in place of a role, also dps, a context, or all to scale every role",
    ),
    (".bot weights reload", "applies the imported file's weights again, or else the defaults"),
    (".bot weights export", "saves a configuration file"),
    (".clear", "empties the log"),
    (".help", "this list"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum ConsoleCommand {
    /// The report needs nothing from the page but to be shown.
    Show(ConsoleReport),
    Debug(Name),
    Set(Vec<(&'static Setting, SettingValue)>),
    Reload,
    Export,
    Clear,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ConsoleReport {
    Help,
    Global,
    Stats(Name),
    History(Name),
}

impl ConsoleCommand {
    /// The dot and the letter case do not matter.
    pub fn parse(line: &str, run: &Simulation) -> Result<Self, InputError> {
        let mut words = line.trim().trim_start_matches('.').split_whitespace();
        let mut next = |known: &[&'static str]| {
            let word = words.next().ok_or_else(|| {
                InputError::new("command", format!("it has to go on with {}", known.join(" or ")))
            })?;
            let found = known.iter().copied().find(|it| it.eq_ignore_ascii_case(word));
            found.ok_or_else(|| InputError::unknown("command", "word", word, known))
        };
        let verb = match next(&["playerbot", "bot", "help", "clear"])? {
            "playerbot" => {
                next(&["movement"]).and_then(|_| next(&["stats", "history", "debug"]))?
            }
            "bot" => next(&["weights"]).and_then(|_| next(&["set", "reload", "export"]))?,
            other => other,
        };
        let rest: Vec<_> = words.collect();
        Ok(match (verb, &rest[..]) {
            ("stats", []) => Self::Show(ConsoleReport::Global),
            ("stats", _) => Self::Show(ConsoleReport::Stats(bot(&rest, run)?)),
            ("history", _) => Self::Show(ConsoleReport::History(bot(&rest, run)?)),
            ("debug", _) => Self::Debug(bot(&rest, run)?),
            ("set", [row, category, value] | ["context" | "role", row, category, value]) => {
                Self::Set(multipliers(row, category, value)?)
            }
            ("set", _) => {
                return Err(InputError::new(
                    "command",
                    "it takes a role, a category and a value, such as: healer damage 0.5",
                ));
            }
            ("reload", _) => Self::Reload,
            ("export", _) => Self::Export,
            ("clear", _) => Self::Clear,
            _ => Self::Show(ConsoleReport::Help),
        })
    }
}

fn bot_names(run: &Simulation) -> impl Iterator<Item = &Name> {
    run.state.bots.keys().map(|id| &run.state.world.units[id].name)
}

fn bot(words: &[&str], run: &Simulation) -> Result<Name, InputError> {
    let given = words.join(" ");
    let given = given.trim_matches(['"', '<', '>']);
    let found = bot_names(run)
        .find(|name| ***name == *given)
        .or_else(|| bot_names(run).find(|name| name.to_lowercase() == given.to_lowercase()));
    found
        .cloned()
        .ok_or_else(|| InputError::unknown("bot", "bot called", given, bot_names(run).take(2000)))
}

fn rows() -> impl Iterator<Item = String> {
    let roles = Role::VARIANTS.iter().map(Role::to_string).chain(["dps".into(), "all".into()]);
    roles.chain(Context::VARIANTS.iter().map(Context::to_string))
}

fn multipliers(
    row: &str,
    category: &str,
    value: &str,
) -> Result<Vec<(&'static Setting, SettingValue)>, InputError> {
    let of_roles = |roles: &[Role]| roles.iter().map(|role| format!("role.{role}")).collect();
    let tables: Vec<String> =
        match (&row.to_lowercase()[..], term("", "", row), term::<Context>("", "", row)) {
            ("all" | "global", ..) => vec!["global".into()],
            ("dps", ..) => of_roles(&[Role::Melee, Role::Ranged]),
            (_, Ok(role), _) => of_roles(&[role]),
            (.., Ok(context)) => vec![format!("context.{context}")],
            _ => return Err(InputError::unknown("role", "role or context", row, rows())),
        };
    let category: Category = term("category", "category", category)?;
    let one = |table: &String| {
        let setting = Setting::find(&format!("scoring.{table}.{category}"))?;
        Ok((setting, setting.admit(value.replace(',', ".")[..].into())?))
    };
    tables.iter().map(one).collect()
}
