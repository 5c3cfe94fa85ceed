//! Follows every bot through its last ten seconds, and writes a recap when one dies.

use std::collections::VecDeque;

use slotmap::SecondaryMap;

use super::chances::{self, Chance};
use super::{Blow, DeathRecap, MissedChance, RECAP_MS};
use crate::analysis::findings::FindingCause as Fault;
use crate::analysis::names::{self, moment, percent};
use crate::analysis::{AnalysedRun, Chronicle, Rescue};
use crate::scheduling::Fault as UpdateFault;
use crate::sim::{Simulation, State};
use crate::sorting::Sort;
use crate::world::{DamageCause, Happening, Name, Unit, UnitId};

/// A recap lists this many chances of each kind at most.
const MOST_OF_A_KIND: usize = 2;
/// Harm below this share of health is not worth a rescue.
const TRIFLE: f32 = 0.1;

/// A run in which every bot's thoughts are kept.
pub struct DeathRecorder {
    analysed: AnalysedRun,
    lives: SecondaryMap<UnitId, Life>,
    /// Chances to interrupt, each with the caster. Whom a cast hurts shows only later.
    interrupts: VecDeque<(UnitId, Chance)>,
    /// The abilities that bots have started: when, who, and which.
    uses: VecDeque<(u32, Name, String)>,
}

/// Each list covers the last [`RECAP_MS`], the oldest first.
#[derive(Default)]
struct Life {
    /// The time of the last death that has had its recap.
    died_ms: Option<u32>,
    health: VecDeque<(u32, f32)>,
    changes: VecDeque<HealthChange>,
    chances: VecDeque<Chance>,
}

/// One hit or heal.
struct HealthChange {
    at_ms: u32,
    from: String,
    points: f32,
    /// `None` for a heal.
    cause: Option<DamageCause>,
    /// For a cast that could have been stopped: its caster, and when it began.
    cast: Option<(UnitId, u32)>,
}

impl DeathRecorder {
    pub fn new(mut analysed: AnalysedRun) -> Self {
        analysed.run.set_watch(None);
        analysed.run.thoughts = Some(SecondaryMap::new());
        Self {
            analysed,
            lives: SecondaryMap::new(),
            interrupts: VecDeque::new(),
            uses: VecDeque::new(),
        }
    }

    /// Advances one tick, and returns the recaps of those who have died since the last.
    pub fn step(&mut self, chronicle: &mut Chronicle) -> Vec<DeathRecap> {
        let (lives, interrupts, mut recaps) = (&mut self.lives, &mut self.interrupts, Vec::new());
        let uses = &mut self.uses;
        self.analysed.step_and(chronicle, |run, last_burn| {
            let world = &run.state.world;
            let since_ms = world.now_ms.saturating_sub(RECAP_MS);
            forget(interrupts, |it| it.1.missed.t_ms < since_ms);
            forget(uses, |it| it.0 < since_ms);
            for decision in &run.journal.decisions {
                let bot = &world.units[decision.bot];
                uses.push_back((
                    decision.at_ms,
                    bot.name.clone(),
                    bot.spell(decision.choice.slot).name.text.clone(),
                ));
            }
            let players = || world.roster().filter(|(_, unit)| unit.is_player());
            for (id, unit) in players() {
                if let Some(life) = lives.entry(id).map(|entry| entry.or_default()) {
                    life.note_health(unit, world.now_ms, since_ms);
                }
            }
            note_changes(run, lives);
            chances::of_tick(run, &mut |subject, chance| match chance.missed.kind {
                Rescue::Interrupt => interrupts.push_back((subject, chance)),
                _ => lives[subject].chances.push_back(chance),
            });
            for (id, unit) in players() {
                let (life, died_ms) = (&mut lives[id], unit.death.map(|death| death.at_ms));
                if let Some(at_ms) = died_ms.filter(|_| died_ms != life.died_ms) {
                    let mut life = std::mem::replace(life, Life { died_ms, ..Life::default() });
                    life.chances.retain(|chance| !was_used_after_all(&chance.missed, uses));
                    let mut recap = life.recap(unit, at_ms, interrupts, last_burn(id).as_ref());
                    recap.cause += &absentees(&run.state, unit);
                    recap.text.clone_from(&recap.cause);
                    recaps.push(recap);
                }
            }
        });
        recaps
    }
}

fn forget<T>(list: &mut VecDeque<T>, is_old: impl Fn(&T) -> bool) {
    list.drain(..list.iter().take_while(|it| is_old(it)).count());
}

/// That an ability was ruled out at one moment is no news if it was used at another.
fn was_used_after_all(missed: &MissedChance, uses: &VecDeque<(u32, Name, String)>) -> bool {
    let is_its = |(_, bot, ability): &(u32, Name, String)| {
        **bot == missed.by && Some(ability) == missed.ability.as_ref()
    };
    missed.score.is_none() && uses.iter().any(is_its)
}

/// A sentence on the first bot of a unit's side that has been removed or cannot think, if there is one.
fn absentees(state: &State, unit: &Unit) -> String {
    let removed = state.server.departed.iter().filter(|(_, it)| it.team == unit.team && !it.is_pet);
    let removed = removed.map(|(name, it)| {
        format!(
            "{name} had been removed at {}, because {}",
            moment(it.at_ms),
            names::removal(it.cause)
        )
    });
    let side = state.world.roster().filter(|(_, it)| it.team == unit.team && it.is_player());
    let failing = side.filter_map(|(id, ally)| match state.server.seats.get(id)?.fault? {
        UpdateFault::Hang => Some(format!("{}'s update had hung", ally.name)),
        UpdateFault::Throw => Some(format!("{}'s updates were throwing", ally.name)),
        UpdateFault::Disconnect => Some(format!("{}'s connection was closed", ally.name)),
        UpdateFault::Slow => None,
    });
    match &removed.chain(failing).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => format!(" {only}."),
        [first, others @ ..] => {
            format!(" {first}, and {} more of its side could not think either.", others.len())
        }
    }
}

fn note_changes(run: &Simulation, lives: &mut SecondaryMap<UnitId, Life>) {
    let world = &run.state.world;
    for happening in &run.journal.happenings {
        let (unit, points, origin, cause) = match *happening {
            Happening::Hurt { unit, points, origin, cause } => (unit, points, origin, Some(cause)),
            Happening::Healed { unit, points, origin, .. } => (unit, points, origin, None),
            _ => continue,
        };
        let Some(life) = lives.get_mut(unit).filter(|_| points > 0.0) else { continue };
        let stoppable = world.spell_of(origin).filter(|it| cause.is_some() && it.danger > 0);
        life.changes.push_back(HealthChange {
            at_ms: world.now_ms,
            from: names::origin(origin, world),
            points: points as f32,
            cause,
            cast: origin.unit().zip(stoppable.map(|it| world.now_ms.saturating_sub(it.cast_ms))),
        });
    }
}

impl Life {
    fn note_health(&mut self, unit: &Unit, now_ms: u32, since_ms: u32) {
        // The health at the window's start has that tick's changes in it already.
        forget(&mut self.changes, |it| since_ms > 0 && it.at_ms <= since_ms);
        forget(&mut self.chances, |it| it.missed.t_ms < since_ms);
        // The last value from before the window still holds at its start.
        let earlier = self.health.iter().take_while(|it| it.0 <= since_ms).count();
        self.health.drain(..earlier.saturating_sub(1));
        self.health.front_mut().into_iter().for_each(|first| first.0 = first.0.max(since_ms));
        if self.health.back().is_none_or(|last| last.1 != unit.health_share()) {
            self.health.push_back((now_ms, unit.health_share()));
        }
    }

    fn recap(
        self,
        unit: &Unit,
        t_ms: u32,
        interrupts: &VecDeque<(UnitId, Chance)>,
        burn: Option<&(u32, Fault)>,
    ) -> DeathRecap {
        let [hits, heals] =
            [true, false].map(|is_hit| self.added_up(unit, |it| it.cause.is_some() == is_hit));
        let last = self.changes.iter().rfind(|it| it.cause.is_some() && it.at_ms == t_ms);
        let (name, time) = (&unit.name, moment(t_ms));
        let cause = match last {
            Some(last) => {
                let [lost, healed] =
                    [&hits, &heals].map(|all| all.iter().map(|it| it.share).sum::<f32>() + 0.0);
                let worst = hits.first().filter(|it| it.from != last.from && it.share > lost / 2.0);
                let (since_ms, health) = self.health.front().copied().unwrap_or((t_ms, 0.0));
                format!(
                    "{name} died of {} at {time}. At {} it had {} of its health. Since then, healing \
                     gave it {} more, and damage took {}{}.",
                    last.from,
                    moment(since_ms),
                    percent(health),
                    percent(healed),
                    percent(lost),
                    worst.map(|it| format!(", most of it by {}", it.from)).unwrap_or_default()
                )
            }
            None => format!("{name} died at {time}, because the scenario says so."),
        };
        let chances = if last.is_some() {
            self.best_chances(unit, t_ms, interrupts, burn)
        } else {
            Vec::new()
        };
        DeathRecap {
            bot: name.to_string(),
            t_ms,
            text: cause.clone(),
            cause,
            health: self.health.into(),
            hits,
            heals,
            chances,
            rescue: None,
        }
    }

    fn added_up(&self, unit: &Unit, counts: impl Fn(&HealthChange) -> bool) -> Vec<Blow> {
        let mut blows: Vec<Blow> = Vec::new();
        for HealthChange { from, points, .. } in self.changes.iter().filter(|it| counts(it)) {
            let share = points / unit.max_health as f32;
            match blows.iter_mut().find(|blow| blow.from == *from) {
                Some(blow) => {
                    blow.points += points;
                    blow.share += share;
                }
                None => blows.push(Blow { from: from.clone(), points: *points, share }),
            }
        }
        blows.order_by(|a, b| b.points.total_cmp(&a.points));
        blows
    }

    /// For each kind of rescue and each bot, the most telling chance that would have come in time.
    fn best_chances(
        &self,
        unit: &Unit,
        t_ms: u32,
        interrupts: &VecDeque<(UnitId, Chance)>,
        burn: Option<&(u32, Fault)>,
    ) -> Vec<MissedChance> {
        let would_have_stopped = |(caster, chance): &&(UnitId, Chance)| {
            let is_during = |it: &HealthChange| {
                it.cast.is_some_and(|(by, began_ms)| {
                    by == *caster && (began_ms..it.at_ms).contains(&chance.missed.t_ms)
                })
            };
            self.changes.iter().any(is_during)
        };
        let is_attack = |it: &HealthChange| {
            matches!(it.cause, Some(DamageCause::Attack(_) | DamageCause::Cast(_)))
        };
        let attacks: f32 = self.added_up(unit, is_attack).iter().map(|it| it.share).sum();
        let would_have_helped =
            |it: &&Chance| it.lands_ms < t_ms && (it.restores || attacks >= TRIFLE);
        let mut all: Vec<&Chance> = (self.chances.iter().filter(would_have_helped))
            .chain(interrupts.iter().filter(would_have_stopped).map(|it| &it.1))
            .collect();
        all.order_by_key(|it| (it.excuse, t_ms - it.missed.t_ms));
        let mut best: Vec<&Chance> = Vec::new();
        for chance in all {
            let alike = || best.iter().filter(|it| it.missed.kind == chance.missed.kind);
            if alike().count() < MOST_OF_A_KIND
                && alike().all(|it| it.missed.by != chance.missed.by)
            {
                best.push(chance);
            }
        }
        let dodge = self.dodge(unit, burn.filter(|it| it.0 + RECAP_MS >= t_ms));
        let mut best: Vec<_> = best.into_iter().map(|it| it.missed.clone()).collect();
        if let Some((share, dodge)) = dodge {
            best.insert(if share >= attacks { 0 } else { best.len() }, dodge);
        }
        best
    }

    /// The worst harm that another place would have spared it, with its share of health.
    fn dodge(&self, unit: &Unit, burn: Option<&(u32, Fault)>) -> Option<(f32, MissedChance)> {
        let is_avoidable = |it: &HealthChange| {
            matches!(it.cause, Some(DamageCause::Hazard | DamageCause::Spread | DamageCause::Stack))
        };
        let Blow { from, share, .. } =
            self.added_up(unit, is_avoidable).into_iter().find(|it| it.share >= TRIFLE)?;
        let last = self.changes.iter().rfind(|it| it.from == from)?;
        let burn = burn.filter(|_| last.cause == Some(DamageCause::Hazard));
        let why = match (last.cause, burn) {
            (Some(DamageCause::Spread), _) => " It stood too near the marked bot.".into(),
            (Some(DamageCause::Stack), _) => " Too few stood together to share it.".into(),
            (_, burn) => burn.map(|(_, fault)| format!(" {fault}")).unwrap_or_default(),
        };
        let missed = MissedChance {
            kind: Rescue::Dodge,
            by: unit.name.to_string(),
            t_ms: burn.map_or(last.at_ms, |it| it.0),
            ability: None,
            score: None,
            chosen: None,
            chosen_score: None,
            setting: None,
            text: format!("{} lost {} to {from}.{why}", unit.name, percent(share)),
        };
        Some((share, missed))
    }
}
