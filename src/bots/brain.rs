//! A named brain, ready for use. Its changes to abilities are in the kits that are made for it.

use std::sync::Arc;

use super::{Rule, SpotInput, TargetRule, Tuning};
use crate::movement::{NamedPriority, Priority, SourceId};
use crate::scoring::Consideration;

#[derive(Clone, Debug)]
pub struct Brain {
    pub name: String,
    /// The scenario's settings, with the brain's own over them.
    pub tuning: Tuning,
    /// The keys of those that are its own.
    pub own_keys: Vec<&'static str>,
    /// Each with the priority that it has now.
    pub rules: Vec<(Priority, Arc<RuleSource>)>,
    pub targets: Vec<Arc<TargetRule>>,
    /// The built-in sources that it keeps. `None` is all.
    pub sources: Option<Vec<NamedPriority>>,
}

/// A rule, as one of the arbiter's sources.
#[derive(Debug)]
pub struct RuleSource {
    pub id: SourceId,
    pub rule: Rule,
    pub(super) considerations: Vec<Consideration<SpotInput>>,
}

impl RuleSource {
    pub fn new(id: SourceId, rule: Rule) -> Self {
        Self { id, considerations: rule.go.considerations(), rule }
    }
}

impl Brain {
    pub fn keeps(&self, source: NamedPriority) -> bool {
        is_kept(source, self.sources.as_deref())
    }

    pub fn rule(&self, id: SourceId) -> Option<(Priority, &Rule)> {
        self.rules.iter().find(|it| it.1.id == id).map(|(priority, it)| (*priority, &it.rule))
    }
}

/// Whether a brain with these `sources` has a built-in source. `None` is all of them.
pub fn is_kept(source: NamedPriority, sources: Option<&[NamedPriority]>) -> bool {
    sources.is_none_or(|kept| kept.contains(&source))
}
