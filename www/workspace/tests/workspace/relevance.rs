//! The page leaves out what a scene does not use.

use arbiter_arena::bots::{Input, TargetRule};
use arbiter_arena::movement::NamedPriority;
use arbiter_arena::scenario::Scenario;
use arbiter_arena::scoring::Context;
use arena_workspace::state::relevance::Relevance;

#[test]
fn a_dungeon_has_mana_threat_and_loot_and_a_squad_has_none() {
    for (name, expected) in [("dungeon", true), ("squad", false)] {
        let scene = Relevance::of(Scenario::builtin(name).unwrap().document());
        let adds_first =
            TargetRule::built_in().iter().find(|it| *it.name == *"Adds first").unwrap();
        let has = [
            scene.has_mana(),
            scene.has_input(&Input::Threat),
            scene.has_source(NamedPriority::Loot),
            scene.has_context(Context::DungeonBoss),
            scene.has_target_rule(adds_first),
        ];
        assert_eq!(has, [expected; 5], "{name}");
    }
}
