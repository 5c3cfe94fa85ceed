//! A priority picks the band, and a score picks within it: of a bot's rules of one priority, only the
//! best asks the arbiter.

use smallvec::SmallVec;

use super::asking::{Caller, Round};
use super::rule::Following;
use super::{Reason, Wish};
use crate::bots::view::View;
use crate::movement::Priority;
use crate::sorting::Sort;

/// A rule that is on, with its score and any margin.
#[derive(Clone, Copy)]
struct Bid {
    index: usize,
    priority: Priority,
    claim: f32,
}

pub(super) fn ask_rules(rules: &mut [(Following, Caller)], view: &View<'_>, round: &mut Round<'_>) {
    let priority = |rule: &Following| view.rule_priority(rule.source.id);
    let scored = rules.iter().filter(|(rule, _)| !rule.source.rule.consider.is_empty());
    let contested: SmallVec<[Priority; 16]> = scored.map(|(rule, _)| priority(rule)).collect();
    let mut bids = SmallVec::<[Bid; 16]>::new();
    for (index, (rule, caller)) in rules.iter_mut().enumerate() {
        let wish = match round.exemption(None).map_or_else(|| rule.switch(view), Err) {
            Err(reason) => rule.stand_down(reason),
            // Rules without scores are equals, and the arbiter settles between them.
            Ok(()) if !contested.contains(&priority(rule)) => rule.wish(view),
            Ok(()) => {
                let score = rule.score(view);
                round.note_score(rule, score);
                if score > 0.0 {
                    let margin = if caller.has_asked { view.tuning.rule_margin } else { 0.0 };
                    bids.push(Bid { index, priority: priority(rule), claim: score + margin });
                    continue;
                }
                rule.stand_down(Reason::ScoresNothing)
            }
        };
        round.hear_rule(rule, caller, wish);
    }

    // A rule that has nowhere to go leaves its priority to the next best.
    bids.order_by(|a, b| b.claim.total_cmp(&a.claim));
    let mut taken = SmallVec::<[Priority; 16]>::new();
    for Bid { index, priority, .. } in bids {
        let (rule, caller) = &mut rules[index];
        let wish = if taken.contains(&priority) {
            rule.stand_down(Reason::Outscored)
        } else {
            rule.wish(view)
        };
        taken.extend(matches!(wish, Wish::Move(..)).then_some(priority));
        round.hear_rule(rule, caller, wish);
    }
}
