//! Four robots whose updates run on three workers, while the main thread keeps the world turning.

use arbiter_arena::scheduling::{
    Config, Fault, Job, Micros, Outcome, Scheduler, SessionId, Strategy, Tier, WorkerState,
};

pub const FRAME_MS: u32 = 16;
pub const WATCHDOG_MS: u32 = 1500;
const WORKERS: u32 = 3;
const UPDATE_MS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    Sound,
    Hung,
    Removed,
}

pub struct Robot {
    pub condition: Condition,
    /// Whether the last tick brought it a result. Without one it stands still.
    pub has_orders: bool,
    pub walked_ms: u32,
    session: SessionId,
}

pub struct World {
    pub robots: [Robot; 4],
    /// For how long the world itself has been moving.
    pub turned_ms: u32,
    /// How long after the start of its tick the last result was used.
    pub result_delay: Micros,
    pub config: Config,
    scheduler: Scheduler<usize>,
    clock: Micros,
}

impl World {
    pub fn new(strategy: Strategy) -> Self {
        let mut config = Config::default();
        config.strategy = strategy;
        config.workers = WORKERS;
        config.watchdog_ms = WATCHDOG_MS;
        // A plain wait, which never gives up.
        config.barrier_retries = u32::MAX;
        let mut scheduler = Scheduler::default();
        let robots = std::array::from_fn(|index| Robot {
            condition: Condition::Sound,
            has_orders: true,
            walked_ms: 0,
            session: scheduler.connect(index),
        });
        let (result_delay, clock) = Default::default();
        let mut world = Self { robots, turned_ms: 0, result_delay, config, scheduler, clock };
        world.step();
        world
    }

    /// The next update of one robot never ends, unless every worker is already lost to one.
    pub fn hang_a_robot(&mut self) {
        if self.robots.len() - self.count(Condition::Sound) < self.workers().len()
            && let Some(robot) = self.robots.iter_mut().find(|it| it.condition == Condition::Sound)
        {
            robot.condition = Condition::Hung;
        }
    }

    pub fn step(&mut self) {
        self.clock += Micros::from_ms(FRAME_MS);
        if self.clock >= self.scheduler.now() {
            self.tick();
        }
        if self.waited() > Micros::TICK {
            return;
        }
        self.turned_ms += FRAME_MS;
        for robot in self.robots.iter_mut().filter(|it| it.has_orders) {
            robot.walked_ms += FRAME_MS;
        }
    }

    fn tick(&mut self) {
        for robot in &mut self.robots {
            let fault = (robot.condition == Condition::Hung).then_some(Fault::Hang);
            let job = Job::new(Tier::Urgent, Micros::from_ms(UPDATE_MS)).with_fault(fault);
            self.scheduler.submit(robot.session, job, &self.config);
            robot.has_orders = false;
        }
        let report = self.scheduler.run_tick(&self.config);
        for removal in &report.removed {
            self.robots[removal.bot].condition = Condition::Removed;
        }
        for run in report.ended.iter().filter(|run| run.outcome() == Outcome::Done) {
            for robot in self.robots.iter_mut().filter(|it| it.session == run.session()) {
                robot.has_orders = true;
            }
            let was_waited_for = run.ends() <= report.began + report.blocked;
            self.result_delay = if was_waited_for { report.blocked } else { Micros::TICK };
        }
    }

    /// How long the main thread has waited in this tick so far.
    pub fn waited(&self) -> Micros {
        let report = self.scheduler.last_tick();
        report.blocked.min(self.clock - report.began)
    }

    pub fn workers(&self) -> &[WorkerState] {
        self.scheduler.workers()
    }

    pub fn workers_lost(&self) -> usize {
        self.workers().iter().filter(|it| it.is_lost()).count()
    }

    pub fn count(&self, condition: Condition) -> usize {
        self.robots.iter().filter(|it| it.condition == condition).count()
    }
}
