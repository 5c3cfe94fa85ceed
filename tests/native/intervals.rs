//! Each kind of 95% interval covers the truth about that often, however few the seeds or rare the event.

use arbiter_arena::lab::Estimate;
use rand::RngExt;
use rand_pcg::Pcg32;

const SHARES: [f64; 9] = [0.02, 0.05, 0.1, 0.3, 0.5, 0.7, 0.9, 0.95, 0.98];
const SAMPLES: u32 = 1500;

/// `draw` gives one seed's value, whose true mean is `truth`.
#[track_caller]
fn assert_covers(estimate: fn(&[f64]) -> Estimate, truth: f64, draw: impl Fn(&mut Pcg32) -> f64) {
    let mut dice = Pcg32::new(1, 1);
    for seeds in [3, 10, 40] {
        let covers = |_: &u32| {
            let sample: Vec<f64> = (0..seeds).map(|_| draw(&mut dice)).collect();
            let [low, high] = estimate(&sample).interval.unwrap();
            (low - 1e-9..=high + 1e-9).contains(&truth)
        };
        let share = (0..SAMPLES).filter(covers).count() as f64 / f64::from(SAMPLES);
        println!("covers {share:.3}");
        assert!(share >= 0.93, "{share} on {seeds} seeds, of {truth}");
    }
}

fn event(dice: &mut Pcg32, chance: f64) -> f64 {
    dice.random_bool(chance).into()
}

#[test]
fn of_a_share() {
    for share in SHARES {
        assert_covers(Estimate::of_shares, share, |dice| event(dice, share));
        // A league's two games, when they have nothing in common.
        let two_games = |dice: &mut Pcg32| f64::midpoint(event(dice, share), event(dice, share));
        assert_covers(Estimate::of_shares, share, two_games);
    }
}

#[test]
fn of_a_difference_in_a_share_or_a_count() {
    for (a, b) in SHARES.into_iter().flat_map(|a| SHARES.map(|b| (a, b))).filter(|(a, b)| a >= b) {
        for estimate in [Estimate::of_paired_shares, Estimate::of] {
            assert_covers(estimate, a - b, |dice| event(dice, a) - event(dice, b));
            // The seed decides both runs.
            assert_covers(estimate, a - b, |dice| event(dice, a - b));
        }
    }
}

#[test]
fn of_pairs_that_often_go_opposite_ways() {
    for (gained, lost) in [(0.48, 0.48), (0.56, 0.0), (0.7, 0.3)] {
        assert_covers(Estimate::of_paired_shares, gained - lost, |dice| {
            let roll: f64 = dice.random();
            f64::from(roll < gained) - f64::from(roll >= 1.0 - lost)
        });
    }
}

#[test]
fn of_a_rare_count_and_of_a_bell() {
    for share in SHARES {
        for throws in [1, 5, 100] {
            let count = |dice: &mut Pcg32| (0..throws).map(|_| event(dice, share)).sum();
            assert_covers(Estimate::of, share * f64::from(throws), count);
        }
    }
}

#[test]
fn they_are_no_wider_than_the_textbooks() {
    let ends = |it: Estimate| it.interval.unwrap().map(|end| (end * 1000.0).round() / 1000.0);
    let three_of_ten = [1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    assert_eq!(ends(Estimate::of_shares(&three_of_ten)), [0.067, 0.652]);
    assert_eq!(ends(Estimate::of_shares(&[0.0; 40])), [0.0, 0.088]);
    assert_eq!(ends(Estimate::of_paired_shares(&three_of_ten)), [-0.149, 0.649]);
    assert_eq!(ends(Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0])), [1.037, 4.963]);
}

#[test]
fn a_difference_that_is_not_clear_says_why() {
    let doubt = |values: &[f64]| Estimate::of_paired_shares(values).doubt();
    assert_eq!(doubt(&[1.0; 3]), Some("too few seeds to tell"));
    assert_eq!(doubt(&[0.0; 30]), Some("the same on every seed"));
    assert_eq!(doubt(&[1.0, -1.0].repeat(15)), Some("no clear difference"));
    assert_eq!(doubt(&[1.0; 10]), None);
}
