//! What the verdict card says.

use crate::lab::{Batch, Contest, Run};
use crate::scenario::Scenario;
use crate::teaching::Lesson;
use crate::world::Faction;

fn runs(scenario: Scenario, ticks: u32) -> Vec<Run> {
    Batch::new(scenario, 1..=10, ticks).expect("it is small").trials().map(|it| it.run()).collect()
}

#[test]
fn each_team_answers_for_its_own_deaths() {
    for run in runs(Scenario::builtin("mirror").expect("it is built in"), 2400) {
        for team in [Faction::Blue, Faction::Red].map(|team| Contest { team, task: None }) {
            let is_wiped_out = run.outcome.is_some() && !team.is_success(&run);
            assert!(team.deaths(&run) <= 3 && (!is_wiped_out || team.deaths(&run) == 3));
        }
    }
}

#[test]
fn a_task_is_judged_by_its_goal_even_if_nobody_wins() {
    let lesson = Lesson::named("first-rule").expect("it is in the course");
    let (start, [own, usual]) =
        (lesson.start(), [lesson.solution(), lesson.start()].map(|it| runs(it, 240)));
    let by = |task| Contest { team: Faction::Blue, task }.gain(&own, &usual).mean;
    assert_eq!([by(start.0.assignment.as_ref()), by(None)], [1.0, 0.0]);
}
