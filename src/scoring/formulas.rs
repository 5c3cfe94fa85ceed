//! The six category formulas. Each struct holds one formula's inputs, and its `value` is from 0
//! to 1. Health, resources and progress are fractions; distances are in yards.

/// How much danger the bot itself is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survival {
    /// The bot's health.
    pub health: f32,
    /// The share of its maximum health that it expects to lose in the next 3 s.
    pub predicted_damage: f32,
    /// Harmful effects on it.
    pub debuffs: u8,
}

impl Survival {
    /// Missing health, steeper below 30%, plus what is still to come.
    pub fn value(&self) -> f32 {
        let missing = 1.0 - self.health;
        let urgency = if self.health < 0.3 { missing.sqrt() } else { missing };
        unit(urgency + self.predicted_damage.min(1.0) + f32::from(self.debuffs) * 0.1)
    }
}

/// How badly the group needs an action. Leave out what the action cannot help with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroupProtection {
    /// The ally that it would heal.
    pub heal: Option<Wound>,
    /// The cast that it would stop.
    pub interrupt: Option<DangerousCast>,
    /// A non-tank's threat, where 1 draws the enemy's attacks.
    pub threat: Option<f32>,
}

/// An ally in need of healing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wound {
    /// The ally's health.
    pub health: f32,
    /// 1 for most allies, and more for a tank.
    pub importance: f32,
}

/// An enemy's cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DangerousCast {
    /// How far along it is.
    pub progress: f32,
    /// The harm of letting it land, from 1 to 10.
    pub danger: u8,
}

impl GroupProtection {
    /// The most pressing of the three needs.
    pub fn value(&self) -> f32 {
        let heal = self.heal.map_or(0.0, |ally| (1.0 - ally.health) * ally.importance);
        let interrupt = self.interrupt.map_or(0.0, |it| it.progress * f32::from(it.danger) / 10.0);
        let threat = self.threat.map_or(0.0, |threat| (threat - 0.8) / 0.2);
        unit(heal.max(interrupt).max(threat))
    }
}

/// How good a moment this is to deal damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    /// The bot's mana or rage.
    pub resource: f32,
    /// Major cooldowns that are ready.
    pub ready_cooldowns: u8,
    /// Whether an effect is raising its damage.
    pub damage_buff: bool,
    /// Whether a proc is waiting to be used.
    pub proc_ready: bool,
    /// Enemies within 8 yd of the target, the target included.
    pub enemies_near: u8,
    /// The target's health.
    pub target_health: f32,
}

impl Damage {
    /// Resources, stacked cooldowns, crowds and a dying target, multiplied by buffs.
    pub fn value(&self) -> f32 {
        let synergy = match self.ready_cooldowns {
            0 | 1 => 0.0,
            ready => 0.3 + f32::from(ready - 2) * 0.1,
        };
        let crowd = match self.enemies_near {
            0..=2 => 0.5,
            enemies => 0.8 + f32::from(enemies - 3) * 0.05,
        };
        let execute = if self.target_health < 0.2 { 0.2 } else { 0.0 };
        let buff = if self.damage_buff { 1.5 } else { 1.0 };
        let proc = if self.proc_ready { 1.3 } else { 1.0 };
        unit((self.resource * 0.4 + synergy + crowd * 0.3 + execute) * buff * proc)
    }
}

/// How good a moment this is to spend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resource {
    /// The bot's mana or rage.
    pub resource: f32,
    /// Only mana has to last the whole fight.
    pub uses_mana: bool,
    /// How much of the fight is over.
    pub fight_progress: f32,
    /// Whether more charges would be wasted.
    pub charges_capped: bool,
    /// Whether a major cooldown comes back within 10 s.
    pub cooldown_soon: bool,
}

impl Resource {
    /// Rewards mana that is on course to end the fight at 20%, and saving up for a burst.
    pub fn value(&self) -> f32 {
        let off_course = (self.resource - (1.0 - self.fight_progress * 0.8)).abs();
        let pacing = match off_course {
            _ if !self.uses_mana => 0.0,
            ..0.1 => 0.3,
            ..=0.3 => 0.0,
            _ => -0.2,
        };
        let capped = if self.charges_capped { 0.4 } else { 0.0 };
        let pooling = if self.cooldown_soon && self.resource < 0.6 { -0.3 } else { 0.0 };
        unit(0.5 + pacing + capped + pooling)
    }
}

/// How badly the bot needs to be somewhere else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Positioning {
    /// In a hazard: the share of its maximum health at risk there in the next 3 s.
    pub hazard_damage: Option<f32>,
    /// How far outside its preferred band of range it stands; 0 inside the band.
    pub range_error: f32,
    /// Whether it can see its target.
    pub line_of_sight: bool,
    /// Whether it is breaking a raid's formation.
    pub out_of_formation: bool,
}

impl Positioning {
    /// The most pressing of the four reasons to move.
    pub fn value(&self) -> f32 {
        let hazard = self.hazard_damage.map_or(0.0, |damage| damage.clamp(0.5, 1.0));
        let range = if self.range_error > 5.0 { 0.3 + self.range_error / 40.0 } else { 0.0 };
        let sight = if self.line_of_sight { 0.0 } else { 0.6 };
        let formation = if self.out_of_formation { 0.4 } else { 0.0 };
        unit(hazard.max(range).max(sight).max(formation))
    }
}

/// How much an action serves the longer plan.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strategic {
    /// Where a boss fight stands, if this is one.
    pub phase: Option<BossPhase>,
    /// Whether a major cooldown is ready.
    pub cooldown_ready: bool,
    /// Whether one has just been used.
    pub cooldown_just_used: bool,
    /// Whether a dungeon's objective is close.
    pub near_objective: bool,
    /// Whether it can continue an ally's crowd control.
    pub can_chain_control: bool,
}

/// Where a boss fight stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BossPhase {
    /// The phase that calls for all-out damage is still to come.
    BeforeBurn,
    /// The burn phase is now.
    Burn,
    /// The burn phase has passed.
    AfterBurn,
}

impl Strategic {
    /// The best of phase timing, objective and crowd control.
    pub fn value(&self) -> f32 {
        let timing: f32 = match self.phase {
            Some(BossPhase::Burn) if self.cooldown_ready => 0.8,
            Some(BossPhase::BeforeBurn) if self.cooldown_just_used => 0.2,
            _ => 0.0,
        };
        let objective = if self.near_objective { 0.5 } else { 0.0 };
        let control = if self.can_chain_control { 0.6 } else { 0.0 };
        timing.max(objective).max(control)
    }
}

/// Clamps to 0–1, with NaN as 0.
pub(super) fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
