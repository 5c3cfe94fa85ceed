//! One stable sort for every type. The standard one is compiled again for each type and comparison,
//! at some 5 KB a time, and the page has to download them all.

use std::cmp::Ordering;

/// Stable sorting of a slice.
pub trait Sort<T> {
    /// As [`slice::sort_by`].
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As [`slice::sort_by_cached_key`].
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(a, b)| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = swaps(self.len(), &mut |a, b| keys[a].cmp(&keys[b]));
        swaps.into_iter().enumerate().for_each(|(a, b)| self.swap(a, b));
    }
}

/// For each place in turn, the place to swap it with. `compare` takes the places that items had at first.
#[inline(never)]
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut swaps: Vec<usize> = (0..count).collect();
    // Where each item is now, and which item each place now has.
    let (mut places, mut items) = (swaps.clone(), swaps.clone());
    swaps.sort_by(|&a, &b| compare(a, b));
    for (place, wanted) in swaps.iter_mut().enumerate() {
        *wanted = places[*wanted];
        let displaced = items[place];
        (items[*wanted], places[displaced]) = (displaced, *wanted);
    }
    swaps
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Sort;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_agrees_with_the_standard_stable_sort(mut items: Vec<u8>) {
            let (mut by_key, mut by_comparison) = (items.clone(), items.clone());
            by_key.order_by_key(|it| it % 7);
            by_comparison.order_by(|a, b| (a % 7).cmp(&(b % 7)));
            items.sort_by_key(|it| it % 7);
            prop_assert_eq!([&by_key, &by_comparison], [&items; 2]);
        }
    }
}
