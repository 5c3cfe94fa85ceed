//! The kinds of source, each with its own memory.

use serde::Serialize;

use super::leading::Goals;
use super::{
    Reason, Wish, class_logic, combat, dodge, exploration, flag, flee, follow, formation, idle,
    interrupt, kiting, lever, loot, obstacle, pet, pvp_tactics, quest, recovery, role, rule,
};
use crate::bots::view::View;
use crate::movement::NamedPriority;

#[derive(Clone, Debug, Serialize)]
pub(super) enum Source {
    Recovery(recovery::Recovery),
    Dodge(dodge::Dodge),
    Obstacle,
    Flee(flee::Flee),
    Interrupt(interrupt::Interrupt),
    Flag,
    Lever(Goals),
    ClassLogic(class_logic::ClassLogic),
    Kiting(kiting::Kiting),
    RolePositioning(role::RolePositioning),
    Formation(formation::Formation),
    Pet(pet::Pet),
    Combat(combat::Combat),
    PvpTactics(pvp_tactics::PvpTactics),
    Follow,
    Quest(quest::Quest),
    Loot(Goals),
    Exploration(exploration::Exploration),
    Idle(idle::Idle),
    Rule(rule::Following),
}

impl Source {
    /// The source behind a rung, with nothing in its memory.
    pub fn of(rung: NamedPriority) -> Self {
        match rung {
            NamedPriority::DeathRecovery => Self::Recovery(Default::default()),
            NamedPriority::BossMechanic => Self::Dodge(Default::default()),
            NamedPriority::ObstacleAvoidanceEmergency => Self::Obstacle,
            NamedPriority::EmergencyDefensive => Self::Flee(Default::default()),
            NamedPriority::InterruptPositioning => Self::Interrupt(Default::default()),
            NamedPriority::PvpFlagCapture => Self::Flag,
            NamedPriority::DungeonMechanic => Self::Lever(Default::default()),
            NamedPriority::CombatAi => Self::ClassLogic(Default::default()),
            NamedPriority::Kiting => Self::Kiting(Default::default()),
            NamedPriority::RolePositioning => Self::RolePositioning(Default::default()),
            NamedPriority::Formation => Self::Formation(Default::default()),
            NamedPriority::PetPositioning => Self::Pet(Default::default()),
            NamedPriority::CombatMovementStrategy => Self::Combat(Default::default()),
            NamedPriority::PvpTactical => Self::PvpTactics(Default::default()),
            NamedPriority::Follow => Self::Follow,
            NamedPriority::Quest => Self::Quest(Default::default()),
            NamedPriority::Loot => Self::Loot(Default::default()),
            NamedPriority::Exploration => Self::Exploration(Default::default()),
            NamedPriority::Idle => Self::Idle(Default::default()),
        }
    }

    pub fn wish(&mut self, view: &View<'_>) -> Wish {
        if let Some(reason) = self.exemption(view) {
            return Wish::Withdraw(reason);
        }
        match self {
            Self::Recovery(memory) => recovery::wish(view, memory),
            Self::Dodge(memory) => dodge::wish(view, memory),
            Self::Obstacle => obstacle::wish(view),
            Self::Flee(memory) => flee::wish(view, memory),
            Self::Interrupt(memory) => interrupt::wish(view, memory),
            Self::Flag => flag::wish(view),
            Self::Lever(goals) => lever::wish(view, goals),
            Self::ClassLogic(memory) => class_logic::wish(view, memory),
            Self::Kiting(memory) => kiting::wish(view, memory),
            Self::RolePositioning(memory) => role::wish(view, memory),
            Self::Formation(memory) => formation::wish(view, memory),
            Self::Pet(memory) => pet::wish(view, memory),
            Self::Combat(memory) => combat::wish(view, memory),
            Self::PvpTactics(memory) => pvp_tactics::wish(view, memory),
            Self::Follow => follow::wish(view),
            Self::Quest(memory) => quest::wish(view, memory),
            Self::Loot(goals) => loot::wish(view, goals),
            Self::Exploration(memory) => exploration::wish(view, memory),
            Self::Idle(memory) => idle::wish(view, memory),
            Self::Rule(following) => following.wish(view),
        }
    }

    /// Tells the source that the bot is to fight from wherever its present move leaves it.
    pub fn note_relocation(&mut self) {
        if let Self::Combat(memory) = self {
            *memory = Default::default();
        }
    }

    /// Why it does not run for this bot at all.
    fn exemption(&self, view: &View<'_>) -> Option<Reason> {
        match (self, view.me.owner) {
            (Self::Recovery(_), _) => None,
            _ if !view.me.is_alive() => Some(Reason::Dead),
            (Self::Dodge(_) | Self::Obstacle, _) | (Self::Pet(_), Some(_)) => None,
            (Self::Pet(_), None) => Some(Reason::NotPet),
            (_, owner) => owner.map(|_| Reason::Pet),
        }
    }
}
