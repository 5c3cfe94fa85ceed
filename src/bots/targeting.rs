//! When a bot scans, and what it makes of the result.

use std::cmp::Reverse;

use serde::Serialize;

use super::{ScanRecord, TargetChoice, Thought, Tuning};
use crate::perception::{Blacklist, Scanner, Sighting};
use crate::scoring::Role;
use crate::sorting::Sort;
use crate::world::{LEEWAY, Party, Snapshot, UnitId, UnitSnapshot, hundredths};

const SCAN_IN_COMBAT_MS: u32 = 500;
const SCAN_AT_REST_MS: u32 = 2000;
/// Another bot that gets this many yards away is let go. Enemies come back by themselves.
const PURSUIT: f32 = 40.0;
const STANDING_MS: u32 = 500;
/// A watched scan also lists what lies this many times its range away, to show why it was left out.
const WATCHED_RANGE_FACTOR: f32 = 4.0;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Targeting {
    pub target: Option<UnitId>,
    /// When a scan last changed the target.
    pub chosen_ms: u32,
    pub blacklist: Blacklist<UnitId>,
    last_scan_ms: Option<u32>,
}

/// What a scan needs to know.
pub(super) struct Lookout<'a> {
    pub now_ms: u32,
    pub me: &'a UnitSnapshot,
    pub party: &'a Party,
    pub snapshot: &'a Snapshot,
    pub range: f32,
    pub tuning: &'a Tuning,
    pub is_resting: bool,
}

impl Targeting {
    pub fn update(&mut self, lookout: &Lookout<'_>, thought: Option<&mut Thought>) {
        let Lookout { now_ms, me, party, snapshot, .. } = *lookout;
        let scanner = self.scanner(lookout);
        // A target that has been chosen, or that attacks the group, counts from farther away.
        let sight = |id: Option<UnitId>| {
            let (seen, mut wider) = (snapshot.get(id?)?, scanner);
            wider.range =
                if seen.role.is_some() { scanner.range.max(PURSUIT) } else { f32::INFINITY };
            wider.assess(&seen.contact).ok()
        };
        if let Some(owner) = me.owner {
            self.target =
                sight(snapshot.living(owner).and_then(UnitSnapshot::victim)).map(|it| it.id);
            return;
        }
        let current = sight(self.target);

        let interval = if me.contact.in_combat { SCAN_IN_COMBAT_MS } else { SCAN_AT_REST_MS };
        let is_due = self.last_scan_ms.is_none_or(|last_ms| now_ms - last_ms >= interval);
        let has_lost_target = self.target.is_some() && current.is_none();
        if !is_due && !has_lost_target {
            return;
        }
        if let Some(thought) = thought {
            thought.scan = Some(record(&scanner, snapshot, now_ms));
        }
        // Only a higher claim displaces the current target, or two equals would take turns.
        let claim = |sighting: &Sighting<UnitId>| {
            // One that is still running is for a taunt; chasing it only leads the tank astray.
            let standing = snapshot
                .get(sighting.id)
                .filter(|it| it.still_ms >= STANDING_MS && it.role.is_none());
            let victim = standing.and_then(|it| snapshot.get(it.victim()?));
            let is_loose = victim.is_some_and(|it| it.role != me.role);
            // One that an ally has put out of the fight can wait.
            let is_active = snapshot.get(sighting.id).is_some_and(|it| !it.is_sidelined);
            (sighting.priority, me.role == Some(Role::Tank) && is_loose, is_active)
        };
        let can_be_left_alone = |sighting: &Sighting<UnitId>| {
            let aggro_range = snapshot.get(sighting.id).map_or(0.0, |it| it.aggro_range);
            lookout.is_resting && aggro_range > 0.0 && sighting.distance > aggro_range
        };
        let in_sight = || {
            let possible = snapshot.possible_targets(me, scanner.range);
            possible.filter_map(|it| scanner.assess(&it.contact).ok())
        };
        let best = (in_sight().chain(sight(party.attacker)))
            .filter(|it| !can_be_left_alone(it))
            .min_by_key(|it| (Reverse(claim(it)), nearness(it, snapshot)));
        // A tank that left its boss would drag it across the room.
        let holds = |it: &UnitSnapshot| {
            me.role == Some(Role::Tank) && it.contact.boss && it.victim() == Some(me.id())
        };
        let chosen = match (current, best) {
            _ if lookout.tuning.target_choice == TargetChoice::Nearest => {
                let nearest = in_sight().min_by_key(|it| nearness(it, snapshot));
                let nearest = sight(nearest.map(|it| it.id));
                nearest.filter(|it| !can_be_left_alone(it)).or(sight(party.attacker))
            }
            (Some(current), _) if snapshot.get(current.id).is_some_and(holds) => Some(current),
            (Some(current), Some(best)) if claim(&best) > claim(&current) => Some(best),
            _ => current.or(best),
        };
        let target = chosen.map(|sighting| sighting.id);
        if std::mem::replace(&mut self.target, target) != target {
            self.chosen_ms = now_ms;
        }
        self.last_scan_ms = Some(now_ms);
    }

    pub fn scanner(&self, lookout: &Lookout<'_>) -> Scanner<'_, UnitId> {
        let mut scanner = Scanner::new(lookout.me.contact, lookout.range + LEEWAY);
        scanner.elite_cap = lookout.tuning.elite_cap;
        scanner.ignoring(&self.blacklist, lookout.now_ms)
    }
}

/// Sorts the nearest first. Equals go by their lots, since their ids follow the file's order.
fn nearness(sighting: &Sighting<UnitId>, snapshot: &Snapshot) -> (i32, Option<u32>) {
    (hundredths(sighting.distance), snapshot.get(sighting.id).map(|it| it.lot))
}

fn record(scanner: &Scanner<'_, UnitId>, snapshot: &Snapshot, at_ms: u32) -> ScanRecord {
    let mut scan = ScanRecord { at_ms, ranked: Vec::new(), filtered: Vec::new() };
    let around = snapshot.units().within(scanner.observer.at, scanner.range * WATCHED_RANGE_FACTOR);
    for seen in around.filter(|seen| seen.id() != scanner.observer.id) {
        match scanner.assess(&seen.contact) {
            Ok(sighting) => scan.ranked.push(sighting),
            Err(filter) => scan.filtered.push((seen.id(), filter)),
        }
    }
    scan.ranked.order_by_key(|it| (Reverse(it.priority), nearness(it, snapshot)));
    scan.filtered.order_by_key(|&(id, _)| id);
    scan
}
