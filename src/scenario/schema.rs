//! The JSON Schema of scenario files, which text editors use. Nearly all of it is derived from the
//! types; here are the parts whose shape in a file is not their shape in Rust.

use std::borrow::Cow;
use std::collections::BTreeSet;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::file::{drop_zero_fractions, pretty};
use super::{
    BotSpec, BrainChoice, BrainKey, Document, EnemySpec, Event, EventAction, FacetPart, HazardSpec,
    MarkerSpec, Point, Setting, SettingKind, WallSpec,
};
use crate::world::fields::{Described, FieldInfo, TIME};
use crate::world::{EnemyKind, MarkerKind, Name};

/// The text of `www/scenario.schema.json`.
pub fn json_schema() -> String {
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<Document>().to_value();
    let (name, at) = (Name::default, Point(0.0, 0.0));
    let marker =
        MarkerSpec { name: name(), kind: MarkerKind::default(), at, team: None, opens: None };
    let definitions = &mut schema["definitions"];
    add_defaults(&mut definitions["BotSpec"], &BotSpec::new(name(), "warrior", at));
    add_defaults(&mut definitions["EnemySpec"], &EnemySpec::new(name(), EnemyKind::default(), at));
    add_defaults(&mut definitions["HazardSpec"], &HazardSpec::new(name(), at));
    add_defaults(&mut definitions["MarkerSpec"], &marker);
    add_defaults(
        &mut definitions["WallSpec"],
        &WallSpec { name: name(), from: at, to: at, during: None },
    );
    drop_zero_fractions(&mut schema);
    pretty(&schema, 4)
}

/// Files leave defaults out, and so the derived schema does too.
fn add_defaults<T: Described>(definition: &mut Value, plain: &T) {
    let required = definition["required"].as_array().cloned().unwrap_or_default();
    for (field, default) in T::FIELDS.iter().zip(plain.values()) {
        let property = &mut definition["properties"][field.key];
        if default.is_null() || default == "" || required.contains(&field.key.into()) {
            property.as_object_mut().map(|it| it.shift_remove("default"));
        } else {
            property["default"] = default;
        }
    }
}

impl JsonSchema for Event {
    fn schema_name() -> Cow<'static, str> {
        "Event".into()
    }

    /// An action's fields stand beside `do` and `at_ms`.
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut at_ms = json!({"type": "integer", "default": 0});
        FieldInfo::new("at_ms", "Happens at").within(TIME).add_to(&mut at_ms);
        let actions = EventAction::json_schema(generator).to_value();
        let (mut verbs, mut branches) = (Vec::new(), Vec::new());
        for action in actions["oneOf"].as_array().into_iter().flatten() {
            for (verb, fields) in action["properties"].as_object().into_iter().flatten() {
                let mut fields = fields.clone();
                allow_verb_and_time(&mut fields);
                verbs.push(verb);
                branches.push(json!({
                    "if": {"required": ["do"], "properties": {"do": {"const": verb}}},
                    "then": fields,
                }));
            }
        }
        json_schema!({
            "type": "object",
            "required": ["do"],
            "properties": {"at_ms": at_ms, "do": {"enum": verbs}},
            "allOf": branches,
        })
    }
}

fn allow_verb_and_time(fields: &mut Value) {
    if let Some(Value::Object(properties)) = fields.get_mut("properties") {
        properties.extend(["do", "at_ms"].map(|key| (key.into(), json!({}))));
    } else if let Some(Value::Array(kinds)) = fields.get_mut("oneOf") {
        kinds.iter_mut().for_each(allow_verb_and_time);
    }
}

impl JsonSchema for BrainChoice {
    fn schema_name() -> Cow<'static, str> {
        "BrainChoice".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["boolean", "string"]})
    }
}

pub(super) fn require_one_goal(order: &mut Schema) {
    let given = ["move_to", "chase", "follow", "jump_to", "charge", "knockback_from", "path"];
    let idle = json!({"required": ["idle"], "properties": {"idle": {"const": true}}});
    let goals = given.into_iter().map(|key| json!({"required": [key]})).chain([idle]);
    order.insert("oneOf".into(), goals.collect());
}

pub(super) fn settings(_: &mut SchemaGenerator) -> Schema {
    let rows = Setting::all().iter().map(|setting| (setting.key().into(), setting_value(setting)));
    json_schema!({
        "type": "object",
        "properties": Map::from_iter(rows),
        "patternProperties": {r"^brain\.": {}},
        "additionalProperties": false,
    })
}

pub(super) fn brain_settings(_: &mut SchemaGenerator) -> Schema {
    let keys: Vec<_> = BrainKey::settings().map(Setting::key).collect();
    json_schema!({"$ref": "#/properties/settings", "propertyNames": {"enum": keys}})
}

pub(super) fn setting_key(_: &mut SchemaGenerator) -> Schema {
    let keys: Vec<_> = Setting::all().iter().map(Setting::key).collect();
    json_schema!({"type": "string", "anyOf": [{"enum": keys}, {"pattern": r"^brain\."}]})
}

pub(super) fn allowances(_: &mut SchemaGenerator) -> Schema {
    let mut entries: BTreeSet<String> =
        FacetPart::VARIANTS.iter().map(FacetPart::to_string).collect();
    for key in Setting::all().iter().map(Setting::key) {
        entries.extend(key.match_indices('.').map(|(end, _)| key[..end].to_owned()));
        entries.insert(key.into());
    }
    json_schema!({"type": "array", "items": {"enum": entries}})
}

fn setting_value(setting: &Setting) -> Value {
    let mut value = match setting.kind() {
        SettingKind::Switch => json!({"type": "boolean"}),
        SettingKind::Choice(words) => json!({"enum": words}),
        SettingKind::Whole(least, most) => {
            json!({"type": "integer", "minimum": least, "maximum": most})
        }
        SettingKind::Number(least, most) => {
            json!({"type": "number", "minimum": least, "maximum": most})
        }
    };
    value["default"] = json!(setting.default_value());
    value["description"] = setting.help().into();
    value
}
