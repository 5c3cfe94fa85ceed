//! The watched bot's behaviour tree, with the way that its last update took through it.

use arbiter_arena::analysis::Inspected;
use arbiter_arena::bots::{Branch, BranchKind, ScoringMode};
use arbiter_arena::scoring::Status;
use arbiter_arena::world::Slot;
use arena_workspace::commands::ViewCommand;
use arena_workspace::state::layout::Toggle;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;

#[derive(Clone, PartialEq)]
struct TreeRow {
    class: &'static str,
    name: String,
    /// What kind of node it is, or an ability's tier.
    kind: String,
    outcome: String,
    children: Vec<TreeRow>,
}

pub fn behaviour_tree(app: App) -> AnyView {
    let is_open = Memo::new(move |_| app.layout.is_on(Toggle::BehaviourTree));
    let tree = app.runs.derive_from_decision(move |watched| {
        let is_wanted = is_open.get() && watched.is_thinking();
        let walk =
            is_wanted.then(|| watched.thought.walk_tree(watched.kit(), watched.tuning()))??;
        Some((node(&walk.root, watched), walk.is_forecast))
    });
    let drawing = move || {
        let (root, is_forecast) = tree.get()?;
        let caption = if is_forecast {
            "The lit way is the one that it would take, were the global cooldown over."
        } else {
            "The lit way is the one that it takes."
        };
        Some(view! {
            <ul class="tree" aria-label="Behaviour tree">
                {draw(root)}
            </ul>
            <p class="hint">{caption}</p>
        })
    };
    let on_toggle = move |event| {
        let is_open = event_target::<web_sys::Element>(&event).has_attribute("open");
        app.send(ViewCommand::Turn(Toggle::BehaviourTree, is_open));
    };
    view! {
        <details class="weights" open=is_open on:toggle=on_toggle>
            <summary>"Behaviour tree"</summary>
            {drawing}
        </details>
    }
    .into_any()
}

fn draw(TreeRow { class, name, kind, outcome, children }: TreeRow) -> AnyView {
    let children = (!children.is_empty())
        .then(|| view! { <ul>{children.into_iter().map(draw).collect_view()}</ul> });
    view! {
        <li class=class>
            <div>
                <b>{name}</b>
                <small>{kind}</small>
                <span>{outcome}</span>
            </div>
            {children}
        </li>
    }
    .into_any()
}

fn node(branch: &Branch, watched: &Inspected<'_>) -> TreeRow {
    let tier = |slot: Slot| watched.kit().tactics[usize::from(slot.0)].tier;
    let (name, kind) = match branch.kind {
        BranchKind::Sequence => ("Act".into(), "each step in turn".into()),
        BranchKind::CanAct => ("In control?".into(), String::new()),
        BranchKind::Ordered => ("By tier".into(), "the first that can".into()),
        BranchKind::Scored => ("By score".into(), "the highest, of any tier".into()),
        BranchKind::Committed => {
            let of_leaf = |it: &Branch| match it.kind {
                BranchKind::Use(slot, _) => Some(tier(slot).to_string()),
                _ => None,
            };
            let mut tiers: Vec<_> = branch.children.iter().filter_map(of_leaf).collect();
            tiers.dedup();
            (words::capitalised(&tiers.join(", ")), String::new())
        }
        BranchKind::Use(slot, _) => {
            (watched.unit.spell(slot).name.text.clone(), tier(slot).to_string())
        }
    };
    let is_scored = watched.tuning().scoring_mode == ScoringMode::Utility;
    let outcome = match (branch.kind, branch.status) {
        (BranchKind::Use(_, Some(it)), _) if is_scored => format!("{:.0}", it.total),
        (BranchKind::Use(_, None), _) if is_scored => "ruled out".into(),
        (BranchKind::CanAct, Some(Status::Success)) => "yes".into(),
        (BranchKind::CanAct, _) => "no".into(),
        (BranchKind::Use(..), Some(Status::Success)) => "chosen".into(),
        (BranchKind::Use(..), Some(Status::Running)) => "casting".into(),
        (BranchKind::Use(..), Some(Status::Failure)) => "ruled out".into(),
        (BranchKind::Use(..), None) => "not reached".into(),
        _ => String::new(),
    };
    let class = match branch.status {
        Some(Status::Success | Status::Running) => "taken",
        _ => "",
    };
    // A kit may have nothing in a tier.
    let is_bare = |it: &&Branch| it.kind == BranchKind::Committed && it.children.is_empty();
    let children = branch.children.iter().filter(|it| !is_bare(it)).map(|it| node(it, watched));
    TreeRow { class, name, kind, outcome, children: children.collect() }
}
