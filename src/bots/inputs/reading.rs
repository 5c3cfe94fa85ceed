//! Works out an input, when it is asked for.

use std::sync::LazyLock;

use super::{FAR, Input, LONG};
use crate::bots::view::View;
use crate::perception::Located;
use crate::scoring::Role;
use crate::world::{Aim, HORIZON_S, Spell, UnitSnapshot};

/// Below this share of health, an ally counts as wounded.
const WOUNDED: f32 = 0.75;
/// Enemies this many yards from the target make a crowd.
const CROWD_RADIUS: f32 = 8.0;

/// One ability on one target, as one bot sees it.
#[derive(Clone, Copy)]
pub(in crate::bots) struct AbilityOnTarget<'a> {
    pub view: &'a View<'a>,
    pub spell: &'a Spell,
    pub target: &'a UnitSnapshot,
}

impl<'a> AbilityOnTarget<'a> {
    /// What a rule reads its inputs from, since it has no ability.
    pub fn of_rule(view: &'a View<'a>, target: &'a UnitSnapshot) -> Self {
        static NO_SPELL: LazyLock<Spell> = LazyLock::new(|| Spell::new("", Aim::Enemy, Vec::new()));
        Self { view, spell: &NO_SPELL, target }
    }

    pub fn read(&self, input: &Input) -> f32 {
        let [least, most] = input.describe().range;
        self.unbounded(input).clamp(least, most)
    }

    fn unbounded(&self, input: &Input) -> f32 {
        let Self { view, spell, target } = *self;
        let (me, allies, timers) = (view.me, view.allies, view.party.boss_timers);
        let time_to = |at_ms: Option<u32>| {
            at_ms.map_or(LONG, |at_ms| at_ms.saturating_sub(view.now_ms) as f32 / 1000.0)
        };
        match input {
            Input::Health => me.health_share(),
            Input::HealthExpected => me.health_share() - view.own_damage_expected(),
            Input::DamageExpected => view.own_damage_expected(),
            Input::Resource => me.resource_share(),
            Input::ManaToSpare => {
                let boss = timers.and_then(|it| view.snapshot.get(it.boss));
                me.resource_share() - boss.map_or(0.5, |it| it.health)
            }
            Input::Fitness => me.fitness(),
            Input::Charges => me.charges.into(),
            Input::Threat => me.threat_share,
            Input::Attackers => {
                view.foes().filter(|foe| foe.victim() == Some(view.id)).count() as f32
            }
            Input::AttackerDistance => {
                view.pursuers().map(|it| view.distance(it)).fold(FAR, f32::min)
            }
            Input::Moving => view.is_moving().into(),
            Input::AllyDistance => view.others().map(|it| view.distance(it)).fold(FAR, f32::min),
            Input::OwnStacks(aura) => {
                me.auras.0.iter().find(|it| it.id == aura.aura_id).map_or(0, |it| it.stacks).into()
            }
            Input::TargetHealth => target.health,
            Input::TargetHealthHealed => view.health_healed(target),
            Input::TargetHealthExpected => {
                view.health_healed(target) - view.damage_expected(target)
            }
            Input::TargetDamageExpected => view.damage_expected(target),
            Input::TargetAttacksExpected => view.attacks_within(HORIZON_S, target),
            Input::HealsOnTheWay => view.heals_on_the_way(target),
            Input::HealUse => view.heal_use(spell, target),
            Input::HealWaste => view.heal_waste(spell, target),
            Input::TargetDistance => view.distance(target),
            Input::TargetDebuffs => target.debuffs.into(),
            Input::TargetIsTank => (target.role == Some(Role::Tank)).into(),
            Input::TargetIsBoss => target.contact.boss.into(),
            Input::Stacks(aura) => target.stacks(aura.aura_id).into(),
            Input::TargetIsLoose => view.is_loose(target).into(),
            Input::TargetChasesMe => view.is_pursued_by(target).into(),
            Input::TargetIs(matcher) => {
                (target.contact.team != view.own.contact.team && matcher.fits(view, target)).into()
            }
            Input::HasTank => view.party.tank.is_some().into(),
            Input::VictimStacks(aura) => {
                let victim = target.victim().and_then(|id| view.snapshot.get(id));
                victim.map_or(0, |it| it.stacks(aura.aura_id)).into()
            }
            Input::CastProgress => target.cast.map_or(0.0, |it| it.progress(view.now_ms)),
            Input::CastDanger => target.cast.map_or(0.0, |it| it.danger.into()),
            Input::EnemiesNear => view.crowd_size(target).into(),
            Input::EnemyLifetime => {
                let enemy = if spell.aim == Aim::Enemy { Some(target) } else { view.target };
                enemy.map_or(0.0, |it| it.health * HORIZON_S / it.recent_damage.max(f32::EPSILON))
            }
            Input::SeesEnemy => view.seen_enemies().next().is_some().into(),
            Input::EnemyDistance => {
                view.seen_enemies().map(|it| view.distance(it)).fold(FAR, f32::min)
            }
            Input::EnemyLastSeen => {
                view.last_seen().map_or(LONG, |it| (view.now_ms - it.at_ms) as f32 / 1000.0)
            }
            Input::SeenBy => view.seen_enemies().filter(|it| view.is_seen_by(it)).count() as f32,
            Input::WoundedAllies => {
                allies.iter().filter(|it| view.health_healed(it) < WOUNDED).count() as f32
            }
            Input::LowestAllyHealth => allies.first().map_or(1.0, |it| it.health),
            Input::FightTime => view.fight_ms.unwrap_or(0) as f32 / 1000.0,
            Input::Phase => view.party.boss_state.map_or(0.0, |it| it.phase.into()),
            Input::BigHitIn => time_to(timers.and_then(|it| it.big_hit_ms)),
            Input::ExposedIn => time_to(timers.and_then(|it| it.exposed_ms)),
            Input::EnrageIn => time_to(timers.and_then(|it| it.enrage_ms)),
            Input::Context(context) => (view.context == *context).into(),
        }
    }
}

impl View<'_> {
    /// The enemies in the fight that stand near a unit.
    pub(in crate::bots) fn crowd_size(&self, centre: &UnitSnapshot) -> u8 {
        let is_near = |foe: &&UnitSnapshot| foe.at().distance(centre.at()) <= CROWD_RADIUS;
        self.foes().filter(is_near).count().try_into().unwrap_or(u8::MAX)
    }
}
