//! A response curve as a file writes it: a list of points, or an object that names a shape.

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ResponseCurve, ResponseShape};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "engine", derive(schemars::JsonSchema))]
struct Shaped {
    shape: ShapeName,
    from: f32,
    to: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    exponent: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steepness: Option<f32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "engine", derive(schemars::JsonSchema))]
enum ShapeName {
    Linear,
    Power,
    Logistic,
    Bell,
    Step,
}

struct EitherForm;

impl Serialize for ResponseCurve {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some((shape, [from, to])) = self.shape() else {
            return self.points().unwrap_or_default().serialize(serializer);
        };
        let (shape, exponent, steepness) = match shape {
            ResponseShape::Linear => (ShapeName::Linear, None, None),
            ResponseShape::Power(it) => (ShapeName::Power, Some(it), None),
            ResponseShape::Logistic(it) => (ShapeName::Logistic, None, Some(it)),
            ResponseShape::Bell => (ShapeName::Bell, None, None),
            ResponseShape::Step => (ShapeName::Step, None, None),
        };
        Shaped { shape, from, to, exponent, steepness }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ResponseCurve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EitherForm)
    }
}

impl<'de> Visitor<'de> for EitherForm {
    type Value = ResponseCurve;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("a curve: a list of [input, response] points, or an object with a \"shape\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<ResponseCurve, A::Error> {
        let points = Vec::<[f32; 2]>::deserialize(SeqAccessDeserializer::new(list))?;
        ResponseCurve::through(&points).map_err(Error::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<ResponseCurve, A::Error> {
        let Shaped { shape, from, to, exponent, steepness } =
            Shaped::deserialize(MapAccessDeserializer::new(object))?;
        let shape = match (shape, exponent, steepness) {
            (ShapeName::Linear, None, None) => ResponseShape::Linear,
            (ShapeName::Power, _, None) => ResponseShape::Power(exponent.unwrap_or(2.0)),
            (ShapeName::Logistic, None, _) => ResponseShape::Logistic(steepness.unwrap_or(10.0)),
            (ShapeName::Bell, None, None) => ResponseShape::Bell,
            (ShapeName::Step, None, None) => ResponseShape::Step,
            _ => return Err(Error::custom("only power has an exponent, and logistic a steepness")),
        };
        ResponseCurve::shaped(shape, from, to).map_err(Error::custom)
    }
}

#[cfg(feature = "engine")]
impl schemars::JsonSchema for ResponseCurve {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "ResponseCurve".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let points = generator.subschema_for::<Vec<[f32; 2]>>();
        schemars::json_schema!({"anyOf": [points, generator.subschema_for::<Shaped>()]})
    }
}
