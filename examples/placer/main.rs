//! Sealed placement: an order to teleport waits for its room, and the facts change meanwhile.
//!
//! `cargo run --example placer --no-default-features`

#[expect(dead_code, reason = "the tour draws the rest")]
mod world;

use world::{Method, Room, World};

fn main() {
    for method in [Method::Unsealed, Method::Sealed] {
        let mut world = World::new(method);
        world.send_to(Room::Attic);
        world.send_to(Room::Garden);
        world.finish_loading();
        println!(
            "{method:?}: sent to the attic, then to the garden, it ends in the {:?}",
            world.room
        );
    }
    let mut world = World::new(Method::Sealed);
    world.send_to(Room::Attic);
    world.resize();
    world.finish_loading();
    println!("It grows while it waits: {:?}", world.last_event);
    world.prepare();
    println!("After {} preparations it is in the {:?}", world.preparations, world.room);
}
