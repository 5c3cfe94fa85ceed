//! A robot that is teleported between three rooms, of which the attic has yet to load.

use arbiter_arena::glam::Vec2;
use arbiter_arena::placement::{
    Block, CELL_SIZE, CellId, Change, Command, Commit, Description, Frame, Obstacle, Placer,
    Position, Refusal, Resolution, Terrain,
};

const ROBOT: &str = "robot";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Room {
    Garden,
    Hall,
    Attic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Unsealed,
    Sealed,
}

/// The last thing that happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Waiting,
    Landed,
    Resized,
    Loaded,
    Refused(Refusal),
}

pub struct Order {
    pub room: Room,
    /// The robot's `version` when the order was made.
    pub version: u32,
    /// `None` without a seal.
    command: Option<Command>,
}

pub struct World {
    pub method: Method,
    pub room: Room,
    /// Where the robot was last told to go.
    pub wanted: Room,
    is_large: bool,
    /// Counts the robot's orders and changes. It is only for show, since the placer keeps its own count.
    pub version: u32,
    /// The order that waits for the attic.
    pub waiting: Option<Order>,
    pub preparations: u32,
    pub last_event: Option<Event>,
    pub house: House,
    placer: Placer<&'static str>,
}

pub struct House {
    pub is_attic_loaded: bool,
}

impl World {
    pub fn new(method: Method) -> Self {
        Self {
            method,
            room: Room::Hall,
            wanted: Room::Hall,
            is_large: false,
            version: 0,
            waiting: None,
            preparations: 0,
            last_event: None,
            house: House { is_attic_loaded: false },
            placer: Placer::new(Block::MIDDLE),
        }
    }

    pub fn send_to(&mut self, room: Room) {
        self.wanted = room;
        self.version += 1;
        self.placer.accept(ROBOT, Frame::new(room.position()));
        self.prepare();
    }

    /// Makes an order from the facts as they are now, unless the robot has no use for one.
    pub fn prepare(&mut self) {
        let Ok(prepared) = self.placer.prepare(&ROBOT, Resolution::Absent) else { return };
        let command = match self.method {
            Method::Unsealed => None,
            Method::Sealed => self.placer.seal(prepared).ok(),
        };
        self.preparations += 1;
        self.carry_out(Order { room: self.wanted, version: self.version, command });
    }

    pub fn resize(&mut self) {
        self.is_large = !self.is_large;
        self.version += 1;
        let physics_scale = Some(if self.is_large { 1.5 } else { 1.0 });
        let body = Description { physics_scale, ..Description::default() };
        self.placer.note_change(&ROBOT, Change::Description(body));
        self.last_event = Some(Event::Resized);
    }

    pub fn finish_loading(&mut self) {
        if !std::mem::replace(&mut self.house.is_attic_loaded, true) {
            self.last_event = Some(Event::Loaded);
        }
        if let Some(order) = self.waiting.take() {
            self.carry_out(order);
        }
    }

    fn carry_out(&mut self, order: Order) {
        let is_placed = match &order.command {
            Some(command) => {
                let commit = self.placer.commit(&ROBOT, command, &mut self.house);
                commit.map(|commit| commit != Commit::Deferred)
            }
            None => Ok(self.house.is_loaded(order.room.position().cell)),
        };
        self.last_event = Some(match is_placed {
            Ok(true) => {
                self.room = order.room;
                self.placer.acknowledge(&ROBOT);
                Event::Landed
            }
            Ok(false) => {
                self.waiting = Some(order);
                Event::Waiting
            }
            Err(refusal) => Event::Refused(refusal),
        });
    }
}

impl Room {
    /// Each room is one cell.
    fn position(self) -> Position {
        let centre = Vec2::new(self as u8 as f32 + 0.5, 0.5) * CELL_SIZE;
        Position::from_world(centre, Block::MIDDLE).expect("the rooms are on the map")
    }
}

impl Terrain for House {
    fn is_loaded(&self, cell: CellId) -> bool {
        self.is_attic_loaded || cell != Room::Attic.position().cell
    }

    fn obstacle(&self, _: Vec2, _: f32) -> Option<Obstacle> {
        None
    }

    fn can_slide(&self, _: Vec2, _: Vec2) -> bool {
        true
    }

    fn roll(&mut self) -> f32 {
        0.5
    }
}
