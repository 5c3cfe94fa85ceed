//! Writes a user's changes to brains into a scenario. They hold from its start.

use std::collections::BTreeSet;

use super::{BrainChoice, BrainFile, BrainKey, BrainSpec, key_of, title_of};
use crate::scenario::references::Referent;
use crate::scenario::{BotSpec, Document, EntitySpec, EventAction, InputError, Patch};
use crate::world::{Faction, Name};

/// Which bots a change is for, starting from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Bots {
    One,
    Group,
    Team,
}

#[doc(hidden)]
impl Document {
    pub fn bot(&self, name: &str, now_ms: u32) -> Option<BotSpec> {
        let name = self.owner_of(name).unwrap_or(name);
        self.entity(name, now_ms)?.into_bot()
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

    /// The brains that have a value of their own for a setting, from the start or from some event.
    pub fn brains_with_own(&self, setting: &str) -> impl Iterator<Item = &str> {
        let has_own = move |(name, brain): &(&String, &BrainSpec)| {
            let own_key = BrainKey::of_setting(name, setting);
            let sets_it = |action: &EventAction| matches!(action, EventAction::Set { key, .. } if *key == own_key);
            brain.settings.contains_key(setting) || self.events.iter().any(|it| sets_it(&it.action))
        };
        self.brains.iter().filter(has_own).map(|(name, _)| &name[..])
    }

    /// The first key like `stem` that no brain has.
    pub fn fresh_brain_key(&self, stem: &str) -> String {
        free_key(stem, |key| self.brains.contains_key(key))
    }

    /// Adds a brain under the first free name like `stem`, and gives that name.
    pub fn add_brain(&mut self, stem: &str, brain: BrainSpec) -> String {
        let name = self.fresh_brain_key(stem);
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
        self.amend_brain(&name, change);
    }

    /// The brain that a bot starts with; an empty one stands for the default.
    pub fn brain_of(&self, bot: &str) -> BrainSpec {
        let own = self.first_seen(bot).and_then(|(bot, _)| self.brains.get(bot.brain.name()?));
        BrainSpec { title: None, ..own.cloned().unwrap_or_default() }
    }

    /// Gives a bot's brain other contents. Any other team that shares it keeps it as it is.
    pub fn rebuild_brain_of(&mut self, bot: &str, contents: &BrainSpec) {
        let Some((spec, at_ms)) = self.first_seen(bot) else { return };
        self.unshare_brain(&spec, at_ms);
        self.amend_brain_of(bot, at_ms, |it| {
            *it = BrainSpec { title: it.title.take(), ..contents.clone() };
        });
    }

    /// A bot as it enters the scene, and when.
    pub fn first_seen(&self, bot: &str) -> Option<(BotSpec, u32)> {
        let mut moments = std::iter::once(0).chain(self.events.iter().map(|it| it.at_ms));
        moments.find_map(|at_ms| Some((self.bot(bot, at_ms)?, at_ms)))
    }

    pub fn amend_brain(&mut self, name: &str, change: impl FnOnce(&mut BrainSpec)) {
        let before = self.clone();
        if let Some(brain) = self.brains.get_mut(name) {
            change(brain);
        }
        self.drop_outdated_brain_events(&before);
    }

    /// If one of the student's bots shares its brain with the opposition, its side gets a copy.
    pub fn stop_sharing_brain_of(&mut self, bot: &str, now_ms: u32) {
        let side = self.students_side();
        if let Some(bot) = self.bot(bot, now_ms).filter(|bot| bot.team == side) {
            self.unshare_brain(&bot, now_ms);
        }
    }

    /// If another team has a bot's brain too, the bot's team gets a copy, with its timed changes.
    fn unshare_brain(&mut self, bot: &BotSpec, now_ms: u32) {
        let is_shared = |key: &&str| self.opposition_to(bot.team).brains.contains(*key);
        let Some(shared) = bot.brain.name().filter(is_shared) else { return };
        let copy = self.add_brain("mine", BrainSpec { title: None, ..self.brains[shared].clone() });
        let [old_start, new_start] = [shared, &copy].map(|name| BrainKey::of_setting(name, ""));
        for mut event in self.timed_changes_of(shared).cloned().collect::<Vec<_>>() {
            if let EventAction::Set { key, .. } = &mut event.action {
                *key = key.replacen(&old_start, &new_start, 1);
            }
            self.append(event.action, event.at_ms);
        }
        let copy = BrainChoice::Named(copy);
        self.give_brain(&copy, |it| it.team == bot.team && it.brain == bot.brain);
        self.hand_out_brain(&copy, bot, Bots::One, now_ms);
    }

    /// Gives a brain a title, and the key that goes with it.
    pub fn rename_brain(&mut self, old: &str, title: &str) -> Result<(), InputError> {
        let new = key_of(title);
        if new != old && self.brains.contains_key(&new) {
            let cause = format!("another brain is called {:?}", self.brain_title(&new));
            return Err(InputError::new("name", cause));
        }
        let Some(mut brain) = self.brains.remove(old) else { return Ok(()) };
        brain.title = Some(title.trim().to_owned()).filter(|title| *title != title_of(&new));
        self.rename_references(|to| to == Referent::Brain, old, &new);
        self.brains.insert(new, brain);
        Ok(())
    }

    /// Its bots go back to the default brain.
    pub fn remove_brain(&mut self, key: &str) {
        self.clear_references(|to| to == Referent::Brain, key);
        self.brains.remove(key);
    }

    /// A team's bots that have a brain go back to the default one. Any other team keeps it.
    pub fn take_brain_from(&mut self, team: Faction, key: &str) {
        if self.opposition_to(team).brains.contains(key) {
            self.give_brain(&BrainChoice::Default, |bot| {
                bot.team == team && bot.brain.name() == Some(key)
            });
        } else {
            self.remove_brain(key);
        }
    }

    /// Gives a brain's file to a team. The brain that is there already is used if it is the same.
    pub fn import_brain(&mut self, file: &BrainFile, team: Faction) {
        let mut key = file.key();
        let title = Some(file.name().trim().to_owned()).filter(|title| *title != title_of(&key));
        let titled = BrainSpec { title, ..file.spec().clone() };
        if self.brains.get(&key) != Some(&titled) {
            let brain = if self.brains.contains_key(&key) { file.spec().clone() } else { titled };
            key = self.add_brain(&key, brain);
        }
        self.give_brain(&BrainChoice::Named(key), |bot| bot.team == team);
    }

    /// Renames a rule of a bot's brain. Its timed priorities and a script's answers follow it.
    pub fn rename_rule_of(&mut self, bot: &str, now_ms: u32, old: &Name, new: &Name) {
        let Some(BrainChoice::Named(brain)) = self.bot(bot, now_ms).map(|bot| bot.brain) else {
            return;
        };
        let mut rules = self.brains.get_mut(&brain).into_iter().flat_map(|it| &mut it.rules);
        let Some(rule) = rules.find(|rule| rule.name == *old) else { return };
        rule.name = new.clone();
        let users = self.every_bot().filter(|it| it.brain.name() == Some(&brain));
        let users: BTreeSet<Name> = users.map(|it| it.name).collect();
        let is_its = |to: Referent<'_>| match to {
            Referent::RuleOfBrain(key) => key == brain,
            Referent::RuleOfBot(user) => users.contains(user),
            _ => false,
        };
        self.rename_references(is_its, old, new);
    }

    pub(super) fn amend_bot_from_start(
        &mut self,
        name: &Name,
        now_ms: u32,
        change: impl FnOnce(&mut BotSpec),
    ) {
        let Some(before) = self.bot(name, now_ms) else { return };
        let mut after = before.clone();
        change(&mut after);
        let set = Patch::between(&EntitySpec::Bot(before), &EntitySpec::Bot(after));
        if !set.is_empty() {
            self.record_from_start(EventAction::Edit { name: name.clone(), set }, now_ms);
        }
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
        events.retain(|it| {
            !matches!(&it.action, EventAction::Set { key, .. } if value(self,
            key) != value(before, key))
        });
        self.events = events;
    }
}

pub(super) fn free_key(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(|name| !is_taken(name)).expect("the numbers outlast the names")
}
