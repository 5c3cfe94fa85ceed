//! A tournament's standings, as JSON and as CSV.

use serde_json::{Value, json};

use super::{Placing, Standings};
use crate::lab::spreadsheet::to_csv;
use crate::lab::{Run, as_spreadsheet_text};

impl Standings<'_> {
    /// The `ranking`, the entries that were `rejected`, and the `meetings`. Each of those has its `blue`
    /// and `red` brains, its `runs`, and the `link` that replays the first.
    pub fn to_json(self) -> Value {
        let name = |player: usize| &self.tournament.players[player].name;
        let run =
            |it: &Run| json!({"seed": it.seed, "outcome": it.outcome, "checksum": it.checksum});
        let meeting = |(index, &(blue, red)): (usize, &(usize, Option<usize>))| {
            let link =
                self.replay(index, *self.results.batch.seeds.start()).map(|it| it.fragment());
            let runs: Value = self.results.runs(index).iter().map(run).collect();
            json!({"blue": name(blue), "red": red.map(name), "runs": runs, "link": link})
        };
        let meetings: Value = self.tournament.meetings.iter().enumerate().map(meeting).collect();
        json!({"ranking": self.ranking(), "rejected": self.tournament.rejected, "meetings": meetings})
    }

    /// One row for each brain, the best first, and then one for each rejected entry.
    pub fn to_csv(self) -> String {
        let header = "rank,tied,brain,wins,draws,losses,runs,low,high,source,error".split(',');
        let placed = |it: Placing| {
            let names = [it.rank.to_string(), it.tied.to_string(), as_spreadsheet_text(&it.brain)];
            let counts = [it.wins, it.draws, it.losses, it.runs].map(|it| it.to_string());
            let rest = [as_spreadsheet_text(&it.source), String::new()];
            [&names[..], &counts, &it.interval.map(|it| it.to_string()), &rest].concat()
        };
        let rejected = self.tournament.rejected.iter().map(|it| {
            [
                vec![String::new(); 9],
                [&it.source, &it.error].map(|it| as_spreadsheet_text(it)).into(),
            ]
            .concat()
        });
        to_csv(
            header.map(String::from).collect(),
            self.ranking().into_iter().map(placed).chain(rejected),
        )
    }
}
