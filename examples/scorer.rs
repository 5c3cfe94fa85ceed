//! A tiny duel, in which a cleric picks each turn's action by its utility score.
//!
//! `cargo run --example scorer --no-default-features`

use arbiter_arena::scoring::{Category, Context, Curve, Role, Values, Weights};

/// Each is a share of the whole, from 0 to 1.
struct Duel {
    health: f32,
    mana: f32,
    ogre: f32,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Smite,
    Heal,
    Meditate,
}

const OGRE_HIT: f32 = 0.12;
const SPELL_COST: f32 = 0.2;

impl Action {
    /// What it is worth just now, from 0 to 1 in each category. `None` if it cannot be used.
    fn values(self, duel: &Duel) -> Option<Values> {
        let (category, value, cost) = match self {
            Self::Smite => (Category::Damage, 0.6, SPELL_COST),
            Self::Heal => {
                (Category::Survival, (1.0 - duel.health) * (1.0 - duel.health) * 2.0, SPELL_COST)
            }
            Self::Meditate => (Category::Resource, 1.0 - duel.mana, 0.0),
        };
        let mut values = Values::default();
        values[category] = value;
        (duel.mana >= cost).then_some(values)
    }

    fn perform(self, duel: &mut Duel) {
        match self {
            Self::Smite => (duel.ogre, duel.mana) = (duel.ogre - 0.18, duel.mana - SPELL_COST),
            Self::Heal => (duel.health, duel.mana) = (duel.health + 0.5, duel.mana - SPELL_COST),
            Self::Meditate => duel.mana = 1.0,
        }
    }
}

fn main() {
    let scorer = Weights::default().scorer(Role::Ranged, Context::Solo, Curve::Linear);
    let mut duel = Duel { health: 1.0, mana: 1.0, ogre: 1.0 };

    while duel.ogre > 0.0 {
        let scored = [Action::Smite, Action::Heal, Action::Meditate]
            .into_iter()
            .filter_map(|action| Some((action, scorer.total(&action.values(&duel)?))));
        let (action, score) =
            scored.max_by(|a, b| a.1.total_cmp(&b.1)).expect("meditating is free");
        let [health, mana] = [duel.health, duel.mana].map(|share| share * 100.0);
        println!("health {health:3.0}%  mana {mana:3.0}%  {action:?} scores {score:.0}");
        action.perform(&mut duel);
        duel.health -= OGRE_HIT;
        assert!(duel.health > 0.0, "the ogre has won");
    }
    println!("The ogre is down.");
}
