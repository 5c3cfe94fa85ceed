//! Feeds the six category formulas from what the bot can see.

use crate::bots::inputs::AbilityOnTarget;
use crate::bots::kit::Tactic;
use crate::bots::view::View;
use crate::scoring::formulas::{
    Damage, DangerousCast, GroupProtection, Positioning, Resource, Strategic, Survival, Wound,
};
use crate::scoring::{Category, Evaluator, Role, Values, combine};
use crate::world::{Aim, MAX_CHARGES, Marker, MarkerKind, ResourceKind, SpellEffect};

/// A major cooldown is "soon" within this, and "just used" for as long.
const COOLDOWN_HORIZON_MS: u32 = 10_000;
/// Yards.
const NEAR_OBJECTIVE: f32 = 20.0;
/// A burst ability is a major cooldown if it takes this long to come back.
const MAJOR_COOLDOWN_MS: u32 = 30_000;

/// The inputs of all six formulas, for one action on one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FormulaInputs {
    pub survival: Survival,
    pub group_protection: GroupProtection,
    pub damage: Damage,
    pub resource: Resource,
    pub positioning: Positioning,
    pub strategic: Strategic,
    pub charges: u8,
    pub heals_tank: bool,
    /// For each category, the product of the considerations that bear on it.
    pub considered: Values,
}

impl FormulaInputs {
    /// The part that is the same for every action.
    pub(super) fn of(view: &View<'_>) -> Self {
        let (me, now_ms, target) = (view.me, view.now_ms, view.target);
        // For each major cooldown: the time until it is back, and its whole length.
        let majors = || {
            let bursts = view.kit.abilities().filter(|(_, spell, tactic)| {
                tactic.is_burst() && spell.cooldown_ms >= MAJOR_COOLDOWN_MS
            });
            bursts.map(|(slot, spell, _)| (me.cooldown_left_ms(slot, now_ms), spell.cooldown_ms))
        };
        let ready_cooldowns = majors().filter(|&(left_ms, _)| left_ms == 0).count() as u8;
        let is_objective = |it: &&Marker| {
            matches!(it.kind, MarkerKind::Quest | MarkerKind::Lever | MarkerKind::Flag)
        };
        let mut objectives = view.snapshot.markers.iter().filter(is_objective);
        Self {
            survival: Survival {
                health: me.health_share(),
                predicted_damage: view.own_damage_expected(),
                debuffs: me.auras.harmful_count().try_into().unwrap_or(u8::MAX),
            },
            group_protection: GroupProtection::default(),
            damage: Damage {
                resource: me.resource_share(),
                ready_cooldowns,
                damage_buff: me.auras.product(|aura| aura.damage_dealt) > 1.0,
                proc_ready: me.has_proc(now_ms),
                enemies_near: target.map_or(0, |target| view.crowd_size(target)),
                target_health: target.map_or(1.0, |target| target.health),
            },
            resource: Resource {
                resource: me.resource_share(),
                uses_mana: me.archetype.resource == ResourceKind::Mana,
                fight_progress: target.map_or(0.0, |target| 1.0 - target.health),
                charges_capped: me.charges == MAX_CHARGES,
                cooldown_soon: majors()
                    .any(|(left_ms, _)| (1..=COOLDOWN_HORIZON_MS).contains(&left_ms)),
            },
            positioning: Positioning {
                hazard_damage: view.hazard_damage(),
                range_error: target.map_or(0.0, |it| view.kit.range_error(view.distance(it))),
                line_of_sight: target.is_none_or(|target| view.can_see(target)),
                out_of_formation: view.mark_to_obey().is_some_and(|mark| view.is_violating(mark)),
            },
            strategic: Strategic {
                phase: view.party.boss_state.map(|stage| stage.burn),
                cooldown_ready: ready_cooldowns > 0,
                cooldown_just_used: majors().any(|(left_ms, whole_ms)| {
                    left_ms > 0 && whole_ms.saturating_sub(left_ms) < COOLDOWN_HORIZON_MS
                }),
                near_objective: objectives.any(|it| it.at.distance(me.at) <= NEAR_OBJECTIVE),
                can_chain_control: false,
            },
            charges: me.charges,
            heals_tank: false,
            considered: Values::default(),
        }
    }

    /// Adds what depends on the action and its target.
    pub(super) fn for_action(mut self, subject: AbilityOnTarget<'_>, tactic: &Tactic) -> Self {
        let AbilityOnTarget { view, spell, target } = subject;
        let want = combine(&tactic.consider, |it| subject.read(it));
        self.considered =
            Values::from_fn(|it| want * combine(&tactic.consider_for[it], |it| subject.read(it)));
        if spell.aim == Aim::Enemy {
            self.damage.enemies_near = view.crowd_size(target);
            self.damage.target_health = target.health;
        }
        self.strategic.can_chain_control = spell.controls() && target.controlled_until_ms.is_some();
        let needs = &mut self.group_protection;
        if spell.heals() {
            let neediest = view.allies().next().filter(|_| spell.area.is_some());
            let patient = neediest.unwrap_or(target);
            self.heals_tank = patient.role == Some(Role::Tank);
            needs.heal = Some(Wound { health: view.health_healed(patient), importance: 1.0 });
        }
        if tactic.interrupts {
            needs.interrupt = target.dangerous_cast().map(|cast| DangerousCast {
                progress: cast.progress(view.now_ms),
                danger: cast.danger,
            });
        }
        if spell.has(SpellEffect::Taunt) && view.attacks_ally(target) {
            // Whoever an enemy attacks has, by definition, all of the threat.
            needs.threat = Some(1.0);
        } else if spell.has(SpellEffect::HalveThreat) {
            needs.threat = Some(view.me.threat_share);
        }
        self.with_tank_urgency(view.tuning.tank_heal_urgency)
    }

    pub(super) fn with_tank_urgency(mut self, urgency: f32) -> Self {
        if let Some(wound) = self.group_protection.heal.as_mut().filter(|_| self.heals_tank) {
            wound.importance = urgency;
        }
        self
    }

    /// The result of one category's formula.
    pub fn formula(&self, category: Category) -> f32 {
        match category {
            Category::Survival => self.survival.value(),
            Category::GroupProtection => self.group_protection.value(),
            Category::Damage => self.damage.value(),
            Category::Resource => self.resource.value(),
            Category::Positioning => self.positioning.value(),
            Category::Strategic => self.strategic.value(),
        }
    }

    pub fn values(&self, tactic: &Tactic) -> Values {
        Values::from_fn(|category| {
            let value = |it: Evaluator| it.value(self.formula(category), self.charges);
            tactic.evaluators[category].map_or(0.0, value).clamp(0.0, 1.0)
                * self.considered[category]
        })
    }
}
