//! The operations that are under way: at most one for each unit.

use std::collections::BTreeMap;

use super::command::Seal;
use super::{
    Authority, Block, Change, Command, Frame, Landing, Mover, OperationId, Position, Prepared,
    Refusal, Resolution, Terrain,
};

/// Owns every placement from its acceptance to its end. It holds no unit and no cell, so no step
/// of it can change one: the host moves the unit, once a commit has said where to.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Placer<Entity> {
    centre: Block,
    operations: BTreeMap<Entity, Operation>,
    accepted: u64,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Operation {
    id: OperationId,
    frame: Frame,
    stage: Stage,
    /// Only a legacy operation lacks one. It is kept in here so that it cannot outlive the operation.
    authority: Option<AuthorityEntry>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct AuthorityEntry {
    /// Goes up with every change and every seal.
    generation: u64,
    /// The latest change, with the generation that it began.
    last_change: Option<(Authority, u64)>,
}

/// Where an operation stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Stage {
    /// The operation has no command that is still good.
    AwaitingPreparation,
    /// The operation can be committed: it has a sealed command, or as a legacy operation needs none.
    Ready,
    /// The operation's command is good, but its cell is not loaded.
    WaitingForCell,
    /// The host has been told where the unit goes, and has yet to acknowledge that.
    Committed,
}

/// What a good command comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Commit {
    /// The unit goes here. The position's height and rotation are those that were accepted.
    Placed(Landing, Position),
    /// The operation's cell is not loaded. The same command may be committed again once it is.
    Deferred,
}

impl<Entity: Clone + Ord> Placer<Entity> {
    /// The corner of `centre` is the origin of the terrain's coordinates.
    pub fn new(centre: Block) -> Self {
        Self { centre, operations: BTreeMap::new(), accepted: 0 }
    }

    /// Begins an operation, in place of any that the unit has.
    pub fn accept(&mut self, entity: Entity, frame: Frame) -> OperationId {
        self.begin(entity, frame, Some(AuthorityEntry::default()))
    }

    /// The same for older callers, which make their own commands. Once such an operation has been
    /// sealed, or its unit has changed, it needs a seal like any other.
    pub fn accept_legacy(&mut self, entity: Entity, frame: Frame) -> OperationId {
        self.begin(entity, frame, None)
    }

    /// Makes and checks the mover for the accepted frame.
    pub fn prepare(
        &self,
        entity: &Entity,
        resolution: Resolution<'_>,
    ) -> Result<Prepared<Entity>, Refusal> {
        let operation = self.open(entity)?;
        let (frame, mover) = (&operation.frame, Mover::new(&operation.frame, resolution)?);
        check_as_legacy(frame, &mover)?;
        require(frame.position.is_exact(), Refusal::BadPosition)?;
        require(mover.step_up.is_finite() && mover.step_down.is_finite(), Refusal::BadBody)?;
        require(frame.search.is_sound(), Refusal::BadSearch)?;
        Ok(Prepared { entity: entity.clone(), mover, made_at: operation.seal() })
    }

    /// Makes a prepared mover the operation's one good command.
    pub fn seal(&mut self, prepared: Prepared<Entity>) -> Result<Command, Refusal> {
        let operation = self.open_mut(&prepared.entity)?;
        operation.admit(Some(prepared.made_at))?;
        operation.authority.get_or_insert_default().generation += 1;
        operation.stage = Stage::Ready;
        Ok(Command { mover: prepared.mover, seal: Some(operation.seal()) })
    }

    /// Checks the command and finds the unit's place, in one step.
    pub fn commit(
        &mut self,
        entity: &Entity,
        command: &Command,
        terrain: &mut impl Terrain,
    ) -> Result<Commit, Refusal> {
        let centre = self.centre;
        let operation = self.open_mut(entity)?;
        operation.admit(command.seal)?;
        let Frame { position, search, .. } = operation.frame;
        check_as_legacy(&operation.frame, &command.mover)?;
        if !terrain.is_loaded(position.cell) {
            operation.stage = Stage::WaitingForCell;
            return Ok(Commit::Deferred);
        }
        operation.stage = Stage::Committed;
        let found =
            search.run(&command.mover, position.in_world(centre), position.rotation, terrain);
        let placed = found
            .and_then(|landing| Ok(Commit::Placed(landing, position.moved_to(landing, centre)?)));
        placed.map_err(Refusal::NoRoom).inspect_err(|_| self.cancel(entity))
    }

    /// Ends a committed operation.
    pub fn acknowledge(&mut self, entity: &Entity) {
        if self.stage(entity) == Some(Stage::Committed) {
            self.cancel(entity);
        }
    }

    /// Ends an operation, wherever it stands. It is also what deleting the unit calls for.
    pub fn cancel(&mut self, entity: &Entity) {
        self.operations.remove(entity);
    }

    /// Ends all operations, as a session reset or a shutdown calls for.
    pub fn reset(&mut self) {
        self.operations.clear();
    }

    /// A new entity or session ends the unit's operation. Any other change makes its command stale.
    pub fn note_change(&mut self, entity: &Entity, change: Change) {
        if matches!(change, Change::Entity | Change::Session) {
            return self.cancel(entity);
        }
        let Ok(operation) = self.open_mut(entity) else { return };
        let entry = operation.authority.get_or_insert_default();
        entry.generation += 1;
        entry.last_change = Some((operation.frame.apply(change), entry.generation));
        operation.stage = Stage::AwaitingPreparation;
    }

    /// Where a unit's operation stands, if it has one.
    pub fn stage(&self, entity: &Entity) -> Option<Stage> {
        self.operations.get(entity).map(|operation| operation.stage)
    }

    /// A unit's operation, with its frame as it now is.
    pub fn operation(&self, entity: &Entity) -> Option<(OperationId, &Frame)> {
        self.operations.get(entity).map(|operation| (operation.id, &operation.frame))
    }

    /// Whether a unit has an operation that holds preparation authority.
    pub fn needs_seal(&self, entity: &Entity) -> bool {
        self.operations.get(entity).is_some_and(|operation| operation.authority.is_some())
    }

    /// How many operations hold preparation authority.
    pub fn authority_entries(&self) -> usize {
        self.operations.values().filter(|operation| operation.authority.is_some()).count()
    }

    fn begin(
        &mut self,
        entity: Entity,
        frame: Frame,
        authority: Option<AuthorityEntry>,
    ) -> OperationId {
        self.accepted += 1;
        let stage = if authority.is_some() { Stage::AwaitingPreparation } else { Stage::Ready };
        let id = OperationId(self.accepted);
        self.operations.insert(entity, Operation { id, frame, stage, authority });
        id
    }

    fn open(&self, entity: &Entity) -> Result<&Operation, Refusal> {
        self.operations
            .get(entity)
            .filter(|it| it.stage != Stage::Committed)
            .ok_or(Refusal::NoOperation)
    }

    fn open_mut(&mut self, entity: &Entity) -> Result<&mut Operation, Refusal> {
        self.operations
            .get_mut(entity)
            .filter(|it| it.stage != Stage::Committed)
            .ok_or(Refusal::NoOperation)
    }
}

impl Operation {
    fn seal(&self) -> Seal {
        Seal { operation: self.id, generation: self.authority.unwrap_or_default().generation }
    }

    fn admit(&self, seal: Option<Seal>) -> Result<(), Refusal> {
        let Some(seal) = seal else { return require(self.authority.is_none(), Refusal::Unsealed) };
        require(seal.operation == self.id, Refusal::Replaced)?;
        match self.authority.and_then(|entry| entry.last_change) {
            Some((authority, since)) if seal.generation < since => Err(Refusal::Stale(authority)),
            _ => require(seal == self.seal(), Refusal::Superseded),
        }
    }
}

/// All that a direct call was ever checked for.
fn check_as_legacy(frame: &Frame, mover: &Mover) -> Result<(), Refusal> {
    require(frame.position.is_finite(), Refusal::BadPosition)?;
    require(mover.has_sound_spheres(), Refusal::BadBody)
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(otherwise)
}
