//! One module for each chapter, with its figures and the example's toy world.

pub mod arriving;
pub mod choosing;
pub mod moving;
pub mod seeing;
pub mod waiting;

use crate::figure::Figure;

/// Each figure, with the id of its element.
pub fn figures() -> Vec<(&'static str, Box<dyn Figure>)> {
    vec![
        ("two-wishes", Box::new(moving::Guard::with_two_lines())),
        ("wrong-numbers", Box::new(moving::Guard::with_an_arbiter())),
        ("fixed-list", Box::new(choosing::Crossroads::default())),
        ("curves", Box::new(choosing::Curves::default())),
        ("dithering", Box::new(choosing::Workday::default())),
        ("deadlock", Box::new(seeing::Standoff::default())),
        ("ghost", Box::new(seeing::Ghost::default())),
        ("hang", Box::new(waiting::Mill::waiting())),
        ("lost-workers", Box::new(waiting::Mill::not_waiting())),
        ("old-order", Box::new(arriving::Rooms::unsealed())),
        ("broken-seal", Box::new(arriving::Rooms::with_a_sealed_order())),
    ]
}
