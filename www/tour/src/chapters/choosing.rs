//! Chapter 2: utility scoring.

#[path = "../../../../examples/scorer/world.rs"]
pub mod world;

use arbiter_arena::glam::Vec2;
use world::{
    Action, CHARGER_DISTANCE, FARTHEST_COIN, Judgement, LIST_THRESHOLD, MIDDLING_COIN, Method,
    Mind, Shift, Situation, WAY,
};

use crate::figure::{Control, Figure, Frame, Handle, Line};
use crate::picture::{Eyes, Ink, Paint, Picture, SIZE, Symbol};

/// Where the robot of the first figure stands.
const START: Vec2 = Vec2::new(165.0, 140.0);

/// One choice, by a list or by scores.
pub struct Crossroads {
    pub mind: Mind,
    pub situation: Situation,
}

impl Default for Crossroads {
    fn default() -> Self {
        let situation = Situation { battery: 80.0, coin_distance: 130.0 };
        Self { mind: Mind::new(Method::FixedList), situation }
    }
}

impl Figure for Crossroads {
    fn operate(&mut self, control: Control, value: f32) {
        match control {
            Control::Design if value > 0.0 => self.mind.method = Method::Scores,
            Control::Design => self.mind.method = Method::FixedList,
            Control::Battery => self.situation.battery = value,
            _ => {}
        }
    }

    fn drag(&mut self, _: usize, to: Vec2) {
        self.situation.coin_distance =
            ((to.x - START.x) / 5.0).round().clamp(8.0, FARTHEST_COIN / 5.0) * 5.0;
    }

    fn show(&self) -> Frame {
        let Self { mind, situation } = *self;
        let (action, cost) = (mind.choose(situation, None), situation.trip_cost());
        let (charger, coin) =
            (START - Vec2::X * CHARGER_DISTANCE, START + Vec2::X * situation.coin_distance);
        let mut picture = Picture::default();
        draw_charger(&mut picture, charger);
        picture.symbol(Symbol::Coin, coin, Ink::Gold);
        picture.symbol(Symbol::Move, coin + Vec2::Y * 30.0, Ink::Gold);
        let goal = if action == Action::Fetch { coin } else { charger };
        let tip = goal.move_towards(START, 16.0);
        picture.arrow(START, tip, ink(action), Paint::Outline);
        draw_robot(&mut picture, START, situation.battery, goal - START);

        let is_stranded = situation.judge(action) == Judgement::Stranded;
        let (trip, below) = (if is_stranded { Ink::Red } else { Ink::Grey }, Vec2::Y * 62.0);
        picture.line(
            [START + below, coin + below, coin + below + Vec2::Y * 10.0],
            trip,
            Paint::Dashed,
        );
        picture.arrow(
            coin + below + Vec2::Y * 10.0,
            charger + below + Vec2::Y * 10.0,
            trip,
            Paint::Dashed,
        );
        let text = format!("to the coin and the charger takes {cost:.0}%");
        picture.label(Vec2::new(SIZE.x / 2.0, 236.0), trip, &text);

        let code = match mind.method {
            Method::FixedList => vec![
                Line::new(format!("if battery < {LIST_THRESHOLD} {{ recharge() }}")).lit_if(
                    action == Action::Recharge,
                    Ink::Green,
                    "runs",
                ),
                Line::new("else { fetch() }").lit_if(action == Action::Fetch, Ink::Gold, "runs"),
            ],
            Method::Scores => score_lines(&mind, situation, "fetch    = near(coin)", action),
        };
        let caption = match (situation.judge(action), action) {
            (Judgement::Stranded, _) => "Silly: it picks a trip that its battery cannot finish.",
            (Judgement::Wasteful, _) => {
                "Silly: it leaves a coin at its feet, with battery to spare."
            }
            (Judgement::Sensible, Action::Fetch) => {
                "It fetches the coin, and has the battery to reach the charger."
            }
            (Judgement::Sensible, Action::Recharge) => "It recharges first, which is reasonable.",
        };
        let position = format!("the trip takes {cost:.0}% of the battery");
        let handles = vec![Handle { at: coin + Vec2::Y * 12.0, radius: 34.0, position }];
        Frame { picture, handles, code, caption: caption.into() }
    }
}

/// The corner of the chart at which the battery and the score are 0.
const ORIGIN: Vec2 = Vec2::new(50.0, 205.0);
/// Pixels for one percent of battery, and for one point.
const CHART_SCALE: Vec2 = Vec2::new(3.9, -1.75);
/// The battery at which the curve has its grip.
const GRIP_BATTERY: f32 = 25.0;

/// Both scores at every charge of the battery.
pub struct Curves {
    mind: Mind,
    battery: f32,
}

impl Default for Curves {
    fn default() -> Self {
        Self { mind: Mind::new(Method::Scores), battery: 75.0 }
    }
}

impl Curves {
    fn situation(battery: f32) -> Situation {
        Situation { battery, coin_distance: MIDDLING_COIN }
    }

    fn point(&self, action: Action, battery: f32) -> Vec2 {
        ORIGIN + Vec2::new(battery, self.mind.score(action, Self::situation(battery))) * CHART_SCALE
    }

    /// The most battery with which the robot recharges.
    pub fn tipping_point(&self) -> u8 {
        let recharges = |&battery: &u8| {
            self.mind.choose(Self::situation(battery.into()), None) == Action::Recharge
        };
        (0..=100).rev().find(recharges).unwrap_or(0)
    }
}

impl Figure for Curves {
    fn operate(&mut self, _: Control, _: f32) {}

    fn drag(&mut self, handle: usize, to: Vec2) {
        let Vec2 { x: battery, y: score } = (to - ORIGIN) / CHART_SCALE;
        if handle == 0 {
            self.battery = battery.round().clamp(0.0, 100.0);
        } else {
            // The curve is the empty share of the battery, to the power of the bend.
            let share = score.clamp(30.0, 93.0) / 100.0;
            self.mind.bend = libm::logf(share) / libm::logf(1.0 - GRIP_BATTERY / 100.0);
        }
    }

    fn show(&self) -> Frame {
        let situation = Self::situation(self.battery);
        let action = self.mind.choose(situation, None);
        let place = |battery, score| ORIGIN + Vec2::new(battery, score) * CHART_SCALE;
        let (knob, grip) = (place(self.battery, 0.0), self.point(Action::Recharge, GRIP_BATTERY));
        let mut picture = Picture::default();
        picture.line([place(0.0, 100.0), ORIGIN, place(100.0, 0.0)], Ink::Grey, Paint::Solid);
        picture.line([knob, place(self.battery, 100.0)], Ink::Blue, Paint::Dashed);
        for score in [0.0, 50.0, 100.0] {
            picture.label(place(-6.5, score), Ink::Grey, &format!("{score:.0}"));
        }
        for action in [Action::Fetch, Action::Recharge] {
            let points = (0..=100).map(|battery| self.point(action, battery as f32));
            picture.line(points, ink(action), Paint::Outline);
            picture.circle(self.point(action, self.battery), 5.0, ink(action), Paint::Solid);
        }
        picture.label(place(10.0, 108.0), Ink::Green, "Recharge");
        picture.label(place(6.0, 43.0), Ink::Gold, "Fetch");
        picture.circle(grip, 10.0, Ink::Green, Paint::Knob);
        picture.label(
            grip + Vec2::new(46.0, if grip.y > place(0.0, 45.0).y { -6.0 } else { -16.0 }),
            Ink::Green,
            "bend me",
        );
        picture.circle(knob, 12.0, Ink::Blue, Paint::Knob);
        let below = place(self.battery.clamp(6.0, 92.0), -17.0);
        picture.label(below, Ink::Blue, &format!("battery {:.0}%", self.battery));

        let tipping = self.tipping_point();
        let doing = if action == Action::Fetch { "fetches" } else { "recharges" };
        let turn = format!("the curves cross at {tipping}%");
        let handles = vec![
            Handle { at: knob, radius: 30.0, position: format!("{:.0}%", self.battery) },
            Handle { at: grip, radius: 24.0, position: turn.clone() },
        ];
        let code = score_lines(&self.mind, situation, "fetch    = 50", action);
        Frame {
            picture,
            handles,
            code,
            caption: format!("The robot {doing}. It changes its mind where {turn}."),
        }
    }
}

/// The charger of the third figure. The heap is to the right of it.
const HOME: Vec2 = Vec2::new(95.0, 130.0);

/// The robot at work, with a margin or without.
pub struct Workday(pub Shift);

impl Default for Workday {
    fn default() -> Self {
        Self(Shift::new(0.0))
    }
}

impl Figure for Workday {
    fn operate(&mut self, control: Control, margin: f32) {
        if control == Control::Margin {
            self.0 = Shift::new(margin);
        }
    }

    fn step(&mut self) {
        self.0.step();
    }

    fn show(&self) -> Frame {
        let Shift { mind, battery, at, action, coins, false_starts, .. } = self.0;
        let (heap, mut picture) = (HOME + Vec2::X * (WAY + 44.0), Picture::default());
        draw_charger(&mut picture, HOME - Vec2::X * 42.0);
        for (x, y) in [(-11.0, 7.0), (11.0, 7.0), (0.0, -10.0)] {
            picture.symbol(Symbol::Coin, heap + Vec2::new(x, y), Ink::Gold);
        }
        let (robot, heading) =
            (HOME + Vec2::X * at, if action == Action::Fetch { Vec2::X } else { -Vec2::X });
        if battery > 0.0 && 0.0 < at && at < WAY {
            picture.arrow(robot, robot + heading * 38.0, ink(action), Paint::Outline);
        }
        draw_robot(&mut picture, robot, battery, heading);
        picture.label(Vec2::new(150.0, 225.0), Ink::Red, &format!("false starts: {false_starts}"));
        picture.label(Vec2::new(330.0, 225.0), Ink::Gold, &format!("coins: {:.0}", coins.floor()));

        let mut code = score_lines(&mind, self.0.situation(), "fetch    = 50", action);
        let bonus = Line::new(format!("current_job += {:.0}", mind.margin));
        let total = mind.score(action, self.0.situation()) + mind.margin;
        let bonus = bonus.lit_if(
            mind.margin > 0.0,
            ink(action),
            format!("{} gets {total:.0}", name(action)),
        );
        code.insert(2, Line { share: total / 100.0, ..bonus });
        let caption = if battery <= 0.0 {
            "Too stubborn: it turned back so late that its battery ran flat."
        } else if coins > 0.0 {
            "It sticks to each job until the other is clearly better, and gets coins."
        } else if false_starts > 0 {
            "It dithers: a few steps tip the scores back, so it never reaches the coins."
        } else {
            "It charges until fetching wins, and then sets out."
        };
        Frame { picture, code, caption: caption.into(), ..Frame::default() }
    }
}

fn score_lines(mind: &Mind, situation: Situation, fetch: &str, chosen: Action) -> Vec<Line> {
    let bar = |code, action| {
        let score = mind.score(action, situation);
        Line { share: score / 100.0, ..Line::new(code).lit(ink(action), format!("{score:.0}")) }
    };
    vec![
        bar("recharge = low(battery)", Action::Recharge),
        bar(fetch, Action::Fetch),
        Line::new("start(highest)").lit(ink(chosen), name(chosen)),
    ]
}

fn draw_charger(picture: &mut Picture, at: Vec2) {
    picture.symbol(Symbol::Charger, at, Ink::Green);
    picture.label(at + Vec2::Y * 38.0, Ink::Green, "charger");
}

fn draw_robot(picture: &mut Picture, at: Vec2, battery: f32, gaze: Vec2) {
    if battery > 0.0 {
        picture.robot(at, Ink::Blue, Eyes::Open(gaze));
    } else {
        picture.robot(at, Ink::Grey, Eyes::Dead);
    }
    picture.meter(at - Vec2::Y * 33.0, 44.0, battery / 100.0, Ink::Green);
    picture.label(at - Vec2::Y * 50.0, Ink::Green, &format!("{battery:.0}%"));
}

fn ink(action: Action) -> Ink {
    match action {
        Action::Recharge => Ink::Green,
        Action::Fetch => Ink::Gold,
    }
}

fn name(action: Action) -> &'static str {
    match action {
        Action::Recharge => "recharge",
        Action::Fetch => "fetch",
    }
}
