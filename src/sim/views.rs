//! What a front end may read of a run. `State` stays private, so that its layout can change freely.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use glam::Vec2;

use super::server::Departure;
use super::{Metrics, Simulation, Standoff};
use crate::bots::Glimpse;
use crate::movement::{Movement, PathId, Priority, SourceId, Terrain};
use crate::perception::Located;
use crate::placement::Frame;
use crate::scenario::{Event, Order, Scenario, Settings};
use crate::scheduling::{Fault, Micros, Scheduler};
use crate::world::{
    Encounter, Happening, Hazard, Marker, Name, Origin, Placements, Sight, Spell, TICK_MS, Unit,
    UnitId, Wall, World, WorldMark,
};

/// The arena and all that is in it.
#[derive(Clone, Copy)]
pub struct WorldView<'a>(&'a World);

#[derive(Clone, Copy)]
pub struct Units<'a>(&'a World);

/// A bot as its server sees it.
#[derive(Clone, Copy)]
pub struct BotView {
    pub has_brain: bool,
    pub fault: Option<Fault>,
    /// The age of the update that the bot is acting on.
    pub staleness: Micros,
    /// How long the bot has waited for an update that should be back by now.
    pub overdue: Option<Micros>,
    /// The movement that is being carried out.
    pub movement: Option<Movement<UnitId>>,
    /// The source that has the bot's movement, be it only to stand.
    pub holder: Option<SourceId>,
    /// The source that moved the bot on the last tick, if one did.
    pub mover: Option<SourceId>,
    pub sight: Option<Sight>,
    pub memory: Option<Glimpse>,
}

/// A unit as the published snapshot has it.
#[derive(Clone, Copy)]
pub struct Belief {
    pub id: UnitId,
    pub at: Vec2,
    pub is_alive: bool,
}

impl Simulation {
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// The settings at this tick.
    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    pub fn metrics(&self) -> &Metrics {
        &self.state.metrics
    }

    pub fn world(&self) -> WorldView<'_> {
        WorldView(&self.state.world)
    }

    pub fn scheduler(&self) -> &Scheduler<UnitId> {
        &self.state.server.scheduler
    }

    /// The locks at a deadlock of the last half second, or else at the last tick's worst wait, with
    /// the game time of that.
    pub fn standoff(&self) -> Option<(u32, &Standoff)> {
        let (locks, now_ms) = (&self.state.server.locks, self.state.world.now_ms);
        let recent = locks.last_deadlock.as_ref().filter(|(at_ms, _)| now_ms - at_ms <= 500);
        let last_tick = || Some((now_ms.saturating_sub(TICK_MS), locks.standoff.as_ref()?));
        recent.map(|(at_ms, it)| (*at_ms, it)).or_else(last_tick)
    }

    /// `None` for an enemy.
    pub fn bot(&self, id: UnitId) -> Option<BotView> {
        let (bot, seat) = (self.state.bots.get(id)?, self.state.server.seats.get(id)?);
        Some(BotView {
            has_brain: bot.has_brain,
            sight: bot.kit.sight,
            memory: bot.memory(),
            fault: seat.fault,
            staleness: self.scheduler().staleness(seat.session).unwrap_or_default(),
            overdue: self.scheduler().overdue(seat.session),
            movement: bot.arbiter.running().map(|it| it.request().movement),
            holder: bot.arbiter.running().map(|it| it.request().source),
            mover: (bot.arbiter.running().filter(|_| bot.arbiter.is_moving()))
                .map(|it| it.request().source),
        })
    }

    /// The bots that the scheduler has removed.
    pub fn departed(&self) -> &BTreeMap<Name, Departure> {
        &self.state.server.departed
    }

    /// Whether a unit has yet to be made, because its placement waits.
    pub fn is_unborn(&self, name: &str) -> bool {
        self.state.unborn.contains_key(name)
    }

    pub fn is_watching(&self) -> bool {
        self.watch.is_some()
    }

    /// What happened in the last tick.
    pub fn happenings(&self) -> &[Happening] {
        &self.journal.happenings
    }

    /// The flags that the blue team and the red team have carried home.
    pub fn captures(&self) -> [u32; 2] {
        self.state.referee.captures
    }

    pub fn upcoming_events(&self) -> &[Event] {
        &self.scenario.0.events[self.state.next_event..]
    }

    /// The priority that an order has for its bot just now.
    pub fn priority_of(&self, order: &Order) -> Option<Priority> {
        let bot = self.state.bots.get(*self.state.addressed_as(&order.bot).first()?)?;
        Some(order.priority().worth_to(bot, &self.state.settings.tuning))
    }

    /// The leader of a unit's group, as its members believe.
    pub fn leader_of(&self, unit: &Unit) -> Option<&Unit> {
        self.state.world.units.get(self.state.snapshot.party(unit.group).leader?)
    }

    pub fn beliefs(&self) -> impl Iterator<Item = Belief> {
        let seen = self.state.snapshot.units().items().iter();
        seen.map(|it| Belief { id: it.id(), at: it.at(), is_alive: it.contact.alive })
    }

    pub fn snapshot_age_ms(&self) -> u32 {
        self.state.world.now_ms.saturating_sub(self.state.snapshot.taken_ms.unwrap_or(0))
    }

    /// The corners of each cell of the snapshot's grid that a scan reads.
    pub fn scanned_cells(&self, centre: Vec2, range: f32) -> impl Iterator<Item = [Vec2; 2]> {
        self.state.snapshot.units().cells_read(centre, range)
    }
}

impl<'a> WorldView<'a> {
    pub fn now_ms(self) -> u32 {
        self.0.now_ms
    }

    pub fn half_size(self) -> Vec2 {
        self.0.layout.half_size
    }

    pub fn units(self) -> Units<'a> {
        Units(self.0)
    }

    pub fn find(self, name: &str) -> Option<UnitId> {
        self.0.find(name)
    }

    /// Whether anything in the arena has this name.
    pub fn has_entity(self, name: &str) -> bool {
        self.0.has_entity(name)
    }

    pub fn walls(self) -> &'a [Wall] {
        &self.0.layout.walls
    }

    /// The walls that come and go, and are away just now.
    /// How far a line of sight gets.
    pub fn end_of_sight(self, from: Vec2, to: Vec2) -> Vec2 {
        self.0.layout.first_wall(from, to).map_or(to, |(_, at)| at)
    }

    pub fn lowered_walls(self) -> &'a [Wall] {
        &self.0.layout.lowered
    }

    pub fn hazards(self) -> &'a [Hazard] {
        &self.0.hazards
    }

    pub fn marks(self) -> &'a [WorldMark] {
        &self.0.marks
    }

    pub fn markers(self) -> &'a [Marker] {
        &self.0.markers
    }

    pub fn placing(self) -> &'a Placements {
        &self.0.placing
    }

    /// The frame with which a unit would be placed at a spot.
    pub fn frame_of(self, name: &str, at: Vec2) -> Frame {
        self.0.frame_of(name, at)
    }

    /// An enemy's phase, from 1.
    pub fn boss_phase(self, id: UnitId) -> Option<u8> {
        Some(self.0.boss_state(id)?.phase)
    }

    pub fn threat_on(self, enemy: UnitId) -> &'a [(UnitId, f32)] {
        self.0.threat_on(enemy)
    }

    /// How an enemy fights, and the phase that it has begun; 0 before its fight.
    pub fn encounter_of(self, enemy: UnitId) -> Option<(&'a Encounter, u8)> {
        self.0.encounter_of(enemy)
    }

    pub fn spell_of(self, origin: Origin) -> Option<&'a Spell> {
        self.0.spell_of(origin)
    }

    pub fn end_of_path(self, path: PathId) -> Option<Vec2> {
        self.0.ground().places(path).last().copied()
    }
}

impl<'a> Units<'a> {
    pub fn get(self, id: UnitId) -> Option<&'a Unit> {
        self.0.units.get(id)
    }

    pub fn count(self) -> usize {
        self.0.units.len()
    }

    /// The units, in the order in which they were placed.
    pub fn iter(self) -> impl Iterator<Item = (UnitId, &'a Unit)> {
        self.0.roster()
    }

    pub fn values(self) -> impl Iterator<Item = &'a Unit> {
        self.iter().map(|(_, unit)| unit)
    }
}

impl Index<UnitId> for Units<'_> {
    type Output = Unit;

    fn index(&self, id: UnitId) -> &Unit {
        &self.0.units[id]
    }
}
