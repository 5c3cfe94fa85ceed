//! A response curve whose points are dragged, typed, or moved with the arrow keys.

use std::sync::Arc;

use arbiter_arena::bots::{InputDescription, InputUnit};
use arbiter_arena::scoring::{MOST_POINTS, ResponseCurve, ResponseShape};
use arena_workspace::{Command, words};
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::inputs::{Menus, display_of};
use crate::app::signals::CurveFocus;
use crate::browser::input::flicks::prevent_fling;
use crate::widgets::caution;
use crate::widgets::lens::{Lens, entry};

/// The plot, in the units of its `viewBox`, and the margin round it.
const WIDTH: f32 = 320.0;
const HEIGHT: f32 = 110.0;
const MARGIN: f32 = 22.0;
const BINS: usize = 24;
/// A point that is dragged this near to 0 or 1 goes there. A response of 0.01 looks like 0, and rules nothing out.
const SNAP: f32 = 0.04;

/// What the fight says of a curve's input.
#[derive(Clone, Copy, Default)]
pub struct Readings {
    /// The present value, with the name of what it was read for.
    pub now: Signal<Option<(String, f32)>>,
    /// All the values of this fight.
    pub all: Signal<Arc<[f32]>>,
}

/// The inputs at the plot's left and right edges.
#[derive(Clone, Copy)]
struct InputRange {
    ends: [f32; 2],
    unit: InputUnit,
}

impl InputRange {
    /// The input's range, or as much of it as leaves a narrow curve room to be seen.
    fn for_curve(
        curve: &ResponseCurve,
        InputDescription { unit, range: [least, most], .. }: &InputDescription,
    ) -> Self {
        let [from, to] = curve.span();
        let end = if *unit == InputUnit::Share {
            *most
        } else {
            (to * 2.0).ceil().clamp(most / 4.0, *most)
        };
        let start = if from < 0.0 { least.min(from) } else { least.max(0.0) };
        Self { ends: [start.min(from), end.max(to)], unit: *unit }
    }

    fn across(self, input: f32) -> f32 {
        ((input - self.ends[0]) / (self.ends[1] - self.ends[0])).clamp(0.0, 1.0) * WIDTH
    }

    fn input(self, across: f32) -> f32 {
        self.ends[0] + (self.ends[1] - self.ends[0]) * (across / WIDTH).clamp(0.0, 1.0)
    }

    /// How many of its smallest moves make 1.
    fn steps(self) -> f32 {
        match self.ends[1] - self.ends[0] {
            ..=3.0 => 100.0,
            ..=12.0 => 10.0,
            ..=100.0 => 2.0,
            _ => 1.0,
        }
    }
}

fn down(response: f32) -> f32 {
    (1.0 - response) * HEIGHT
}

/// A curve's points, or the two ends of a shape.
fn handles(curve: &ResponseCurve) -> Vec<[f32; 2]> {
    let ends = curve.shape().map(|(_, ends)| ends.map(|it| [it, curve.at(it)]).into());
    ends.unwrap_or_else(|| curve.points().unwrap_or_default().into())
}

/// A point stays between its neighbours. The end of a shape moves only sideways.
fn move_handle(
    curve: &mut ResponseCurve,
    index: usize,
    [input, response]: [f32; 2],
    axis: InputRange,
) {
    let input = (input * axis.steps()).round() / axis.steps() + 0.0;
    let mut points = handles(curve);
    let moved = match curve.shape() {
        _ if index >= points.len() => return,
        Some((shape, mut ends)) => {
            ends[index] = input;
            ResponseCurve::shaped(shape, ends[0], ends[1])
        }
        None => {
            let least = index.checked_sub(1).map_or(f32::MIN, |it| points[it][0]);
            let most = points.get(index + 1).map_or(f32::MAX, |it| it[0]);
            points[index] =
                [input.clamp(least, most), (response.clamp(0.0, 1.0) * 100.0).round() / 100.0];
            ResponseCurve::through(&points)
        }
    };
    *curve = moved.unwrap_or_else(|_| curve.clone());
}

fn change_points(curve: &mut ResponseCurve, change: impl FnOnce(&mut Vec<[f32; 2]>)) {
    let mut points = handles(curve);
    change(&mut points);
    *curve = ResponseCurve::through(&points).unwrap_or_else(|_| curve.clone());
}

fn path(curve: &ResponseCurve, axis: InputRange) -> String {
    let inputs: Vec<[f32; 2]> = match curve.points() {
        Some(points) => [
            &[[axis.ends[0], points[0][1]]],
            points,
            &[[axis.ends[1], points[points.len() - 1][1]]],
        ]
        .concat(),
        None => (0..=160_u8)
            .map(|it| axis.input(f32::from(it) * 2.0))
            .map(|it| [it, curve.at(it)])
            .collect(),
    };
    let places: Vec<_> =
        inputs.iter().map(|&[x, y]| format!("{:.1} {:.1}", axis.across(x), down(y))).collect();
    format!("M{}", places.join("L"))
}

/// A curve that is only to be looked at.
pub fn thumbnail(curve: &ResponseCurve, input: &InputDescription) -> AnyView {
    let path = path(curve, InputRange::for_curve(curve, input));
    view! {
        <svg
            class="thumbnail"
            viewBox=format!("-4 -8 {} {}", WIDTH + 8.0, HEIGHT + 16.0)
            aria-hidden="true"
        >
            <path d=path />
        </svg>
    }
    .into_any()
}

impl Menus {
    pub fn curve(
        &self,
        curve: &Lens<ResponseCurve>,
        input: &InputDescription,
        readings: Readings,
    ) -> AnyView {
        let (app, state) = (self.app, self.app.curve);
        let mut axis = InputRange::for_curve(&curve.value, input);
        axis.ends = state.drag.get_value().unwrap_or(axis.ends);
        let carry = {
            let curve = curve.clone();
            move |event: PointerEvent| {
                if let Some(place) =
                    place_of(&event, axis).filter(|_| state.drag.read_value().is_some())
                {
                    curve.amend(|it| move_handle(it, state.point.get_untracked(), place, axis));
                }
            }
        };
        let handle = |(index, [x, y]): (usize, [f32; 2])| {
            let pick_up = move |event: PointerEvent| {
                let plot = event_target::<web_sys::Element>(&event).closest("svg").ok().flatten();
                if let Some(plot) = plot {
                    plot.set_pointer_capture(event.pointer_id()).ok();
                }
                state.point.set(index);
                state.drag.set_value(Some(axis.ends));
                app.send(Command::BeginGesture);
            };
            let label_y = if y > 0.5 { 19 } else { -10 };
            let (lens, text) = (curve.clone(), format!("{y} at {}", words::value_in(axis.unit, x)));
            view! {
                <g
                    class="point"
                    transform=format!("translate({:.1} {:.1})", axis.across(x), down(y))
                    tabindex="0"
                    role="slider"
                    aria-label=format!("Point {}", index + 1)
                    aria-valuenow=y
                    aria-valuemin="0"
                    aria-valuemax="1"
                    aria-valuetext=text
                    on:pointerdown=pick_up
                    on:focus=move |_| state.point.set(index)
                    on:keydown=move |event| nudge(&lens, index, axis, &event)
                >
                    <circle class="grip" r="15" />
                    <circle class="knob" r="5.5" />
                    <text y=label_y text-anchor="middle" aria-hidden="true">
                        {words::value_in(axis.unit, x)}
                    </text>
                </g>
            }
        };
        let own = curve.value.clone();
        let now = move || {
            let (name, value) = readings.now.get()?;
            let (x, y) = (axis.across(value), down(own.at(value)));
            let text = format!(
                "Now, for {name}: {} gives {:.2}",
                words::value_in(axis.unit, value),
                own.at(value)
            );
            Some(view! {
                <path class="guide" d=format!("M0 {y:.1}H{x:.1}V{HEIGHT}") />
                <circle class="now" cx=x cy=y r="4" />
                <text x=WIDTH y="-10" text-anchor="end">
                    {text}
                </text>
            })
        };
        let [left, right] = axis.ends.map(|it| words::value_in(axis.unit, it));
        let is_flat = curve.value.points().is_some_and(|all| all.iter().all(|it| it[1] == 1.0))
            && state.drag.read_value().is_none();
        let let_go = move |_| state.drag.set_value(None);
        view! {
            <svg
                class="curve"
                viewBox=format!(
                    "-{MARGIN} -{MARGIN} {} {}",
                    WIDTH + 2.0 * MARGIN,
                    HEIGHT + 2.0 * MARGIN,
                )
                role="group"
                aria-label="Curve"
                on:pointermove=carry
                on:pointerup=let_go
                on:pointercancel=let_go
                on:touchmove=prevent_fling
            >
                <path class="bars" d=move || bars(&readings.all.read(), axis) />
                <path class="axes" d=format!("M0 0V{HEIGHT}H{WIDTH}") />
                <text x="-10" y="4" text-anchor="end">
                    "1"
                </text>
                <text x="-10" y=HEIGHT text-anchor="end">
                    "0"
                </text>
                <text x="0" y=HEIGHT + 18.0>
                    {left}
                </text>
                <text x=WIDTH y=HEIGHT + 18.0 text-anchor="end">
                    {right}
                </text>
                <path class="line" d=path(&curve.value, axis) />
                {now}
                {handles(&curve.value).into_iter().enumerate().map(handle).collect_view()}
            </svg>
            {is_flat
                .then(|| caution(
                    "This curve is flat, and so changes nothing yet. Drag a point down.",
                ))}
            {self.point_fields(curve, axis)}
            <p class="words tools">{self.shape(curve, axis)}{self.figures(curve, axis, state)}</p>
        }
        .into_any()
    }

    /// The numbers of the point that was last taken hold of.
    fn point_fields(&self, curve: &Lens<ResponseCurve>, axis: InputRange) -> AnyView {
        let (app, points, has_shape) =
            (self.app, handles(&curve.value), curve.value.shape().is_some());
        let (curve, count) = (curve.clone(), points.len());
        let index = move || app.curve.point.get().min(count - 1);
        let place = Signal::derive(move || points[index()]);
        let set = move |place| curve.amend(|it| move_handle(it, untrack(index), place, axis));
        let set_input = {
            let set = set.clone();
            move |input| set([input, place.get_untracked()[1]])
        };
        let (shown_in, sign) = display_of(axis.unit);
        let input =
            self.field("Point's input").in_unit(shown_in).number(move || place.get()[0], set_input);
        let response = (!has_shape).then(|| {
            let field = self.field("Point's response").within(0.0..=1.0);
            let number = field.number(
                move || place.get()[1],
                move |response| set([place.get_untracked()[0], response]),
            );
            view! {
                " gives "
                <span class="figure">{number}</span>
            }
        });
        view! {
            <p class="words">
                {move || format!("Point {}, at ", index() + 1)}
                <span class="figure">{input}{sign}</span>{response}
            </p>
        }
        .into_any()
    }

    fn shape(&self, curve: &Lens<ResponseCurve>, axis: InputRange) -> AnyView {
        const SHAPES: [(&str, ResponseShape); 5] = [
            ("a line", ResponseShape::Linear),
            ("a power", ResponseShape::Power(2.0)),
            ("an S (logistic)", ResponseShape::Logistic(10.0)),
            ("a bell", ResponseShape::Bell),
            ("a step", ResponseShape::Step),
        ];
        let shaped = |(name, shape): (&str, ResponseShape)| {
            entry(name, move |it: &mut ResponseCurve| {
                // It keeps its ends, and whether it rises or falls.
                let [least, most] = Some(it.span()).filter(|[a, b]| a < b).unwrap_or(axis.ends);
                let [from, to] =
                    if it.at(least) > it.at(most) { [most, least] } else { [least, most] };
                *it = ResponseCurve::shaped(shape, from, to).unwrap_or_else(|_| it.clone());
            })
        };
        let to_points = entry("points", |it: &mut ResponseCurve| {
            let ([from, to], old) = (it.span(), it.clone());
            let round = |it: f32| (it * 100.0).round() / 100.0;
            let inputs = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| round(from + (to - from) * share));
            change_points(it, |points| *points = inputs.map(|x| [x, round(old.at(x))]).into());
        });
        let is_own = |it: &&(&str, ResponseShape)| {
            curve.value.shape().is_some_and(|(own, _)| {
                std::mem::discriminant(&own) == std::mem::discriminant(&it.1)
            })
        };
        let shown = SHAPES.iter().find(is_own).map_or("points", |it| it.0);
        let flip = |it: &mut ResponseCurve| match it.shape() {
            Some((shape, [from, to])) => {
                *it = ResponseCurve::shaped(shape, to, from).unwrap_or_else(|_| it.clone())
            }
            None => change_points(it, |points| {
                points.iter_mut().for_each(|it| it[1] = ((1.0 - it[1]) * 100.0).round() / 100.0)
            }),
        };
        let entries = [to_points].into_iter().chain(SHAPES.map(shaped)).collect();
        view! {
            "Shape "
            {curve.menu("Shape", shown.into(), entries)}
            {curve.button("Flip", "link", flip)}
        }
        .into_any()
    }

    /// A shape's parameter, or the buttons that add and remove points.
    fn figures(&self, curve: &Lens<ResponseCurve>, axis: InputRange, state: CurveFocus) -> AnyView {
        let Some((shape, [from, to])) = curve.value.shape() else {
            let count = handles(&curve.value).len();
            let add = move |it: &mut ResponseCurve| {
                // In the middle of the widest gap, the two flat ends included.
                let inputs: Vec<_> = [axis.ends[0]]
                    .into_iter()
                    .chain(handles(it).iter().map(|it| it[0]))
                    .chain([axis.ends[1]])
                    .collect();
                let widest = (0..inputs.len() - 1)
                    .max_by(|&a, &b| {
                        (inputs[a + 1] - inputs[a]).total_cmp(&(inputs[b + 1] - inputs[b]))
                    })
                    .unwrap_or(0);
                let input = inputs[widest].midpoint(inputs[widest + 1]);
                let point = [input, it.at(input)];
                change_points(it, |points| points.insert(widest, point));
                move_handle(it, widest, point, axis);
                state.point.set(widest);
            };
            let remove = move |it: &mut ResponseCurve| {
                change_points(it, |all| {
                    all.remove(state.point.get_untracked().min(all.len() - 1));
                });
            };
            return [
                (count < MOST_POINTS).then(|| curve.button("Add a point", "link", add)),
                (count > 1).then(|| curve.button("Remove a point", "link", remove)),
            ]
            .into_any();
        };
        let (label, value, with): (_, _, fn(f32) -> ResponseShape) = match shape {
            ResponseShape::Power(it) => ("Exponent", it, ResponseShape::Power),
            ResponseShape::Logistic(it) => ("Steepness", it, ResponseShape::Logistic),
            _ => return ().into_any(),
        };
        let curve = curve.clone();
        let set = move |it: f32| {
            ResponseCurve::shaped(with(it), from, to).into_iter().for_each(|it| curve.set(it))
        };
        view! {
            {label}
            <span class="figure">
                {self.field(label).within(0.01..=100.0).number(move || value, set)}
            </span>
        }
        .into_any()
    }
}

/// The input and the response under the pointer.
fn place_of(event: &PointerEvent, axis: InputRange) -> Option<[f32; 2]> {
    let plot =
        event.current_target()?.dyn_into::<web_sys::Element>().ok()?.get_bounding_client_rect();
    let scale = (WIDTH + 2.0 * MARGIN) / plot.width() as f32;
    let x = (f64::from(event.client_x()) - plot.x()) as f32 * scale - MARGIN;
    let y = (f64::from(event.client_y()) - plot.y()) as f32 * scale - MARGIN;
    let response = 1.0 - y / HEIGHT;
    let is_near_end = (response - response.round()).abs() <= SNAP;
    Some([axis.input(x), if is_near_end { response.round() } else { response }])
}

fn nudge(curve: &Lens<ResponseCurve>, index: usize, axis: InputRange, event: &KeyboardEvent) {
    let stride = if event.shift_key() { 10.0 } else { 1.0 };
    let [sideways, up] = match &event.key()[..] {
        "ArrowLeft" => [-stride, 0.0],
        "ArrowRight" => [stride, 0.0],
        "ArrowUp" => [0.0, stride],
        "ArrowDown" => [0.0, -stride],
        _ => return,
    };
    // The page's own arrow keys step through time.
    event.prevent_default();
    event.stop_propagation();
    curve.amend(|it| {
        if let Some(&[x, y]) = handles(it).get(index) {
            move_handle(it, index, [x + sideways / axis.steps(), y + up * 0.05], axis);
        }
    });
}

/// The histogram, as one path. Heights go by the square root, which keeps rare values in view.
fn bars(values: &[f32], axis: InputRange) -> String {
    let (mut counts, width) = ([0.0_f32; BINS], WIDTH / BINS as f32);
    values.iter().for_each(|&it| counts[((axis.across(it) / width) as usize).min(BINS - 1)] += 1.0);
    let most = counts.into_iter().fold(1.0, f32::max);
    let bar = |(bin, count): (usize, f32)| {
        format!(
            "M{:.1} {HEIGHT}v{:.1}h{:.1}V{HEIGHT}z",
            bin as f32 * width + 1.0,
            -(count / most).sqrt() * HEIGHT * 0.7,
            width - 2.0
        )
    };
    counts.into_iter().enumerate().filter(|it| it.1 > 0.0).map(bar).collect()
}
