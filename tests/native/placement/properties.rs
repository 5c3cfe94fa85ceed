//! Random sequences of steps and changes, against a plain model.

use proptest::prelude::*;

use super::*;
use crate::support::seeded;

#[derive(Clone, Debug)]
enum Turn {
    Accept {
        is_legacy: bool,
    },
    Seal,
    Change(Change),
    /// One of all the commands so far, for this unit or not.
    Commit {
        command: prop::sample::Index,
        is_loaded: bool,
    },
    Acknowledge,
    Cancel,
}

fn any_turns() -> impl Strategy<Value = Vec<(u8, Turn)>> {
    let changes = [&soft_changes()[..], &[Change::Entity, Change::Session]].concat();
    let turn = prop_oneof![
        2 => any::<bool>().prop_map(|is_legacy| Turn::Accept { is_legacy }),
        3 => Just(Turn::Seal),
        2 => prop::sample::select(changes).prop_map(Turn::Change),
        8 => any::<(prop::sample::Index, bool)>().prop_map(|(command, is_loaded)| Turn::Commit { command, is_loaded }),
        1 => Just(Turn::Acknowledge),
        1 => Just(Turn::Cancel),
    ];
    prop::collection::vec((0..2_u8, turn), 1..60)
}

/// Plays the turns beside a plain model: for each unit, the one command that is good, if any.
fn play(turns: Vec<(u8, Turn)>, check: impl Fn(&Placer<u8>, u8)) {
    const HAND_MADE: usize = 0;
    let (mut placer, mut commands) = (Placer::new(Block::MIDDLE), vec![by_hand()]);
    let mut good = [None; 2];
    for (unit, turn) in turns {
        let good = &mut good[usize::from(unit)];
        match turn {
            Turn::Accept { is_legacy } => {
                (if is_legacy { Placer::accept_legacy } else { Placer::accept })(
                    &mut placer,
                    unit,
                    frame_at(9.0, 9.0),
                );
                *good = is_legacy.then_some(HAND_MADE);
            }
            Turn::Seal => {
                if let Ok(command) =
                    placer.prepare(&unit, Resolution::Absent).and_then(|it| placer.seal(it))
                {
                    *good = Some(commands.len());
                    commands.push(command);
                }
            }
            Turn::Change(change) => {
                placer.note_change(&unit, change);
                *good = None;
            }
            Turn::Commit { command, is_loaded } => {
                let index = command.index(commands.len());
                let outcome = placer.commit(
                    &unit,
                    &commands[index],
                    &mut Field { is_unloaded: !is_loaded, ..Field::default() },
                );
                assert_eq!(outcome.is_ok(), *good == Some(index), "{outcome:?}");
                good.take_if(|_| matches!(outcome, Ok(Commit::Placed(..))));
            }
            Turn::Acknowledge => placer.acknowledge(&unit),
            Turn::Cancel => {
                placer.cancel(&unit);
                *good = None;
            }
        }
        check(&placer, unit);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_sequence_commits_a_stale_command(turns in any_turns()) {
        play(turns, |placer, _| {
            let operations = (0..2).filter(|unit| placer.stage(unit).is_some()).count();
            assert!(placer.authority_entries() <= operations);
        });
    }

    /// Preparing takes no terrain and no unit, so the placer is all that it could change.
    #[test]
    fn preparing_changes_nothing(turns in any_turns()) {
        play(turns, |placer, unit| {
            let before = placer.clone();
            let movers = [(); 2].map(|()| placer.prepare(&unit, Resolution::Absent).map(|it| it.mover().clone()));
            assert_eq!((placer, &movers[0]), (&before, &movers[1]));
        });
    }
}
