//! All that a thinking bot may know: its own state, the map, and the published snapshot.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::nearby::{AWARENESS, Nearby};
use super::{Brain, Callouts, Glimpse, Kit, Leaning, Survey, TargetRule, Tuning};
use crate::movement::{Arbiter, NamedPriority, Priority, Progress, SourceId};
use crate::perception::Located;
use crate::scoring::{Context, Role};
use crate::world::{
    Ground, Hazard, Name, Party, SceneLayout, Snapshot, SpellName, Unit, UnitId, UnitSnapshot,
    hundredths,
};

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub now_ms: u32,
    pub id: UnitId,
    pub me: &'a Unit,
    /// The bot as a snapshot taken now would have it.
    pub own: &'a UnitSnapshot,
    pub kit: &'a Kit,
    pub leaning: Leaning,
    pub brain: Option<&'a Brain>,
    pub arbiter: &'a Arbiter<UnitId>,
    /// This bot's overrides of the shared table.
    pub priorities: &'a BTreeMap<NamedPriority, Priority>,
    pub tuning: &'a Tuning,
    pub layout: &'a SceneLayout,
    pub snapshot: &'a Snapshot,
    pub party: &'a Party,
    pub context: Context,
    pub is_resting: bool,
    /// Its group is being attacked, but by nobody whom it may or can attack.
    pub is_disengaged: bool,
    /// Those of its brain's that are for this bot.
    pub target_rules: &'a [Arc<TargetRule>],
    /// The time since its fight began.
    pub fight_ms: Option<u32>,
    pub names: &'a BTreeMap<Name, UnitId>,
    /// Where a watched bot's choices of spots are written down.
    pub surveys: Option<&'a RefCell<Vec<Survey>>>,
    pub callouts: &'a Callouts,
    /// The enemy that it saw last, as of its previous update.
    pub memory: Option<Glimpse>,
    pub target: Option<&'a UnitSnapshot>,
    /// These three are as in [`Nearby`].
    pub allies: &'a [&'a UnitSnapshot],
    pub foes: &'a [&'a UnitSnapshot],
    pub fallen: &'a [&'a UnitSnapshot],
}

impl<'a> View<'a> {
    /// The same, with the units round the bot.
    #[inline]
    pub fn among(self, nearby: &'a Nearby<'_>, target: Option<UnitId>) -> Self {
        let target = target.and_then(|id| self.snapshot.living(id));
        Self { target, allies: &nearby.allies, foes: &nearby.foes, fallen: &nearby.fallen, ..self }
    }
}

impl View<'_> {
    pub fn priority(&self, source: NamedPriority) -> Priority {
        self.priorities.get(&source).copied().unwrap_or(self.tuning.priorities[source])
    }

    pub fn rule_priority(&self, rule: SourceId) -> Priority {
        self.brain.and_then(|it| it.rule(rule)).map_or(Priority(0), |it| it.0)
    }

    /// Whether its brain has a built-in source. A pet has them all.
    #[inline]
    pub fn keeps(&self, source: NamedPriority) -> bool {
        self.brain.is_none_or(|brain| brain.keeps(source) || self.me.owner.is_some())
    }

    pub fn ground(&self) -> Ground<'_, Snapshot> {
        Ground { layout: self.layout, units: self.snapshot }
    }

    #[inline]
    pub fn distance(&self, other: &UnitSnapshot) -> f32 {
        self.me.at.distance(other.at())
    }

    #[inline]
    pub fn can_see(&self, other: &UnitSnapshot) -> bool {
        self.layout.can_see(self.me.at, other.at())
    }

    pub fn hazards_near(&self, at: Vec2, range: f32) -> impl Iterator<Item = &Hazard> {
        self.snapshot.hazards_near(at, range, self.now_ms)
    }

    pub fn is_in_combat(&self) -> bool {
        self.me.is_in_combat(self.now_ms)
    }

    /// Whether the bot is in a fight, or on its way to one.
    pub fn is_busy(&self) -> bool {
        self.target.is_some() || self.is_in_combat() && !self.is_disengaged
    }

    pub fn is_leader(&self) -> bool {
        self.party.leader == Some(self.id)
    }

    /// Walking, or about to as soon as the cast is over.
    pub fn is_moving(&self) -> bool {
        match self.arbiter.progress() {
            Progress::Moving => true,
            Progress::WaitingForCast => self.me.cast.is_none(),
            _ => false,
        }
    }

    pub fn allies(&self) -> impl Iterator<Item = &UnitSnapshot> {
        self.allies.iter().copied()
    }

    pub fn foes(&self) -> impl Iterator<Item = &UnitSnapshot> {
        self.foes.iter().copied()
    }

    pub fn others(&self) -> impl Iterator<Item = &UnitSnapshot> {
        self.allies().filter(|ally| ally.id() != self.id)
    }

    /// Of equals, the one with the lower lot.
    pub fn nearest<'a>(
        &self,
        units: impl Iterator<Item = &'a UnitSnapshot>,
    ) -> Option<&'a UnitSnapshot> {
        units.min_by_key(|it| (hundredths(self.distance(it)), it.lot))
    }

    /// The enemies that are after this bot and have to come close to hurt it.
    pub fn pursuers(&self) -> impl Iterator<Item = &UnitSnapshot> {
        self.foes().filter(|foe| self.is_pursued_by(foe))
    }

    pub fn is_pursued_by(&self, foe: &UnitSnapshot) -> bool {
        foe.victim() == Some(self.id) && !foe.contact.caster
    }

    /// Whether an enemy is attacking someone who is not a tank.
    pub fn is_loose(&self, foe: &UnitSnapshot) -> bool {
        let victim = foe.victim().and_then(|victim| self.snapshot.get(victim));
        foe.role.is_none() && victim.is_some_and(|victim| victim.role != Some(Role::Tank))
    }

    /// Whether an enemy is attacking another bot than this.
    pub fn attacks_ally(&self, foe: &UnitSnapshot) -> bool {
        foe.role.is_none() && foe.victim().is_some_and(|victim| victim != self.id)
    }

    pub fn caster_of(&self, spell: &SpellName) -> Option<&UnitSnapshot> {
        self.foes().find(|foe| foe.cast.is_some_and(|it| it.spell == spell.aura_id))
    }

    /// Whether this bot is the one of its group that can interrupt `caster` soonest.
    /// Everyone reads the same snapshot, so everyone reaches the same answer without talking.
    pub fn is_assigned_to_interrupt(&self, caster: &UnitSnapshot) -> bool {
        let published = self.allies().filter_map(|ally| self.snapshot.get(ally.id()));
        let claims = published.filter_map(|ally| {
            let range = ally.interrupt_range?;
            let detour = if self.layout.can_see(ally.at(), caster.at()) { 0.0 } else { AWARENESS };
            let walk = (ally.at().distance(caster.at()) - range).max(0.0) + detour;
            Some((hundredths(walk), hundredths(range), ally.lot, ally.id()))
        });
        // A long-ranged interrupt is the more useful one to save.
        claims.min().is_some_and(|(.., id)| id == self.id)
    }
}

/// The kind of fight, for a scenario that does not say.
pub(super) fn detect_context(party: &Party, snapshot: &Snapshot) -> Context {
    match party.size {
        _ if snapshot.is_pvp() && snapshot.players.iter().all(|&count| count <= 5) => {
            Context::PvpArena
        }
        _ if snapshot.is_pvp() => Context::PvpBattleground,
        0 | 1 => Context::Solo,
        6.. if party.boss_state.is_some_and(|boss| boss.is_heroic) => Context::RaidHeroic,
        6.. => Context::RaidNormal,
        _ if party.boss_state.is_some() => Context::DungeonBoss,
        _ if snapshot.has_elites => Context::DungeonTrash,
        _ => Context::Group,
    }
}
