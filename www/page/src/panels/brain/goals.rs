//! The second half of a rule's sentence: who goes where.

use arbiter_arena::bots::{
    Condition, GoalKind, MatchWord, Matcher, Place, Relation, Rule, RuleGoal,
};
use arbiter_arena::world::Name;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use super::inputs::Menus;
use crate::widgets::lens::{Lens, entry};

impl Menus {
    pub fn who_goes_where(&self, rule: &Lens<Rule>) -> AnyView {
        let go = rule.part(|it| &mut it.go);
        let is_cast = rule.value.when.iter().any(|it| matches!(it, Condition::EnemyCasts(_)));
        // The markers come first among the names.
        let waypoints: Vec<_> = self
            .names
            .places
            .iter()
            .filter(|it| matches!(it, Place::Named(_)))
            .take(2)
            .cloned()
            .collect();
        let choose = |&way: &GoalKind| {
            let foe = match self.names.relevance.has_relation(Relation::Boss) {
                _ if is_cast => Place::Relation(Relation::Caster),
                true => Place::Relation(Relation::Target),
                false => Place::Enemy { enemy: Matcher::Word(MatchWord::Any) },
            };
            let places = match way {
                GoalKind::Round if waypoints.len() == 2 => waypoints.clone(),
                GoalKind::Round => vec![Place::At([-10.0, 0.0]), Place::At([10.0, 0.0])],
                GoalKind::To if self.names.relevance.has_relation(Relation::Tank) => {
                    vec![Place::Relation(Relation::Tank)]
                }
                _ => vec![foe],
            };
            entry(words::way(way), move |go: &mut RuleGoal| {
                *go = RuleGoal { way, places: places.clone(), yards: None, consider: Vec::new() }
            })
        };
        let way = go.menu(
            "Goal",
            words::way(go.value.way).into(),
            GoalKind::VARIANTS.iter().filter(|&&it| it != GoalKind::Script).map(choose).collect(),
        );
        let yards = go.try_part(|it| {
            it.yards = (it.way != GoalKind::Script).then(|| it.yards());
            it.yards.as_mut()
        });
        let (before, after) = match go.value.way {
            GoalKind::To => ("within ", "yd, and stay there"),
            GoalKind::HideFrom => ("up to ", "yd off, and stay there"),
            GoalKind::AwayFrom => ("by ", "yd, and stay there"),
            GoalKind::Behind | GoalKind::Beside | GoalKind::TurnAway => {
                ("at ", "yd, and stay there")
            }
            GoalKind::Script => ("", ""),
            GoalKind::Round => ("passing within ", "yd"),
            GoalKind::BestSpot => ("within ", "yd, and stay there"),
        };
        view! {
            <p class="words">
                {self.who(&rule.part(|it| &mut it.who))}" go "{way}{self.places(&go)}
                <span class="clause">
                    {before}{yards.map(|it| it.inline_number(self.field("Distance, yd"), after))}
                </span>
            </p>
        }
        .into_any()
    }

    /// Choosing a name adds it, and choosing it again takes it out.
    pub fn who(&self, who: &Lens<Vec<Name>>) -> AnyView {
        let toggle = |name: &Name| {
            let (name, text) = (name.clone(), words::who(std::slice::from_ref(name)));
            match (who.value.contains(&name), who.value.is_empty()) {
                (true, _) => entry(format!("but not {text}"), move |all: &mut Vec<Name>| {
                    all.retain(|it| *it != name)
                }),
                (false, is_first) => entry(
                    if is_first { text } else { format!("and {text}") },
                    move |all: &mut Vec<Name>| all.push(name.clone()),
                ),
            }
        };
        let entries =
            [entry("all bots", Vec::clear)].into_iter().chain(self.names.who.iter().map(toggle));
        who.menu("Who", words::who(&who.value), entries.collect())
    }

    fn places(&self, go: &Lens<RuleGoal>) -> AnyView {
        let (all, is_route) = (go.part(|it| &mut it.places), go.value.way == GoalKind::Round);
        let place = |(index, place): (usize, Lens<Place>)| {
            let label = if is_route { format!("Place {}", index + 1) } else { "Place".into() };
            view! {
                {self.place(&label, &place)}
                {(all.value.len() > 2).then(|| all.remover(index, &label.to_lowercase()))}
            }
        };
        let is_new = |it: &&Place| matches!(it, Place::Named(_)) && !all.value.contains(it);
        let next = self.names.places.iter().find(is_new).cloned().unwrap_or(Place::At([0.0; 2]));
        let adder =
            is_route.then(|| all.button("+ Add a place", "link", move |it| it.push(next.clone())));
        view! {
            {all.items().map(place).collect_view()}
            {adder}
        }
        .into_any()
    }
}
