//! A scenario's classes and brains, made ready for a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::orders::Orders;
use super::state::State;
use crate::bots::{Brain, Class, Kit, KitSpec, Rule, RuleSource, Tuning};
use crate::movement::Priority;
use crate::scenario::{BotSpec, BrainKey, Document, Setting, SettingValue};
use crate::world::{Name, UnitId};

#[derive(Clone, Debug)]
pub struct Brains {
    /// Each class's kits, by the name of the brain that they are for. Without an entry, a brain has
    /// the default's, and the default has a built-in class's.
    kits: Arc<BTreeMap<Option<String>, Kits>>,
    by_name: BTreeMap<String, Arc<Brain>>,
}

type Kits = BTreeMap<String, Vec<Arc<Kit>>>;

impl Brains {
    pub(super) fn new(document: &Document, shared: &Tuning, orders: &mut Orders) -> Self {
        let build = |specs: &[KitSpec]| specs.iter().map(|it| Arc::new(Kit::new(it))).collect();
        let own: Kits =
            document.classes.iter().map(|(name, it)| (name.clone(), build(it))).collect();
        let (mut kits, mut by_name) = (BTreeMap::new(), BTreeMap::new());
        for (name, spec) in &document.brains {
            let overridden = |class: &str| {
                let usual = own.get(class).or_else(|| Some(&Class::named(class)?.kits))?;
                let specs = document.class(class)?;
                let mut abilities = specs.iter().flat_map(KitSpec::all_abilities);
                abilities.find(|it| spec.abilities.contains_key(&it.spell.id().text))?;
                let pairs = usual.iter().zip(specs);
                Some((
                    class.into(),
                    pairs.map(|(kit, it)| Arc::new(kit.overridden(it, &spec.abilities))).collect(),
                ))
            };
            kits.insert(
                Some(name.clone()),
                document.class_names().filter_map(overridden).collect(),
            );

            let mut source =
                |rule: &Rule| RuleSource::new(orders.new_source(&rule.name), rule.clone());
            let rules =
                spec.rules.iter().map(|it| (Priority(it.priority), Arc::new(source(it)))).collect();
            let targets = spec.targets.iter().cloned().map(Arc::new).collect();
            let mut brain = Brain {
                name: name.clone(),
                tuning: shared.clone(),
                own_keys: Vec::new(),
                rules,
                targets,
                sources: spec.sources.clone(),
            };
            for (key, value) in &spec.settings {
                set_own(&mut brain, Setting::find(key).expect("a brain has been checked"), value);
            }
            by_name.insert(name.clone(), Arc::new(brain));
        }
        kits.insert(None, own);
        Self { kits: Arc::new(kits), by_name }
    }

    pub(super) fn kit(&self, bot: &BotSpec) -> Arc<Kit> {
        let of = |brain: Option<&str>| self.kits.get(&brain.map(String::from))?.get(&bot.class);
        let kits =
            of(bot.brain.name()).or(of(None)).or_else(|| Some(&Class::named(&bot.class)?.kits));
        let kit =
            kits.into_iter().flatten().find(|kit| bot.role.is_none_or(|role| kit.role == role));
        Arc::clone(kit.expect("a scenario's classes and roles have been checked"))
    }

    /// The name and kit of the pet that comes with a bot.
    pub(super) fn pet(&self, owner: &BotSpec) -> Option<(Name, Arc<Kit>)> {
        let kit = self.kit(owner).pet.clone().filter(|_| owner.brain.thinks())?;
        Some((BotSpec::pet_name(&owner.name, &kit.title), kit))
    }
}

fn set_own(brain: &mut Brain, setting: &'static Setting, value: &SettingValue) {
    setting.write(&mut brain.tuning, value);
    brain.own_keys.retain(|key| *key != setting.key());
    brain.own_keys.push(setting.key());
}

impl State {
    /// Gives a bot, or its pet, the brain that its description names. Rules are not for pets.
    pub(super) fn give_brain(&mut self, id: UnitId, spec: &BotSpec) {
        let brain = spec.brain.name().and_then(|name| self.brains.by_name.get(name)).cloned();
        let kit = &self.bots[id].kit;
        let names = spec.names_in_rules(kit.role, &kit.known_as);
        let is_pet = self.world.units[id].name != spec.name;
        self.bots[id].change_brain(brain, (!is_pet).then_some(&names[..]), self.world.now_ms);
    }

    /// Changes a setting for every bot whose brain has no value of its own, or else changes a brain.
    pub(super) fn set(
        &mut self,
        key: &str,
        value: &SettingValue,
        document: &Document,
    ) -> Option<()> {
        let brains = &mut self.brains.by_name;
        match (document.brain_key(key).transpose().ok()?, value) {
            (Some(BrainKey::RulePriority(name, index)), &SettingValue::Number(priority)) => {
                Arc::make_mut(brains.get_mut(&name)?).rules[index].0 = Priority(priority as u8);
            }
            (Some(BrainKey::Setting(name, setting)), _) => {
                set_own(Arc::make_mut(brains.get_mut(&name)?), setting, value);
            }
            _ => {
                let setting = Setting::find(key).ok()?;
                setting.write(&mut self.settings.tuning, value);
                let open = brains.values_mut().filter(|it| !it.own_keys.contains(&key));
                open.for_each(|brain| setting.write(&mut Arc::make_mut(brain).tuning, value));
            }
        }
        for bot in self.bots.values_mut() {
            bot.arbiter.rules = self.settings.tuning.rules;
            bot.brain = bot.brain.as_ref().and_then(|it| brains.get(&it.name)).cloned();
        }
        Some(())
    }

    /// The settings that one bot goes by.
    pub fn tuning_of(&self, id: UnitId) -> &Tuning {
        self.bots.get(id).map_or(&self.settings.tuning, |bot| bot.tuning(&self.settings.tuning))
    }
}
