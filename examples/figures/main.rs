//! Measures every figure of a fight in the README and the manual, and writes it there: `./x figures`.
//! With a first and a last seed it writes nothing, and prints the figures of those seeds.

mod brains;
mod claims;
mod decisions;
mod fairness;
mod manual;
mod movement;
mod runs;
mod samples;
mod server;

use std::error::Error;
use std::ops::RangeInclusive;

use arbiter_arena::scenario::Link;
use manual::Manual;

/// Nothing was developed on these.
const UNSEEN_SEEDS: Seeds = 5001..=5200;

type Seeds = RangeInclusive<u64>;
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|it| it.parse()).collect();
    let (seeds, manual) = match numbers.as_deref() {
        Ok([]) => (UNSEEN_SEEDS, Manual::Rewritten),
        Ok(&[first, last]) if first < last => (first..=last, Manual::Printed),
        _ => return Err("give no arguments, or a first and a last seed".into()),
    };
    samples::write(manual)?;
    server::write(manual, &seeds)?;
    brains::write(manual, &seeds)?;
    movement::write(manual, &seeds)?;
    claims::write(manual, &seeds)?;
    decisions::write(manual, &seeds)?;
    fairness::write(manual, &seeds)?;
    manual.sentence(
        manual::FIGURES,
        "These are of revision `{}` of the engine.",
        &[&Link::current_revision()],
    )
}
