//! Writes a user's changes to brains and classes into a scenario. They hold from its start.

use super::{BrainChoice, BrainKey, BrainSpec};
use crate::bots::{AbilityOverride, AbilitySpec, KitSpec, Place};
use crate::scenario::json::as_key;
use crate::scenario::{Action, BotSpec, Document, InputError, Patch, Thing};
use crate::world::Name;

/// Which bots a change is for, starting from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bots {
    One,
    Group,
    Team,
}

impl Document {
    pub fn bot(&self, name: &str, now_ms: u32) -> Option<BotSpec> {
        let name = self.owner_of(name).unwrap_or(name);
        if let Thing::Bot(bot) = self.thing(name, now_ms)? { Some(bot) } else { None }
    }

    /// The keys of all rules' priorities, and of the settings that brains have of their own.
    pub fn brain_keys(&self) -> Vec<String> {
        let of_brain = |(name, brain): (&String, &BrainSpec)| {
            let rules = brain.rules.iter().map(|it| BrainKey::of_rule(name, &it.name));
            rules
                .chain(brain.settings.keys().map(|key| BrainKey::of_setting(name, key)))
                .collect::<Vec<_>>()
        };
        self.brains.iter().flat_map(of_brain).collect()
    }

    /// Adds a brain under the first free name like `stem`, and gives that name.
    pub fn add_brain(&mut self, stem: &str, brain: BrainSpec) -> String {
        let name = free_key(stem, |name| self.brains.contains_key(name));
        self.brains.insert(name.clone(), brain);
        name
    }

    /// Gives a brain to `bot`, as it is at `now_ms`, and perhaps to others.
    pub fn hand_out_brain(&mut self, brain: &BrainChoice, bot: &BotSpec, to: Bots, now_ms: u32) {
        if to != Bots::One {
            // The later tiles of a `repeat` add a number to their groups.
            let group = bot.group.split(" #").next();
            self.give_brain(brain, |it| {
                it.team == bot.team && (to == Bots::Team || it.group.split(" #").next() == group)
            });
        }
        self.amend_bot_from_start(&bot.name, now_ms, |it| it.brain.clone_from(brain));
    }

    /// Changes the brain that a bot has at `now_ms`. If that is the default, a new one is made, for
    /// all of its team who have the default.
    pub fn amend_brain_of(&mut self, bot: &str, now_ms: u32, change: impl FnOnce(&mut BrainSpec)) {
        let Some(bot) = self.bot(bot, now_ms) else { return };
        let name = bot.brain.name().map(String::from).unwrap_or_else(|| {
            let name = self.add_brain("mine", BrainSpec::default());
            let brain = BrainChoice::Named(name.clone());
            self.give_brain(&brain, |it| it.team == bot.team && it.brain == BrainChoice::Default);
            self.hand_out_brain(&brain, &bot, Bots::One, now_ms);
            name
        });
        let before = self.clone();
        self.brains.get_mut(&name).map(change);
        self.drop_outdated_brain_events(&before);
    }

    /// If one of the student's bots shares its brain with the opposition, its side gets a copy.
    pub fn stop_sharing_brain_of(&mut self, bot: &str, now_ms: u32) {
        let side = self.students_side();
        let Some(bot) = self.bot(bot, now_ms).filter(|bot| bot.team == side) else { return };
        let Some(shared) = bot.brain.name().filter(|it| self.opposition().brains.contains(*it))
        else {
            return;
        };
        let copy = self.add_brain("mine", self.brains[shared].clone());
        let [old_start, new_start] = [shared, &copy].map(|name| BrainKey::of_setting(name, ""));
        for mut event in self.timed_changes_of(shared).cloned().collect::<Vec<_>>() {
            if let Action::Set { key, .. } = &mut event.action {
                *key = key.replacen(&old_start, &new_start, 1);
            }
            self.append(event.action, event.at_ms);
        }
        let copy = BrainChoice::Named(copy);
        self.give_brain(&copy, |it| it.team == side && it.brain == bot.brain);
        self.hand_out_brain(&copy, &bot, Bots::One, now_ms);
    }

    /// Changes an ability of a bot's: in its brain, unless its class is the scenario's own and
    /// `may_change_class`. Only then can the spell change.
    pub fn amend_ability_of(
        &mut self,
        bot: &str,
        now_ms: u32,
        (slot, may_change_class): (usize, bool),
        change: impl FnOnce(&mut AbilitySpec),
    ) -> Option<()> {
        let spec = self.bot(bot, now_ms)?;
        let usual = self.kit_of(&spec)?.abilities.get(slot)?.clone();
        let name = usual.spell.name.text.clone();
        let overridden = spec.brain.name().and_then(|it| self.brains[it].abilities.get(&name));
        let (mut wanted, is_overridden) = (usual.overridden(overridden), overridden.is_some());
        change(&mut wanted);
        if may_change_class && let Some(kit) = self.own_kit_mut(&spec) {
            let own = &mut kit.abilities[slot];
            if !is_overridden {
                *own = wanted;
                return Some(());
            }
            own.spell.clone_from(&wanted.spell);
        }
        let new_name = self.kit_of(&spec)?.abilities[slot].spell.name.text.clone();
        let change =
            Some(usual.override_for(wanted)).filter(|it| *it != AbilityOverride::default());
        self.amend_brain_of(bot, now_ms, |brain| {
            brain.abilities.remove(&name);
            brain.abilities.extend(change.map(|it| (new_name, it)));
        });
        Some(())
    }

    /// A bot's kit, if its class is the scenario's own.
    pub fn own_kit_mut(&mut self, bot: &BotSpec) -> Option<&mut KitSpec> {
        let kits = self.classes.get_mut(&bot.class)?;
        kits.iter_mut().find(|kit| bot.role.is_none_or(|role| kit.role == role))
    }

    /// Takes an ability out of a bot's own class, and out of the brains if no other class has it.
    pub fn remove_ability_of(&mut self, bot: &str, now_ms: u32, slot: usize) -> Option<()> {
        let abilities = &mut self.own_kit_mut(&self.bot(bot, now_ms)?)?.abilities;
        let name = (slot < abilities.len()).then(|| abilities.remove(slot))?.spell.name.text;
        if self.all_kits().flat_map(KitSpec::all_abilities).all(|it| it.spell.name.text != name) {
            self.brains.values_mut().for_each(|brain| _ = brain.abilities.remove(&name));
        }
        Some(())
    }

    /// Makes a class of a bot's kit, and gives it to that bot.
    pub fn copy_class_of(&mut self, bot: &str, now_ms: u32) -> Option<()> {
        let bot = self.bot(bot, now_ms)?;
        let name = free_key(&format!("my_{}", bot.class), |name| self.class(name).is_some());
        self.classes.insert(name.clone(), vec![self.kit_of(&bot)?.clone()]);
        self.amend_bot_from_start(&bot.name, now_ms, |it| (it.class, it.role) = (name, None));
        Some(())
    }

    pub fn rename_brain(&mut self, old: &str, new: &str) -> Result<(), InputError> {
        let new = as_key(new.trim());
        if new != old && self.brains.contains_key(&new) {
            return Err(InputError::new("name", format!("another brain is called {new:?}")));
        }
        let brain = self.brains.remove(old).unwrap_or_default();
        self.replace_brain(old, &BrainChoice::Named(new.clone()));
        self.brains.insert(new, brain);
        Ok(())
    }

    /// Its bots go back to the default brain.
    pub fn remove_brain(&mut self, name: &str) {
        self.replace_brain(name, &BrainChoice::Default);
        self.brains.remove(name);
    }

    /// Follows a unit's or a marker's change of name.
    pub(in crate::scenario) fn rename_in_rules(&mut self, old: &Name, new: &Name) {
        let visit = |place: &mut Place| {
            if *place == Place::Named(old.clone()) {
                *place = Place::from(&new[..]);
            }
        };
        for rule in self.brains.values_mut().flat_map(|it| &mut it.rules) {
            rule.who.iter_mut().filter(|it| *it == old).for_each(|it| it.clone_from(new));
            rule.for_each_place(visit);
        }
        for event in &mut self.events {
            if let Action::Answer { go: Some(go), .. } = &mut event.action {
                go.places_mut().for_each(visit);
            }
        }
    }

    fn amend_bot_from_start(
        &mut self,
        name: &Name,
        now_ms: u32,
        change: impl FnOnce(&mut BotSpec),
    ) {
        let Some(before) = self.bot(name, now_ms) else { return };
        let mut after = before.clone();
        change(&mut after);
        let set = Patch::between(&Thing::Bot(before), &Thing::Bot(after));
        if !set.is_empty() {
            self.record_from_start(Action::Edit { name: name.clone(), set }, now_ms);
        }
    }

    fn replace_brain(&mut self, old: &str, new: &BrainChoice) {
        self.give_brain(new, |bot| bot.brain.name() == Some(old));
        let start = BrainKey::of_setting(old, "");
        self.events.retain_mut(|event| match (&mut event.action, new.name()) {
            (Action::Edit { set, .. }, _) => {
                set.replace_brain(old, new);
                true
            }
            (Action::Set { key, .. }, Some(new)) if key.starts_with(&start) => {
                *key = BrainKey::of_setting(new, &key[start.len()..]);
                true
            }
            (Action::Set { key, .. }, None) => !key.starts_with(&start),
            _ => true,
        });
    }

    /// An event would hide a value that has just been changed, or name a rule that is gone.
    fn drop_outdated_brain_events(&mut self, before: &Self) {
        let value = |document: &Self, key: &str| match document.brain_key(key)?.ok()? {
            BrainKey::RulePriority(it, index) => {
                Some(Some(f64::from(document.brains[&it].rules[index].priority).into()))
            }
            BrainKey::Setting(it, row) => {
                Some(document.brains[&it].settings.get(row.key()).cloned())
            }
        };
        let mut events = std::mem::take(&mut self.events);
        events.retain(|it| !matches!(&it.action, Action::Set { key, .. } if value(self, key) != value(before, key)));
        self.events = events;
    }
}

fn free_key(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(|name| !is_taken(name)).expect("the numbers outlast the names")
}
