//! What an ability does, in a class of the scenario's own.

use arbiter_arena::world::{Aim, Area, AuraSpec, CrowdControl, Spell, SpellEffect, SpellSide};

use arena_workspace::words;
use leptos::prelude::*;

use super::inputs::Menus;

use crate::widgets::checkbox;
use crate::widgets::fields::FormField;
use crate::widgets::lens::{Lens, MenuEntry, entry};

fn effects() -> [(&'static str, SpellEffect); 13] {
    let lasting = AuraSpec { duration_ms: 6000, ..AuraSpec::default() };
    [
        ("damage", SpellEffect::Damage(100.0)),
        ("a heal", SpellEffect::Heal(200.0)),
        ("damage over time", SpellEffect::Aura(AuraSpec { damage_per_s: 20.0, ..lasting })),
        ("healing over time", SpellEffect::Aura(AuraSpec { heal_per_s: 20.0, ..lasting })),
        ("a shield", SpellEffect::Aura(AuraSpec { absorb: 200.0, ..lasting })),
        ("less damage taken", SpellEffect::Aura(AuraSpec { damage_taken: 0.5, ..lasting })),
        ("more damage dealt", SpellEffect::Aura(AuraSpec { damage_dealt: 1.5, ..lasting })),
        ("a slow", SpellEffect::Aura(AuraSpec { speed: 0.5, ..lasting })),
        (
            "a stun",
            SpellEffect::Aura(AuraSpec {
                control: Some(CrowdControl::Stun),
                duration_ms: 2000,
                ..lasting
            }),
        ),
        ("an interrupt", SpellEffect::Interrupt),
        ("a taunt", SpellEffect::Taunt),
        ("a dispel", SpellEffect::Dispel),
        ("resource back", SpellEffect::Resource(10.0)),
    ]
}

/// The one number that says how strong an effect is.
fn strength(effect: &mut SpellEffect) -> Option<&mut f32> {
    match effect {
        SpellEffect::Damage(it)
        | SpellEffect::DamagePerCharge(it)
        | SpellEffect::Heal(it)
        | SpellEffect::HealSelf(it) => Some(it),
        SpellEffect::Resource(it)
        | SpellEffect::Recover(it)
        | SpellEffect::Raise(it)
        | SpellEffect::ProcChance(it) => Some(it),
        SpellEffect::Leap { yards, .. } => Some(yards),
        SpellEffect::Aura(it) => {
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
    pub fn spell_form(&self, spell: &Lens<Spell>, remove_button: AnyView) -> AnyView {
        let (app, all) = (self.app, spell.part(|it| &mut it.effects));
        let described = |key| FormField::of::<Spell>(app, key);
        let effect = |(index, effect): (usize, Lens<SpellEffect>)| {
            let alone = Spell { effects: vec![effect.value], ..spell.value.clone() };
            let amount =
                effect.try_part(strength).map(|it| it.inline_number(self.field("Strength"), ""));
            let duration = effect.try_part(|it| {
                if let SpellEffect::Aura(it) = it { Some(&mut it.duration_ms) } else { None }
            });
            view! {
                <p class="words">
                    <span>{words::capitalised(&words::effect(&alone, 1.0))}</span>
                    {amount}
                    {duration
                        .map(|it| {
                            it.inline_number(FormField::of::<AuraSpec>(app, "duration_ms"), "s")
                        })}
                    {all.remover(index, "the effect")}
                </p>
            }
        };
        let add = |(name, effect): (&str, SpellEffect)| {
            entry(name, move |all: &mut Vec<SpellEffect>| all.push(effect))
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
        view! {
            <details class="spell" open>
                <summary>"What it does"</summary>
                {described("name")
                    .text(move || shown.clone(), move |it| name.set(it.trim().to_owned().into()))}
                <p class="words">"Aimed at "{aims}</p>
                {all.items().map(effect).collect_view()}
                <span class="adder">
                    {all.menu("Add an effect", "+ Add an effect".into(), effects().map(add).into())}
                </span>
                <div class="spell-figures">
                    {spell.part(|it| &mut it.range).number(described("range"))}
                    {self.field("Area, yd").number(move || radius, set_radius)}
                    {spell.part(|it| &mut it.cast_ms).number(described("cast_ms"))}
                    {spell.part(|it| &mut it.cooldown_ms).number(described("cooldown_ms"))}
                    {spell.part(|it| &mut it.cost).number(described("cost"))}
                    {described("off_gcd")
                        .around(checkbox(move || is_off, move |it| off_gcd.set(it)))}
                </div>
                {remove_button}
            </details>
        }
        .into_any()
    }
}

/// An area goes over to the side that the spell is now aimed at.
fn aim_entry(aim: Aim) -> MenuEntry<Spell> {
    entry(aim.to_string(), move |spell: &mut Spell| {
        spell.aim = aim;
        let hits = match aim {
            Aim::Enemy => SpellSide::Enemies,
            Aim::Ally | Aim::Fallen => SpellSide::Allies,
            Aim::Caster => return,
        };
        spell.area = spell.area.map(|it| Area { hits, ..it });
    })
}
