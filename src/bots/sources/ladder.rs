//! The sources behind the ladder's rungs, each with its own memory.

use serde::Serialize;

use super::asking::Round;
use super::leading::Goals;
use super::pause::Pause;
use super::{
    class_logic, combat, dodge, exploration, flag, flee, follow, formation, idle, interrupt,
    kiting, lever, loot, obstacle, pet, pvp_tactics, quest, recovery, role,
};
use crate::bots::view::View;
use crate::movement::NamedPriority;

/// A source that is not here remembers nothing.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct SourceMemories {
    recovery: recovery::Recovery,
    pub dodge: dodge::Dodge,
    flee: flee::Flee,
    interrupt: interrupt::Interrupt,
    flag: Pause,
    lever: Goals,
    class_logic: class_logic::ClassLogic,
    kiting: kiting::Kiting,
    role: role::RolePositioning,
    formation: formation::Formation,
    pet: pet::Pet,
    combat: combat::Combat,
    pvp_tactics: pvp_tactics::PvpTactics,
    quest: quest::Quest,
    loot: Goals,
    pub exploration: exploration::Exploration,
    idle: idle::Idle,
}

impl SourceMemories {
    /// Asks each source, from the top rung down. The middle column says when one is dormant: it
    /// cannot want to move the bot, and has no memory to bring up to date.
    #[rustfmt::skip]
    pub fn ask(&mut self, view: &View<'_>, round: &mut Round<'_>) {
        use NamedPriority::*;
        let me = view.me;
        let Self {
            recovery, dodge, flee, interrupt, flag, lever, class_logic, kiting, role, formation, pet,
            combat, pvp_tactics, quest, loot, exploration, idle,
        } = self;
        let is_safe = dodge.is_dormant(view, round.zones());

        round.ask(DeathRecovery,              me.death.is_none(),                || recovery::wish(view, recovery));
        round.ask(BossMechanic,               is_safe,                           || dodge::wish(view, dodge));
        round.ask(ObstacleAvoidanceEmergency, view.layout.walls.is_empty(),      || obstacle::wish(view));
        round.ask(EmergencyDefensive,         flee.is_dormant(view),             || flee::wish(view, flee));
        round.ask(InterruptPositioning,       interrupt.is_dormant(view),        || interrupt::wish(view, interrupt));
        round.ask(PvpFlagCapture,             flag::is_dormant(view, *flag),     || flag::wish(view, flag));
        round.ask(DungeonMechanic,            lever.is_dormant(view),            || lever::wish(view, lever));
        round.ask(CombatAi,                   class_logic.is_dormant(view),
                 || class_logic::wish(view, class_logic));
        round.ask(Kiting,                     kiting.is_dormant(view),           || kiting::wish(view, kiting));
        round.ask(RolePositioning,            view.target.is_none(),             || role::wish(view, role));
        round.ask(Formation,                  formation.is_dormant(view),        || formation::wish(view, formation));
        round.ask(PetPositioning,             me.owner.is_none(),                || pet::wish(view, pet));
        round.ask(CombatMovementStrategy,     false,                             || combat::wish(view, combat));
        round.ask(PvpTactical,                pvp_tactics.is_dormant(view),
                 || pvp_tactics::wish(view, pvp_tactics));
        round.ask(Follow,                     view.is_busy(),                    || follow::wish(view));
        round.ask(Quest,                      false,                             || quest::wish(view, quest));
        round.ask(Loot,                       loot.is_dormant(view),             || loot::wish(view, loot));
        round.ask(Exploration,                exploration.dice.is_none(),
                   || exploration::wish(view, exploration));
        round.ask(Idle,                       false,                             || idle::wish(view, idle));
    }

    /// Tells the sources that the bot is to fight from wherever its present move leaves it.
    pub fn note_relocation(&mut self) {
        self.combat = Default::default();
    }

    /// Blanks every memory. An explorer keeps its dice.
    pub fn forget_plans(&mut self) {
        let dice = self.exploration.dice.take();
        *self = Self::default();
        self.exploration.dice = dice;
    }
}
