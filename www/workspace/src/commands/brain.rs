//! Edits of a bot's brain or class. They hold from the start of the run.

use arbiter_arena::bots::{
    AbilitySpec, Condition, GoalKind, Input, KitSpec, MatchWord, Matcher, Place, Relation, Rule,
    RuleGoal, TargetRule,
};
use arbiter_arena::movement::NamedPriority;
use arbiter_arena::scenario::{
    BotSpec, Bots, BrainChoice, BrainSpec, Document, EntityId, EntitySpec, Facet, FacetPart,
    SettingValue, TacticsHome, TextKind,
};
use arbiter_arena::world::{Archetype, Name, Spell};

use super::drafts::{self, BrainEditContext};
use crate::state::Workspace;
use crate::state::relevance::Relevance;
use crate::steps::editing::try_edit;
use crate::steps::{Handled, navigating};

/// A new rule outranks all that a bot does in a fight but dodging and fleeing, and breaks a cast.
const NEW_RULE_PRIORITY: u8 = 230;

/// A rule goes by its name, an ability by its spell's id, and a brain or a class by its key.
#[derive(Clone, Debug)]
pub enum BrainChange {
    /// Adds a rule that suits the scene, for the user to make their own.
    AddRule(Name),
    /// Only the parts that differ between the two are changed.
    ChangeRule {
        before: Box<Rule>,
        after: Box<Rule>,
    },
    RemoveRule(Name),
    /// It goes first, since the first rule that fits counts.
    AddTargetRule(Box<TargetRule>),
    /// Only the parts that differ between the two are changed.
    ChangeTargetRule {
        before: Box<TargetRule>,
        after: Box<TargetRule>,
    },
    /// Puts it before the one above it.
    RaiseTargetRule(Name),
    RemoveTargetRule(Name),
    /// `None` keeps all of the built-in sources.
    KeepSources(Option<Vec<NamedPriority>>),
    /// `None` goes back to the scenario's value.
    SetSetting {
        key: String,
        value: Option<SettingValue>,
    },

    AddAbility(String),
    /// Only the parts that differ between the two are changed.
    ChangeAbility {
        before: Box<AbilitySpec>,
        after: Box<AbilitySpec>,
    },
    /// Takes back what the brain has changed of an ability.
    ResetAbility(String),
    RemoveAbility(String),
    CopyClass(String),
    /// In place of the class with this key, the bot gets an empty one of its own.
    StartClass(String),
    /// Only the parts of its body and its sight that differ between the two are changed.
    ChangeKit {
        before: Box<KitSpec>,
        after: Box<KitSpec>,
    },
    RenameClass {
        key: String,
        title: String,
    },

    NewBrain(String),
    GiveBrain(BrainChoice, Bots),
    RenameBrain {
        key: String,
        title: String,
    },
    DeleteBrain(String),
    EnterText(TextKind, String),
    DiscardText(TextKind),
}

/// A name that no rule of the watched bot's brain has.
pub fn fresh_rule_name(workspace: &Workspace) -> Name {
    let rules = workspace.runs.watched_brain().map_or(&[][..], |(_, brain)| &brain.rules);
    let mut names = (1..).map(|number| Name::from(format!("Rule {number}")));
    names
        .find(|name| rules.iter().all(|rule| rule.name != *name))
        .expect("the numbers outlast the names")
}

pub(super) fn handle(workspace: &mut Workspace, id: &EntityId, change: BrainChange) -> Handled {
    let context = BrainEditContext::of(workspace);
    let find_bot = |document: &Document| document.bot(&document.name_of(id)?, context.now_ms);
    let Some(bot) = find_bot(workspace.runs.document()) else { return Ok(()) };
    match change {
        BrainChange::EnterText(kind, text) => {
            return drafts::enter(workspace, id, &bot, kind, text);
        }
        BrainChange::DiscardText(kind) => {
            drafts::discard(workspace, &bot, kind);
            return Ok(());
        }
        _ => {}
    }
    let may_change_only_class = !workspace.study.allows(&Facet::Part(FacetPart::Brains))
        && workspace.may_change_class_of(&bot);
    let home = if may_change_only_class { TacticsHome::Class } else { TacticsHome::Brain };
    try_edit(workspace, &|document| match find_bot(document) {
        Some(bot) => BrainEdit { document, bot, context, home }.make(&change),
        None => Ok(()),
    })?;
    if let Some(changed) = find_bot(workspace.runs.document()) {
        show_what_is_new(workspace, &changed, &change);
    }
    Ok(())
}

fn show_what_is_new(workspace: &mut Workspace, bot: &BotSpec, change: &BrainChange) {
    let document = workspace.runs.document();
    match change {
        BrainChange::AddRule(name) => {
            let rules = brain_of(document, bot).map_or(&[][..], |brain| &brain.rules);
            workspace.selected.rule = rules.iter().position(|rule| rule.name == *name).unwrap_or(0);
            navigating::open_brain_editor(workspace);
        }
        BrainChange::AddAbility(id) => {
            let abilities = document.kit_of(bot).map_or(&[][..], |kit| &kit.abilities);
            workspace.selected.ability = abilities.iter().position(|it| it.spell.id().text == *id);
        }
        BrainChange::CopyClass(_) | BrainChange::StartClass(_) => {
            workspace.notices.inform(
                "This bot now has a class of its own, whose spells you can change and add to.",
            );
        }
        _ => {}
    }
}

fn brain_of<'a>(document: &'a Document, bot: &BotSpec) -> Option<&'a BrainSpec> {
    document.brains.get(bot.brain.name()?)
}

/// One change to one document, which in a comparison may be either side's.
struct BrainEdit<'a> {
    document: &'a mut Document,
    bot: BotSpec,
    context: BrainEditContext,
    home: TacticsHome,
}

/// Gives `present` each of the listed fields that differs between `before` and `after`. Those after
/// `..` are left alone, and are listed so that a new field cannot be forgotten.
macro_rules! take_changes {
    ($present:expr, $before:expr, $after:expr, $kind:ident { $($field:ident),+ $(, ..$($other:ident),+)? }) => {
        let $kind { $($field,)+ $($($other: _,)+)? } = $after;
        $(if $before.$field != *$field {
            $present.$field.clone_from($field);
        })+
    };
}

impl BrainEdit<'_> {
    fn make(mut self, change: &BrainChange) -> Handled {
        let (bot, now_ms) = (self.bot.name.clone(), self.context.now_ms);
        match change {
            BrainChange::AddRule(name) if !self.has_rule(name) => {
                let rule = first_rule(name.clone(), self.document, &self.bot);
                self.amend_brain(&|brain| brain.rules.push(rule.clone()));
            }
            BrainChange::ChangeRule { before, after } if self.has_rule(&before.name) => {
                self.change_rule(before, after)
            }
            BrainChange::RemoveRule(name) if self.has_rule(name) => {
                self.amend_brain(&|brain| brain.rules.retain(|rule| rule.name != *name));
            }
            BrainChange::AddTargetRule(rule) if self.target_rule(&rule.name).is_none() => {
                self.amend_brain(&|brain| brain.targets.insert(0, TargetRule::clone(rule)));
            }
            BrainChange::ChangeTargetRule { before, after }
                if let Some(index) = self.target_rule(&before.name) =>
            {
                self.amend_brain(&|brain| {
                    take_changes!(
                        brain.targets[index],
                        before,
                        &**after,
                        TargetRule { name, who, when, matcher, priority, consider }
                    );
                });
            }
            BrainChange::RaiseTargetRule(name)
                if let Some(index @ 1..) = self.target_rule(name) =>
            {
                self.amend_brain(&|brain| brain.targets.swap(index - 1, index));
            }
            BrainChange::RemoveTargetRule(name) if let Some(index) = self.target_rule(name) => {
                self.amend_brain(&|brain| drop(brain.targets.remove(index)));
            }
            BrainChange::SetSetting { key, value: Some(value) } => self.amend_brain(&|brain| {
                brain.settings.insert(key.clone(), value.clone());
            }),
            BrainChange::SetSetting { key, value: None } if self.has_brain() => {
                self.amend_brain(&|brain| {
                    brain.settings.remove(key);
                })
            }
            BrainChange::AddAbility(name) => self.document.add_ability_to(&bot, now_ms, name),
            BrainChange::ChangeAbility { before, after } => self.change_ability(before, after),
            BrainChange::ResetAbility(id) if self.has_brain() => self.amend_brain(&|brain| {
                brain.abilities.remove(id);
            }),
            BrainChange::RemoveAbility(id) => self.document.remove_ability_of(&bot, now_ms, id),
            BrainChange::CopyClass(key) if self.bot.class == *key => {
                self.document.copy_class_of(&bot, now_ms)
            }
            BrainChange::StartClass(key) if self.bot.class == *key => {
                self.document.start_class_for(&bot, now_ms)
            }
            BrainChange::ChangeKit { before, after } => {
                self.document.amend_kit_of(&bot, now_ms, |kit| {
                    take_changes!(kit, before, &**after, KitSpec {
                        scan_range, sight, ..role, title, known_as, band, body, abilities, pet
                    });
                    let Archetype { max_health, speed, .. } = after.body;
                    if before.body != after.body {
                        (kit.body.max_health, kit.body.speed) = (max_health, speed);
                    }
                })
            }
            BrainChange::KeepSources(kept) => {
                self.amend_brain(&|brain| brain.sources.clone_from(kept))
            }
            BrainChange::RenameClass { key, title } if self.bot.class == *key => {
                self.document.rename_class_of(&bot, now_ms, title)?;
            }
            BrainChange::NewBrain(key) if !self.document.brains.contains_key(key) => {
                let brain = BrainChoice::Named(self.document.add_brain(key, BrainSpec::default()));
                self.document.hand_out_brain(&brain, &self.bot, Bots::One, now_ms);
            }
            BrainChange::GiveBrain(brain, to) => {
                self.document.hand_out_brain(brain, &self.bot, *to, now_ms)
            }
            BrainChange::RenameBrain { key, title } => self.document.rename_brain(key, title)?,
            BrainChange::DeleteBrain(key) => self.document.remove_brain(key),
            // What it is about is gone, or it has been done already.
            _ => {}
        }
        Ok(())
    }

    fn has_brain(&self) -> bool {
        brain_of(self.document, &self.bot).is_some()
    }

    fn has_rule(&self, name: &Name) -> bool {
        brain_of(self.document, &self.bot)
            .is_some_and(|brain| brain.rules.iter().any(|rule| rule.name == *name))
    }

    fn target_rule(&self, name: &Name) -> Option<usize> {
        brain_of(self.document, &self.bot)?.targets.iter().position(|rule| rule.name == *name)
    }

    fn amend_brain(&mut self, change: &dyn Fn(&mut BrainSpec)) {
        self.context.keep_to_students_side(self.document, &self.bot.name);
        self.document.amend_brain_of(&self.bot.name, self.context.now_ms, change);
    }

    fn change_rule(&mut self, before: &Rule, after: &Rule) {
        self.amend_brain(&|brain| {
            for rule in brain.rules.iter_mut().filter(|rule| rule.name == before.name) {
                take_changes!(
                    rule,
                    before,
                    after,
                    Rule { priority, who, when, until, consider, go, ..name }
                );
            }
        });
        self.document.rename_rule_of(
            &self.bot.name,
            self.context.now_ms,
            &before.name,
            &after.name,
        );
    }

    fn change_ability(&mut self, before: &AbilitySpec, after: &AbilitySpec) {
        let (bot, id) = (&self.bot.name, &before.spell.id().text);
        let is_spell_alone = *after == AbilitySpec { spell: after.spell.clone(), ..before.clone() };
        if self.home == TacticsHome::Brain && !is_spell_alone {
            self.context.keep_to_students_side(self.document, bot);
        }
        self.document.amend_ability_of(bot, self.context.now_ms, id, self.home, |ability| {
            take_changes!(ability, before, after, AbilitySpec {
                tier, when, list_when, consider, any_enemy, approach, score, ..spell
            });
            take_changes!(ability.spell, before.spell, &after.spell, Spell {
                name, aim, range, area, effects, cast_ms, cooldown_ms, cost, off_gcd, ..known_as, danger
            });
        });
    }
}

/// In a fight it seldom holds. Elsewhere it makes for the goal, or for the first marker.
fn first_rule(name: Name, document: &Document, bot: &BotSpec) -> Rule {
    let is_hurt = || vec![Condition::Below { input: Input::Health, below: 0.3 }];
    let goal = document
        .goal
        .as_ref()
        .filter(|goal| goal.team == bot.team)
        .and_then(|goal| goal.reach.clone());
    let marker = || {
        document
            .entities()
            .find_map(|(_, it)| matches!(it, EntitySpec::Marker(_)).then(|| it.name().clone()))
    };
    let (when, way, place) = if Relevance::of(document).has_relation(Relation::Healer) {
        (is_hurt(), GoalKind::To, Place::Relation(Relation::Healer))
    } else if let Some(marker) = goal.or_else(marker) {
        (Vec::new(), GoalKind::To, Place::Named(marker))
    } else {
        (is_hurt(), GoalKind::AwayFrom, Place::Enemy { enemy: Matcher::Word(MatchWord::Any) })
    };
    let go = RuleGoal::new(way, place);
    Rule {
        name,
        priority: NEW_RULE_PRIORITY,
        who: Vec::new(),
        when,
        until: Vec::new(),
        consider: Vec::new(),
        go,
    }
}
