//! A stretch of time that may come round again.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::world::fields::{LONGEST_MS, Limit::Range, TIME, add_to_schema, describe};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a window: an object with \"from_ms\" and \"to_ms\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct TimeWindow {
    #[serde(default)]
    pub from_ms: u32,
    /// The first moment that is outside it.
    pub to_ms: u32,
    /// From one opening to the next. Left out, it opens once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every_ms: Option<u32>,
}

describe!(TimeWindow {
    from_ms: "From, s", TIME, Seconds;
    to_ms: "To, s", TIME, Seconds;
    every_ms: "Again every, s", Range(100.0, LONGEST_MS as f64), Seconds;
});

impl TimeWindow {
    /// A start that reaches the end takes that along.
    pub fn start_at(&mut self, from_ms: u32) {
        if from_ms >= self.to_ms {
            self.to_ms = from_ms.saturating_add(self.to_ms - self.from_ms);
        }
        self.from_ms = from_ms;
    }

    pub fn contains(self, ms: u32) -> bool {
        ms.checked_sub(self.from_ms).is_some_and(|since_ms| {
            let into_ms = self.every_ms.and_then(|it| since_ms.checked_rem(it)).unwrap_or(since_ms);
            into_ms < self.to_ms.saturating_sub(self.from_ms)
        })
    }
}
