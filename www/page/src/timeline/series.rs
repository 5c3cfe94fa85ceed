//! The lines of the plot, apart from how they are drawn or saved.

use arbiter_arena::analysis::Sample;
use arbiter_arena::bots::{Input, InputUnit};
use arbiter_arena::session::Timeline;
use arbiter_arena::sorting::Sort;
use arena_workspace::state::layout::Plotted;
use arena_workspace::words;

use super::window::TickWindow;

/// This many lines have a colour and a name. `theme.css` has as many `--line-N`.
pub const NAMED_LINES: usize = 5;

/// One line, with a value for each of the chart's ticks.
pub struct TimeSeries {
    pub name: String,
    pub values: Vec<f32>,
    /// The indices of the ticks on which it was the ability that was chosen.
    pub wins: Vec<usize>,
}

#[derive(Default)]
pub struct TimeChart {
    pub ticks: Vec<u32>,
    /// The most often chosen first.
    pub lines: Vec<TimeSeries>,
    /// The least and the most on the upright axis.
    pub range: [f32; 2],
    pub is_share: bool,
    /// A value of 0 is an ability that is ruled out, and its line has a gap there.
    has_gaps: bool,
}

impl TimeChart {
    pub fn of(timeline: &Timeline, plotted: Plotted, window: TickWindow) -> Option<Self> {
        let unit = timeline.analysed().inspect()?.unit;
        let samples = || timeline.plot().samples().range(window.start..=window.end());
        let line = |name: String, read: &dyn Fn(&Sample) -> Option<f32>| TimeSeries {
            name,
            values: samples().map(|(_, it)| read(it).unwrap_or(0.0)).collect(),
            wins: Vec::new(),
        };
        let (mut lines, is_share): (Vec<_>, _) = match plotted {
            Plotted::Scores => {
                let scored = unit.spells().map(|(slot, spell)| TimeSeries {
                    wins: samples()
                        .enumerate()
                        .filter(|(_, it)| it.1.started == Some(slot))
                        .map(|it| it.0)
                        .collect(),
                    ..line(spell.name.text.clone(), &|it| {
                        it.scores.get(usize::from(slot.0)).copied()
                    })
                });
                (scored.filter(|it| it.values.iter().any(|&score| score > 0.0)).collect(), false)
            }
            Plotted::Health => {
                let resource =
                    line(words::sentence_case(unit.archetype.resource), &|it| Some(it.resource));
                (vec![line("Health".into(), &|it| Some(it.health)), resource], true)
            }
            Plotted::Input(index) => {
                let input = Input::plain().get(index)?;
                let name = words::capitalised(&words::input_name(input));
                (
                    vec![line(name, &|it| it.inputs.get(index).copied())],
                    input.describe().unit == InputUnit::Share,
                )
            }
        };
        lines.order_by_key(|it| std::cmp::Reverse(it.wins.len()));
        let values = lines.iter().flat_map(|it| &it.values);
        let range = values.fold([0.0_f32, 1.0], |[least, most], &it| [least.min(it), most.max(it)]);
        Some(Self {
            ticks: samples().map(|(&tick, _)| tick).collect(),
            lines,
            range,
            is_share,
            has_gaps: plotted == Plotted::Scores,
        })
    }

    pub fn print(&self, value: f32) -> String {
        match value {
            0.0 if self.has_gaps => "–".into(),
            _ if self.is_share => words::percent(value),
            ..10.0 if value.fract() != 0.0 => format!("{value:.1}"),
            _ => format!("{value:.0}"),
        }
    }

    /// A line and its wins as two SVG paths, in a box of this size.
    pub fn paths(
        &self,
        series: &TimeSeries,
        window: TickWindow,
        [width, height]: [f64; 2],
    ) -> [String; 2] {
        let [least, most] = self.range;
        let point = |index: usize| {
            let up = f64::from((series.values[index] - least) / (most - least));
            format!("{:.1} {:.1}", window.share(self.ticks[index]) * width, (1.0 - up) * height)
        };
        // The middle of a level stretch adds nothing.
        let is_corner = |&index: &usize| {
            let around = series.values.get(index.wrapping_sub(1)..index + 2);
            around.is_none_or(|it| it[0] != it[1] || it[1] != it[2])
        };
        let is_gap =
            |index: usize| series.values.get(index).is_none_or(|&it| self.has_gaps && it == 0.0);
        let corners = (0..self.ticks.len()).filter(|index| !is_gap(*index) && is_corner(index));
        let line = corners
            .map(|it| {
                format!("{}{}", if is_gap(it.wrapping_sub(1)) { 'M' } else { 'L' }, point(it))
            })
            .collect();
        [line, series.wins.iter().map(|&index| format!("M{}h0", point(index))).collect()]
    }
}

/// The colour of the line at this place in a chart, as a variable of the theme.
pub fn colour(place: usize) -> String {
    if place < NAMED_LINES { format!("--line-{place}") } else { "--wall".into() }
}
