//! The whole engine. Run it with `./x bench`.

#[cfg(not(target_arch = "wasm32"))]
mod crowd;

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use std::cell::LazyCell;
    use std::hint::black_box;

    use arbiter_arena::scenario::Scenario;
    use arbiter_arena::session::Timeline;
    use arbiter_arena::sim::Simulation;
    use criterion::{BatchSize, Criterion, SamplingMode, Throughput};

    /// Each sample is ten seconds, which is one round of the elites' fire.
    pub fn swarm(criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group("swarm");
        group
            .sample_size(10)
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(200));
        for bots in [1000, 5000, 10_000] {
            let mut run = LazyCell::new(|| crate::crowd::swarm(bots));
            group.bench_function(format!("200 ticks of {bots} bots"), |bencher| {
                bencher.iter(|| run.run(200))
            });
        }
        let mut timeline = LazyCell::new(|| {
            let mut timeline = Timeline::new(crate::crowd::scenario(5000));
            timeline.seek(crate::crowd::WARM_TICKS);
            timeline
        });
        let mut tick = crate::crowd::WARM_TICKS;
        group.bench_function("with checkpoints and detectors, 5000 bots", |bencher| {
            bencher.iter(|| {
                tick += 200;
                timeline.seek(tick);
            })
        });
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
                    for tick in (goal - 100..goal).step_by(10) {
                        timeline.seek(tick);
                    }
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
        native::swarm(&mut criterion);
        native::whole_fight(&mut criterion);
        native::rewind(&mut criterion);
        criterion.final_summary();
    }
}
