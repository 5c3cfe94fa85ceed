//! The numbers that shape a mechanic, each with its label and its limit.

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::json;
use strum::{Display, IntoStaticStr, VariantArray};

use super::fields::Limit::{self, Range};
use super::fields::{DisplayUnit, FieldInfo, LONGEST_MS, TIME, UP_TO_100, WIDEST_YARDS};

pub const HAZARD_SIZE: Limit = Range(0.1, WIDEST_YARDS);
pub const HAZARD_SPEED: Limit = Range(0.0, 50.0);
pub const CONE_ANGLE: Limit = Range(1.0, 180.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Display, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MechanicParam {
    FirstMs,
    EveryMs,
    CastMs,
    WarnMs,
    DurationMs,
    Damage,
    DamagePerS,
    Danger,
    Radius,
    Width,
    Angle,
    Speed,
    GrowPerS,
    Count,
    Factor,
    MaxStacks,
}

impl MechanicParam {
    pub fn info(self) -> FieldInfo {
        use DisplayUnit::{Percent, Same, Seconds};
        let (label, limit, unit) = match self {
            Self::FirstMs => ("First after, s", TIME, Seconds),
            Self::EveryMs => ("Again every, s", Range(500.0, LONGEST_MS.into()), Seconds),
            Self::CastMs => ("Cast time, s", TIME, Seconds),
            Self::WarnMs => ("Warning, s", TIME, Seconds),
            // Bounded, so that hazards cannot pile up without end.
            Self::DurationMs => ("Lasts, s", Range(0.0, 120_000.0), Seconds),
            Self::Damage => ("Damage, % of health", UP_TO_100, Percent),
            Self::DamagePerS => ("Damage a second, %", UP_TO_100, Percent),
            Self::Danger => ("Danger, 0 to 10", Range(0.0, 10.0), Same),
            Self::Radius => ("Radius or length, yd", HAZARD_SIZE, Same),
            Self::Width => ("Line or ring width, yd", HAZARD_SIZE, Same),
            Self::Angle => ("Cone opening, degrees", CONE_ANGLE, Same),
            Self::Speed => ("Speed, yd/s", HAZARD_SPEED, Same),
            Self::GrowPerS => ("Grows, yd/s", HAZARD_SPEED, Same),
            Self::Factor => ("Multiplies damage by", Range(1.0, 10.0), Same),
            Self::MaxStacks => ("Most stacks", Range(1.0, 20.0), Same),
            Self::Count => ("How many", Range(1.0, 20.0), Same),
        };
        FieldInfo { key: self.into(), label, limit, unit }
    }
}

pub(super) fn parameters_schema(_: &mut SchemaGenerator) -> Schema {
    let mut properties = json!({});
    for field in MechanicParam::VARIANTS.iter().map(|parameter| parameter.info()) {
        properties[field.key] = json!({"type": "number"});
        field.add_to(&mut properties[field.key]);
    }
    json_schema!({"type": "object", "additionalProperties": false, "properties": properties})
}
