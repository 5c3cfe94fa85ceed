//! The plot as a file: a drawing for a slide, or its numbers for a spreadsheet.

use arbiter_arena::lab::{as_spreadsheet_text, to_csv};
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::world::TICK_MS;
use arena_workspace::{Workspace, words};
use leptos::prelude::*;

use super::series::{NAMED_LINES, TimeChart, colour};
use super::window::TickWindow;
use crate::app::App;
use crate::browser;

/// The drawing's area for the lines, in pixels.
const SIZE: [f64; 2] = [800.0, 240.0];

pub fn save_svg(app: App) {
    let title = format!(
        "{} in {}",
        app.selected.bot.get_untracked().unwrap_or_default(),
        app.runs.with_run(|run| words::title(run.scenario()))
    );
    save(app, "plot.svg", |chart, window| svg(chart, window, &title));
}

pub fn save_csv(app: App) {
    save(app, "plot.csv", |chart, _| csv(chart));
}

/// The file covers the whole fight, whatever the timeline is zoomed to.
fn save(app: App, name: &str, write: impl FnOnce(&TimeChart, TickWindow) -> String) {
    let window = TickWindow { start: 0, length: app.read(Workspace::horizon) };
    let chart = TimeChart::of(
        &app.runs.session().timeline,
        app.read(|workspace| workspace.layout.plotted),
        window,
    );
    match chart.filter(|it| !it.lines.is_empty()) {
        Some(chart) => app.download(name, write(&chart, window).as_bytes()),
        None => {
            app.inform("Nothing was saved, as the plot is empty. Select a bot, and let it fight.")
        }
    }
}

fn csv(chart: &TimeChart) -> String {
    let has_choices = chart.lines.iter().any(|it| !it.wins.is_empty());
    let mut header = vec!["seconds".to_owned()];
    header.extend(chart.lines.iter().map(|it| as_spreadsheet_text(&it.name)));
    header.extend(has_choices.then(|| "chosen".into()));
    let row = |(index, &tick): (usize, &u32)| {
        let mut row = vec![words::in_seconds(tick * TICK_MS).to_string()];
        row.extend(chart.lines.iter().map(|it| it.values[index].to_string()));
        if has_choices {
            let chosen = chart.lines.iter().find(|it| it.wins.binary_search(&index).is_ok());
            row.push(chosen.map(|it| as_spreadsheet_text(&it.name)).unwrap_or_default());
        }
        row
    };
    to_csv(header, chart.ticks.iter().enumerate().map(row))
}

fn svg(chart: &TimeChart, window: TickWindow, title: &str) -> String {
    let ([width, height], theme) = (SIZE, browser::theme_value);
    let text = |x: f64, y: f64, anchor: &str, ink: &str, text: &str| {
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        format!(
            r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{}">{text}</text>"#,
            theme(ink)
        )
    };
    let lines = chart.lines.iter().enumerate().rev().map(|(place, series)| {
        let [line, wins] = chart.paths(series, window, SIZE);
        let key = (place < NAMED_LINES).then(|| {
            text(width + 12.0, 12.0 + 20.0 * place as f64, "start", &colour(place), &series.name)
        });
        format!(
            r#"<g fill="none" stroke="{}" stroke-linecap="round">
                <path d="{line}"/><path d="{wins}" stroke-width="6"/>
            </g>{}"#,
            theme(&colour(place)),
            key.unwrap_or_default()
        )
    });
    let axes = [
        text(0.0, -14.0, "start", "--text", title),
        text(-8.0, 5.0, "end", "--muted", &chart.print(chart.range[1])),
        text(-8.0, height, "end", "--muted", &chart.range[0].to_string()),
        text(0.0, height + 20.0, "start", "--muted", "0 s"),
        text(
            width,
            height + 20.0,
            "end",
            "--muted",
            &format!("{} s", window.end() / TICKS_PER_SECOND),
        ),
    ];
    let (whole_width, whole_height) = (width + 260.0, height + 70.0);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {whole_width} {whole_height}"
            font-family="sans-serif" font-size="14">
            <rect width="100%" height="100%" fill="{}"/><g transform="translate(56 38)">{}</g>
        </svg>"#,
        theme("--page"),
        lines.chain(axes).collect::<String>()
    )
}
