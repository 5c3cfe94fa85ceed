//! Files that are written from the code. Run these tests with `UPDATE_DOCS=1` to write them again.

use std::fs;

use arbiter_arena::scenario::{Setting, json_schema};
use serde_json::Value;

use crate::support::{files_in, read};

const BEGIN: &str = "<!-- A test writes what follows. -->\n";
const END: &str = "<!-- The written part ends here. -->\n";

fn assert_file_is(path: &str, expected: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, expected).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap() == expected;
    assert!(is_current, "{path} is out of date; run the tests with UPDATE_DOCS=1");
}

fn assert_page_has(path: &str, written: &str) {
    let page = fs::read_to_string(path).unwrap();
    let (before, rest) = page.split_once(BEGIN).unwrap();
    let (_, after) = rest.split_once(END).unwrap();
    assert_file_is(path, &[before, BEGIN, written, "\n", END, after].concat());
}

#[test]
fn the_published_schema_is_the_one_that_the_types_give() {
    assert_file_is("www/scenario.schema.json", &json_schema());
}

#[test]
fn the_manual_lists_every_setting() {
    let mut table = String::from("\n| Key | Default | Takes | Does |\n|---|---|---|---|\n");
    for it in Setting::all() {
        let (key, default, kind, help) = (it.key(), it.default_value(), it.kind(), it.help());
        table += &format!("| `{key}` | {default} | {kind} | {help} |\n");
    }
    assert_page_has("docs/settings.md", &table);
}

#[test]
fn the_manual_lists_every_field_of_a_bot_an_enemy_and_a_hazard() {
    let schema: Value = serde_json::from_str(&json_schema()).unwrap();
    let tables =
        [("A bot's", "BotSpec"), ("An enemy's", "EnemySpec"), ("A hazard's", "HazardSpec")]
            .map(|(owner, name)| table_of_fields(owner, &schema["definitions"][name]));
    assert_page_has("docs/scenarios.md", &tables.concat());
}

#[test]
fn the_manual_lists_every_ability_of_every_class() {
    let mut table = String::from("\n| `class` | `role` | Abilities |\n|---|---|---|\n");
    let mut files = files_in("www/classes", "json");
    files.sort();
    for file in files {
        let class = file.file_stem().unwrap().display();
        for kit in serde_json::from_str::<Vec<Value>>(&read(&file)).unwrap() {
            let abilities = kit["abilities"].as_array().unwrap().iter();
            let names: Vec<_> = abilities.map(|it| it["spell"]["name"].as_str().unwrap()).collect();
            let role = kit["role"].as_str().unwrap();
            table += &format!("| `{class}` | `{role}` | {} |\n", names.join(", "));
        }
    }
    assert_page_has("docs/classes.md", &table);
}

fn table_of_fields(owner: &str, definition: &Value) -> String {
    let required = definition["required"].as_array().unwrap();
    let mut table = format!("\n| {owner} field | Default | Meaning |\n|---|---|---|\n");
    for (key, field) in definition["properties"].as_object().unwrap() {
        let default = match &field["default"] {
            _ if required.contains(&key[..].into()) => "required".into(),
            Value::Null | Value::Array(_) | Value::Object(_) => String::new(),
            Value::String(word) => format!("`{word}`"),
            other => format!("`{other}`"),
        };
        let meaning =
            field["description"].as_str().unwrap_or_else(|| panic!("{key} has no comment"));
        table += &format!("| `{key}` | {default} | {} |\n", meaning.replace('\n', " "));
    }
    table
}
