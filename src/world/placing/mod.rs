//! The world as the host of the placement design. A unit gets a place in no other way than by
//! walking there, or through [`World::request_placement`].

mod body;
mod ground;
mod log;
mod reason;

use std::collections::BTreeMap;

use glam::{Quat, Vec2};
use serde::Serialize;

use super::{Name, Purpose, World};
use crate::movement::{angle_of, direction};
use crate::placement::{
    Authority, CellId, Change, Command, Commit, Frame, OperationId, Placer, Refusal, Stage,
};
pub use body::BodyFlag;
pub use body::SphereSpec;
pub use body::{BodySpec, SetupState};
use ground::Site;
pub use ground::{CENTRE, position_of};
pub use log::{PlacementRecord, PlacementStep};
pub use reason::PlacementReason;

const LOG_LENGTH: usize = 120;

#[derive(Clone, Debug, Serialize)]
pub struct Placements {
    placer: Placer<Name>,
    /// Each unloaded cell, with the commands that wait for it. One stays here even once it is
    /// stale, as a callback would on a server; it is the seal that stops it.
    unloaded: BTreeMap<CellId, Vec<Ticket>>,
    awaiting_setup: BTreeMap<Name, Ticket>,
    /// The bodies that differ from the usual one.
    bodies: BTreeMap<Name, BodySpec>,
    #[serde(skip)]
    pub log: Vec<PlacementRecord>,
}

/// The host's note of an operation.
#[derive(Clone, Debug, Serialize)]
pub struct Ticket {
    pub unit: Name,
    pub operation: OperationId,
    pub reason: PlacementReason,
    /// The frame as it was accepted.
    pub frame: Frame,
    pub command: Option<Command>,
}

/// A placement that has been carried out after a wait.
pub type Arrival = (Name, PlacementReason, Vec2);

impl Placements {
    pub(super) fn new() -> Self {
        let (unloaded, awaiting_setup, bodies, log) = Default::default();
        Self { placer: Placer::new(CENTRE), unloaded, awaiting_setup, bodies, log }
    }

    pub fn body(&self, unit: &str) -> &BodySpec {
        static USUAL: BodySpec = BodySpec {
            setup: SetupState::Populated,
            spheres: None,
            scale: None,
            physics_scale: None,
            flags: std::collections::BTreeSet::new(),
        };
        self.bodies.get(unit).unwrap_or(&USUAL)
    }

    pub fn unusual_bodies(&self) -> impl Iterator<Item = (&Name, &BodySpec)> {
        self.bodies.iter()
    }

    pub fn unloaded_cells(&self) -> impl Iterator<Item = CellId> {
        self.unloaded.keys().copied()
    }

    /// Each with its operation's stage; `None` once that is over, and only its command is left.
    pub fn waiting(&self) -> impl Iterator<Item = (&Ticket, Option<Stage>)> {
        let tickets = self.unloaded.values().flatten().chain(self.awaiting_setup.values());
        tickets.map(|ticket| {
            (ticket, self.placer.stage(&ticket.unit).filter(|_| self.is_current(ticket)))
        })
    }

    pub fn is_placing(&self, unit: &Name) -> bool {
        self.placer.stage(unit).is_some()
    }

    pub fn unload(&mut self, cell: CellId) {
        self.unloaded.entry(cell).or_default();
    }

    pub fn trim_log(&mut self) {
        if self.log.len() > 2 * LOG_LENGTH {
            self.log = self.log.split_off(self.log.len() - LOG_LENGTH);
        }
    }

    fn is_current(&self, ticket: &Ticket) -> bool {
        self.placer.operation(&ticket.unit).is_some_and(|(id, _)| id == ticket.operation)
    }
}

impl World {
    /// Accepts a placement, and takes it as far as it will go. Returns the place if it was
    /// committed, and then its reason has been carried out.
    pub fn request_placement(
        &mut self,
        unit: &Name,
        to: Vec2,
        reason: PlacementReason,
    ) -> Option<Vec2> {
        self.log_for(unit, PlacementStep::Replaced);
        self.placing.awaiting_setup.remove(unit);
        let frame = self.frame_of(unit, self.layout.clamp(to));
        let is_legacy = reason == PlacementReason::LegacyTeleport;
        let accept = if is_legacy { Placer::accept_legacy } else { Placer::accept };
        let operation = accept(&mut self.placing.placer, unit.clone(), frame);
        let command = is_legacy
            .then(|| self.placing.body(unit).mover(&frame))
            .flatten()
            .map(Command::by_hand);
        let ticket = Ticket { unit: unit.clone(), operation, reason, frame, command };
        self.log(&ticket, PlacementStep::Accepted(reason, frame.position.cell));
        if ticket.command.is_none() {
            return self.prepare_and_commit(ticket);
        }
        self.log(&ticket, PlacementStep::HandMade);
        self.commit(ticket)
    }

    /// Wakes the commands that waited for it. With `no_seal`, they are carried out unchecked.
    pub fn load_cell(&mut self, cell: CellId, no_seal: bool) -> Vec<Arrival> {
        let tickets = self.placing.unloaded.remove(&cell).unwrap_or_default();
        let wake = |ticket: Ticket| {
            let (unit, reason) = (ticket.unit.clone(), ticket.reason);
            Some((unit, reason, if no_seal { self.replay(&ticket) } else { self.commit(ticket) }?))
        };
        tickets.into_iter().filter_map(wake).collect()
    }

    /// A placement that lacked only the unit's setup goes on.
    pub fn set_body(&mut self, unit: &Name, body: BodySpec) -> Option<Arrival> {
        let has_new_flags =
            self.placing.bodies.remove(unit).unwrap_or_default().flags != body.flags;
        self.placing.bodies.extend((body != BodySpec::default()).then(|| (unit.clone(), body)));
        self.note_change(unit, Authority::Description);
        if has_new_flags {
            self.note_change(unit, Authority::WireState);
        }
        let ticket = self.placing.awaiting_setup.remove(unit)?;
        Some((unit.clone(), ticket.reason, self.prepare_and_commit(ticket)?))
    }

    /// Tells the unit's operation, if it has one, of a change.
    pub fn note_change(&mut self, unit: &Name, what: Authority) {
        let Some((_, &Frame { velocity, .. })) = self.placing.placer.operation(unit) else {
            return;
        };
        let Frame { state, description, .. } = self.frame_of(unit, Vec2::ZERO);
        let change = match what {
            Authority::Entity => Change::Entity,
            Authority::Session => Change::Session,
            Authority::Velocity => Change::Velocity(velocity),
            Authority::WireState => Change::WireState(state),
            Authority::FinalState => Change::FinalState(state),
            Authority::Description => Change::Description(description),
            Authority::Create => Change::Create,
        };
        self.log_for(unit, PlacementStep::Changed(what));
        if matches!(what, Authority::Entity | Authority::Session) {
            self.cancel_placement(unit);
        }
        if !self.placing.placer.needs_seal(unit) {
            self.log_for(unit, PlacementStep::Promoted);
        }
        self.placing.placer.note_change(unit, change);
    }

    pub fn cancel_placement(&mut self, unit: &Name) {
        self.log_for(unit, PlacementStep::Cancelled);
        self.placing.placer.cancel(unit);
        self.placing.awaiting_setup.remove(unit);
    }

    /// A unit as it now is, bound for a place.
    pub fn frame_of(&self, name: &str, to: Vec2) -> Frame {
        let mut frame = Frame::new(position_of(to));
        let body = self.placing.body(name);
        frame.description = body.description();
        frame.state = body.state();
        if let Some(unit) = self.find(name).map(|id| &self.units[id]) {
            let half_turn = direction(angle_of(unit.facing) / 2.0);
            frame.position.rotation = Quat::from_xyzw(0.0, 0.0, half_turn.y, half_turn.x);
            frame.state.player = unit.is_player();
            frame.state.ethereal = !unit.is_alive();
        }
        frame
    }

    fn prepare_and_commit(&mut self, mut ticket: Ticket) -> Option<Vec2> {
        let (placing, unit) = (&mut self.placing, &ticket.unit);
        let prepared = placing.body(unit).resolve(|setup| placing.placer.prepare(unit, setup));
        match prepared.and_then(|prepared| placing.placer.seal(prepared)) {
            Ok(command) => {
                self.log(&ticket, PlacementStep::prepared(command.mover()));
                self.log(
                    &ticket,
                    PlacementStep::Sealed(command.seal().map_or(0, |(_, generation)| generation)),
                );
                ticket.command = Some(command);
                self.commit(ticket)
            }
            Err(refusal) => {
                self.log(&ticket, PlacementStep::Refused(refusal));
                if refusal == Refusal::SetupUnavailable {
                    self.placing
                        .awaiting_setup
                        .insert(ticket.unit.clone(), Ticket { command: None, ..ticket });
                } else {
                    self.cancel_placement(&ticket.unit);
                }
                None
            }
        }
    }

    fn commit(&mut self, ticket: Ticket) -> Option<Vec2> {
        let is_current = self.placing.is_current(&ticket);
        let dice = self.dice(&ticket.unit, Purpose::Scatter);
        let mut site = Site::new(&self.layout, &self.placing.unloaded, dice);
        let outcome = match self.placing.placer.operation(&ticket.unit) {
            // A command without a seal cannot say which operation it was made for.
            Some(_) if !is_current && ticket.command.as_ref()?.seal().is_none() => {
                Err(Refusal::Replaced)
            }
            _ => self.placing.placer.commit(&ticket.unit, ticket.command.as_ref()?, &mut site),
        };
        match outcome {
            Ok(Commit::Placed(landing, _)) => {
                self.log(&ticket, PlacementStep::Committed(landing));
                self.carry_out(&ticket.unit, ticket.reason, landing.at);
                self.placing.placer.acknowledge(&ticket.unit);
                Some(landing.at)
            }
            Ok(Commit::Deferred) => {
                self.log(&ticket, PlacementStep::Deferred);
                self.placing.unloaded.entry(ticket.frame.position.cell).or_default().push(ticket);
                None
            }
            Err(refusal) => {
                self.log(&ticket, PlacementStep::Refused(refusal));
                self.placing.is_current(&ticket).then(|| self.prepare_and_commit(ticket))?
            }
        }
    }

    /// The pitfall, which has to go round the placer, since that would never allow it.
    fn replay(&mut self, ticket: &Ticket) -> Option<Vec2> {
        if self.placing.is_current(ticket) {
            self.placing.placer.cancel(&ticket.unit);
        }
        let Frame { position, search, .. } = ticket.frame;
        let dice = self.dice(&ticket.unit, Purpose::Scatter);
        let mut site = Site::new(&self.layout, &self.placing.unloaded, dice);
        let found = search.run(
            ticket.command.as_ref()?.mover(),
            position.in_world(CENTRE),
            position.rotation,
            &mut site,
        );
        self.log(
            ticket,
            found.map_or_else(
                |why| PlacementStep::Refused(Refusal::NoRoom(why)),
                PlacementStep::Replayed,
            ),
        );
        let at = found.ok()?.at;
        self.carry_out(&ticket.unit, ticket.reason, at);
        Some(at)
    }

    fn log(&mut self, ticket: &Ticket, step: PlacementStep) {
        let (unit, operation) = (ticket.unit.clone(), ticket.operation);
        self.placing.log.push(PlacementRecord { at_ms: self.now_ms, unit, operation, step });
    }

    /// Logs a step of the unit's operation, if it has one.
    fn log_for(&mut self, unit: &Name, step: PlacementStep) {
        if let Some((operation, _)) = self.placing.placer.operation(unit) {
            self.placing.log.push(PlacementRecord {
                at_ms: self.now_ms,
                unit: unit.clone(),
                operation,
                step,
            });
        }
    }
}
