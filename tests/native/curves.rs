//! Response curves and considerations.

use arbiter_arena::scoring::{Consideration, CurveError, ResponseCurve, ResponseShape, combine};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::seeded;

fn read(curve: Value) -> Result<ResponseCurve, String> {
    serde_json::from_value(curve).map_err(|error| error.to_string())
}

fn percents<const N: usize>(curve: Value, inputs: [f32; N]) -> [f32; N] {
    let curve = read(curve).unwrap();
    inputs.map(|input| (curve.at(input) * 100.0).round())
}

#[test]
fn points_are_joined_by_straight_lines_and_flat_beyond_the_ends() {
    let inputs = [f32::NEG_INFINITY, 0.2, 0.5, 0.6, 9.0, f32::NAN];
    assert_eq!(percents(json!([[0.2, 1], [0.6, 0]]), inputs), [100.0, 100.0, 25.0, 0.0, 0.0, 0.0]);
    assert_eq!(percents(json!([[3, 0], [3, 1]]), [2.9, 3.0]), [0.0, 100.0]);
    assert_eq!(percents(json!([[3, 0.4]]), [0.0, 9.0]), [40.0, 40.0]);
}

#[test]
fn each_shape_rises_from_one_end_to_the_other() {
    let shapes = [
        ("linear", [0.0, 25.0, 50.0, 100.0]),
        ("power", [0.0, 6.0, 25.0, 100.0]),
        ("logistic", [0.0, 7.0, 50.0, 100.0]),
        ("bell", [0.0, 56.0, 100.0, 0.0]),
        ("step", [0.0, 0.0, 100.0, 100.0]),
    ];
    for (shape, expected) in shapes {
        let [rising, falling] =
            [(4, 8), (8, 4)].map(|(from, to)| json!({"shape": shape, "from": from, "to": to}));
        assert_eq!(percents(rising, [3.0, 5.0, 6.0, 9.0]), expected, "{shape}");
        assert_eq!(percents(falling, [9.0, 7.0, 6.0, 3.0]), expected, "{shape}");
    }
}

#[test]
fn a_bad_curve_is_refused_with_its_cause() {
    let cases = [
        (json!([]), "from 1 to 16 points"),
        (json!([[1, 0], [0, 1]]), "point 2 is out of order"),
        (json!([[0, 0], [1, 2]]), "point 2's response"),
        (json!({"shape": "linear", "from": 1, "to": 1}), "must be different"),
        (json!({"shape": "bell", "from": 0, "to": 1, "exponent": 2}), "only power"),
        (json!({"shape": "power", "from": 0, "to": 1, "exponent": 0}), "from 0.01 to 100"),
        (json!("steep"), "a list of [input, response] points"),
    ];
    for (curve, cause) in cases {
        assert!(read(curve).unwrap_err().contains(cause), "{cause}");
    }
    assert_eq!(ResponseCurve::shaped(ResponseShape::Bell, 0.0, f32::NAN), Err(CurveError::Ends));
}

#[test]
fn considerations_multiply_and_nothing_is_read_after_a_zero() {
    let line = ResponseCurve::shaped(ResponseShape::Linear, 0.0, 10.0).unwrap();
    let product = |inputs: &[f32]| {
        let all: Vec<_> = inputs.iter().map(|&it| Consideration::new(it, line.clone())).collect();
        let mut reads = 0;
        let product = combine(&all, |&input| {
            reads += 1;
            input
        });
        (product, reads)
    };
    assert_eq!(
        [&[][..], &[5.0, 5.0], &[5.0, 0.0, 5.0]].map(product),
        [(1.0, 0), (0.25, 2), (0.0, 2)]
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_curve_that_is_accepted_responds_from_0_to_1(from: f32, to: f32, bend in 0.0..101.0_f32, input: f32) {
        use ResponseShape::*;
        let shaped = [Linear, Power(bend), Logistic(bend), Bell, Step].map(|it| ResponseCurve::shaped(it, from, to));
        for curve in shaped.into_iter().chain([ResponseCurve::through(&[[from, 0.0], [to, 1.0]])]).flatten() {
            prop_assert!((0.0..=1.0).contains(&curve.at(input)), "{curve:?}");
        }
    }
}
