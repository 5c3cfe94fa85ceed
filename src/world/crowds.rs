//! The bounds on what a unit knows, which keep a dense crowd's cost in step with its size; see
//! `docs/performance.md`. A raid of forty, with its pets and its adds, is within all of them. What happens
//! has no bound.

/// A larger group is split into squads, and a bot knows only its own. It minds as many foes.
pub const SQUAD: usize = 48;
/// A heal is considered for this many allies, the most wounded. Every squad knows its group's.
pub const NEEDIEST: usize = 5;
/// A look round takes in a sample of about this many units.
pub const MOST_SEEN: usize = 128;
/// A mark's bearer takes in a sample of about this many units, of any squad.
pub const MOST_WARNED: usize = 1024;
/// An enemy notices this many bots of a fight that have not attacked it. As many enemies notice one heal.
pub const MOST_INVOLVED: usize = 64;
/// At one place, this many hazards at most are weighed by a bot.
pub const MOST_HAZARDS: usize = 64;
