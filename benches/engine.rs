//! Benchmarks. Run them with `./x bench`.

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use std::hint::black_box;

    use arbiter_arena::perception::{Contact, Grid, Team};
    use arbiter_arena::scenario::Scenario;
    use arbiter_arena::session::Timeline;
    use arbiter_arena::sim::Simulation;
    use criterion::{BatchSize, Criterion};
    use glam::Vec2;
    use rand::RngExt;

    /// One snapshot's work for 1,000 parties of six, each within its own 40 yd square: a rebuild,
    /// and a 30 yd scan by every unit.
    pub fn grid_cell_size(criterion: &mut Criterion) {
        let mut random = rand_pcg::Pcg32::new(1, 1);
        let unit = |id: u16| {
            let square = Vec2::new(f32::from(id / 6 % 32), f32::from(id / 6 / 32));
            Contact::new(id, (square + Vec2::new(random.random(), random.random())) * 40.0, Team(0))
        };
        let units: Vec<_> = (0..6000).map(unit).collect();
        for size in [8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0] {
            let mut grid = Grid::with_cell_size(size);
            criterion.bench_function(&format!("grid/{size} yd cells"), |bencher| {
                bencher.iter(|| {
                    grid.rebuild(units.iter().copied());
                    units.iter().map(|unit| grid.within(unit.at, 30.0).count()).sum::<usize>()
                });
            });
        }
    }

    pub fn whole_fight(criterion: &mut Criterion) {
        let start = Simulation::new(Scenario::builtin("void-zone").expect("it is built in"));
        criterion.bench_function("void-zone/60 s", |bencher| {
            let play = |mut run: Simulation| {
                run.run(1200);
                black_box(run)
            };
            bencher.iter_batched(|| start.clone(), play, BatchSize::SmallInput);
        });
    }

    /// Seeks in ten minutes of `raid`, with a bot watched as in the page. Ticks cost most while
    /// the boss lives, so each stretch is set against 100 plain ticks of that same stretch.
    pub fn rewind(criterion: &mut Criterion) {
        const END: u32 = 12_000;
        let raid = Scenario::builtin("raid").expect("it is built in");
        let mut timeline = Timeline::new(raid.clone());
        timeline.seek(END);
        // Each lies just before a checkpoint comes into use, which makes the longest replay.
        for tick in [115, 615, 1215, 2415, 11_995] {
            let mut start = Simulation::new(raid.clone());
            start.run(tick - 100);
            criterion.bench_function(&format!("rewind/100 plain ticks up to {tick}"), |bencher| {
                bencher.iter_batched_ref(
                    || start.clone(),
                    |run| run.run(100),
                    BatchSize::SmallInput,
                );
            });
            for (case, earlier_bot, goal) in
                [("seek", "Priest 1", tick), ("select and seek", "Mage 1", tick - 6)]
            {
                let mut timed_seek = || {
                    // Leaves the checkpoints near the goal with the earlier bot's record.
                    timeline.watch(Some(earlier_bot));
                    timeline.seek(goal.saturating_sub(120));
                    (goal - 100..goal).step_by(10).for_each(|tick| _ = timeline.seek(tick));
                    timeline.seek(END);
                    #[expect(clippy::disallowed_types, reason = "a benchmark is not the engine")]
                    let began = std::time::Instant::now();
                    timeline.watch(Some("Priest 1"));
                    black_box(timeline.seek(goal));
                    began.elapsed()
                };
                criterion.bench_function(&format!("rewind/{case} to {goal}"), |bencher| {
                    bencher.iter_custom(|times| (0..times).map(|_| timed_seek()).sum());
                });
            }
        }
    }
}

fn main() {
    #[cfg(not(target_arch = "wasm32"))]
    {
        let mut criterion = criterion::Criterion::default().configure_from_args();
        native::grid_cell_size(&mut criterion);
        native::whole_fight(&mut criterion);
        native::rewind(&mut criterion);
        criterion.final_summary();
    }
}
