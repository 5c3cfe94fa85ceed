//! The designs' own operations, each by itself. Run them with `./x bench`.

#[cfg(not(target_arch = "wasm32"))]
mod choice;
#[cfg(not(target_arch = "wasm32"))]
mod field;

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use std::hint::black_box;

    use arbiter_arena::movement::{Arbiter, Body};
    use arbiter_arena::perception::{Contact, Grid, Team};
    use criterion::{BatchSize, Criterion};
    use glam::Vec2;
    use rand::RngExt;

    use crate::choice::Chooser;
    use crate::field::{busy_arbiter, request, update};

    pub fn movement(criterion: &mut Criterion) {
        criterion.bench_function("arbiter/submit a request", |bencher| {
            let submit =
                |arbiter: &mut Arbiter<u32>| arbiter.request(black_box(request(0, 0)), 5000);
            bencher.iter_batched_ref(busy_arbiter, submit, BatchSize::NumIterations(100));
        });
        criterion.bench_function("arbiter/an update with three requests", |bencher| {
            let (mut arbiter, mut body, mut tick) =
                (busy_arbiter(), Body::new(Vec2::ZERO, 7.0), 100);
            bencher.iter(|| {
                tick = tick % 1_000_000 + 1;
                update(&mut arbiter, &mut body, tick);
            });
        });
    }

    pub fn scoring(criterion: &mut Criterion) {
        let (chooser, mut health) = (Chooser::new(), 0.0);
        criterion.bench_function("scoring/a choice among ten actions", |bencher| {
            bencher.iter(|| {
                health = (health + 0.137) % 1.0;
                black_box(&chooser).choose(black_box(health))
            });
        });
    }

    /// 1,000 parties of six, each within its own 40 yd square.
    pub fn perception(criterion: &mut Criterion) {
        let mut random = rand_pcg::Pcg32::new(1, 1);
        let unit = |id: u16| {
            let square = Vec2::new(f32::from(id / 6 % 32), f32::from(id / 6 / 32));
            Contact::new(id, (square + Vec2::new(random.random(), random.random())) * 40.0, Team(0))
        };
        let units: Vec<_> = (0..6000).map(unit).collect();
        let (mut grid, mut askers) = (Grid::default(), units.iter().cycle());
        grid.rebuild(units.iter().copied());
        criterion.bench_function("grid/a 30 yd query", |bencher| {
            bencher.iter(|| askers.next().map(|unit| grid.within(unit.at, 30.0).count()));
        });
        // One snapshot's work: a rebuild, and a scan by every unit.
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
}

fn main() {
    #[cfg(not(target_arch = "wasm32"))]
    {
        let mut criterion = criterion::Criterion::default().configure_from_args();
        native::movement(&mut criterion);
        native::scoring(&mut criterion);
        native::perception(&mut criterion);
        criterion.final_summary();
    }
}
