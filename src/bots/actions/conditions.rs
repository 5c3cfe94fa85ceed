//! The yes-or-no tests of an ability's `when` and `list_when`.

use serde::Deserialize;

use crate::bots::Input;
use crate::bots::inputs::Subject;

/// A control may be followed by another this long before it ends.
const CHAIN_MS: u32 = 1000;

/// Something that has to hold before an ability is used.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    InCombat,
    /// The bot is neither in a fight nor on its way to one.
    BetweenFights,
    Moving,
    HasProc,
    NoTank,
    /// An enemy is attacking this bot although its group has a tank.
    DrawingAttacks,
    ChargesAtLeast(u8),
    /// An enemy is within this many yards.
    EnemyWithin(f32),
    /// A melee enemy that is after this bot is within this many yards.
    AttackerWithin(f32),
    TargetIsLoose,
    TargetChasesMe,
    /// The target lacks this ability's own aura, and no ally is about to give it.
    AuraMissing,
    TargetHasDebuff,
    /// The target is not a boss, and is free of control or about to be.
    TargetCanBeControlled,
    Any(Vec<Condition>),
    #[serde(untagged)]
    Below {
        input: Input,
        below: f32,
    },
    #[serde(untagged)]
    Above {
        input: Input,
        above: f32,
    },
}

impl Condition {
    pub(super) fn holds(&self, subject: Subject<'_>) -> bool {
        let Subject { view, spell, target } = subject;
        let (me, foes) = (view.me, &view.nearby.foes);
        match *self {
            Self::InCombat => view.is_in_combat(),
            Self::BetweenFights => !view.is_busy(),
            Self::Moving => view.is_moving(),
            Self::HasProc => me.has_proc(view.now_ms),
            Self::NoTank => view.party.tank.is_none(),
            Self::DrawingAttacks => {
                view.party.tank.is_some() && foes.iter().any(|foe| foe.victim() == Some(view.id))
            }
            Self::ChargesAtLeast(count) => me.charges >= count,
            Self::EnemyWithin(yards) => foes.iter().any(|foe| view.distance(foe) <= yards),
            Self::AttackerWithin(yards) => view.pursuers().any(|foe| view.distance(foe) <= yards),
            Self::TargetIsLoose => view.is_loose(target),
            Self::TargetChasesMe => view.is_pursued_by(target),
            Self::AuraMissing => {
                let aura = spell.name.aura_id;
                target.stacks(aura) == 0 && view.callouts_on(target).all(|it| it.aura != Some(aura))
            }
            Self::TargetHasDebuff => target.debuffs > 0,
            Self::TargetCanBeControlled => {
                !target.contact.boss
                    && target.controlled_until_ms.is_none_or(|it| it <= view.now_ms + CHAIN_MS)
            }
            Self::Any(ref options) => options.iter().any(|it| it.holds(subject)),
            Self::Below { ref input, below } => subject.read(input) < below,
            Self::Above { ref input, above } => subject.read(input) > above,
        }
    }
}
