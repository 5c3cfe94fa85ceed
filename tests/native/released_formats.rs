//! What earlier releases wrote. It has to open whole in every later one, so never edit a fixture.
//! The page's backup and storage are tested in `tests/e2e/saved.test.js`.

use arbiter_arena::scenario::{BrainFile, Link, Profile, Scenario};
use arbiter_arena::teaching::mark;
use serde_json::Value;

use crate::support::unpack;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/{name}")).unwrap()
}

/// Whatever is lost in reading shows in writing it again.
#[track_caller]
fn assert_same_json(written: &str, name: &str) {
    let [written, frozen] = [written, &fixture(name)].map(serde_json::from_str::<Value>);
    assert_eq!(written.unwrap(), frozen.unwrap());
}

#[test]
fn the_file_and_the_link_of_release_0_1_open_whole() {
    let file = Scenario::from_json(&fixture("version-1.json")).unwrap();
    assert_same_json(&file.to_json(), "version-1.json");
    assert_eq!(Link::parse(&fixture("version-1.link")).unwrap().scenario, file);
}

#[test]
fn the_scenario_and_the_links_of_release_0_2_open_whole() {
    let task = Scenario::from_json(&fixture("0.2.0/scenario.json")).unwrap();
    assert_same_json(&task.to_json(), "0.2.0/scenario.json");
    let [answer, comparison] = ["0.2.0/answer.link", "0.2.0/comparison.link"].map(fixture);
    for frozen in [&answer, &comparison] {
        assert_eq!(unpack(&Link::parse(frozen).unwrap().fragment()), unpack(frozen));
    }
    assert!(mark(&task, &Link::parse(&answer).unwrap().scenario).unwrap().passed);
}

#[test]
fn the_brain_and_the_profile_of_release_0_2_open_whole() {
    let brain = BrainFile::from_bytes(fixture("0.2.0/careful.brain.json").as_bytes()).unwrap();
    assert_eq!(BrainFile::from_bytes(fixture("0.2.0/brain.link").as_bytes()).unwrap(), brain);
    let mut scenario = Scenario::from_json(&fixture("0.2.0/scenario.json")).unwrap();
    let brains =
        |it: &Scenario| serde_json::from_str::<Value>(&it.to_json()).unwrap()["brains"].take();
    let before = brains(&scenario);
    scenario.give_brain(&brain).unwrap();
    assert_eq!(brains(&scenario), before);

    let profile = Profile::from_bytes(fixture("0.2.0/profile.json").as_bytes()).unwrap();
    assert_same_json(&profile.to_json(), "0.2.0/profile.json");
}
