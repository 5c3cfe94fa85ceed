//! A hash of what an onlooker sees, by which two runs are found to part. It covers just what an
//! `Appearance` does.

use xxhash_rust::xxh64::xxh64;

use crate::world::{Aim, Unit, UnitId, World};

/// The order of the units does not matter. It is taken on every tick, so
/// it goes by the hashes that names and spells already have.
pub fn glance_at(world: &World) -> u64 {
    let name = |id: Option<UnitId>| Some(world.units.get(id?)?.name_hash);
    let hash = |unit: &Unit| {
        let [x, y] = (unit.at + 0.0).to_array().map(f32::to_bits);
        let state =
            u32::from(unit.is_alive()) + 2 * u32::from(world.placing.is_placing(&unit.name));
        let aimed = unit.cast.filter(|cast| unit.spell(cast.slot).aim != Aim::Caster);
        let words = [
            x,
            y,
            state,
            name(unit.target).unwrap_or(0),
            unit.cast.map_or(0, |cast| cast.spell.into()),
            name(aimed.map(|cast| cast.target)).unwrap_or(0),
        ];
        xxh64(words.map(u32::to_le_bytes).as_flattened(), unit.name_hash.into())
    };
    world.units.values().map(hash).fold(0, u64::wrapping_add)
}
