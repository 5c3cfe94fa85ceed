//! A finished tournament: its fights from each player's side, and the ranking.

use serde::Serialize;

use super::Tournament;
use crate::lab::{Estimate, Results, Run};
use crate::scenario::{Document, Link};
use crate::sim::Winner;
use crate::sorting::Sort;

/// A tournament with the results of its batch.
#[derive(Clone, Copy, Debug)]
pub struct Standings<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) results: &'a Results,
}

/// One line of a ranking.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Placing {
    /// From 1. A brain that is not clearly behind the first of a rank shares that rank.
    pub rank: usize,
    /// Whether another brain has its rank.
    pub tied: bool,
    /// Its name, with a number if another has the same.
    pub brain: String,
    /// Where it came from.
    pub source: String,
    /// The runs that it won.
    pub wins: usize,
    /// Those that nobody won.
    pub draws: usize,
    /// Those that it lost.
    pub losses: usize,
    /// All of its runs.
    pub runs: usize,
    /// The 95% interval for the share of runs that it wins.
    pub interval: [f64; 2],
    /// In a scene with a goal: the mean time of its wins, in seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds_to_win: Option<f64>,
    #[serde(skip)]
    player: usize,
}

/// One run, as one of its players sees it.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Fight<'a> {
    pub meeting: usize,
    pub run: &'a Run,
    pub verdict: PlacingVerdict,
    rival: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum PlacingVerdict {
    Won,
    Drawn,
    Lost,
}

impl Tournament {
    /// `results` are those of the batch that came with it.
    pub fn standings<'a>(&'a self, results: &'a Results) -> Standings<'a> {
        Standings { tournament: self, results }
    }
}

impl<'a> Standings<'a> {
    /// By wins, the most first. In a scene with a goal, equals go by how soon they win.
    pub fn ranking(self) -> Vec<Placing> {
        let mut all: Vec<_> =
            (0..self.tournament.players.len()).map(|it| self.placing(it)).collect();
        let pace = |it: &Placing| it.seconds_to_win.unwrap_or(0.0);
        all.order_by(|a, b| {
            b.wins.cmp(&a.wins).then(pace(a).total_cmp(&pace(b))).then(a.losses.cmp(&b.losses))
        });
        let mut first = 0;
        for index in 0..all.len() {
            // With few seeds, the intervals can tell what the difference by seed cannot.
            let are_apart = all[index].interval[1] < all[first].interval[0];
            let is_slower =
                all[index].wins == all[first].wins && pace(&all[index]) > pace(&all[first]);
            if are_apart || is_slower || self.lead(all[first].player, all[index].player).is_clear()
            {
                first = index;
            }
            all[index].rank = first + 1;
            if first < index {
                (all[first].tied, all[index].tied) = (true, true);
            }
        }
        all
    }

    /// A player's fights: against one rival, or all of them.
    #[doc(hidden)]
    pub fn fights(self, own: &Placing, rival: Option<&Placing>) -> Vec<Fight<'a>> {
        let is_wanted = |it: &Fight<'_>| rival.is_none_or(|rival| it.rival == Some(rival.player));
        self.fights_of(own.player).filter(is_wanted).collect()
    }

    /// One run, from its start.
    #[doc(hidden)]
    pub fn replay(self, meeting: usize, seed: u64) -> Option<Link> {
        let mut scenario = self.results.batch.variants.get(meeting)?.scenario.clone();
        scenario.0.assignment = None;
        scenario.set_seed(seed);
        Some(Link::new(scenario))
    }

    fn fights_of(self, player: usize) -> impl Iterator<Item = Fight<'a>> {
        let meetings = self.tournament.meetings.iter().enumerate();
        let own = meetings.filter_map(move |(meeting, &(blue, red))| match player {
            _ if player == blue => Some((meeting, self.scene().driven_team().into(), red)),
            _ => (red == Some(player)).then_some((meeting, Winner::Red, Some(blue))),
        });
        own.flat_map(move |(meeting, side, rival)| {
            self.results.runs(meeting).iter().map(move |run| {
                let verdict = match run.outcome {
                    None => PlacingVerdict::Drawn,
                    Some(it) if it.winner == side => PlacingVerdict::Won,
                    Some(_) => PlacingVerdict::Lost,
                };
                Fight { meeting, run, verdict, rival }
            })
        })
    }

    fn placing(self, player: usize) -> Placing {
        let [wins, draws, losses] =
            [PlacingVerdict::Won, PlacingVerdict::Drawn, PlacingVerdict::Lost]
                .map(|verdict| self.fights_of(player).filter(|it| it.verdict == verdict).count());
        let (own, runs) = (&self.tournament.players[player], wins + draws + losses);
        let (brain, source, interval) =
            (own.name.clone(), own.source.clone(), self.interval(player));
        let won = self.fights_of(player).filter(|it| it.verdict == PlacingVerdict::Won);
        let total_ms: f64 = won.filter_map(|it| it.run.outcome).map(|it| f64::from(it.at_ms)).sum();
        let seconds_to_win = (self.scene().goal.is_some() && wins > 0)
            .then(|| (total_ms / wins as f64 / 10.0).round() / 100.0);
        Placing {
            rank: 0,
            tied: false,
            brain,
            source,
            wins,
            draws,
            losses,
            runs,
            interval,
            seconds_to_win,
            player,
        }
    }

    fn scene(self) -> &'a Document {
        &self.results.batch.variants[0].scenario.0
    }

    /// All games of one seed share their luck, so they count as one trial.
    fn interval(self, player: usize) -> [f64; 2] {
        let wins = self.wins_by_seed(player);
        let games = self.fights_of(player).count() / wins.len();
        let estimate =
            Estimate::of_shares(&wins.iter().map(|it| it / games as f64).collect::<Vec<_>>());
        estimate.interval.unwrap_or([0.0, 1.0]).map(|it| (it * 1000.0).round() / 1000.0 + 0.0)
    }

    fn wins_by_seed(self, player: usize) -> Vec<f64> {
        let batch = &self.results.batch;
        let mut wins = vec![0.0; batch.seed_count()];
        for fight in self.fights_of(player).filter(|it| it.verdict == PlacingVerdict::Won) {
            wins[(fight.run.seed - batch.seeds.start()) as usize] += 1.0;
        }
        wins
    }

    /// One player's wins less another's, taken seed by seed.
    fn lead(self, ahead: usize, behind: usize) -> Estimate {
        let pairs = self.wins_by_seed(ahead).into_iter().zip(self.wins_by_seed(behind));
        let leads: Vec<f64> = pairs.map(|(a, b)| a - b).collect();
        match self.tournament.is_league() {
            true => Estimate::of_amounts(&leads, leads[0].abs().max(1.0)),
            false => Estimate::of_paired_shares(&leads),
        }
    }
}
