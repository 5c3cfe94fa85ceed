//! `arena tournament`.

use std::io::Write;
use std::path::Path;

use arbiter_arena::lab::{Entry, Placing, Tournament};
use arbiter_arena::scenario::{BrainFile, InputError};

use crate::arguments::ticks;
use crate::batches::BatchThreads;
use crate::changes::{Changes, read_brain};
use crate::commands::{Failure, print_json};
use crate::opening::{is_link, is_path, open_to_play, read};
use crate::tables::table;

#[derive(clap::Args)]
pub struct TournamentOptions {
    /// A file, a built-in's name or a link; try mirror
    scenario: String,
    /// Brain files, links, built-in brains' names, or text files with any number of links in them
    #[arg(required = true, value_name = "BRAIN")]
    brains: Vec<String>,
    /// Play each meeting on seeds 1 to N
    #[arg(long, value_name = "N", default_value = "20")]
    seeds: u64,
    /// Seconds of game time after which a run is a draw
    #[arg(long = "seconds", value_name = "S", default_value = "180", value_parser = ticks,
        allow_negative_numbers = true)]
    ticks: u32,
    #[command(flatten)]
    threads: BatchThreads,
    /// Print the ranking as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn tournament(
    options: &TournamentOptions,
    changes: &Changes,
    is_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let scenario = open_to_play(&options.scenario, changes)?;
    let entries = options.brains.iter().enumerate().flat_map(|(index, it)| gather(it, index));
    let (tournament, batch) =
        Tournament::new(&scenario, entries.collect(), 1..=options.seeds, options.ticks)?;
    for it in tournament.rejected() {
        eprintln!("warning: {} does not play: {}", it.source, it.error);
    }
    let results = options.threads.run(batch)?;
    let standings = tournament.standings(&results);
    if options.csv {
        return Ok(write!(out, "{}", standings.to_csv())?);
    }
    if is_json {
        return Ok(print_json(&standings.to_json(), out)?);
    }
    let header = ["Rank", "Brain", "Won", "Drawn", "Lost", "Share won, with its 95% interval"];
    let ranking = standings.ranking();
    writeln!(out, "{}", table(header, ranking.iter().map(row)))?;
    if ranking.iter().any(|it| it.tied) {
        writeln!(out, "\n = is a tie: on these seeds, no clear difference in wins.")?;
    }
    Ok(())
}

/// The entries in one argument. Never empty.
fn gather(source: &str, index: usize) -> Vec<Entry> {
    if is_link(source) || BrainFile::is_link(source) && !Path::new(source).is_file() {
        return Entry::read_all(&format!("link {}", index + 1), source.as_bytes());
    }
    if !is_path(source) {
        return vec![Entry::new(source, read_brain(source))];
    }
    match read(Path::new(source)) {
        Ok(bytes) => Entry::read_all(source, &bytes),
        Err(error) => vec![Entry::new(source, Err(InputError::new("file", error.cause)))],
    }
}

fn row(it: &Placing) -> [String; 6] {
    let [low, high] = it.interval.map(|it| it * 100.0);
    let pace = it.seconds_to_win.map(|seconds| format!(", in {seconds:.1} s")).unwrap_or_default();
    let share =
        format!("{:.0}% ({low:.0} to {high:.0}){pace}", it.wins as f64 / it.runs as f64 * 100.0);
    let rank = format!("{}{}", it.rank, if it.tied { "=" } else { "" });
    [
        rank,
        it.brain.clone(),
        it.wins.to_string(),
        it.draws.to_string(),
        it.losses.to_string(),
        share,
    ]
}
