//! How long an arbitration takes. One is far shorter than a browser's clock can tell, so each
//! figure is the mean of a batch: one tick's requests, put to copies of the arbiters over and over.

use crate::movement::Record;
use crate::scenario::limits;
use crate::sim::Simulation;
use crate::sorting::Sort;

const BATCHES: usize = 100;
const BATCH_MS: f64 = 2.0;
/// Arbitrations between two looks at the clock.
const STRIDE: usize = 200;
/// A crowd gets fewer batches, and not a frozen page.
const BUDGET_MS: f64 = 600.0;

/// The mean, the 95th and the 99th percentile, in microseconds for one bot; `None` without bots.
pub fn time_arbitration(run: &Simulation, mut clock: impl FnMut() -> f64) -> Option<[f64; 3]> {
    let (mut run, deadline_ms, mut batches) = (run.clone(), clock() + BUDGET_MS, Vec::new());
    while batches.len() < BATCHES
        && clock() < deadline_ms
        && run.check_load(limits::PAGE_LOAD).is_ok()
    {
        let mut arbiters: Vec<_> = run
            .state
            .bots
            .iter()
            .take(STRIDE)
            .map(|(id, bot)| (id, bot.arbiter.clone(), Vec::new()))
            .collect();
        run.step();
        let world = &run.state.world;
        arbiters.retain(|(id, ..)| world.units.contains_key(*id));
        for (id, _, requests) in &mut arbiters {
            requests.extend(run.journal.movement.iter().filter_map(
                |(owner, record)| match record {
                    Record::Ruled(ruling) if owner == id => Some(ruling.request),
                    _ => None,
                },
            ));
        }
        let (rounds, began_ms, mut count) = (STRIDE.checked_div(arbiters.len())?, clock(), 0);
        while count == 0 || clock() < began_ms + BATCH_MS {
            for _ in 0..rounds {
                for (id, arbiter, requests) in &mut arbiters {
                    requests.iter().for_each(|&request| arbiter.request(request, world.now_ms));
                    arbiter.arbitrate(world.units[*id].body(), &world.ground(), world.now_ms);
                    arbiter.drain_records().for_each(drop);
                }
            }
            count += rounds * arbiters.len();
        }
        batches.push((clock() - began_ms) * 1000.0 / count as f64);
    }
    batches.order_by(f64::total_cmp);
    let percentile =
        |share: usize| batches.get((batches.len() * share).div_ceil(100).checked_sub(1)?).copied();
    Some([batches.iter().sum::<f64>() / batches.len() as f64, percentile(95)?, percentile(99)?])
}
