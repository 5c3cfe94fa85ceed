//! The units that matter to one bot in one update.

use smallvec::SmallVec;

use super::targets::Lookout;
use crate::perception::{Located, Scanner};
use crate::world::crowds::NEEDIEST;
use crate::world::{UnitId, UnitSnapshot};

/// How far a bot looks for allies to help and for enemies that are in the fight, in yards.
pub(super) const AWARENESS: f32 = 60.0;

/// A squad fits without allocating.
type NearbyUnits<'a> = SmallVec<[&'a UnitSnapshot; 64]>;

#[derive(Default)]
pub(super) struct Nearby<'a> {
    /// The bot's group or squad, itself included. The [`NEEDIEST`] come first, in order.
    pub allies: NearbyUnits<'a>,
    /// The bot's target, and the valid targets that are fighting.
    pub foes: NearbyUnits<'a>,
    /// The dead of its group, but for puppets and pets.
    pub fallen: NearbyUnits<'a>,
}

impl<'a> Nearby<'a> {
    pub fn gather(
        &mut self,
        lookout: &Lookout<'a>,
        target: Option<UnitId>,
        mut scanner: Scanner<'_, UnitId>,
    ) {
        let &Lookout { me, snapshot, .. } = lookout;
        self.allies.push(me);
        for member in snapshot.members(me) {
            if member.at().distance_squared(me.at()) > AWARENESS * AWARENESS {
                continue;
            }
            if member.contact.alive && member.id() != me.id() {
                self.allies.push(member);
            } else if !member.contact.alive && !member.is_puppet && member.owner.is_none() {
                self.fallen.push(member);
            }
        }
        put_neediest_first(&mut self.allies);

        scanner.range = AWARENESS;
        snapshot.for_each_rival(me, target, AWARENESS, |rival| {
            let contact = &rival.contact;
            if Some(contact.id) == target || contact.in_combat && scanner.assess(contact).is_ok() {
                self.foes.push(rival);
            }
        });
        if me.view.has_cone() {
            self.foes.retain(|foe| lookout.look_at(foe).is_ok());
        }
    }
}

/// A selection sort of the first few places: in a crowd the rest need no order.
fn put_neediest_first(allies: &mut [&UnitSnapshot]) {
    // Collecting would build the list elsewhere, and then move all of its 512 bytes here.
    let mut needs = SmallVec::<[u64; 64]>::new();
    needs.extend(allies.iter().map(|it| it.need()));
    let needs = &mut needs[..];
    for place in 0..needs.len().saturating_sub(1).min(NEEDIEST) {
        let (mut neediest, mut most) = (place, needs[place]);
        for (other, &need) in (place + 1..).zip(&needs[place + 1..]) {
            if need < most {
                neediest = other;
                most = need;
            }
        }
        allies.swap(place, neediest);
        needs.swap(place, neediest);
    }
}
