//! Movement sources in a form that outlasts a run, and can be compared with another run's.

use std::fmt;

use super::names;
use crate::movement::{NamedPriority, Priority, Request, SourceId};
use crate::sim::State;
use crate::world::{Name, UnitId};

/// A [`SourceId`], with a label in place of its number.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Named(NamedPriority),
    /// An order's source, or a rule.
    Custom(Name),
    Forced,
}

/// A source, with the priority at which it asked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    pub source: Source,
    pub priority: Priority,
}

impl Source {
    pub fn of(id: SourceId, state: &State) -> Self {
        match id {
            SourceId::Named(name) => Self::Named(name),
            SourceId::Custom(_) => Self::Custom(state.orders.label(id).into()),
            SourceId::Forced => Self::Forced,
        }
    }
}

impl Claim {
    pub fn of(request: &Request<UnitId>, state: &State) -> Self {
        Self { source: Source::of(request.source, state), priority: request.priority }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Named(name) => names::rung(*name),
            Self::Custom(label) => names::sentence_case(label),
            Self::Forced => "Not in control".into(),
        })
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.source, self.priority)
    }
}
