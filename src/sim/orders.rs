//! The user's orders. They enter the arbiter like any source's requests, but with no delay.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::Vec2;
use serde::Serialize;

use super::state::State;
use crate::bots::MovementMode;
use crate::movement::{Movement, PathId, Priority, Request, SourceId};
use crate::scenario::{EntitySpec, Order, OrderGoal, PrioritySpec, narrow};
use crate::world::{MELEE_RANGE, Name, TICK_MS, Unit, UnitId};

/// How far behind a unit a follow order stands unless it says, in yards.
const FOLLOW_DISTANCE: f32 = 3.0;

/// Yards a second, unless the order says.
const JUMP_SPEED: f32 = 20.0;
const KNOCKBACK_SPEED: f32 = 10.0;
/// A bot that was told to stay goes back once it is this many yards from its place.
const STRAYED: f32 = 1.0;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Orders {
    /// The labels of the sources that are not on the ladder, by their number.
    labels: Vec<Name>,
    #[serde(skip)]
    sources: BTreeMap<Name, SourceId>,
    repeating: Vec<Repeating>,
}

/// An order with its names looked up.
#[derive(Clone, Copy, Debug, Serialize)]
struct Resolved {
    bot: UnitId,
    /// The request's priority is filled in each time that it is submitted.
    request: Request<UnitId>,
    priority: PrioritySpec,
    bypass: bool,
    default_slot: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Repeating {
    order: Resolved,
    every_ms: u32,
    next_ms: u32,
    until_ms: u32,
    /// For an order that stays: whether its bot has arrived.
    is_there: Option<bool>,
}

impl Resolved {
    fn owner(&self) -> (UnitId, SourceId) {
        (self.bot, self.request.source)
    }
}

impl Orders {
    /// What a scenario or a trace calls a source.
    pub fn label(&self, source: SourceId) -> Cow<'_, str> {
        match source {
            SourceId::Named(name) => name.to_string().into(),
            SourceId::Forced => "forced".into(),
            SourceId::Custom(number) => Cow::Borrowed(&self.labels[number as usize]),
        }
    }

    /// An estimate of the memory that a copy takes, in bytes. A label is in a list, and in a map
    /// whose nodes may be half empty.
    pub fn footprint(&self) -> usize {
        size_of_val(&self.repeating[..]) + self.labels.len() * 4 * size_of::<(Name, u32)>()
    }

    fn source(&mut self, label: &Name) -> SourceId {
        let known = label.parse().map(SourceId::Named).ok().or(self.sources.get(label).copied());
        known.unwrap_or_else(|| {
            let source = self.new_source(label);
            self.sources.insert(label.clone(), source);
            source
        })
    }

    /// A source that is no other, whatever its label.
    pub(super) fn new_source(&mut self, label: &Name) -> SourceId {
        self.labels.push(label.clone());
        SourceId::Custom(self.labels.len() as u32 - 1)
    }
}

impl State {
    pub(super) fn give_order(&mut self, order: &Order, at_ms: u32) -> Option<()> {
        let (range, speed) = (order.range.map(narrow), order.speed.map(narrow));
        let movement = match order.goal()? {
            OrderGoal::MoveTo(to) => Movement::Point { to: to.into(), speed },
            OrderGoal::JumpTo(to) => {
                Movement::Jump { to: to.into(), speed: speed.unwrap_or(JUMP_SPEED) }
            }
            OrderGoal::KnockbackFrom(from) => Movement::Knockback {
                from: from.into(),
                speed_xy: speed.unwrap_or(KNOCKBACK_SPEED),
                speed_z: order.speed_z.map_or(KNOCKBACK_SPEED, narrow),
            },
            OrderGoal::Path(places) => {
                Movement::Path(self.path_id(places.into_iter().map(Vec2::from).collect()))
            }
            OrderGoal::Charge(unit) => {
                Movement::Charge { target: self.world.find(&unit).unwrap_or_default() }
            }
            // A target that is gone gets the null id, and so the order gets `unreachable`.
            OrderGoal::Chase(unit) => Movement::chase(
                self.world.find(&unit).unwrap_or_default(),
                range.unwrap_or(MELEE_RANGE),
            ),
            OrderGoal::Follow(unit) => Movement::Follow {
                target: self.world.find(&unit).unwrap_or_default(),
                distance: range.unwrap_or(FOLLOW_DISTANCE),
                angle: None,
                once: false,
            },
            OrderGoal::Idle => Movement::Idle,
        };
        let bots = Some(self.addressed_as(&order.bot)).filter(|it| !it.is_empty())?;
        let mut request = Request::new(self.orders.source(&order.source), Priority(0), movement);
        request.lease_ms = order.lease_ms;
        request.allow_interrupt = order.allow_interrupt;
        let Order { bypass, default_slot, .. } = *order;
        for bot in bots.into_iter().filter(|&bot| movement.target() != Some(bot)) {
            // The later order of a source takes the place of one that stays.
            self.orders
                .repeating
                .retain(|it| it.is_there.is_none() || it.order.owner() != (bot, request.source));
            let resolved =
                Resolved { bot, request, priority: order.priority(), bypass, default_slot };
            self.submit(resolved);
            if let Some(every_ms) = order.stay.then_some(TICK_MS).or(order.every_ms) {
                let (next_ms, until_ms) = (at_ms + every_ms, order.until_ms.unwrap_or(u32::MAX));
                let is_there = order.stay.then_some(false);
                self.orders.repeating.push(Repeating {
                    order: resolved,
                    every_ms,
                    next_ms,
                    until_ms,
                    is_there,
                });
            }
        }
        Some(())
    }

    /// The bot of this name, or else those of this group or role.
    pub(crate) fn addressed_as(&self, name: &str) -> Vec<UnitId> {
        if let Some(id) = self.world.find(name).filter(|&id| self.bots.contains_key(id)) {
            return vec![id];
        }
        let role = name.parse().ok();
        let is_meant = |unit: &Unit| match self.placed.get(&unit.name).map(|it| &it.entity) {
            Some(EntitySpec::Bot(bot)) => bot.group == name || unit.role() == role,
            _ => false,
        };
        self.world.roster().filter(|(_, unit)| is_meant(unit)).map(|(id, _)| id).collect()
    }

    /// Withdraws a source's requests, and stops its orders from repeating.
    pub(super) fn cancel_orders(&mut self, bot: UnitId, label: &Name) {
        let source = self.orders.source(label);
        self.orders.repeating.retain(|it| it.order.owner() != (bot, source));
        self.bots[bot].arbiter.cancel(source, self.world.now_ms);
    }

    /// Submits each repeating order that is due, once a tick at most.
    pub(super) fn repeat_orders(&mut self) {
        let now_ms = self.world.now_ms;
        let mut repeating = std::mem::take(&mut self.orders.repeating);
        repeating.retain(|it| self.bots.contains_key(it.order.bot));
        for over in repeating
            .extract_if(.., |it| it.next_ms > it.until_ms)
            .filter(|it| it.is_there.is_some())
        {
            self.bots[over.order.bot].arbiter.cancel(over.order.request.source, now_ms);
        }
        for due in repeating.iter_mut().filter(|it| it.next_ms <= now_ms) {
            let mut order = due.order;
            if let (Some(is_there), Movement::Point { to, .. }) =
                (&mut due.is_there, order.request.movement)
            {
                let (at, to) =
                    (self.world.units[order.bot].at, self.world.layout.standing_room(to));
                *is_there = at.distance(to) <= if *is_there { STRAYED } else { 0.05 };
                if *is_there {
                    order.request.movement = Movement::Idle;
                }
            }
            self.submit(order);
            due.next_ms += ((now_ms - due.next_ms) / due.every_ms + 1) * due.every_ms;
        }
        self.orders.repeating = repeating;
    }

    /// Paths whose places are duplicates of each other share an id, and so are duplicates too.
    fn path_id(&mut self, places: Vec<Vec2>) -> PathId {
        let (paths, tolerance) =
            (&mut self.world.layout.paths, self.settings.tuning.rules.dedup_distance);
        let is_same = |known: &Vec<Vec2>| {
            known.len() == places.len()
                && known.iter().zip(&places).all(|(a, b)| a.distance(*b) <= tolerance)
        };
        let index = paths.iter().position(is_same).unwrap_or(paths.len());
        paths.extend((index == paths.len()).then_some(places));
        PathId(index as u32)
    }

    fn submit(&mut self, order: Resolved) {
        let Resolved { bot: id, mut request, priority, bypass, default_slot } = order;
        let (bot, tuning, now_ms) = (&mut self.bots[id], &self.settings.tuning, self.world.now_ms);
        request.priority = priority.worth_to(bot, tuning);
        if default_slot {
            return bot.arbiter.set_default(request, now_ms);
        }
        // A follow that never ended would take the bot out of the fight for good.
        if let Movement::Follow { once, .. } = &mut request.movement {
            *once = self.world.units[id].is_in_combat(now_ms);
        }
        bot.submit(
            request,
            if bypass { MovementMode::Direct } else { tuning.mode_for(request.source) },
            now_ms,
        );
    }
}
