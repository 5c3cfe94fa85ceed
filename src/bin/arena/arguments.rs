//! What can be typed.

use std::path::PathBuf;
use std::str::FromStr;

use arbiter_arena::scenario::{InputError, limits};
use arbiter_arena::scoring::{Category, Context, Role};
use arbiter_arena::sim::{TICKS_PER_SECOND, Trace};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use strum::VariantArray;

use crate::batches::BatchOptions;
use crate::tournaments::TournamentOptions;
use crate::tuning::TuneOptions;

/// Runs Arbiter Arena's engine without a browser.
#[derive(Parser)]
#[command(
    name = "arena",
    version,
    after_help = "Try: arena run void-zone --set movement.mode=direct"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: CliCommand,
    /// Print JSON instead of tables
    #[arg(long, global = true)]
    pub json: bool,
    /// Play a scene that is over the limit of crowding, however long that takes
    #[arg(long, global = true)]
    pub force: bool,
    #[command(flatten)]
    overrides: Overrides,
}

/// Not a global option, because clap would keep only those on one side of the command's name.
#[derive(clap::Args)]
pub struct Overrides {
    /// Change a setting; `arena settings` lists them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = pair)]
    pub pairs: Vec<(String, String)>,
    /// Take settings from a server's configuration file; --set goes over it
    #[arg(long, value_name = "FILE")]
    pub conf: Vec<PathBuf>,
    /// Take weights from a profile: a file, or a built-in's name
    #[arg(long, value_name = "PROFILE")]
    pub profile: Vec<String>,
    /// Give a brain to the blue team, or to the team with a goal: a file, a link or a built-in's name
    #[arg(long, value_name = "BRAIN")]
    pub brain: Option<String>,
}

#[derive(clap::Args)]
pub struct RunOptions {
    /// Seconds of game time
    #[arg(long = "seconds", value_name = "S", default_value = "60", value_parser = ticks)]
    #[arg(allow_negative_numbers = true)]
    pub ticks: u32,
    /// Use this seed instead of the scenario's
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Run a scenario and report how it ends
    Run {
        /// A file, a built-in's name, a link, or - for standard input
        scenario: String,
        #[command(flatten)]
        run: RunOptions,
        /// Print these events, one JSON object a line, instead of the report
        #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = one_of::<Trace>())]
        trace: Vec<Trace>,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Run a scenario and list what went wrong in it, the worst first
    Findings {
        /// A file, a built-in's name, a link, or - for standard input
        scenario: String,
        #[command(flatten)]
        run: RunOptions,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Run a scenario and explain each bot's death, with a change that saves it
    Deaths {
        /// A file, a built-in's name, a link, or - for standard input
        scenario: String,
        /// Look for a rescue for the first N deaths
        #[arg(long, value_name = "N", default_value = "5")]
        rescues: usize,
        #[command(flatten)]
        run: RunOptions,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Run a scenario under each of the six scheduling strategies
    Strategies {
        /// A file, a built-in's name, a link, or - for standard input
        scenario: String,
        #[command(flatten)]
        run: RunOptions,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Run a scenario on many seeds, alone or against variants
    Batch {
        #[command(flatten)]
        options: BatchOptions,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Search for weights that do better, and test them on other seeds
    Tune {
        #[command(flatten)]
        options: TuneOptions,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Rank brains: against each other, or each against the scenario's enemies
    Tournament {
        #[command(flatten)]
        options: TournamentOptions,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Say what becomes of each line of a server's configuration file
    Conf {
        /// The file
        file: PathBuf,
        /// List other people's keys too
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Print settings as a configuration file, or with --json as a weight profile. With --conf,
    /// that file is printed with only the changed values rewritten
    Export {
        /// Start from this scenario's settings: a file, a built-in's name or a link
        scenario: Option<String>,
        /// Also mend the lines of ours that a server would misread, such as a number in quotes
        #[arg(long, conflicts_with = "json")]
        mend: bool,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Mark answers to an assignment
    Check {
        /// A link or a file with an assignment in it, or a lesson's name or link
        assignment: String,
        /// Answer links, scenario files, or text files with any number of links in them
        #[arg(required = true, value_name = "ANSWER")]
        answers: Vec<String>,
        /// Print CSV instead of a table
        #[arg(long, conflicts_with = "json")]
        csv: bool,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Score an action from its category values
    Score {
        /// The bot's role
        #[arg(long, value_parser = one_of::<Role>())]
        role: Role,
        /// The kind of fight
        #[arg(long, value_parser = one_of::<Context>())]
        context: Context,
        /// Values from 0 to 1, such as damage=0.7; a category that is left out is 0
        #[arg(value_name = "CATEGORY=VALUE", value_parser = category_value)]
        values: Vec<(Category, f32)>,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// List every setting with its value
    Settings {
        /// Start from this scenario's settings: a file, a built-in's name or a link
        scenario: Option<String>,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Print a scenario's link, from the # on
    Link {
        /// A file, a built-in's name, a link, or - for standard input
        scenario: String,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// List the built-in scenarios
    List {
        #[command(flatten)]
        overrides: Overrides,
    },
}

impl Arguments {
    /// The overrides before the command's name, and those after it.
    pub fn overrides(&self) -> [&Overrides; 2] {
        let (CliCommand::Run { overrides, .. }
        | CliCommand::Findings { overrides, .. }
        | CliCommand::Deaths { overrides, .. }
        | CliCommand::Strategies { overrides, .. }
        | CliCommand::Batch { overrides, .. }
        | CliCommand::Tune { overrides, .. }
        | CliCommand::Tournament { overrides, .. }
        | CliCommand::Conf { overrides, .. }
        | CliCommand::Export { overrides, .. }
        | CliCommand::Check { overrides, .. }
        | CliCommand::Score { overrides, .. }
        | CliCommand::Settings { overrides, .. }
        | CliCommand::Link { overrides, .. }
        | CliCommand::List { overrides }) = &self.command;
        [&self.overrides, overrides]
    }
}

fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + ToString + FromStr<Err = strum::ParseError> + Clone + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(T::to_string)).try_map(|name| name.parse())
}

pub fn pair(text: &str) -> Result<(String, String), String> {
    let (key, value) =
        text.split_once('=').ok_or("it needs an = between the name and the value")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

fn category_value(text: &str) -> Result<(Category, f32), String> {
    let (name, value) = pair(text)?;
    let category = name.parse().map_err(|_| {
        let known = Category::VARIANTS.iter().map(Category::to_string);
        InputError::unknown("", "category", &name, known).cause
    })?;
    Ok((category, value.parse().map_err(|_| format!("{value:?} is not a number"))?))
}

pub fn ticks(seconds: &str) -> Result<u32, String> {
    let most = limits::TICKS / TICKS_PER_SECOND;
    let seconds = seconds.parse::<f64>().ok().filter(|it| (0.0..=most.into()).contains(it));
    let seconds = seconds.ok_or(format!("it takes a number from 0 to the limit of {most}"))?;
    Ok((seconds * f64::from(TICKS_PER_SECOND)).round() as u32)
}
