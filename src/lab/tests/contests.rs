//! What the card on a brain says.

use crate::analysis::what_if::{Observation, Rerun};
use crate::lab::{Contest, ContestPurpose, Lead, OrderTaker, rerun_orders};
use crate::scenario::Scenario;
use crate::teaching::Lesson;
use crate::world::Faction;

fn runs(contest: &Contest, scenario: Scenario) -> Vec<Observation> {
    contest.reruns(&scenario.into(), 1..11).iter().map(Rerun::run).collect()
}

fn to_win(team: Faction, ticks: u32) -> Contest {
    Contest { team, purpose: ContestPurpose::Win, ticks }
}

#[test]
fn each_team_answers_for_its_own_deaths() {
    let mirror = Scenario::builtin("mirror").expect("it is built in");
    for run in runs(&to_win(Faction::Blue, 2400), mirror) {
        for team in [Faction::Blue, Faction::Red] {
            let is_wiped_out = run.outcome.is_some() && !to_win(team, 2400).is_success(&run);
            assert!(run.losses_of(team) <= 3 && (!is_wiped_out || run.losses_of(team) == 3));
        }
    }
}

#[test]
fn a_task_is_judged_by_its_goal_even_if_nobody_wins() {
    let lesson = Lesson::named("first-rule").expect("it is in the course");
    let task = lesson.start().0.assignment.expect("a lesson has one");
    let contest = Contest { purpose: ContestPurpose::Pass(task), ..to_win(Faction::Blue, 240) };
    let [own, usual] = [lesson.solution(), lesson.start()].map(|it| runs(&contest, it));
    assert!(matches!(contest.lead(&own, &usual), Some(Lead::Successes(gap)) if gap.mean == 1.0));
    assert!(!matches!(to_win(Faction::Blue, 240).lead(&own, &usual), Some(Lead::Successes(_))));
}

#[test]
fn where_both_always_win_the_quicker_leads() {
    let contest = to_win(Faction::Blue, 2400);
    let [quick, slow] = [300, 900].map(|health| {
        let scene = format!(
            r#"{{"version": 1, "bots": [{{"name": "Mage", "class": "mage", "at": [0, 0]}}],
            "enemies": [{{"name": "Wolf", "at": [20, 0], "max_health": {health}}}]}}"#
        );
        runs(&contest, Scenario::from_json(&scene).expect("it is sound"))
    });
    let lead = contest.lead(&quick, &slow).expect("they differ");
    assert!(lead.is_gain() && contest.in_words(lead).starts_with("clearly wins sooner, by "));
    assert_eq!(contest.lead(&quick, &quick), None);
}

#[test]
fn a_worker_answers_with_what_was_observed() {
    for name in ["dungeon", "mirror"] {
        let scenario = Scenario::builtin(name).expect("it is built in").into();
        let reruns = to_win(Faction::Blue, 100).reruns(&scenario, 1..2);
        let order = rerun_orders(&reruns).next().expect("there is one");
        let answer = OrderTaker::default().answer(&order).expect("it can be written");
        assert_eq!(serde_json::from_str::<Observation>(&answer).ok(), Some(reruns[0].run()));
    }
}
