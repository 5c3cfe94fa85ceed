//! Growing the short lists that every bot has. The standard library makes room for four items at
//! once, and most of these lists never hold more than one or two.

/// Up to this length a list grows by one item at a time. Beyond it, it doubles.
const SHORT: usize = 4;

/// The room to reserve exactly, so that one more item fits.
pub(super) fn growth(length: usize, capacity: usize) -> usize {
    if length < capacity.max(SHORT) { 1 } else { length }
}

pub(crate) fn make_room<T>(list: &mut Vec<T>) {
    list.reserve_exact(growth(list.len(), list.capacity()));
}
