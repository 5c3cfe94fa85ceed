//! What the menus of a sentence offer: inputs, spells, places and bots.

use std::rc::Rc;

use arbiter_arena::bots::{
    Input, InputKind, InputUnit, MatchWord, Matcher, Place, Relation, SpotInput, SpotInputKind,
};
use arbiter_arena::scenario::{Document, EntitySpec};
use arbiter_arena::scoring::{Context, Role};
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::fields::DisplayUnit;
use arbiter_arena::world::{Faction, MechanicKind, Name, SpellName};
use arena_workspace::state::relevance::Relevance;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use crate::app::App;
use crate::panels::event_editor::MOST_NAMES;
use crate::widgets::fields::FormField;
use crate::widgets::lens::{Lens, entry};

/// The names that the open scenario has. Each list has the likeliest first.
#[derive(Clone, PartialEq)]
pub struct Names {
    pub casts: Vec<SpellName>,
    pub marks: Vec<SpellName>,
    pub auras: Vec<SpellName>,
    pub places: Vec<Place>,
    pub who: Vec<Name>,
    /// The enemies, and the other team's bots. A `count` comes before its members.
    pub enemies: Vec<Name>,
    pub relevance: Relevance,
}

/// All that a sentence's controls need, beside the data that they change.
#[derive(Clone)]
pub struct Menus {
    pub app: App,
    pub names: Rc<Names>,
}

impl Names {
    pub fn follow(app: App) -> Memo<Self> {
        let scenario = app.runs.derive_from_run(|run| run.scenario().clone());
        let team = app.runs.derive(move || app.runs.watched_spec().map(|bot| bot.team));
        Memo::new(move |_| Self::of(scenario.read().document(), team.get()))
    }

    /// `team` is that of the bot whose brain is being edited.
    fn of(document: &Document, team: Option<Faction>) -> Self {
        let entities: Vec<EntitySpec> = document.entities().map(|it| it.1).collect();
        let bots = || {
            entities
                .iter()
                .filter_map(|it| if let EntitySpec::Bot(bot) = it { Some(bot) } else { None })
        };
        let enemies = entities
            .iter()
            .filter_map(|it| if let EntitySpec::Enemy(it) = it { Some(it) } else { None });
        let mechanics: Vec<_> = enemies.flat_map(|it| it.mechanics()).collect();
        let kits = distinct(bots().map(|it| (&it.class, it.role)));
        let kits = kits
            .iter()
            .filter_map(|&key| document.kit_of(bots().find(|it| (&it.class, it.role) == key)?));
        let spells: Vec<_> = kits.flat_map(|it| &it.abilities).map(|it| &it.spell).collect();
        let titles = |fits: fn(MechanicKind) -> bool| {
            mechanics
                .iter()
                .filter(move |it| fits(it.does))
                .map(|it| SpellName::from(it.spell_id()))
        };
        let is_pvp = bots().any(|it| Some(it.team) != bots().next().map(|it| it.team));
        let casts = spells.iter().filter(|it| is_pvp && it.cast_ms > 0).map(|it| it.id().clone());
        let auras = spells.iter().filter(|it| it.leaves_aura()).map(|it| it.id().clone());

        let mut named: Vec<_> = entities
            .iter()
            .filter(|it| !matches!(it, EntitySpec::Hazard(_) | EntitySpec::Wall(_)))
            .collect();
        named.order_by_key(|it| {
            (!matches!(it, EntitySpec::Marker(_)), matches!(it, EntitySpec::Bot(_)))
        });
        let named = named.into_iter().take(MOST_NAMES).map(|it| Place::from(&it.name()[..]));
        let relevance = Relevance::of(document);
        let relations = Relation::VARIANTS.iter().filter(|&&it| relevance.has_relation(it));
        let roles = Role::VARIANTS
            .iter()
            .filter(|&&it| relevance.has_role(it))
            .map(|it| Name::from(it.to_string()));
        let is_opponent = |it: &EntitySpec| team.is_some_and(|team| it.is_foe_of(team));
        let crowds = document.crowd_members().filter(|it| is_opponent(&it.1)).map(|it| it.0);
        let opponents = entities.iter().filter(|it| is_opponent(it)).map(|it| it.name().clone());
        use MechanicKind::*;
        Self {
            enemies: distinct(crowds.chain(opponents)),
            casts: distinct(titles(|it| matches!(it, Blast | Bolt)).chain(casts)),
            marks: distinct(titles(|it| matches!(it, Pool | Spread | Stack))),
            auras: distinct(
                titles(|it| {
                    matches!(it, Debuff | Poison | Enrage | Exposed | Stun | Fear | Confuse)
                })
                .chain(auras),
            ),
            places: relations.map(|&it| Place::Relation(it)).chain(named).collect(),
            who: distinct(
                roles
                    .chain(bots().map(|it| it.name.clone()).take(MOST_NAMES / 2))
                    .chain(bots().map(|it| it.class[..].into())),
            ),
            relevance,
        }
    }

    pub fn likeliest_enemy(&self) -> Matcher {
        let word = [MatchWord::Healer, MatchWord::Add]
            .into_iter()
            .find(|&it| self.relevance.has_sort_of_enemy(it));
        Matcher::Word(word.unwrap_or(MatchWord::Any))
    }

    /// One of each kind of input that the scenario has the names for.
    pub fn inputs(&self) -> Vec<Input> {
        let of_aura = self.auras.first().into_iter().flat_map(|aura| {
            [Input::OwnStacks, Input::Stacks, Input::VictimStacks].map(|it| it(aura.clone()))
        });
        let mut all: Vec<_> = Input::plain()
            .iter()
            .cloned()
            .chain(of_aura)
            .chain([Input::Context(Context::DungeonBoss), Input::TargetIs(self.likeliest_enemy())])
            .filter(|it| self.relevance.has_input(it))
            .collect();
        all.order_by_key(|it| InputKind::from(it) as u8);
        all
    }
}

/// The first [`MOST_NAMES`] that differ.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut all = Vec::new();
    for item in items {
        if all.len() < MOST_NAMES && !all.contains(&item) {
            all.push(item);
        }
    }
    all
}

/// An input's name in a menu, without its argument.
pub fn kind_name(input: &Input) -> String {
    match input {
        Input::Stacks(_) => "target's stacks".into(),
        Input::VictimStacks(_) => "its victim's stacks".into(),
        Input::Context(_) => "kind of fight".into(),
        _ => words::spaced(InputKind::from(input)),
    }
}

pub fn spot_inputs() -> Vec<SpotInput> {
    use SpotInput::*;
    let about = [DistanceTo, CoverFrom, AngleRound, AngleFromGroupAt]
        .map(|it| it(Place::Relation(Relation::Target)));
    let plain = SpotInputKind::VARIANTS
        .iter()
        .filter_map(|it| serde_json::from_value(it.to_string().into()).ok());
    about.into_iter().chain(plain).collect()
}

impl Menus {
    pub fn field(&self, label: &str) -> FormField {
        FormField::new(self.app, label)
    }

    pub fn spell(&self, label: &str, spell: &Lens<SpellName>, among: &[SpellName]) -> AnyView {
        spell.pick(label, among.iter().cloned(), |id| {
            self.app.runs.with_document(|document| document.spell_title(&id.text))
        })
    }

    /// The menu for an input's argument, if it has one.
    pub fn argument(&self, input: &Lens<Input>) -> AnyView {
        let aura = input.try_part(|it| match it {
            Input::Stacks(aura) | Input::OwnStacks(aura) | Input::VictimStacks(aura) => Some(aura),
            _ => None,
        });
        let context =
            input.try_part(|it| if let Input::Context(it) = it { Some(it) } else { None });
        let matcher =
            input.try_part(|it| if let Input::TargetIs(it) = it { Some(it) } else { None });
        let aura = aura.map(|it| {
            view! {
                " of "
                {self.spell("Effect", &it, &self.names.auras)}
            }
        });
        let context = context.map(|it| {
            it.pick("Kind of fight", Context::VARIANTS.iter().copied(), |it| words::spaced(it))
        });
        view! {
            {aura}
            {context}
            {matcher.map(|it| self.matcher("Sort of enemy", &it))}
        }
        .into_any()
    }

    pub fn matcher(&self, label: &str, matcher: &Lens<Matcher>) -> AnyView {
        let relevance = &self.names.relevance;
        let sorts = MatchWord::VARIANTS
            .iter()
            .filter(|&&it| relevance.has_sort_of_enemy(it))
            .map(|&word| Matcher::Word(word));
        let named = self.names.enemies.iter().map(|name| Matcher::from(&name[..]));
        let allies = [Relation::Tank, Relation::Healer, Relation::Leader];
        let assists = allies
            .into_iter()
            .filter(|&it| relevance.has_relation(it))
            .map(|ally| Matcher::TargetOf { target_of: Place::Relation(ally).into() });
        matcher.pick(label, sorts.chain(named).chain(assists), words::matcher)
    }

    pub fn place(&self, label: &str, place: &Lens<Place>) -> AnyView {
        const POINT: &str = "the point";
        const ENEMY: &str = "the nearest of";
        let named = self
            .names
            .places
            .iter()
            .cloned()
            .map(|it| entry(words::place(&it), move |own: &mut Place| own.clone_from(&it)));
        let any_enemy = Place::Enemy { enemy: Matcher::Word(MatchWord::Any) };
        let others = [
            entry(ENEMY, move |it: &mut Place| it.clone_from(&any_enemy)),
            entry(POINT, |it| *it = Place::At([0.0; 2])),
        ];
        let entries = named.chain(others).collect();
        let enemy =
            place.try_part(|it| if let Place::Enemy { enemy } = it { Some(enemy) } else { None });
        let point = place.try_part(|it| if let Place::At(at) = it { Some(at) } else { None });
        let shown = match place.value {
            Place::At(_) => POINT.into(),
            Place::Enemy { .. } => ENEMY.into(),
            _ => words::place(&place.value),
        };
        let axes = point.map(|it| {
            let axis = |name| self.field(&format!("{label}, {name}"));
            [
                it.part(|it| &mut it[0]).inline_number(axis("x"), ""),
                it.part(|it| &mut it[1]).inline_number(axis("y"), ""),
            ]
        });
        view! {
            {place.menu(label, shown, entries)}
            {axes}
            {enemy.map(|it| self.matcher(&format!("{label}, sort of enemy"), &it))}
        }
        .into_any()
    }

    /// A number in an input's unit.
    pub fn amount(&self, label: &str, unit: InputUnit, amount: &Lens<f32>) -> AnyView {
        let (shown_in, sign) = display_of(unit);
        amount.inline_number(self.field(label).in_unit(shown_in), sign)
    }
}

/// How a field shows a number of this unit, and what stands after it.
pub fn display_of(unit: InputUnit) -> (DisplayUnit, &'static str) {
    match unit {
        InputUnit::Share => (DisplayUnit::Percent, "%"),
        InputUnit::Yards => (DisplayUnit::Same, "yd"),
        InputUnit::Seconds => (DisplayUnit::Same, "s"),
        InputUnit::Degrees => (DisplayUnit::Same, "°"),
        InputUnit::Number | InputUnit::Switch => (DisplayUnit::Same, ""),
    }
}
