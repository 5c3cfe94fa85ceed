//! The placement design's contract. The module's docs say which rule each test is for.

mod properties;

use arbiter_arena::glam::{Quat, Vec2, Vec3};
use arbiter_arena::placement::*;

const UNIT: u8 = 7;
const OWN: SetupId = SetupId(3);

/// A wall down x = 0, and perhaps nothing loaded. It counts the dice that are rolled.
#[derive(Clone, Debug, Default, PartialEq)]
struct Field {
    is_unloaded: bool,
    wall_half_width: f32,
    rolls: u32,
}

impl Terrain for Field {
    fn is_loaded(&self, _: CellId) -> bool {
        !self.is_unloaded
    }

    fn obstacle(&self, centre: Vec2, radius: f32) -> Option<Obstacle> {
        (centre.x.abs() < self.wall_half_width + radius).then_some(Obstacle::Wall)
    }

    fn can_slide(&self, _: Vec2, _: Vec2) -> bool {
        true
    }

    fn roll(&mut self) -> f32 {
        self.rolls += 1;
        0.5 + self.rolls as f32 / 100.0
    }
}

fn unloaded() -> Field {
    Field { is_unloaded: true, ..Field::default() }
}

fn frame_at(x: f32, y: f32) -> Frame {
    Frame::new(Position::from_world(Vec2::new(x, y), Block::MIDDLE).unwrap())
}

fn with_body(physics_scale: Option<f32>, spawn_scale: Option<f32>) -> Frame {
    let mut frame = frame_at(40.0, 30.0);
    frame.description = Description { setup: Some(OWN), physics_scale, spawn_scale };
    frame
}

fn setup(radii: &[f32]) -> Setup {
    let spheres = radii.iter().map(|&radius| Sphere { centre: Vec3::X, radius }).collect();
    Setup { spheres, step_up: 0.5, step_down: 1.5 }
}

fn placer_with(frame: Frame) -> Placer<u8> {
    let mut placer = Placer::new(Block::MIDDLE);
    placer.accept(UNIT, frame);
    placer
}

fn sealed(placer: &mut Placer<u8>) -> Command {
    placer.seal(placer.prepare(&UNIT, Resolution::Absent).unwrap()).unwrap()
}

fn commit(placer: &mut Placer<u8>, command: &Command) -> Result<Commit, Refusal> {
    placer.commit(&UNIT, command, &mut Field::default())
}

fn by_hand() -> Command {
    Command::by_hand(Mover::new(&frame_at(0.0, 0.0), Resolution::Absent).unwrap())
}

fn soft_changes() -> [Change; 5] {
    let (mut hidden, mut missile) = (PhysicsState::default(), PhysicsState::default());
    hidden.no_draw = true;
    missile.missile = true;
    let scaled = Description { spawn_scale: Some(2.0), ..Description::default() };
    [
        Change::Velocity(Vec3::X),
        Change::WireState(missile),
        Change::FinalState(hidden),
        Change::Description(scaled),
        Change::Create,
    ]
}

#[test]
fn the_accepted_position_is_the_one_that_is_committed() {
    let (first, second) = (frame_at(40.0, 30.0), frame_at(-9.0, 2.0));
    let mut placer = placer_with(first);
    let command = sealed(&mut placer);
    assert_eq!(placer.operation(&UNIT).unwrap().1, &first);
    assert!(
        matches!(commit(&mut placer.clone(), &command), Ok(Commit::Placed(_, at)) if at == first.position)
    );
    placer.accept(UNIT, second);
    assert_eq!(commit(&mut placer, &command), Err(Refusal::Replaced));
}

#[test]
fn world_coordinates_follow_the_live_centre() {
    let mut frame = frame_at(-0.3, 200.0);
    frame.position.local.z = 12.5;
    frame.position.rotation = Quat::from_rotation_x(1.0);
    assert_eq!(frame.position.in_world(Block::MIDDLE), Vec2::new(-0.3, 200.0));
    assert_eq!(frame.position.in_world(Block(126, 128)), Vec2::new(191.7, 8.0));

    let mut placer = placer_with(frame);
    let command = sealed(&mut placer);
    let outcome =
        placer.commit(&UNIT, &command, &mut Field { wall_half_width: 1.0, ..Field::default() });
    let Ok(Commit::Placed(landing, position)) = outcome else { panic!("{outcome:?}") };
    assert_eq!(
        (landing.way, position.local.z, position.rotation),
        (Way::Slid, 12.5, frame.position.rotation)
    );
}

#[test]
fn cells_are_numbered_by_column_and_row() {
    let cases = [
        ([0.0, 0.0], "0x7F7F0001"),
        ([40.0, 30.0], "0x7F7F000A"),
        ([191.9, 191.9], "0x7F7F0040"),
        ([192.0, -1e-20], "0x807E0008"),
    ];
    for ([x, y], id) in cases {
        let cell = frame_at(x, y).position.cell;
        assert_eq!(cell.to_string(), id);
        assert_eq!(cell.corner(Block::MIDDLE), (Vec2::new(x, y) / CELL_SIZE).floor() * CELL_SIZE);
    }
    assert_eq!(
        [1e9, f32::NAN].map(|x| Position::from_world(Vec2::new(x, 0.0), Block::MIDDLE)),
        [None, None]
    );
}

#[test]
fn a_resolution_has_to_be_of_the_units_own_setup() {
    let (placer, shape) = (placer_with(with_body(None, None)), setup(&[1.0]));
    let refusal = |resolution| placer.prepare(&UNIT, resolution).err();
    assert_eq!(refusal(Resolution::Unavailable(OWN)), Some(Refusal::SetupUnavailable));
    assert_eq!(refusal(Resolution::Loaded(OWN, &shape)), None);
    for wrong in [
        Resolution::Absent,
        Resolution::Loaded(SetupId(4), &shape),
        Resolution::Unavailable(SetupId(4)),
    ] {
        assert_eq!(refusal(wrong), Some(Refusal::WrongSetup));
    }
    assert_eq!(
        Mover::new(&frame_at(0.0, 0.0), Resolution::Loaded(OWN, &shape)),
        Err(Refusal::WrongSetup)
    );
}

#[test]
fn an_empty_setup_keeps_its_scaled_steps() {
    let empty =
        Mover::new(&with_body(Some(2.0), None), Resolution::Loaded(OWN, &setup(&[]))).unwrap();
    let absent = by_hand();
    assert_eq!(
        [empty.step_up, empty.step_down, absent.mover().step_up, absent.mover().step_down],
        [1.0, 3.0, 0.0, 0.0]
    );
}

#[test]
fn all_spheres_are_kept_and_two_are_used() {
    let mover = |radii| {
        Mover::new(&with_body(Some(2.0), None), Resolution::Loaded(OWN, &setup(radii))).unwrap()
    };
    assert_eq!(mover(&[3.0, 1.0, 2.0]).spheres, setup(&[3.0, 1.0, 2.0]).spheres);
    assert_eq!(
        mover(&[3.0, 1.0, 2.0]).used_spheres().map(|it| it.radius).collect::<Vec<_>>(),
        [6.0, 2.0]
    );
    let dummy = Sphere { centre: Vec3::new(0.0, 0.0, 0.1), radius: 0.1 };
    for bodiless in [&mover(&[]), by_hand().mover()] {
        assert_eq!(
            (bodiless.spheres.len(), bodiless.used_spheres().collect::<Vec<_>>()),
            (0, vec![dummy])
        );
    }
}

#[test]
fn scale_has_its_precedence() {
    let mover = |physics, spawn| {
        Mover::new(&with_body(physics, spawn), Resolution::Loaded(OWN, &setup(&[1.0]))).unwrap()
    };
    let scales = [
        (Some(2.0), Some(3.0)),
        (None, Some(3.0)),
        (None, None),
        (Some(0.0), Some(3.0)),
        (Some(-2.0), None),
    ];
    assert_eq!(
        scales.map(|(physics, spawn)| mover(physics, spawn).scale),
        [2.0, 3.0, 1.0, 0.0, -2.0]
    );
    assert_eq!(
        mover(Some(-2.0), None).used_spheres().next(),
        Some(Sphere { centre: Vec3::X * -2.0, radius: 2.0 })
    );

    let mut bodiless = with_body(Some(f32::NAN), None);
    bodiless.description.setup = None;
    assert_eq!(
        placer_with(bodiless).prepare(&UNIT, Resolution::Absent).unwrap().mover().scale,
        1.0
    );
}

#[test]
fn only_classifications_become_flags() {
    let mover = |set: fn(&mut PhysicsState)| {
        let mut frame = frame_at(0.0, 0.0);
        set(&mut frame.state);
        Mover::new(&frame, Resolution::Absent).unwrap()
    };
    let plain = mover(|_| {});
    assert_eq!((plain.flags, plain.is_ethereal, plain.steps_down), (Flags::default(), false, true));
    assert_eq!(
        mover(|it| [it.contact, it.on_walkable, it.path_clipped, it.free_rotate, it.edge_slide] =
            [true; 5]),
        plain
    );
    let classified = mover(|it| {
        [it.player, it.player_killer, it.player_killer_lite, it.impenetrable] = [true; 4]
    });
    assert_eq!(
        classified.flags,
        Flags { player: true, player_killer: true, player_killer_lite: true, impenetrable: true }
    );
    assert_eq!(
        mover(|it| [it.ethereal, it.missile] = [true; 2]),
        Mover { is_ethereal: true, steps_down: false, ..plain }
    );
}

#[test]
fn only_the_sealed_command_commits_and_only_once() {
    let mut placer = placer_with(frame_at(40.0, 30.0));
    placer.note_change(&UNIT, Change::Velocity(Vec3::X));
    let (stale, stale_preparation) =
        (sealed(&mut placer), placer.prepare(&UNIT, Resolution::Absent).unwrap());
    placer.note_change(&UNIT, Change::Velocity(Vec3::X * 2.0));
    placer.note_change(&UNIT, Change::Velocity(Vec3::X));
    assert_eq!(placer.seal(stale_preparation).err(), Some(Refusal::Stale(Authority::Velocity)));

    let (twin, good) = (sealed(&mut placer), sealed(&mut placer));
    let copied = Command::by_hand(good.mover().clone());
    assert!([&stale, &twin, &copied].iter().all(|it| it.mover() == good.mover()));
    let refusals = [&stale, &twin, &copied].map(|it| commit(&mut placer, it).unwrap_err());
    assert_eq!(
        refusals,
        [Refusal::Stale(Authority::Velocity), Refusal::Superseded, Refusal::Unsealed]
    );

    let mut checkpoint = placer.clone();
    assert!(commit(&mut placer, &good).is_ok() && commit(&mut checkpoint, &good).is_ok());
    assert_eq!(commit(&mut placer, &good), Err(Refusal::NoOperation));
}

#[test]
fn each_change_during_a_wait_has_its_effect() {
    let after = |change| {
        let mut placer = placer_with(frame_at(40.0, 30.0));
        let command = sealed(&mut placer);
        assert_eq!(placer.commit(&UNIT, &command, &mut unloaded()), Ok(Commit::Deferred));
        assert_eq!(placer.stage(&UNIT), Some(Stage::WaitingForCell));
        placer.note_change(&UNIT, change);
        (placer.stage(&UNIT), commit(&mut placer, &command).unwrap_err())
    };
    for change in soft_changes() {
        assert_eq!(
            after(change),
            (Some(Stage::AwaitingPreparation), Refusal::Stale(change.authority()))
        );
    }
    assert_eq!([Change::Entity, Change::Session].map(after), [(None, Refusal::NoOperation); 2]);
}

#[test]
fn a_legacy_operation_is_promoted_for_good() {
    let mut placer = Placer::new(Block::MIDDLE);
    placer.accept_legacy(UNIT, frame_at(40.0, 30.0));
    assert_eq!(placer.commit(&UNIT, &by_hand(), &mut unloaded()), Ok(Commit::Deferred));
    assert!(placer.authority_entries() == 0 && commit(&mut placer.clone(), &by_hand()).is_ok());

    placer.note_change(&UNIT, Change::Create);
    assert_eq!(commit(&mut placer, &by_hand()), Err(Refusal::Unsealed));
    let command = sealed(&mut placer);
    assert_eq!(placer.commit(&UNIT, &command, &mut unloaded()), Ok(Commit::Deferred));
    assert_eq!(commit(&mut placer, &by_hand()), Err(Refusal::Unsealed));
    assert!(commit(&mut placer, &command).is_ok());
}

#[test]
fn an_authority_entry_dies_with_its_operation() {
    type Ending = fn(&mut Placer<u8>);
    let endings: [Ending; 6] = [
        |it| {
            it.accept_legacy(UNIT, frame_at(1.0, 1.0));
        },
        |it| {
            let command = sealed(it);
            commit(it, &command).unwrap();
            assert_eq!(it.authority_entries(), 1);
            it.acknowledge(&UNIT);
        },
        |it| it.cancel(&UNIT),
        |it| it.note_change(&UNIT, Change::Entity),
        |it| it.note_change(&UNIT, Change::Session),
        Placer::reset,
    ];
    for end in endings {
        let mut placer = placer_with(frame_at(40.0, 30.0));
        placer.acknowledge(&UNIT);
        assert_eq!(placer.authority_entries(), 1);
        end(&mut placer);
        assert_eq!(placer.authority_entries(), 0);
    }
}

#[test]
fn preparation_checks_what_will_be_used() {
    type Damage = fn(&mut Frame, &mut Setup);
    // With the refusal of a preparation, and whether a legacy call is refused too.
    let cases: [(Damage, Option<Refusal>, bool); 8] = [
        (|frame, _| frame.position.local.z = f64::NAN, Some(Refusal::BadPosition), true),
        (|frame, _| frame.position.cell.number = 64, Some(Refusal::BadPosition), false),
        (
            |frame, _| frame.position.rotation = Quat::IDENTITY * 2.0,
            Some(Refusal::BadPosition),
            false,
        ),
        (|_, shape| shape.spheres[1].radius = f32::INFINITY, Some(Refusal::BadBody), true),
        (|_, shape| shape.spheres[2].radius = f32::NAN, None, false),
        (|_, shape| shape.step_down = f32::NAN, Some(Refusal::BadBody), false),
        (|frame, _| frame.search.tries = 21, Some(Refusal::BadSearch), false),
        (|frame, _| frame.search.scatter.x = f32::NAN, Some(Refusal::BadSearch), false),
    ];
    for (index, (damage, refusal, is_refused_as_legacy)) in cases.into_iter().enumerate() {
        let (mut frame, mut shape) = (with_body(None, None), setup(&[1.0; 3]));
        damage(&mut frame, &mut shape);
        let (mut placer, resolution) = (placer_with(frame), Resolution::Loaded(OWN, &shape));
        assert_eq!(placer.prepare(&UNIT, resolution).err(), refusal, "case {index}");
        placer.accept_legacy(UNIT, frame);
        let command = Command::by_hand(Mover::new(&frame, resolution).unwrap());
        assert_eq!(commit(&mut placer, &command).is_err(), is_refused_as_legacy, "case {index}");
    }
}

#[test]
fn a_blocked_spot_slides_then_scatters_then_fails() {
    let outcome = |wall_half_width| {
        let (mut placer, mut field) =
            (placer_with(frame_at(0.0, 5.0)), Field { wall_half_width, ..Field::default() });
        let command = sealed(&mut placer);
        let found = placer.commit(&UNIT, &command, &mut field).map(|it| match it {
            Commit::Placed(landing, _) => (landing.way, (landing.at.x * 100.0).round()),
            Commit::Deferred => panic!("it is loaded"),
        });
        (found, field.rolls, placer.stage(&UNIT))
    };
    assert_eq!(outcome(3.8), (Ok((Way::Slid, 400.0)), 0, Some(Stage::Committed)));
    assert_eq!(outcome(4.0), (Ok((Way::Scattered(14), 432.0)), 28, Some(Stage::Committed)));
    assert_eq!(outcome(9.0), (Err(Refusal::NoRoom(Obstacle::Wall)), 40, None));
}
