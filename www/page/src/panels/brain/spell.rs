//! A class of the scenario's own: copying one, and adding or changing what its abilities do.

use arbiter_arena::bots::{AbilitySpec, EvaluatorSpec, Tier};
use arbiter_arena::scoring::Category;
use arbiter_arena::world::{Aim, Area, AuraSpec, Control, Effect, Side, Spell};
use leptos::prelude::*;

use super::inputs::Menus;
use crate::state::App;
use crate::widgets::lens::{Entry, Lens, entry};
use crate::widgets::units::Unit;
use crate::widgets::{button, checkbox, field, words};

pub fn class_buttons(app: App, is_own: bool) -> Option<AnyView> {
    let copy = move || {
        app.edit_watched(|document, bot, now_ms| _ = document.copy_class_of(bot, now_ms));
        app.notices
            .inform("This bot now has a class of its own, whose spells you can change and add to.");
    };
    match is_own {
        true => Some(button("+ Add an ability", "link", move || add_ability(app))),
        false => app
            .may_change_classes()
            .then(|| button("Copy the class, to change its spells", "link", copy)),
    }
}

fn add_ability(app: App) {
    app.edit_watched(|document, bot, now_ms| {
        let Some(kit) = document.bot(bot, now_ms).and_then(|bot| document.own_kit_mut(&bot)) else {
            return;
        };
        let mut names = (1..).map(|number| format!("Ability {number}"));
        let name = names
            .find(|name| kit.abilities.iter().all(|it| it.spell.name.text != *name))
            .unwrap_or_default();
        let spell = Spell::new(&name, Aim::Enemy, vec![Effect::Damage(100.0)]);
        app.brain.ability.set(Some(kit.abilities.len()));
        kit.abilities.push(AbilitySpec {
            spell: Spell {
                range: kit.band.map_or(spell.range, |it| it[1] + 2.0),
                cooldown_ms: 6000,
                ..spell
            },
            tier: Tier::Rotation,
            when: Vec::new(),
            list_when: Vec::new(),
            consider: Vec::new(),
            any_enemy: false,
            approach: false,
            score: [(Category::Damage, EvaluatorSpec { base: 0.5, ..EvaluatorSpec::default() })]
                .into(),
        });
    });
}

fn effects() -> [(&'static str, Effect); 13] {
    let lasting = AuraSpec { duration_ms: 6000, ..AuraSpec::default() };
    [
        ("damage", Effect::Damage(100.0)),
        ("a heal", Effect::Heal(200.0)),
        ("damage over time", Effect::Aura(AuraSpec { damage_per_s: 20.0, ..lasting })),
        ("healing over time", Effect::Aura(AuraSpec { heal_per_s: 20.0, ..lasting })),
        ("a shield", Effect::Aura(AuraSpec { absorb: 200.0, ..lasting })),
        ("less damage taken", Effect::Aura(AuraSpec { damage_taken: 0.5, ..lasting })),
        ("more damage dealt", Effect::Aura(AuraSpec { damage_dealt: 1.5, ..lasting })),
        ("a slow", Effect::Aura(AuraSpec { speed: 0.5, ..lasting })),
        (
            "a stun",
            Effect::Aura(AuraSpec { control: Some(Control::Stun), duration_ms: 2000, ..lasting }),
        ),
        ("an interrupt", Effect::Interrupt),
        ("a taunt", Effect::Taunt),
        ("a dispel", Effect::Dispel),
        ("mana back", Effect::Resource(10.0)),
    ]
}

/// The one number that says how strong an effect is.
fn strength(effect: &mut Effect) -> Option<&mut f32> {
    match effect {
        Effect::Damage(it)
        | Effect::DamagePerCharge(it)
        | Effect::Heal(it)
        | Effect::HealSelf(it) => Some(it),
        Effect::Resource(it) | Effect::Recover(it) | Effect::Raise(it) | Effect::ProcChance(it) => {
            Some(it)
        }
        Effect::Leap { yards, .. } => Some(yards),
        Effect::Aura(it) => {
            let amounts = [&mut it.damage_per_s, &mut it.heal_per_s, &mut it.absorb]
                .into_iter()
                .filter(|it| **it != 0.0);
            amounts
                .chain(
                    [&mut it.damage_taken, &mut it.damage_dealt, &mut it.speed]
                        .into_iter()
                        .filter(|it| **it != 1.0),
                )
                .next()
        }
        _ => None,
    }
}

impl Menus {
    pub fn spell_form(&self, spell: &Lens<Spell>, slot: usize) -> AnyView {
        let (app, all) = (self.app, spell.part(|it| &mut it.effects));
        let seconds = |label| self.field(label).in_unit(Unit::Seconds);
        let effect = |(index, effect): (usize, Lens<Effect>)| {
            let alone = Spell { effects: vec![effect.value], ..spell.value.clone() };
            let amount = effect.try_part(strength).map(|it| it.figure(self.field("Strength"), ""));
            let duration = effect.try_part(|it| {
                if let Effect::Aura(it) = it { Some(&mut it.duration_ms) } else { None }
            });
            view! { <p class="words"><span>{words::capitalised(&words::effect(&alone, 1.0))}</span>{amount}{duration.map(|it| it.figure(seconds("Lasts, s"), "s"))}{all.remover(index, "the effect")}</p> }
        };
        let add = |(name, effect): (&str, Effect)| {
            entry(name, move |all: &mut Vec<Effect>| all.push(effect))
        };
        let aims = spell.menu(
            "Aimed at",
            spell.value.aim.to_string(),
            [Aim::Enemy, Aim::Ally, Aim::Caster].map(aim_entry).into(),
        );
        let (name, shown) = (spell.part(|it| &mut it.name), spell.value.name.text.clone());
        let (off_gcd, is_off) = (spell.part(|it| &mut it.off_gcd), spell.value.off_gcd);
        let (whole, radius) = (spell.clone(), spell.value.area.map(|it| it.radius));
        let set_radius = move |radius: Option<f32>| {
            whole.amend(|it| it.area = radius.map(|radius| Area { radius, hits: it.side() }));
        };
        let remove = move || {
            app.edit_watched(|document, bot, now_ms| {
                _ = document.remove_ability_of(bot, now_ms, slot)
            })
        };
        view! {
            <details class="spell" open>
                <summary>"What it does"</summary>
                {self.field("Ability's name").text(move || shown.clone(), move |it| name.set(it.trim().to_owned().into()))}
                <p class="words">"Aimed at "{aims}</p>
                {all.items().map(effect).collect_view()}
                <span class="adder">{all.menu("Add an effect", "+ Add an effect".into(), effects().map(add).into())}</span>
                <div class="spell-figures">
                    {spell.part(|it| &mut it.range).number(self.field("Range, yd"))}
                    {self.field("Area, yd").number(move || radius, set_radius)}
                    {spell.part(|it| &mut it.cast_ms).number(seconds("Cast time, s"))}
                    {spell.part(|it| &mut it.cooldown_ms).number(seconds("Cooldown, s"))}
                    {spell.part(|it| &mut it.cost).number(self.field("Cost"))}
                    {field("No global cooldown", checkbox(move || is_off, move |it| off_gcd.set(it)))}
                </div>
                {button("Remove the ability", "link", remove)}
            </details>
        }
        .into_any()
    }
}

/// An area goes over to the side that the spell is now aimed at.
fn aim_entry(aim: Aim) -> Entry<Spell> {
    entry(aim.to_string(), move |spell: &mut Spell| {
        spell.aim = aim;
        let hits = match aim {
            Aim::Enemy => Side::Enemies,
            Aim::Ally | Aim::Fallen => Side::Allies,
            Aim::Caster => return,
        };
        spell.area = spell.area.map(|it| Area { hits, ..it });
    })
}
