//! The grid, its two buffers, and the scanner.

use arbiter_arena::perception::{
    Blacklist, Contact, Filter, Grid, GroupId, Scanner, SnapshotGrid, Team, Victim,
};
use glam::Vec2;
use proptest::prelude::*;

use crate::support::seeded;

const PARTY: Option<GroupId> = Some(GroupId(1));

fn bot() -> Contact<u32> {
    let mut bot = Contact::new(0, Vec2::ZERO, Team(0));
    bot.group = PARTY;
    bot
}

fn enemy(id: u32, x: f32, change: impl FnOnce(&mut Contact<u32>)) -> Contact<u32> {
    let mut enemy = Contact::new(id, Vec2::X * x, Team(1));
    change(&mut enemy);
    enemy
}

fn attack_ally(enemy: &mut Contact<u32>) {
    enemy.in_combat = true;
    enemy.victim = Some(Victim { id: 77, group: PARTY });
}

fn grid(units: &[Contact<u32>]) -> Grid<Contact<u32>> {
    let mut grid = Grid::default();
    grid.rebuild(units.iter().copied());
    grid
}

#[test]
fn readers_see_nothing_of_a_write_until_the_swap() {
    let (mut snapshots, scanner) = (SnapshotGrid::default(), Scanner::new(bot(), 30.0));
    snapshots.write([enemy(1, 5.0, |_| {})]);
    assert_eq!(scanner.best(snapshots.published()), None);
    snapshots.swap();
    snapshots.write([enemy(2, 5.0, |_| {})]);
    assert_eq!(scanner.best(snapshots.published()), Some(1));
    snapshots.swap();
    assert_eq!(scanner.best(snapshots.published()), Some(2));
}

#[test]
fn priorities_follow_the_table_and_the_elite_cap_breaks_it() {
    type Change = fn(&mut Contact<u32>);
    // What it is doing; its priority; as an elite; as an elite under the pitfall.
    let table: [(Change, [u8; 3]); 5] = [
        (|_| {}, [2, 4, 4]),
        (|it| it.in_combat = true, [4, 6, 6]),
        (|it| it.caster = true, [8, 8, 6]),
        (attack_ally, [10, 10, 6]),
        (|it| it.boss = true, [10, 10, 10]),
    ];
    for (change, expected) in table {
        let priorities = [(false, false), (true, false), (true, true)].map(|(elite, elite_cap)| {
            let (mut unit, mut scanner) = (enemy(1, 5.0, change), Scanner::new(bot(), 30.0));
            unit.elite = elite;
            scanner.elite_cap = elite_cap;
            scanner.assess(&unit).unwrap().priority.0
        });
        assert_eq!(priorities, expected);
    }
}

#[test]
fn targets_rank_by_priority_then_distance_then_id() {
    let units = [
        enemy(1, 2.0, |_| {}),
        enemy(2, 25.0, attack_ally),
        enemy(4, 9.0, attack_ally),
        enemy(3, -9.0, attack_ally),
    ];
    let (grid, scanner) = (grid(&units), Scanner::new(bot(), 30.0));
    assert_eq!(
        (scanner.all(&grid).count(), scanner.nearest(&grid), scanner.best(&grid)),
        (4, Some(1), Some(3))
    );
}

#[test]
fn each_filter_gives_its_reason() {
    let filter = |unit| Scanner::new(bot(), 30.0).assess(&unit).err();
    assert_eq!(filter(enemy(1, 5.0, |it| it.alive = false)), Some(Filter::Dead));
    assert_eq!(filter(enemy(1, 5.0, |it| it.team = Team(0))), Some(Filter::Friendly));
    let stranger = Some(Victim { id: 9, group: None });
    assert_eq!(filter(enemy(1, 5.0, |it| it.victim = stranger)), Some(Filter::FightingStranger));
    assert_eq!(filter(enemy(1, 5.0, |it| it.level = 11)), None);
    let mut mighty = enemy(1, 5.0, |it| it.level = 12);
    assert_eq!(filter(mighty), Some(Filter::TooHighLevel));
    attack_ally(&mut mighty);
    assert_eq!(filter(mighty), None);
    assert_eq!(filter(enemy(1, 30.0, |_| {})), None);
    assert_eq!(filter(enemy(1, 30.01, |_| {})), Some(Filter::OutOfRange));
}

#[test]
fn the_blacklist_forgives_after_30_s() {
    let mut blacklist = Blacklist::default();
    blacklist.add(1, 1000);
    for (now_ms, filter) in [(30_999, Some(Filter::Blacklisted)), (31_000, None)] {
        let scanner = Scanner::new(bot(), 30.0).ignoring(&blacklist, now_ms);
        assert_eq!(scanner.assess(&enemy(1, 5.0, |_| {})).err(), filter);
    }
}

/// Whole numbers often, since they fall on cell borders and exactly at the range.
fn any_place() -> impl Strategy<Value = Vec2> {
    let coordinate = || {
        prop_oneof![4 => (-40..40_i8).prop_map(f32::from), 4 => -60.0..60.0_f32,
        1 => -5000.0..5000.0_f32]
    };
    (coordinate(), coordinate()).prop_map(Vec2::from)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_grid_equals_a_brute_force_search(
        scenes in prop::collection::vec(prop::collection::vec(any_place(), 0..120), 1..3),
        cell_size in 1.0..40.0_f32,
        centre in any_place(),
        radius in prop_oneof![(0..50_u8).prop_map(f32::from), 0.0..8000.0_f32],
    ) {
        let mut grid = Grid::with_cell_size(cell_size);
        for places in scenes {
            let units: Vec<_> = (0..).zip(places).map(|(id, at)| Contact::<u32>::new(id, at, Team(1))).collect();
            grid.rebuild(units.iter().copied());
            let mut found: Vec<u32> = grid.within(centre, radius).map(|unit| unit.id).collect();
            found.sort_unstable();
            let near = units.iter().filter(|unit| unit.at.distance_squared(centre) <= radius * radius);
            prop_assert_eq!(found, near.map(|unit| unit.id).collect::<Vec<_>>());
        }
    }
}
