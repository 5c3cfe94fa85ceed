//! Follows a fight tick by tick, to write its feed and to count each bot's part in it.

use slotmap::SecondaryMap;

use super::feed::{FeedKind, FeedLine};
use super::names::{self, sentence_case};
use crate::scheduling::Fault;
use crate::sim::{Simulation, Winner};
use crate::world::{Happening, MarkKind, Origin, Slot, SpellEffect, Unit, UnitId, World};

/// In a scene of more units, the feed has only the deaths and the outcome.
const MOST_UNITS: usize = 200;
/// In a scene of more units, it has no heals and no interrupts.
const MOST_UNITS_FOR_DETAIL: usize = 40;
/// A heal is news if it gives back this share of health…
const BIG_HEAL: f64 = 0.12;
/// …to a bot that was below this.
const WOUNDED: f64 = 0.6;

/// A bot's part in the fight, up to its outcome. A pet's counts for its owner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contribution {
    pub damage: f64,
    pub healing: f64,
    pub damage_taken: f64,
    pub interrupts: u32,
    pub deaths: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Commentary {
    units: SecondaryMap<UnitId, Followed>,
    is_decided: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Followed {
    tally: Contribution,
    died_ms: Option<u32>,
    phase: u8,
    has_flag: bool,
    fault: Option<Fault>,
}

type Say<'a> = &'a mut dyn FnMut(FeedKind, Option<&Unit>, &dyn Fn() -> String);

impl Commentary {
    pub fn tally(&self, id: UnitId) -> Contribution {
        self.units.get(id).map(|it| it.tally).unwrap_or_default()
    }

    pub(super) fn footprint(&self) -> usize {
        self.units.capacity() * size_of::<Followed>()
    }

    /// `write` is `None` for a tick whose lines the feed has already.
    pub(super) fn read(&mut self, run: &Simulation, mut write: Option<&mut dyn FnMut(FeedLine)>) {
        let world = &run.state.world;
        let say: Say<'_> = &mut |kind, unit, text| {
            let most_units = match kind {
                FeedKind::Death | FeedKind::Outcome => usize::MAX,
                FeedKind::Heal | FeedKind::Interrupt => MOST_UNITS_FOR_DETAIL,
                _ => MOST_UNITS,
            };
            if let Some(write) = write.as_mut().filter(|_| world.units.len() <= most_units) {
                write(FeedLine {
                    tick: run.tick() + 1,
                    kind,
                    unit: unit.map(|it| it.name.clone()),
                    text: text(),
                });
            }
        };
        for happening in &run.journal.happenings {
            self.count(happening, world);
            tell(happening, run, say);
        }
        for removal in &run.state.server.scheduler.last_tick().removed {
            if let Some(bot) = world.units.get(removal.bot) {
                say(FeedKind::Failure, Some(bot), &|| {
                    format!("{} is removed: {}", bot.name, names::removal(removal.cause))
                });
            }
        }
        for (id, unit) in world.roster() {
            self.follow(id, unit, run, say);
        }
        if let Some(outcome) = run.outcome().filter(|_| !self.is_decided) {
            self.is_decided = true;
            say(FeedKind::Outcome, None, &|| verdict(outcome.winner).into());
        }
    }

    fn tally_of(&mut self, id: Option<UnitId>, world: &World) -> Option<&mut Contribution> {
        let id = world.units.get(id.filter(|_| !self.is_decided)?)?.owner.or(id)?;
        Some(&mut self.units.entry(id)?.or_default().tally)
    }

    fn count(&mut self, happening: &Happening, world: &World) -> Option<()> {
        match *happening {
            Happening::Hurt { unit, points, origin, .. } => {
                let victim =
                    Some(unit).filter(|&id| world.units.get(id).is_some_and(Unit::is_player));
                if let Some(tally) = self.tally_of(victim, world) {
                    tally.damage_taken += points;
                }
                self.tally_of(origin.unit(), world)?.damage += points;
            }
            Happening::Healed { points, origin, .. } => {
                self.tally_of(origin.unit(), world)?.healing += points
            }
            Happening::Interrupted { by, .. } => self.tally_of(Some(by), world)?.interrupts += 1,
            _ => {}
        }
        Some(())
    }

    /// Tells of what shows as a change in a unit, whatever brought it about.
    fn follow(&mut self, id: UnitId, unit: &Unit, run: &Simulation, say: Say<'_>) -> Option<()> {
        let (world, name) = (&run.state.world, &unit.name);
        let known = self.units.entry(id)?.or_default();
        let died_ms = unit.death.map(|death| death.at_ms);
        if std::mem::replace(&mut known.died_ms, died_ms) != died_ms && died_ms.is_some() {
            known.tally.deaths += u32::from(!self.is_decided);
            if unit.is_player() {
                say(FeedKind::Death, Some(unit), &|| format!("{name} died{}", last_blow(id, run)));
            } else if unit.role().is_none() {
                say(FeedKind::Kill, Some(unit), &|| format!("{name} is killed"));
            }
        }
        let fault = run.state.server.seats.get(id).and_then(|seat| seat.fault);
        if std::mem::replace(&mut known.fault, fault) != fault {
            match fault {
                Some(Fault::Hang) => {
                    say(FeedKind::Failure, Some(unit), &|| format!("{name}'s updates hang"))
                }
                Some(Fault::Throw) => {
                    say(FeedKind::Failure, Some(unit), &|| format!("{name}'s updates throw"))
                }
                _ => {}
            }
        }
        if let Some((_, phase)) = world.encounter_of(id) {
            if std::mem::replace(&mut known.phase, phase) != phase && phase > 1 {
                say(FeedKind::Phase(phase), Some(unit), &|| format!("{name} enters phase {phase}"));
            }
            let cast = unit.cast.filter(|cast| cast.started_ms == world.now_ms)?;
            say(FeedKind::Mechanic, Some(unit), &|| {
                format!("{name} begins {}", unit.spell(cast.slot).name.text)
            });
        } else if world.units.len() <= MOST_UNITS {
            let flag = world.markers.iter().find(|it| it.carrier == Some(id));
            if !std::mem::replace(&mut known.has_flag, flag.is_some()) {
                let flag = flag?.name.as_deref().unwrap_or("a flag");
                say(FeedKind::Flag, Some(unit), &|| format!("{name} takes {flag}"));
            }
        }
        Some(())
    }
}

/// How a fight ended, in a few words.
pub fn verdict(winner: Winner) -> &'static str {
    match winner {
        Winner::Blue => "Blue won",
        Winner::Red => "Red won",
        Winner::Enemies => "The enemies won",
    }
}

fn last_blow(id: UnitId, run: &Simulation) -> String {
    let blow = run.journal.happenings.iter().rev().find_map(|it| match *it {
        Happening::Hurt { unit, origin, .. } if unit == id => Some(origin),
        _ => None,
    });
    blow.map(|origin| format!(" of {}", names::origin(origin, &run.state.world)))
        .unwrap_or_default()
}

fn tell(happening: &Happening, run: &Simulation, say: Say<'_>) -> Option<()> {
    let units = &run.state.world.units;
    match *happening {
        Happening::Landed { caster, slot, target } if units.get(caster)?.role().is_none() => {
            let victim = units.get(target)?;
            say(FeedKind::Mechanic, Some(victim), &|| mechanic(caster, slot, victim, run));
        }
        Happening::Interrupted { by, caster, slot } => {
            let (by, spell) =
                (units.get(by)?, units.get(caster)?.archetype.spells.get(usize::from(slot.0))?);
            say(FeedKind::Interrupt, Some(by), &|| {
                format!("{} interrupts {}", by.name, spell.name.text)
            });
        }
        Happening::Healed { unit, points, origin: Origin::Spell(by, _), .. } if by != unit => {
            let (healer, unit) = (units.get(by)?, units.get(unit).filter(|it| it.is_player())?);
            if points >= BIG_HEAL * unit.max_health
                && unit.health - points < WOUNDED * unit.max_health
            {
                say(FeedKind::Heal, Some(healer), &|| {
                    format!("{} heals {} for {points:.0}", healer.name, unit.name)
                });
            }
        }
        Happening::Captured(team) => {
            say(FeedKind::Flag, None, &|| format!("{} captures a flag", sentence_case(team)))
        }
        _ => {}
    }
    Some(())
}

fn mechanic(id: UnitId, slot: Slot, victim: &Unit, run: &Simulation) -> String {
    let enemy = &run.state.world.units[id];
    let (spell, is_own) = (enemy.spell(slot), enemy.name == victim.name);
    let (caster, name, victim) = (&enemy.name, &spell.name.text, &victim.name);
    let is_its_hit = |it: &&Happening| {
        matches!(it, Happening::Hurt { unit, origin,
        .. } if *origin == Origin::Spell(id, spell.id().aura_id) && run.state.world.units[*unit].is_player())
    };
    let encounter = run.state.world.encounter_of(id);
    let has_places =
        encounter.is_some_and(|(it, _)| !it.mechanics[usize::from(slot.0)].places.is_empty());
    match spell.effects.first() {
        Some(SpellEffect::Hazard { .. }) if has_places => format!("{name} breaks out"),
        Some(SpellEffect::Hazard { .. }) if is_own => format!("{name} round {caster}"),
        Some(SpellEffect::Hazard { .. }) => format!("{name} under {victim}"),
        Some(SpellEffect::Mark { kind: MarkKind::Spread, .. }) => {
            format!("{name} on {victim}: keep away")
        }
        Some(SpellEffect::Mark { kind: MarkKind::Stack, .. }) => {
            format!("{name} on {victim}: gather round")
        }
        Some(SpellEffect::Mark { kind: MarkKind::Pool { .. }, .. }) => {
            format!("{name} on {victim}: it will leave a pool")
        }
        Some(SpellEffect::Summon(_)) => format!("{caster} calls adds"),
        Some(SpellEffect::DamageShare(_)) if spell.area.is_some() => {
            let hit = run.journal.happenings.iter().filter(is_its_hit).count();
            format!("{name} hits {}", super::words::count(hit as u64, "bot"))
        }
        _ if is_own => format!("{caster} uses {name}"),
        _ => format!("{name} hits {victim}"),
    }
}
