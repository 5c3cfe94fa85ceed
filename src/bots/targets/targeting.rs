//! When a bot scans, and which of the enemies that it finds becomes its target.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::{TargetRank, TargetRule};
use crate::bots::inputs::AbilityOnTarget;
use crate::bots::view::View;
use crate::bots::{ScanRecord, TargetChoice, Thought, Tuning};
use crate::movement::Progress;
use crate::perception::{Blacklist, Scanner, Sighting};
use crate::scoring::combine;
use crate::sorting::Sort;
use crate::world::{LEEWAY, SceneLayout, Snapshot, UnitId, UnitSnapshot, Unseen, hundredths};

/// An enemy of the same priority takes the target's place only if it scores this much more.
pub const TARGET_MARGIN: f32 = 0.1;
const SCAN_IN_COMBAT_MS: u32 = 500;
const SCAN_AT_REST_MS: u32 = 2000;
/// An idle enemy is given up once hazards have kept the bot from it for this long.
const HOPELESS_MS: u32 = 10_000;
/// Another bot that gets this many yards away is let go. Enemies come back by themselves.
const PURSUIT: f32 = 40.0;
/// A watched scan also lists what lies this many times its range away, to show why it was left out.
const WATCHED_RANGE_FACTOR: f32 = 4.0;

#[derive(Clone, Debug, Default, Serialize)]
pub(in crate::bots) struct Targeting {
    pub target: Option<UnitId>,
    /// When a scan last changed the target.
    pub chosen_ms: u32,
    /// Its group is being attacked, but by nobody whom it may or can attack.
    pub is_disengaged: bool,
    pub blacklist: Blacklist<UnitId>,
    last_scan_ms: Option<u32>,
    /// The target was out of the fight at the last scan.
    was_sidelined: bool,
}

/// What the scan itself needs to know.
pub(in crate::bots) struct Lookout<'a> {
    pub now_ms: u32,
    pub me: &'a UnitSnapshot,
    pub snapshot: &'a Snapshot,
    pub layout: &'a SceneLayout,
    pub tuning: &'a Tuning,
}

/// An enemy that a scan has found, with what the target rules make of it.
#[derive(Clone, Debug)]
pub struct RankedTarget {
    pub sighting: Sighting<UnitId>,
    /// Without one, the enemy has the scan's own priority.
    pub rule: Option<Arc<TargetRule>>,
    pub rank: TargetRank,
    /// The product of the rule's considerations.
    pub score: f32,
    lot: u32,
}

impl Lookout<'_> {
    /// Only a cone hides anything here. Range is otherwise left to the scan.
    #[inline]
    pub fn look_at(&self, enemy: &UnitSnapshot) -> Result<(), Unseen> {
        match self.me.view {
            view if view.has_cone() => view.look(self.me.pose(), enemy.contact.at, self.layout),
            _ => Ok(()),
        }
    }
}

impl Targeting {
    /// Lets go of a target that is lost, and says whether it is time for a scan. A pet makes none,
    /// and takes its owner's target.
    pub fn prepare(&mut self, lookout: &Lookout<'_>) -> bool {
        let Lookout { now_ms, me, snapshot, .. } = *lookout;
        let wanted = me.owner.map_or(self.target, |owner| snapshot.living(owner)?.victim());
        let scanner = self.scanner(lookout);
        let seen = wanted.and_then(|id| snapshot.get(id));
        let kept = seen.filter(|it| {
            me.contact.alive && from_afar(scanner, it).is_some() && lookout.look_at(it).is_ok()
        });
        let has_changed =
            wanted.is_some() && kept.is_none_or(|it| it.is_sidelined && !self.was_sidelined);
        self.target = kept.map(UnitSnapshot::id);

        let interval = match (me.view.has_cone(), me.contact.in_combat) {
            // An enemy can cross a cone between two scans.
            (true, _) => 0,
            (false, true) => SCAN_IN_COMBAT_MS,
            (false, false) => SCAN_AT_REST_MS,
        };
        let is_due = self.last_scan_ms.is_none_or(|last_ms| now_ms - last_ms >= interval);
        me.contact.alive && me.owner.is_none() && (is_due || has_changed)
    }

    pub fn scan(&mut self, lookout: &Lookout<'_>, view: &View<'_>, thought: Option<&mut Thought>) {
        let waited_ms = view.me.still_ms.min(view.now_ms - self.chosen_ms);
        let is_held_up = view.arbiter.progress() == Progress::KeptOut && waited_ms >= HOPELESS_MS;
        if let Some(target) = view.target.filter(|it| is_held_up && !it.contact.in_combat) {
            self.blacklist.add(target.id(), view.now_ms);
        }
        let scanner = self.scanner(lookout);
        let chosen = choose(find(scanner, view), view);
        if let Some(thought) = thought {
            thought.scan = Some(record(scanner, lookout, view));
        }
        if std::mem::replace(&mut self.target, chosen) != chosen {
            self.chosen_ms = view.now_ms;
        }
        self.is_disengaged = chosen.is_none() && view.party.attacker.is_some();
        self.was_sidelined =
            chosen.and_then(|id| view.snapshot.get(id)).is_some_and(|it| it.is_sidelined);
        self.last_scan_ms = Some(view.now_ms);
    }

    pub fn scanner(&self, lookout: &Lookout<'_>) -> Scanner<'_, UnitId> {
        let mut scanner = Scanner::new(lookout.me.contact, lookout.me.view.range + LEEWAY);
        scanner.elite_cap = lookout.tuning.elite_cap;
        scanner.ignoring(&self.blacklist, lookout.now_ms)
    }
}

impl RankedTarget {
    /// Sorts the best first. Equals go by their lots, since their ids follow the file's order.
    fn order(&self, choice: TargetChoice) -> impl Ord + use<> {
        let claim = match choice {
            TargetChoice::Best => (self.rank, (self.score * 1000.0).round() as u32),
            TargetChoice::Nearest => (self.rank.min(TargetRank::At(1)), 0),
        };
        (Reverse(claim), hundredths(self.sighting.distance), self.lot)
    }

    /// Only a clearly better claim counts, or two equals would take turns.
    pub fn displaces(&self, current: &Self) -> bool {
        self.rank > current.rank
            || self.rank == current.rank && self.score > current.score + TARGET_MARGIN
    }
}

fn from_afar(mut scanner: Scanner<'_, UnitId>, seen: &UnitSnapshot) -> Option<Sighting<UnitId>> {
    scanner.range = if seen.role.is_some() { scanner.range.max(PURSUIT) } else { f32::INFINITY };
    scanner.assess(&seen.contact).ok()
}

/// The enemies within the scan's range. The target, the group's attackers and the carriers of flags
/// count from farther away. One may come twice.
fn find<'a>(
    scanner: Scanner<'a, UnitId>,
    view: &'a View<'_>,
) -> impl Iterator<Item = RankedTarget> {
    let snapshot = view.snapshot;
    let carriers = snapshot.carriers().filter_map(|id| snapshot.get(id));
    let known = snapshot.attackers_of(view.own).chain(carriers).chain(view.target);
    let known = known.filter_map(move |it| Some((it, from_afar(scanner, it)?)));
    let others = snapshot.open_targets(view.own, scanner.range);
    let others = others.filter_map(move |it| Some((it, scanner.assess(&it.contact).ok()?)));
    known.chain(others).filter(|(enemy, _)| view.knows_of(enemy)).map(|(enemy, sighting)| {
        let (rule, subject) = (view.target_rule_for(enemy), AbilityOnTarget::of_rule(view, enemy));
        RankedTarget {
            sighting,
            rank: rule.map_or(TargetRank::At(sighting.priority.0), |rule| rule.priority),
            score: rule.map_or(1.0, |rule| combine(&rule.consider, |input| subject.read(input))),
            rule: rule.cloned(),
            lot: enemy.lot,
        }
    })
}

fn choose(found: impl Iterator<Item = RankedTarget>, view: &View<'_>) -> Option<UnitId> {
    let (choice, mut current) = (view.tuning.target_choice, None);
    let allowed = found.filter(|it| it.rank != TargetRank::Never).inspect(|it| {
        if choice == TargetChoice::Best
            && view.target.is_some_and(|target| target.id() == it.sighting.id)
        {
            current = Some(it.clone());
        }
    });
    let best = allowed.min_by_key(|it| it.order(choice))?;
    Some(current.filter(|current| !best.displaces(current)).unwrap_or(best).sighting.id)
}

fn record(scanner: Scanner<'_, UnitId>, lookout: &Lookout<'_>, view: &View<'_>) -> ScanRecord {
    let mut ranked: Vec<RankedTarget> = find(scanner, view).collect();
    ranked.order_by_key(|it| (it.order(view.tuning.target_choice), it.sighting.id));
    ranked.dedup_by_key(|it| it.sighting.id);
    let around = view.snapshot.units().within(view.me.at, scanner.range * WATCHED_RANGE_FACTOR);
    let unranked = around
        .filter(|seen| seen.id() != view.id && ranked.iter().all(|it| it.sighting.id != seen.id()));
    let (mut filtered, mut unseen) = (Vec::new(), Vec::new());
    for seen in unranked {
        let is_enemy = seen.contact.alive && seen.contact.team != view.own.contact.team;
        match (lookout.look_at(seen), scanner.assess(&seen.contact)) {
            (Err(why), _) if is_enemy => unseen.push((seen.id(), why)),
            (_, Err(filter)) => filtered.push((seen.id(), filter)),
            _ => {}
        }
    }
    filtered.order_by_key(|&(id, _)| id);
    unseen.order_by_key(|&(id, _)| id);
    ScanRecord { at_ms: view.now_ms, ranked, filtered, unseen, eye: view.own.pose() }
}
