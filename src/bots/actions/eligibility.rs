//! Whether an ability can be used at all, and on whom. This comes before any score.

use serde::Deserialize;

use crate::bots::MovementMode;
use crate::bots::kit::Tactic;
use crate::bots::view::{NEEDIEST, View};
use crate::movement::{Movement, NamedPriority, Request, Verdict};
use crate::perception::Located;
use crate::world::{Aim, Effect, NotReady, Seen, Slot, Spell, UnitId};

/// Below this share of health, an ally counts as wounded.
const WOUNDED: f32 = 0.75;
/// Past this much of a cast, anyone may interrupt, since the assigned bot evidently has not.
const BACKUP_INTERRUPT: f32 = 0.75;
/// An escape shorter than this many yards is not worth a cooldown.
const SHORTEST_LEAP: f32 = 4.0;
/// A control may be followed by another this long before it ends.
const CHAIN_MS: u32 = 1000;
/// Enemies this many yards from the target make a crowd.
const CROWD_RADIUS: f32 = 8.0;

/// Something that has to hold before an ability is worth using. Shares are from 0 to 1.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    InCombat,
    Moving,
    HasProc,
    NoTank,
    /// An enemy is attacking this bot although its group has a tank.
    DrawingAttacks,
    HealthBelow(f32),
    ResourceBelow(f32),
    ResourceAbove(f32),
    ChargesAtLeast(u8),
    /// Yards.
    EnemyWithin(f32),
    /// Yards to a melee enemy that is after this bot.
    AttackerWithin(f32),
    EnemiesNear(u8),
    AlliesWounded(u8),
    TargetHealthBelow(f32),
    TargetIsLoose,
    TargetChasesMe,
    /// The target lacks this ability's own aura.
    AuraMissing,
    CastBeyond(f32),
    /// Yards.
    TargetBeyond(f32),
    TargetHasDebuff,
    /// The target is not a boss, and is free of control or about to be.
    TargetCanBeControlled,
    Any(Vec<Condition>),
}

/// Why an ability has no score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ineligible {
    NotReady(NotReady),
    /// The spell needs standing still.
    Moving,
    NoEscape,
    /// The move would break a spread or a stack.
    InFormation,
    /// The arbiter's dry run turned down its movement.
    MoveRefused(Verdict),
    NoTarget,
    NothingToInterrupt,
    LeftToAlly,
    /// The ability's condition at this index does not hold.
    Unmet(usize),
    OutOfRange,
    OutOfSight,
}

/// The checks that do not depend on a target.
pub(super) fn check_user(view: &View<'_>, slot: Slot) -> Result<(), Ineligible> {
    view.me.readiness(slot, view.now_ms).map_err(Ineligible::NotReady)?;
    let is_under_way = view.me.cast.is_some_and(|cast| cast.slot == slot);
    let needs_to_stop = view.me.spell(slot).cast_ms > 0 && !is_under_way && view.is_moving();
    if needs_to_stop { Err(Ineligible::Moving) } else { Ok(()) }
}

/// The request that an ability makes to move its user: a charge at `target`, or a leap to where
/// `escape` is running.
pub(super) fn flight(
    view: &View<'_>,
    spell: &Spell,
    target: UnitId,
    escape: Option<Request<UnitId>>,
) -> Result<Option<Request<UnitId>>, Ineligible> {
    let leap = |yards: f32, speed| match escape {
        Some(mut request @ Request { movement: Movement::Point { to, .. }, .. })
            if (SHORTEST_LEAP..=yards).contains(&view.me.at.distance(to))
                && view.layout.can_walk(view.me.at, to) =>
        {
            request.movement = Movement::Jump { to, speed };
            Ok(request)
        }
        _ => Err(Ineligible::NoEscape),
    };
    let class_logic = NamedPriority::CombatAi;
    let request = spell.effects.iter().find_map(|effect| match *effect {
        Effect::Leap { yards, speed } => Some(leap(yards, speed)),
        Effect::Charge if view.mark_to_obey().is_some() => Some(Err(Ineligible::InFormation)),
        Effect::Charge => Some(Ok(Request::new(
            class_logic.into(),
            view.priorities[class_logic],
            Movement::Charge { target },
        ))),
        _ => None,
    });
    let Some(mut request) = request.transpose()? else { return Ok(None) };
    // Nothing turns round in mid-air.
    request.allow_interrupt = false;
    if view.tuning.mode_for(request.source) == MovementMode::Direct {
        return Ok(Some(request));
    }
    match view.arbiter.dry_run(&request, view.me.body(), &view.ground(), view.now_ms) {
        Verdict::Accepted => Ok(Some(request)),
        refusal => Err(Ineligible::MoveRefused(refusal)),
    }
}

/// The units that an ability is considered for; allies come neediest first.
pub(in crate::bots) fn targets<'a>(
    view: &'a View<'_>,
    spell: &Spell,
    tactic: &Tactic,
) -> impl Iterator<Item = &'a Seen> + use<'a> {
    let allies = &view.nearby.allies[..];
    let units = match spell.aim {
        Aim::Caster => {
            allies.iter().find(|it| it.id() == view.id).map_or(&[][..], std::slice::from_ref)
        }
        Aim::Ally => &allies[..allies.len().min(NEEDIEST)],
        Aim::Enemy if tactic.any_enemy => &view.nearby.foes,
        Aim::Enemy => view.target.map_or(&[][..], std::slice::from_ref),
    };
    units.iter()
}

pub(in crate::bots) fn check_target(
    view: &View<'_>,
    spell: &Spell,
    tactic: &Tactic,
    target: &Seen,
) -> Result<(), Ineligible> {
    if spell.has(Effect::Interrupt) {
        let cast = target.dangerous_cast().ok_or(Ineligible::NothingToInterrupt)?;
        if cast.progress(view.now_ms) < BACKUP_INTERRUPT && !view.is_assigned_to_interrupt(target) {
            return Err(Ineligible::LeftToAlly);
        }
    }
    if let Some(index) = tactic.when.iter().position(|it| !it.holds(view, spell, target)) {
        Err(Ineligible::Unmet(index))
    } else if view.distance(target) > spell.range {
        Err(Ineligible::OutOfRange)
    } else if !view.can_see(target) {
        Err(Ineligible::OutOfSight)
    } else {
        Ok(())
    }
}

/// The enemies in the fight that stand near a unit.
pub(super) fn crowd_size(view: &View<'_>, centre: &Seen) -> u8 {
    let near = view.nearby.foes.iter().filter(|foe| foe.at().distance(centre.at()) <= CROWD_RADIUS);
    near.count().try_into().unwrap_or(u8::MAX)
}

impl Condition {
    fn holds(&self, view: &View<'_>, spell: &Spell, target: &Seen) -> bool {
        let (me, foes) = (view.me, &view.nearby.foes);
        match *self {
            Self::InCombat => view.is_in_combat(),
            Self::Moving => view.is_moving(),
            Self::HasProc => me.has_proc(view.now_ms),
            Self::NoTank => view.party.tank.is_none(),
            Self::DrawingAttacks => {
                view.party.tank.is_some() && foes.iter().any(|foe| foe.victim() == Some(view.id))
            }
            Self::HealthBelow(share) => me.health_share() < share,
            Self::ResourceBelow(share) => me.resource_share() < share,
            Self::ResourceAbove(share) => me.resource_share() > share,
            Self::ChargesAtLeast(count) => me.charges >= count,
            Self::EnemyWithin(yards) => foes.iter().any(|foe| view.distance(foe) <= yards),
            Self::AttackerWithin(yards) => view.pursuers().any(|foe| view.distance(foe) <= yards),
            Self::EnemiesNear(count) => crowd_size(view, target) >= count,
            Self::AlliesWounded(count) => {
                let wounded = view.nearby.allies.iter().filter(|ally| ally.health < WOUNDED);
                wounded.count() >= count.into()
            }
            Self::TargetHealthBelow(share) => target.health < share,
            Self::TargetIsLoose => view.is_loose(target),
            Self::TargetChasesMe => view.is_pursued_by(target),
            Self::AuraMissing => !target.has_aura(spell.name.aura_id),
            Self::CastBeyond(share) => {
                target.cast.is_some_and(|it| it.progress(view.now_ms) >= share)
            }
            Self::TargetBeyond(yards) => view.distance(target) > yards,
            Self::TargetHasDebuff => target.debuffs > 0,
            Self::TargetCanBeControlled => {
                !target.contact.boss
                    && target.controlled_until_ms.is_none_or(|it| it <= view.now_ms + CHAIN_MS)
            }
            Self::Any(ref options) => options.iter().any(|it| it.holds(view, spell, target)),
        }
    }
}
