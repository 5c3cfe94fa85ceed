//! Memory and allocations, and with `SOAK=1`, two simulated hours. Run it with `./x bench`.

#[cfg(not(target_arch = "wasm32"))]
mod crowd;
#[cfg(not(target_arch = "wasm32"))]
mod field;

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    use allocation_counter::measure;

    let mut arbiter = None;
    let heap = measure(|| arbiter = Some(field::busy_arbiter())).bytes_current;
    println!("a busy arbiter: {} bytes, and {heap} on the heap", size_of_val(&arbiter));
    let (mut arbiter, mut body) =
        (field::busy_arbiter(), arbiter_arena::movement::Body::new(glam::Vec2::ZERO, 7.0));
    let updates =
        measure(|| (100..1100).for_each(|tick| field::update(&mut arbiter, &mut body, tick)));
    println!("1,000 of its updates, with 50 new moves: {} allocations", updates.count_total);

    for bots in [1000, 10_000] {
        let mut run = None;
        let megabytes = measure(|| run = Some(crowd::swarm(bots))).bytes_current as f64 / 1e6;
        let Some(mut run) = run else { continue };
        let mut counts: Vec<_> = (0..200).map(|_| measure(|| run.step()).count_total).collect();
        counts.sort_unstable();
        println!(
            "{bots} bots: {megabytes:.1} MB, or {:.1} KB each; allocations in a tick: least {}, median {}, most {}",
            megabytes * 1000.0 / f64::from(bots),
            counts[0],
            counts[100],
            counts[199]
        );
    }
    if std::env::var_os("SOAK").is_some() {
        let mut run = crowd::swarm(1000);
        let mut growth = 0;
        for minutes in (20..=120).step_by(20) {
            #[expect(clippy::disallowed_types, reason = "a benchmark is not the engine")]
            let began = std::time::Instant::now();
            growth += measure(|| run.run(24_000)).bytes_current;
            let (tick_ms, deaths) =
                (began.elapsed().as_secs_f64() / 24.0, run.report().metrics.deaths);
            println!(
                "after {minutes} minutes: {tick_ms:.2} ms a tick, {} KB more memory, {deaths} deaths",
                growth / 1000
            );
        }
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {}
