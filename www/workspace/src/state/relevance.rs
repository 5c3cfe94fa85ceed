//! What a scene makes use of, so that the page can leave out all that it does not.

use std::collections::BTreeSet;

use arbiter_arena::bots::{
    Condition, Input, KitSpec, MatchWord, Matcher, Place, Relation, TargetRule,
};
use arbiter_arena::movement::NamedPriority;
use arbiter_arena::scenario::{BotSpec, Document, EnemySpec, EntitySpec, EventAction, Setting};
use arbiter_arena::scoring::{Context, Role};
use arbiter_arena::world::{
    Aim, EnemyKind, Faction, MarkerKind, MechanicKind, ResourceKind, SpellEffect,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Relevance(BTreeSet<Feature>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    /// A bot has this role.
    Plays(Role),
    RedTeam,
    /// An enemy that is no bot and that fights back, and so has threat.
    Monster,
    Dummy,
    Boss,
    Hazard,
    Mark,
    Wall,
    Quest,
    Loot,
    Lever,
    Flag,
    Mana,
    Charges,
    Procs,
    Control,
    Interrupt,
    Dispel,
    HealsOthers,
    Approach,
    Pet,
    Explorer,
    Resurrection,
}

impl Relevance {
    pub fn of(document: &Document) -> Self {
        let mut found = Self::default();
        let placed = document.events.iter().filter_map(|event| match &event.action {
            EventAction::Place(entity) => Some(entity.clone()),
            _ => None,
        });
        document.entries().chain(placed).for_each(|entity| found.note(&entity, document));
        for event in &document.events {
            if let EventAction::Edit { name, .. } = &event.action
                && let Some(edited) = document.entity(name, event.at_ms)
            {
                found.note(&edited, document);
            }
        }
        found.add_if(
            document.settings.get("bots.resurrect") != Some(&false.into()),
            Feature::Resurrection,
        );
        found
    }

    fn note(&mut self, entity: &EntitySpec, document: &Document) {
        match entity {
            EntitySpec::Bot(bot) => self.note_bot(bot, document.kit_of(bot)),
            EntitySpec::Enemy(enemy) => self.note_enemy(enemy),
            EntitySpec::Hazard(_) => self.0.extend([Feature::Hazard]),
            EntitySpec::Wall(_) => self.0.extend([Feature::Wall]),
            EntitySpec::Marker(marker) => self.0.extend(match marker.kind {
                MarkerKind::Quest => Some(Feature::Quest),
                MarkerKind::Loot => Some(Feature::Loot),
                MarkerKind::Lever => Some(Feature::Lever),
                MarkerKind::Flag => Some(Feature::Flag),
                MarkerKind::Graveyard | MarkerKind::Waypoint => None,
            }),
        }
    }

    fn note_bot(&mut self, bot: &BotSpec, kit: Option<&KitSpec>) {
        self.add_if(bot.team == Faction::Red, Feature::RedTeam);
        self.add_if(bot.explores, Feature::Explorer);
        let Some(kit) = kit else { return };
        self.0.insert(Feature::Plays(kit.role));
        self.add_if(kit.body.resource == ResourceKind::Mana, Feature::Mana);
        self.add_if(kit.pet.is_some(), Feature::Pet);
        for ability in kit.all_abilities() {
            self.add_if(ability.approach, Feature::Approach);
            self.add_if(ability.spell.aim == Aim::Ally, Feature::HealsOthers);
            self.0.extend(ability.spell.effects.iter().filter_map(|effect| match effect {
                SpellEffect::GainCharge => Some(Feature::Charges),
                SpellEffect::ProcChance(_) => Some(Feature::Procs),
                SpellEffect::Interrupt => Some(Feature::Interrupt),
                SpellEffect::Dispel => Some(Feature::Dispel),
                SpellEffect::Aura(aura) if aura.control.is_some() => Some(Feature::Control),
                SpellEffect::Hazard { .. } => Some(Feature::Hazard),
                SpellEffect::Mark { .. } => Some(Feature::Mark),
                _ => None,
            }));
        }
    }

    fn note_enemy(&mut self, enemy: &EnemySpec) {
        use MechanicKind::{Blast, Hazard, Pool, Spread, Stack};
        self.0.insert(if enemy.kind == EnemyKind::Dummy {
            Feature::Dummy
        } else {
            Feature::Monster
        });
        self.add_if(enemy.kind == EnemyKind::Boss, Feature::Boss);
        self.add_if(enemy.loot, Feature::Loot);
        for mechanic in enemy.mechanics() {
            self.add_if(matches!(mechanic.does, Hazard | Pool | Blast), Feature::Hazard);
            self.add_if(matches!(mechanic.does, Pool | Spread | Stack), Feature::Mark);
        }
    }

    fn add_if(&mut self, is_there: bool, feature: Feature) {
        self.0.extend(is_there.then_some(feature));
    }

    fn has(&self, feature: Feature) -> bool {
        self.0.contains(&feature)
    }

    fn has_any(&self, features: &[Feature]) -> bool {
        features.iter().any(|&it| self.has(it))
    }

    pub fn has_mana(&self) -> bool {
        self.has(Feature::Mana)
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.has(Feature::Plays(role))
    }

    /// Whether a source could ever move one of its bots.
    pub fn has_source(&self, source: NamedPriority) -> bool {
        use NamedPriority::*;
        let close_attackers = [
            Feature::Monster,
            Feature::Plays(Role::Melee),
            Feature::Plays(Role::Tank),
            Feature::Pet,
        ];
        match source {
            DeathRecovery => self.has(Feature::Resurrection),
            BossMechanic => self.has(Feature::Hazard),
            ObstacleAvoidanceEmergency => self.has(Feature::Wall),
            EmergencyDefensive | Kiting => self.has_any(&close_attackers),
            InterruptPositioning => self.has(Feature::Interrupt) && self.has(Feature::Monster),
            PvpFlagCapture => self.has(Feature::Flag),
            DungeonMechanic => self.has(Feature::Lever),
            CombatAi => self.has(Feature::Approach),
            Formation => self.has(Feature::Mark),
            PetPositioning => self.has(Feature::Pet),
            PvpTactical => self.has(Feature::RedTeam),
            Quest => self.has(Feature::Quest),
            Loot => self.has(Feature::Loot),
            Exploration => self.has(Feature::Explorer),
            _ => true,
        }
    }

    pub fn has_input(&self, input: &Input) -> bool {
        use Input::*;
        match input {
            ManaToSpare | Fitness => self.has_mana(),
            Charges => self.has(Feature::Charges),
            Threat | TargetIsLoose => self.has(Feature::Monster),
            HasTank | TargetIsTank => self.has_role(Role::Tank),
            TargetIsBoss | Phase | BigHitIn | ExposedIn | EnrageIn => self.has(Feature::Boss),
            HealsOnTheWay | TargetHealthHealed | HealUse | HealWaste => {
                self.has(Feature::HealsOthers)
            }
            TargetDebuffs => self.has(Feature::Dispel),
            CastDanger => self.has(Feature::Interrupt),
            Context(context) => self.has_context(*context),
            _ => true,
        }
    }

    pub fn has_condition(&self, condition: &Condition) -> bool {
        use Condition::*;
        match condition {
            NoTank | DrawingAttacks => self.has_role(Role::Tank),
            TargetIsLoose | TargetIsAsleep | TargetAttacksAlly => self.has(Feature::Monster),
            TargetIsSidelined => self.has(Feature::Control),
            HasProc => self.has(Feature::Procs),
            _ => true,
        }
    }

    pub fn has_relation(&self, relation: Relation) -> bool {
        match relation {
            Relation::Boss => self.has(Feature::Boss),
            Relation::Tank => self.has_role(Role::Tank),
            Relation::Healer => self.has_role(Role::Healer),
            _ => true,
        }
    }

    pub fn has_sort_of_enemy(&self, word: MatchWord) -> bool {
        let is_rival = |role| self.has(Feature::RedTeam) && self.has_role(role);
        match word {
            MatchWord::Any | MatchWord::Idle => true,
            MatchWord::Tank => is_rival(Role::Tank),
            MatchWord::Healer => is_rival(Role::Healer),
            MatchWord::Melee => is_rival(Role::Melee),
            MatchWord::Ranged => is_rival(Role::Ranged),
            MatchWord::Boss => self.has(Feature::Boss),
            MatchWord::Elite | MatchWord::Caster | MatchWord::Normal | MatchWord::Add => {
                self.has(Feature::Monster)
            }
            MatchWord::Dummy => self.has(Feature::Dummy),
            MatchWord::Controlled => self.has(Feature::Control),
            MatchWord::Carrier => self.has(Feature::Flag),
        }
    }

    /// Whether the rule could ever fit an enemy here.
    pub fn has_target_rule(&self, rule: &TargetRule) -> bool {
        let has_subject = match &rule.matcher {
            Matcher::Word(word) => self.has_sort_of_enemy(*word),
            Matcher::TargetOf { target_of } if let Place::Relation(it) = **target_of => {
                self.has_relation(it)
            }
            _ => true,
        };
        let can_hold = |it: &Condition| *it == Condition::NoTank || self.has_condition(it);
        has_subject && rule.when.iter().all(can_hold)
    }

    pub fn has_context(&self, context: Context) -> bool {
        match context {
            Context::Solo | Context::Group => true,
            Context::PvpArena | Context::PvpBattleground => self.has(Feature::RedTeam),
            _ => self.has(Feature::Monster),
        }
    }

    /// Whether a setting could change anything in the scene.
    pub fn has_setting(&self, setting: &Setting) -> bool {
        match setting.key().split('.').collect::<Vec<_>>()[..] {
            ["movement", _, source] => source.parse().is_ok_and(|it| self.has_source(it)),
            ["scoring", "role", role, _] => role.parse().is_ok_and(|it| self.has_role(it)),
            ["scoring", "context", context, _] => {
                context.parse().is_ok_and(|it| self.has_context(it))
            }
            ["scoring", "tank_heal_urgency"] => self.has_role(Role::Tank),
            ["pitfall", "elite_cap"] => self.has(Feature::Monster),
            _ => true,
        }
    }
}
