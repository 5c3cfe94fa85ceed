//! Robots that look about them: at each other from two threads, and at a balloon. Lengths are in pixels.

use arbiter_arena::glam::Vec2;
use arbiter_arena::perception::{Contact, Scanner, SnapshotGrid, Team};

pub const FRAME_MS: u32 = 16;
const SIGHT: f32 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// A thread locks each robot that it reads.
    Locks,
    Snapshot,
}

/// Two robots, numbered 0 and 1. Each has a thread that looks at the other, a line at a time.
pub struct Threads {
    pub method: Method,
    /// For each thread, how many lines of its present look it has run.
    pub lines_run: [usize; 2],
    /// For each robot, the thread that holds its lock.
    pub holders: [Option<usize>; 2],
    /// For each thread, the robot whose lock it is waiting for.
    pub awaited: [Option<usize>; 2],
    /// For each thread, the id that its present look has found.
    pub found: [Option<usize>; 2],
    snapshot: SnapshotGrid<Contact<usize>>,
}

impl Threads {
    /// The lines in one look, by either method.
    pub const LINES: usize = 3;

    pub fn new(method: Method) -> Self {
        let mut snapshot = SnapshotGrid::default();
        snapshot.write([0, 1].map(Self::contact));
        snapshot.swap();
        let (holders, awaited, found) = Default::default();
        Self { method, lines_run: [0; 2], holders, awaited, found, snapshot }
    }

    /// Runs a thread's next line, unless that has to wait for a lock.
    pub fn step(&mut self, thread: usize) {
        let (line, other) = (self.lines_run[thread] % Self::LINES, 1 - thread);
        if line == 0 {
            self.found[thread] = None;
        }
        self.lines_run[thread] = line;
        match (self.method, line) {
            (Method::Locks, 0 | 1) => {
                let robot = if line == 0 { thread } else { other };
                if self.holders[robot].is_some() {
                    self.awaited[thread] = Some(robot);
                    return;
                }
                self.holders[robot] = Some(thread);
                self.awaited[thread] = None;
            }
            (Method::Locks, _) => {
                self.found[thread] = Some(other);
                self.holders = [None; 2];
                // A thread that was waiting gets its lock.
                if self.awaited[other].is_some() {
                    self.step(other);
                }
            }
            (Method::Snapshot, 1) => {
                let scanner = Scanner::new(Self::contact(thread), SIGHT);
                self.found[thread] = scanner.nearest(self.snapshot.published());
            }
            (Method::Snapshot, _) => {}
        }
        self.lines_run[thread] = line + 1;
    }

    pub fn is_deadlocked(&self) -> bool {
        self.awaited.iter().all(Option::is_some)
    }

    fn contact(robot: usize) -> Contact<usize> {
        Contact::new(robot, Vec2::X * 100.0 * robot as f32, Team(robot as u8))
    }
}

pub const ROBOT: Vec2 = Vec2::new(240.0, 215.0);
pub const BALLOON_RADIUS: f32 = 19.0;
/// The balloon drifts to and fro between these two places.
const COURSE: [Vec2; 2] = [Vec2::new(60.0, 70.0), Vec2::new(420.0, 70.0)];
/// Pixels a second.
const DRIFT: f32 = 80.0;
const NEW_BALLOON_MS: u32 = 3000;

/// A robot that aims at a balloon, of which it knows only from snapshots.
pub struct Range {
    pub snapshot_every_ms: u32,
    /// The id and the place of the real balloon. Each new one has a new id.
    pub balloon: Option<(u32, Vec2)>,
    /// The balloon that the robot has chosen, as the snapshot has it.
    pub target: Option<Contact<u32>>,
    /// The farthest that its aim has been from the balloon.
    pub worst_miss: f32,
    /// Whether it has handed back the id of the balloon that was last popped.
    pub has_lookup_failed: bool,
    pub snapshot_age_ms: u32,
    snapshot: SnapshotGrid<Contact<u32>>,
    pops: u32,
    due_ms: u32,
    now_ms: u32,
}

impl Range {
    pub fn new(snapshot_every_ms: u32) -> Self {
        let mut range = Self {
            snapshot_every_ms,
            balloon: None,
            target: None,
            worst_miss: 0.0,
            has_lookup_failed: false,
            snapshot_age_ms: snapshot_every_ms,
            snapshot: SnapshotGrid::default(),
            pops: 0,
            due_ms: 0,
            now_ms: 0,
        };
        range.step();
        range
    }

    pub fn pop_balloon(&mut self) {
        if self.balloon.take().is_some() {
            self.pops += 1;
            self.has_lookup_failed = false;
            self.due_ms = self.now_ms + NEW_BALLOON_MS;
        }
    }

    pub fn step(&mut self) {
        self.now_ms += FRAME_MS;
        self.move_balloon();
        self.snapshot_age_ms += FRAME_MS;
        if self.snapshot_age_ms >= self.snapshot_every_ms {
            self.snapshot.write(self.balloon.map(|(id, at)| Contact::new(id, at, Team(1))));
            self.snapshot.swap();
            self.snapshot_age_ms = 0;
        }
        let seen = self.snapshot.published();
        let id = Scanner::new(Contact::new(0, ROBOT, Team(0)), SIGHT).nearest(seen);
        self.target = seen.items().iter().find(|it| Some(it.id) == id).copied();

        self.has_lookup_failed |= self.target.is_some() && self.find_target().is_none();
        if let Some((target, at)) = self.target.zip(self.find_target()) {
            self.worst_miss = self.worst_miss.max(target.at.distance(at));
        }
    }

    /// The main thread looks the robot's id up in the real world, where the balloon may be gone.
    pub fn find_target(&self) -> Option<Vec2> {
        let (id, at) = self.balloon?;
        (self.target?.id == id).then_some(at)
    }

    fn move_balloon(&mut self) {
        let length = COURSE[0].distance(COURSE[1]);
        let drifted = (self.now_ms as f32 / 1000.0 * DRIFT + length / 4.0) % (2.0 * length);
        let at = COURSE[1].move_towards(COURSE[0], (drifted - length).abs());
        self.balloon = (self.now_ms >= self.due_ms).then_some((self.pops + 1, at));
    }
}
