//! The bounds that keep a dense crowd's cost in step with its size; see `docs/crowds.md`. A raid of
//! forty, with its pets and its adds, is within all of them.

/// A larger group is split into squads, and a bot knows only its own. It minds as many foes.
pub const SQUAD: usize = 48;
/// A heal is considered for this many allies, the most wounded. Every squad knows its group's.
pub const NEEDIEST: usize = 5;
/// A look round takes in a sample of about this many units.
pub const MOST_SEEN: usize = 128;
/// A spell hits this many units at most, and as many join an enemy's fight without attacking it.
/// As many enemies resent one heal.
pub const MOST_INVOLVED: usize = 64;
/// At one place, this many hazards at most hurt a bot or are weighed by it.
pub const MOST_HAZARDS: usize = 64;
