//! Turns a movement into one step a tick.

use glam::Vec2;

use super::geometry::turn_towards;
use super::keep_out::{approach, bend, wait_for_way};
use super::{
    Body, KeepOut, MotionPriority, Movement, Pose, Priority, Request, Restraint, Scale, Terrain,
    direction, flight, path_length,
};

/// Closer than this, in yards, is there.
const ARRIVED: f32 = 0.01;
/// A chase ends this far inside its range, so that the target can shift without restarting it.
const CHASE_SLACK: f32 = 1.5;
/// A follower lets its leader gain this many yards before it sets off again.
const FOLLOW_SLACK: f32 = 2.0;
/// Radians a second at which a follower's place swings round a leader that has turned.
const FOLLOW_SWING: f32 = 1.0;
/// A chaser stays put while within 60° of the side that it wants, and not on top of its target.
const SIDE_TOLERANCE_COS: f32 = 0.5;
/// A bot keeps to its place outside a zone unless a better one saves this many yards.
const WORTH_MOVING: f32 = 2.0;
/// A path is planned again once its destination has drifted this many yards.
const PATH_DRIFT: f32 = 1.0;
/// A body within this many yards of a new path's first corner does not turn back for it.
const AT_CORNER: f32 = 1.5;
/// A bank is not worth setting off for unless it is this many yards away.
const NEAR_BANK: f32 = 2.0;
/// Steps to sit out after a failed search, since failed searches are the dearest.
const RETRY_STEPS: u8 = 10;

/// The outcome of one tick of movement.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where the body is now.
    pub to: Vec2,
    /// How the movement is getting on.
    pub progress: Progress,
}

/// How a movement is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Progress {
    /// The bot took a step.
    Moving,
    /// The movement is complete.
    Arrived,
    /// The bot has nowhere to go: in range of its target, or idle.
    Waiting,
    /// The bot would go, once the cast has ended.
    WaitingForCast,
    /// The bot would go, but for a keep-out zone.
    KeptOut,
    /// The body cannot move.
    Held,
    /// No path leads there.
    NoPath,
    /// The movement's target is dead or gone.
    TargetLost,
}

/// A movement's memory between ticks.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Steering {
    /// The bot has reached its target's side, and tolerates some drift before it moves again.
    settled: bool,
    /// Where it is heading, once bent.
    pub destination: Option<Vec2>,
    /// The waypoints still ahead, the next one last. Empty while the straight line is open.
    pub path: Vec<Vec2>,
    is_bent: bool,
    /// The direction from its target in which it wants to stand.
    side: Option<Vec2>,
    /// The index of a custom path's next place.
    leg: u32,
    /// Why the last search failed, and the steps still to sit out before the next.
    setback: Option<(Progress, u8)>,
    /// With no way round the zones: the place at their edge, up to which it goes all the same.
    bank: Option<Vec2>,
}

/// Where a movement wants to be: at `spot`, or failing that within `reach` of `anchor`.
struct SteeringGoal {
    spot: Vec2,
    anchor: Vec2,
    reach: f32,
}

impl Steering {
    pub fn new<T>(movement: &Movement<T>) -> Self {
        // A chase that begins in range has nothing to do, unless it has a place to take up.
        Self { settled: matches!(movement, Movement::Chase { angle: None, .. }), ..Self::default() }
    }

    /// Asking for the same thing again is no reason to search again.
    pub fn inherit_setback(&mut self, predecessor: &Self) {
        (self.setback, self.bank) = (predecessor.setback, predecessor.bank);
    }

    pub fn step<T: Copy>(
        &mut self,
        request: &Request<T>,
        body: Body,
        terrain: &impl Terrain<T>,
        zones: &[KeepOut],
        elapsed_ms: u32,
    ) -> Step {
        let stay = |progress| Step { to: body.at, progress };
        if request.movement.motion_priority() == MotionPriority::Highest {
            return self.fly(&request.movement, body, terrain, elapsed_ms);
        }
        let yard = body.scale.yard;
        let last = self.destination.take();
        let was_under_way = last.is_some();
        let goal = match self.aim(&request.movement, body, terrain, zones, elapsed_ms) {
            Ok(goal) => goal,
            Err(progress) => return stay(progress),
        };
        // A chase's spot shifts as the bot walks, in and out of the zone, so a bent walk stays bent.
        let is_bent = zones.iter().any(|zone| zone.contains(goal.spot))
            || (self.is_bent && was_under_way && !zones.is_empty());
        let last = last.filter(|_| self.is_bent);
        self.is_bent = is_bent;
        let destination = if is_bent {
            let is_usable = |at| terrain.can_stand(at) && terrain.can_see(at, goal.anchor);
            let held = (last.unwrap_or(body.at), WORTH_MOVING * yard);
            bend(body.at, goal.anchor, goal.reach, held, zones, terrain.orientation(), is_usable)
        } else {
            goal.spot
        };
        if body.at.distance(destination) <= ARRIVED * yard {
            return stay(if is_bent { Progress::KeptOut } else { self.arrive(&request.movement) });
        }
        self.destination = Some(destination);

        if body.restraint == Restraint::Controlled || body.speed <= 0.0 {
            return stay(Progress::Held);
        }
        if body.restraint == Restraint::Casting && request.priority < Priority::BREAKS_CASTS {
            return stay(Progress::WaitingForCast);
        }
        let waypoint = match self.next_waypoint(body, destination, terrain, zones) {
            Ok(waypoint) => waypoint,
            Err(progress) => return stay(progress),
        };
        let speed = match request.movement {
            Movement::Point { speed: Some(speed), .. } => speed,
            _ => body.speed,
        };
        if self.is_quicker_to_wait(body.at, speed, terrain, zones) {
            return stay(Progress::KeptOut);
        }
        let to = body.at.move_towards(waypoint, speed * elapsed_ms as f32 / 1000.0);
        let is_there = !is_bent && to.distance(destination) <= ARRIVED * yard;
        let is_complete = is_there && self.arrive(&request.movement) == Progress::Arrived;
        Step { to, progress: if is_complete { Progress::Arrived } else { Progress::Moving } }
    }

    fn fly<T: Copy>(
        &mut self,
        movement: &Movement<T>,
        body: Body,
        terrain: &impl Terrain<T>,
        elapsed_ms: u32,
    ) -> Step {
        let stay = |progress| Step { to: body.at, progress };
        let Some((landing, speed)) = flight::plan(movement, body, terrain) else {
            return stay(Progress::TargetLost);
        };
        let is_thrown = matches!(movement, Movement::Knockback { .. });
        if !is_thrown && (body.restraint == Restraint::Controlled || body.speed <= 0.0) {
            return stay(Progress::Held);
        }
        // A knockback is measured from where it began.
        let landing =
            *self.destination.insert(self.destination.filter(|_| is_thrown).unwrap_or(landing));
        let to = body.at.move_towards(landing, speed * elapsed_ms as f32 / 1000.0);
        if to == body.at || !terrain.can_walk(body.at, to) {
            return stay(Progress::Arrived);
        }
        Step { to, progress: if to == landing { Progress::Arrived } else { Progress::Moving } }
    }

    /// The goal, or the reason for having none.
    fn aim<T: Copy>(
        &mut self,
        movement: &Movement<T>,
        Body { at, scale: Scale { yard, .. }, .. }: Body,
        terrain: &impl Terrain<T>,
        zones: &[KeepOut],
        elapsed_ms: u32,
    ) -> Result<SteeringGoal, Progress> {
        let (target, reach, tolerance, angle) = match *movement {
            Movement::Path(path) => {
                // A place on the way that lies in a zone is left out; only the last is waited for.
                let is_barred = |place: Vec2| {
                    !terrain.can_stand(place) || zones.iter().any(|zone| zone.contains(place))
                };
                let spot = loop {
                    match terrain.places(path).get(self.leg as usize..).unwrap_or_default() {
                        [] => return Err(Progress::Arrived),
                        [next, ..] if next.distance(at) <= ARRIVED * yard => self.leg += 1,
                        [next, _, ..] if is_barred(*next) => self.leg += 1,
                        [next, ..] => break *next,
                    }
                };
                return Ok(SteeringGoal { spot, anchor: spot, reach: 0.0 });
            }
            Movement::Idle
            | Movement::Jump { .. }
            | Movement::Charge { .. }
            | Movement::Knockback { .. } => {
                return Err(Progress::Waiting);
            }
            Movement::Point { to, .. } => {
                return Ok(SteeringGoal { spot: to, anchor: to, reach: 0.0 });
            }
            Movement::Chase { target, range, angle } => {
                (target, (range - CHASE_SLACK * yard).max(range * 0.7), range, angle)
            }
            Movement::Follow { target, distance, angle, .. } => {
                (target, distance, distance + FOLLOW_SLACK * yard, angle)
            }
        };
        let Pose { at: anchor, facing } = terrain.locate(target).ok_or(Progress::TargetLost)?;
        let (away, distance) = (at - anchor).normalize_and_length();
        let in_sight = terrain.can_see(at, anchor);
        let is_usable = |spot| terrain.can_stand(spot) && terrain.can_walk(anchor, spot);
        let minds_side = matches!(movement, Movement::Chase { .. });
        // If the target turns, a chaser that is on its way keeps to the side that it set off for,
        // and a follower's place comes round slowly.
        let wanted = angle.map(|angle| direction(angle).rotate(facing));
        let swing = if minds_side { 0.0 } else { FOLLOW_SWING * elapsed_ms as f32 / 1000.0 };
        self.side = match self.side.filter(|_| !self.settled).zip(wanted) {
            Some((side, wanted)) if swing > 0.0 => Some(turn_towards(side, wanted, swing)),
            kept => kept.map(|it| it.0).or(wanted),
        };
        let side = self.side.filter(|&side| is_usable(anchor + side * reach));
        if !minds_side && side != self.side {
            // From where the follower is, or its place would jump back once the wall is passed.
            self.side = Some(away).filter(|_| distance > 0.0);
        }

        let is_beside =
            |side: Vec2| side.dot(away) >= SIDE_TOLERANCE_COS && distance >= reach * 0.8;
        let on_side = !minds_side || side.is_none_or(is_beside);
        self.settled &= in_sight && distance <= tolerance && on_side;
        if self.settled {
            return Err(Progress::Waiting);
        }
        let is_detour = |side| zones.iter().any(|zone| zone.blocks(at, anchor + side * reach));
        if minds_side && in_sight && distance <= tolerance && side.is_some_and(is_detour) {
            // A side is a preference, and not worth leaving range for.
            return Err(Progress::KeptOut);
        }
        // Sight comes and goes at a corner, so a walk round one is finished as it was planned.
        let is_rounding =
            self.path.first().is_some_and(|end| end.distance(anchor) <= PATH_DRIFT * yard);
        let spot = match side {
            Some(side) => anchor + side * reach,
            None if in_sight && distance <= reach => at,
            None if in_sight && !is_rounding && is_usable(anchor + away * reach) => {
                anchor + away * reach
            }
            None => anchor,
        };
        Ok(SteeringGoal { spot, anchor, reach })
    }

    /// A detour round a zone that ends in the meantime would only have to be walked back.
    fn is_quicker_to_wait<T>(
        &self,
        at: Vec2,
        speed: f32,
        terrain: &impl Terrain<T>,
        zones: &[KeepOut],
    ) -> bool {
        let Some(&end) = self.path.first().filter(|_| !zones.is_empty()) else { return false };
        let extra = path_length(at, self.path.iter().rev().copied()) - at.distance(end);
        wait_for_way(at, end, zones).is_some_and(|seconds| seconds > 0.0 && seconds * speed < extra)
            && terrain.can_walk(at, end)
    }

    fn arrive<T>(&mut self, movement: &Movement<T>) -> Progress {
        self.settled = true;
        match movement {
            Movement::Point { .. } | Movement::Follow { once: true, .. } => Progress::Arrived,
            _ => Progress::Waiting,
        }
    }

    fn next_waypoint<T>(
        &mut self,
        Body { at, scale: Scale { yard, .. }, .. }: Body,
        destination: Vec2,
        terrain: &impl Terrain<T>,
        zones: &[KeepOut],
    ) -> Result<Vec2, Progress> {
        let is_clear =
            |from, to| terrain.can_walk(from, to) && !zones.iter().any(|it| it.blocks(from, to));
        let is_open = |to| is_clear(at, to);
        if is_open(destination) {
            self.path.clear();
            return Ok(destination);
        }
        self.path.pop_if(|next| next.distance(at) <= ARRIVED * yard);
        // A new path for each step of a moving goal could pass a zone on one side and then the other.
        if let [end, last_corner, ..] = &mut self.path[..]
            && !zones.is_empty()
            && is_clear(*last_corner, destination)
        {
            *end = destination;
        }
        let still_leads_there = matches!(self.path[..], [end, .., next] | [end @ next]
            if end.distance(destination) <= PATH_DRIFT * yard && is_open(next));
        if !still_leads_there {
            self.path.clear();
            if let Some((why, steps @ 1..)) = self.setback {
                self.setback = Some((why, steps - 1));
                return self.bank.filter(|&bank| bank != at && is_open(bank)).ok_or(why);
            }
            self.path.extend(terrain.find_path(at, destination, zones).iter().flatten().rev());
            if let [.., after, corner] = &mut self.path[..]
                && corner.distance(at) <= AT_CORNER * yard
            {
                let onward = [2.0, 1.0].map(|it| corner.move_towards(*after, it * yard));
                *corner = onward.into_iter().find(|&it| is_open(it)).unwrap_or(*corner);
            }
        }
        if let Some(&next) = self.path.last() {
            return Ok(next);
        }
        // The zones are to blame only if there would be a way without them.
        let first_corner = match zones {
            [] => None,
            _ if terrain.can_walk(at, destination) => Some(destination),
            _ => terrain.find_path(at, destination, &[]).and_then(|path| path.first().copied()),
        };
        let why = if first_corner.is_some() { Progress::KeptOut } else { Progress::NoPath };
        self.setback = Some((why, RETRY_STEPS));
        let least = if self.bank.is_some_and(|bank| bank != at) { ARRIVED } else { NEAR_BANK };
        self.bank = first_corner
            .map(|to| approach(at, to, zones, yard))
            .filter(|it| it.distance(at) > least * yard);
        self.bank.ok_or(why)
    }
}
