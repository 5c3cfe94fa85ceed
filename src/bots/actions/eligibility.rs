//! Whether an ability can be used at all, and on whom. This comes before any score.

use glam::Vec2;

use crate::bots::callouts::PartyJob;
use crate::bots::inputs::AbilityOnTarget;
use crate::bots::kit::Tactic;
use crate::bots::view::View;
use crate::bots::{MovementMode, ScoringMode};
use crate::movement::{Movement, NamedPriority, Request, Verdict};
use crate::perception::Located;
use crate::world::crowds::NEEDIEST;
use crate::world::{
    Aim, LEEWAY, NotReady, Slot, Spell, SpellEffect, SpellSide, UnitId, UnitSnapshot,
};

/// Past this much of a cast, anyone may interrupt, since the assigned bot evidently has not.
const BACKUP_INTERRUPT: f32 = 0.75;
/// An escape shorter than this many yards is not worth a cooldown.
const SHORTEST_LEAP: f32 = 4.0;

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
    /// It would hit an enemy that is to be left alone.
    Disturbs,
    /// The ally would rise in a hazard.
    Unsafe,
    /// The condition at this index of the ability's `when` does not hold.
    Unmet(usize),
    /// The same, of its `list_when`.
    NotListed(usize),
    /// The ability's consideration at this index responds with 0 to this reading.
    Unwanted(usize, f32),
    OutOfRange,
    OutOfSight,
}

/// The checks that do not depend on a target.
#[inline]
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
        SpellEffect::Leap { yards, speed } => Some(leap(yards, speed)),
        SpellEffect::Charge if view.mark_to_obey().is_some() => Some(Err(Ineligible::InFormation)),
        SpellEffect::Charge => Some(Ok(Request::new(
            class_logic.into(),
            view.priority(class_logic),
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
) -> impl Iterator<Item = &'a UnitSnapshot> + use<'a> {
    let units = match spell.aim {
        Aim::Caster => std::slice::from_ref(&view.own),
        Aim::Ally => &view.allies[..view.allies.len().min(NEEDIEST)],
        Aim::Fallen if view.tuning.resurrect => view.fallen,
        Aim::Fallen => &[],
        Aim::Enemy if tactic.any_enemy => view.foes,
        // A cast that is under way is finished, although the bot has turned to another enemy.
        Aim::Enemy => {
            let cast = view.me.cast.filter(|cast| cast.spell == spell.id().aura_id);
            let aimed_at =
                cast.and_then(|cast| view.foes.iter().find(|foe| foe.id() == cast.target));
            aimed_at.map_or(view.target.as_slice(), std::slice::from_ref)
        }
    };
    units.iter().copied()
}

pub(in crate::bots) fn check_target(
    subject: AbilityOnTarget<'_>,
    tactic: &Tactic,
) -> Result<(), Ineligible> {
    let AbilityOnTarget { view, spell, target } = subject;
    if tactic.interrupts {
        let cast = target.dangerous_cast().ok_or(Ineligible::NothingToInterrupt)?;
        if cast.progress(view.now_ms) < BACKUP_INTERRUPT && !view.is_assigned_to_interrupt(target) {
            return Err(Ineligible::LeftToAlly);
        }
    }
    if let Some(index) = tactic.when.iter().position(|it| !it.holds(subject)) {
        return Err(Ineligible::Unmet(index));
    }
    check_want(subject, tactic)?;
    if PartyJob::of(spell).is_some_and(|job| view.callouts_on(target).any(|it| it.job == Some(job)))
    {
        Err(Ineligible::LeftToAlly)
    } else if spell.side() == SpellSide::Enemies && disturbs(subject) {
        Err(Ineligible::Disturbs)
    } else if view.distance(target) > spell.range + LEEWAY {
        Err(Ineligible::OutOfRange)
    } else if !view.can_see(target) {
        Err(Ineligible::OutOfSight)
    } else if spell.aim == Aim::Fallen && view.hazards_near(target.at(), 0.0).next().is_some() {
        Err(Ineligible::Unsafe)
    } else {
        Ok(())
    }
}

/// Whether a spell would hit an enemy that the bot is not after, and that its brain forbids, that is
/// asleep, or whose aura the damage would break.
fn disturbs(AbilityOnTarget { view, spell, target }: AbilityOnTarget<'_>) -> bool {
    let is_spared = |enemy: &UnitSnapshot| {
        view.target.is_none_or(|it| it.id() != enemy.id())
            && (enemy.is_fragile && spell.hurts() || view.is_forbidden(enemy))
    };
    let Some(area) = spell.area else { return is_spared(target) };
    let is_hit =
        |at: Vec2| at.distance(target.at()) <= area.radius && view.layout.can_see(target.at(), at);
    view.foes().any(|foe| is_hit(foe.at()) && is_spared(foe))
        || view.idle_enemies(target.at(), area.radius).any(|it| is_hit(it.at))
}

/// The one check in which the two scoring modes differ.
fn check_want(subject: AbilityOnTarget<'_>, tactic: &Tactic) -> Result<(), Ineligible> {
    let objection = match subject.view.tuning.scoring_mode {
        ScoringMode::Ordered => {
            tactic.list_when.iter().position(|it| !it.holds(subject)).map(Ineligible::NotListed)
        }
        ScoringMode::Utility => tactic.consider.iter().enumerate().find_map(|(index, it)| {
            let reading = subject.read(&it.input);
            (it.curve.at(reading) == 0.0).then_some(Ineligible::Unwanted(index, reading))
        }),
    };
    objection.map_or(Ok(()), Err)
}
