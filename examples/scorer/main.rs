//! Utility scoring: a robot chooses between fetching coins and recharging.
//!
//! `cargo run --example scorer --no-default-features`

mod world;

use world::{FRAME_MS, Method, Mind, Shift, Situation};

fn main() {
    for (battery, coin_distance) in [(35.0, 40.0), (45.0, 270.0)] {
        let situation = Situation { battery, coin_distance };
        println!("battery {battery}%, and a coin {coin_distance} pixels away");
        for method in [Method::FixedList, Method::Scores] {
            let action = Mind::new(method).choose(situation, None);
            println!("  {method:?}: {action:?}, which is {:?}", situation.judge(action));
        }
    }
    for margin in [0.0, 20.0, 45.0] {
        let mut shift = Shift::new(margin);
        (0..60_000 / FRAME_MS).for_each(|_| shift.step());
        let Shift { coins, false_starts, battery, .. } = shift;
        print!("a minute with a margin of {margin:2}: {coins:2.0} coins, ");
        println!("{false_starts:2} false starts, battery {battery:.0}%");
    }
}
