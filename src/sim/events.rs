//! Makes a scenario's things and events real.

use super::spawning::Unborn;
use super::state::State;
use crate::movement::Priority;
use crate::scenario::{Document, EntitySpec, EventAction, MarkerSpec, Point, WallSpec};
use crate::scheduling::Fault;
use crate::world::{Faction, Marker, MarkerKind, Name, PlacementReason, Wall};

impl State {
    /// Applies the events whose time has come.
    pub(super) fn apply_events(&mut self, document: &Document) {
        let first = self.next_event;
        self.before_events.clear();
        while let Some(event) =
            document.events.get(self.next_event).filter(|it| it.at_ms <= self.world.now_ms)
        {
            self.next_event += 1;
            // An event about something that is not there at the moment does nothing.
            let _: Option<()> = self.apply(&event.action, event.at_ms, document);
        }
        self.world.layout.keep_time(self.world.now_ms);
        if self.next_event > first || self.world.has_newcomers() {
            self.world.draw_up();
            self.world.index_places();
        }
    }

    /// Adds a single thing. A unit replaces its namesake.
    pub(super) fn add(&mut self, entity: EntitySpec) {
        match entity {
            EntitySpec::Bot(bot) => {
                self.world.set_id(&bot.name, bot.id.clone());
                self.spawn(bot.name.clone(), bot.at.into(), bot.body.clone(), Unborn::Bot(bot))
            }
            EntitySpec::Enemy(it) => {
                self.world.set_id(&it.name, it.id.clone());
                self.spawn(it.name.clone(), it.at.into(), it.body.clone(), Unborn::Enemy(it))
            }
            EntitySpec::Marker(spec) => self.world.markers.push(self.marker(spec)),
            EntitySpec::Hazard(spec) => self.world.hazards.push(spec.placed_at(self.world.now_ms)),
            EntitySpec::Wall(spec) => self.add_wall(spec),
        }
    }

    pub(super) fn add_wall(&mut self, WallSpec { name, from, to, during }: WallSpec) {
        let (layout, wall) =
            (&mut self.world.layout, Wall { name, from: from.into(), to: to.into(), during });
        let stands = during.is_none_or(|it| it.contains(self.world.now_ms));
        if stands { layout.walls.change() } else { &mut layout.lowered }.push(wall);
    }

    pub(super) fn marker(&self, MarkerSpec { name, kind, at, team, opens }: MarkerSpec) -> Marker {
        let team = team.or((kind == MarkerKind::Flag).then_some(Faction::Red));
        let at = self.world.layout.standing_room(at.into());
        Marker { team, opens, ..Marker::new(Some(name), kind, at) }
    }

    pub(super) fn apply(
        &mut self,
        action: &EventAction,
        at_ms: u32,
        document: &Document,
    ) -> Option<()> {
        if let EventAction::Teleport { unit: name, .. } | EventAction::SetHealth { unit: name, .. } =
            action
            && let Some(unit) = self.world.find(name).map(|id| &self.world.units[id])
        {
            self.before_events.entry(name.clone()).or_insert((unit.at, unit.health_share()));
        }
        match action {
            EventAction::Order(order) => self.give_order(order, at_ms)?,
            EventAction::Cancel { bot, source } => {
                self.addressed_as(bot).into_iter().for_each(|id| self.cancel_orders(id, source));
            }
            EventAction::Answer { bot, rule, go } => {
                self.bots.get_mut(self.world.find(bot)?)?.take_answer(rule, go.clone())?
            }
            EventAction::Kill { unit } => self.world.set_health(self.world.find(unit)?, 0.0),
            EventAction::SetHealth { unit, health } => {
                self.world.set_health(self.world.find(unit)?, *health)
            }
            EventAction::Teleport { unit, to, legacy } => self.teleport(unit, *to, *legacy),
            EventAction::SetPriority { bot, source, priority } => {
                let priorities = &mut self.bots[self.world.find(bot)?].priorities;
                priorities.remove(source);
                priorities.extend(priority.map(|priority| (*source, Priority(priority))));
            }
            EventAction::Set { key, value } => self.set(key, value, document)?,
            EventAction::Place(entity) => {
                if entity.crowd().0 == 1 {
                    self.remove_fixture(entity.name());
                }
                for member in document.members(entity.clone()) {
                    if entity.crowd().0 > 1 {
                        self.world.set_crowd(member.name(), entity.name());
                    }
                    self.placed.set(member.clone(), self.world.now_ms);
                    self.add(member);
                }
            }
            EventAction::Edit { name, set } => self.edit(name, set)?,
            EventAction::Remove { name } => {
                self.remove_fixture(name);
                self.remove_unit(name);
                self.server.departed.remove(name);
            }
            EventAction::Fault { bot, kind } => self.set_fault(bot, Some(*kind))?,
            EventAction::Cure { bot } => self.set_fault(bot, None)?,
            EventAction::HangWorker { worker } => {
                self.server.scheduler.hang_worker(worker - 1, &self.settings.tuning.scheduler)
            }
            EventAction::UnloadCell { at } => self.world.placing.unload(at.cell()?),
            EventAction::LoadCell { at } => {
                for arrival in self.world.load_cell(at.cell()?, self.settings.tuning.no_seal) {
                    self.admit_arrival(arrival);
                }
            }
            EventAction::SetBody { unit, body } => {
                let arrival = self.world.set_body(unit, body.clone())?;
                self.admit_arrival(arrival);
            }
            EventAction::Change { unit, what } => self.world.note_change(unit, *what),
        }
        Some(())
    }

    fn teleport(&mut self, unit: &Name, to: Point, is_legacy: bool) {
        // For a unit that is still waiting to appear, it is only another place to do so.
        let reason = match (self.world.find(unit), is_legacy) {
            _ if self.unborn.contains_key(unit) && self.world.placing.is_placing(unit) => {
                PlacementReason::Spawn
            }
            (Some(_), false) => PlacementReason::Teleport,
            (Some(_), true) => PlacementReason::LegacyTeleport,
            (None, _) => return,
        };
        self.send(unit, to.into(), reason);
    }

    fn set_fault(&mut self, bot: &Name, fault: Option<Fault>) -> Option<()> {
        let id = self.world.find(bot)?;
        self.server.seats[id].fault = fault;
        self.bots[id].set_woken(true);
        Some(())
    }

    /// Forgets how a thing was placed, and removes it if it is a hazard, a marker or a wall.
    fn remove_fixture(&mut self, name: &Name) {
        let world = &mut self.world;
        match self.placed.remove(name).as_ref().map(|placed| &placed.entity) {
            Some(EntitySpec::Hazard(_)) => {
                world.hazards.retain(|it| it.name.as_ref() != Some(name))
            }
            Some(EntitySpec::Marker(_)) => {
                world.markers.retain(|it| it.name.as_ref() != Some(name))
            }
            Some(EntitySpec::Wall(_)) => world.layout.remove_wall(name),
            Some(EntitySpec::Bot(_) | EntitySpec::Enemy(_)) | None => {}
        }
    }
}
