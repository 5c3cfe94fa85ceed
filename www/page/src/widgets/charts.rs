//! The lab's two kinds of chart.

use arbiter_arena::lab::{Estimate, format_number};
use leptos::prelude::*;

const WIDTH: f64 = 440.0;

const HEIGHT: f64 = 200.0;

/// Room for the numbers on the axes.
const LEFT: f64 = 48.0;

const BOTTOM: f64 = 24.0;

const MARGIN: f64 = 12.0;

const BINS: usize = 16;

/// Its `class` gives it its colour.
pub struct ChartSeries<T> {
    pub name: String,
    pub class: &'static str,
    pub points: Vec<T>,
}

/// How many runs ended with each value, for each series side by side.
pub fn histogram(axis: String, all: &[ChartSeries<f64>]) -> AnyView {
    let values = || all.iter().flat_map(|series| series.points.iter().copied());
    let [least, most] = range(values());
    let is_few_whole = values().all(|it| it.fract() == 0.0) && most - least < BINS as f64;
    let (bins, width) = if is_few_whole {
        ((most - least) as usize + 1, 1.0)
    } else {
        (BINS, (most - least) / BINS as f64)
    };
    let tally = |series: &ChartSeries<f64>| {
        let mut counts = vec![0.0; bins];
        series
            .points
            .iter()
            .for_each(|value| counts[(((value - least) / width) as usize).min(bins - 1)] += 1.0);
        counts
    };
    let counts: Vec<_> = all.iter().map(tally).collect();
    let [_, tallest] = range(counts.iter().flatten().copied());
    let pitch = (WIDTH - LEFT - MARGIN) / bins as f64;
    let bar_width = (pitch * 0.8 / all.len() as f64).min(36.0);
    let middle = |bin: usize| LEFT + (bin as f64 + 0.5) * pitch;
    let bars = all.iter().zip(&counts).enumerate().map(|(index, (series, counts))| {
        let bar = |(bin, &count): (usize, &f64)| {
            let x = middle(bin) + (index as f64 - all.len() as f64 / 2.0) * bar_width;
            format!("M{x} {}V{}h{bar_width}V{}z", y(0.0), y(count / tallest), y(0.0))
        };
        let outline: String = counts.iter().enumerate().map(bar).collect();
        view! { <path class=format!("bars {}", series.class) d=outline /> }.into_any()
    });
    let ticks = match is_few_whole {
        true => (0..bins).map(|bin| (middle(bin), format_number(least + bin as f64))).collect(),
        false => [0.0, 0.5, 1.0]
            .map(|share| {
                (LEFT + share * pitch * bins as f64, format_number(least + share * (most - least)))
            })
            .into(),
    };
    frame(
        [format!("Runs by {}", axis.to_lowercase()), axis],
        all,
        [0.0, tallest],
        ticks,
        bars.collect(),
    )
}

/// Means with their intervals, at evenly spaced `steps` of what `axis` names.
pub fn line_chart(
    title: String,
    axis: String,
    steps: Vec<String>,
    all: &[ChartSeries<Estimate>],
) -> AnyView {
    let ends = |it: &Estimate| it.interval.unwrap_or([it.mean; 2]);
    let [least, most] = range(all.iter().flat_map(|series| series.points.iter().flat_map(ends)));
    let x = |step: usize| LEFT + (step as f64 + 0.5) * (WIDTH - LEFT - MARGIN) / steps.len() as f64;
    let up = |value: f64| y((value - least) / (most - least));
    let lines = all.iter().map(|series| {
        let points = || series.points.iter().enumerate();
        let line: String = points()
            .map(|(step, it)| {
                format!("{}{} {}", if step == 0 { 'M' } else { 'L' }, x(step), up(it.mean))
            })
            .collect();
        let whiskers: String = points()
            .map(|(step, it)| format!("M{} {}V{}", x(step), up(ends(it)[0]), up(ends(it)[1])))
            .collect();
        let dots: String =
            points().map(|(step, it)| format!("M{} {}h0", x(step), up(it.mean))).collect();
        view! {
            <g class=series.class>
                <path class="line" d=line + &whiskers />
                <path class="line dots" d=dots />
            </g>
        }
        .into_any()
    });
    let ticks = steps.iter().enumerate().map(|(step, text)| (x(step), text.clone())).collect();
    frame([title, axis], all, [least, most], ticks, lines.collect())
}

pub fn frame<T>(
    [title, axis]: [String; 2],
    all: &[ChartSeries<T>],
    [least, most]: [f64; 2],
    ticks: Vec<(f64, String)>,
    body: Vec<AnyView>,
) -> AnyView {
    let level = |share: f64| {
        view! {
            <path class="grid" d=format!("M{LEFT} {}H{}", y(share), WIDTH - MARGIN) />
            <text x=LEFT - 6.0 y=y(share) + 4.0 text-anchor="end">
                {format_number(least + share * (most - least))}
            </text>
        }
    };
    let tick = |(x, text): (f64, String)| {
        view! {
            <text x=x y=HEIGHT - 6.0 text-anchor="middle">
                {text}
            </text>
        }
    };
    let key = all.iter().filter(|_| all.len() > 1).map(|series| {
        view! {
            <span class=series.class>
                <i></i>
                {series.name.clone()}
            </span>
        }
    });
    view! {
        <figure class="chart">
            <figcaption>
                <b>{title.clone()}</b>
                {key.collect_view()}
            </figcaption>
            <svg viewBox=format!("0 0 {WIDTH} {HEIGHT}") role="img" aria-label=title>
                {[0.0, 0.5, 1.0].map(level).collect_view()}
                {ticks.into_iter().map(tick).collect_view()}
                {body}
            </svg>
            <p class="axis">{axis}</p>
        </figure>
    }
    .into_any()
}

fn y(share: f64) -> f64 {
    HEIGHT - BOTTOM - share * (HEIGHT - BOTTOM - MARGIN)
}

/// The least and the most, which are never equal.
fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let [least, most] = values
        .map(|it| [it, it])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .unwrap_or_default();
    [least, if most > least { most } else { least + 1.0 }]
}
