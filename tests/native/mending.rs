//! Exported configuration files, held against a model of the published server module's parser.

use std::collections::BTreeMap;

use arbiter_arena::scenario::{Conf, Settings};
use proptest::prelude::*;

use crate::support::seeded;

const WEIGHTS: [(&str, &str); 2] = [
    ("Playerbot.AI.Weighting.SurvivalWeight", "scoring.weight.survival"),
    ("Playerbot.AI.Weighting.DamageWeight", "scoring.weight.damage"),
];

/// Values that `strtof` reads as they are meant.
const WELL_READ: [(&str, f64); 9] = [
    ("260", 260.0),
    ("120.5", 120.5),
    ("260.0f", 260.0),
    ("270 (was 200)", 270.0),
    ("90 # low", 90.0),
    ("2e2;", 200.0),
    ("900", 900.0),
    ("-5", -5.0),
    ("0x104", 260.0),
];

const BADLY_READ: [&str; 6] = ["", "\"250\"", "150,5", "high", "\u{a0}240", "# 230"];

const OTHER_LINES: [&str; 11] = [
    "[worldserver]",
    "[Movement.Arbiter]",
    "[AuctionHouse]",
    "Enable = 0",
    "Enable = 1",
    "Movement.Arbiter.Enable = 1",
    "MaxPendingQueueSize = 50",
    "Playerbot.AI.DecisionFusion.Weight.WeightingSystem = 0.2",
    "LoginDatabaseInfo = \"127.0.0.1;3306;bots\"",
    "# A comment = 1",
    "",
];

/// What the server has read: by exact bytes, with no sections, the last line of a key winning.
struct Server {
    values: BTreeMap<String, String>,
    malformed: Vec<String>,
}

impl Server {
    fn read(bytes: &[u8]) -> Self {
        let mut server = Self { values: BTreeMap::new(), malformed: Vec::new() };
        for line in str::from_utf8(bytes).unwrap().lines() {
            let trim = |part: &str| part.trim_matches([' ', '\t']).to_owned();
            match line.split_once('=') {
                _ if line.is_empty() || line.starts_with('#') => {}
                Some((key, value)) => {
                    server.values.insert(trim(key), trim(value));
                }
                None => server.malformed.push(line.into()),
            }
        }
        server
    }

    fn well_read(&self, key: &str) -> Option<f64> {
        let text = self.values.get(key)?;
        WELL_READ.iter().find(|(known, _)| known == text).map(|&(_, number)| number)
    }

    /// For a value that begins with a plain number.
    fn number(&self, key: &str) -> Option<f64> {
        let text = self.values.get(key)?;
        self.well_read(key).or_else(|| Some(text.split([' ', 'f', ';']).next()?.parse().unwrap()))
    }
}

fn any_line() -> impl Strategy<Value = String> {
    let spellings = WEIGHTS.iter().flat_map(|(key, _)| {
        let plain = key.to_string();
        [plain.clone(), format!("\t{key}"), key.to_lowercase(), format!("\u{feff}{key}"), plain]
    });
    let values: Vec<_> = WELL_READ.iter().map(|it| it.0).chain(BADLY_READ).collect();
    let ours = (prop::sample::select(spellings.collect::<Vec<_>>()), prop::sample::select(values));
    prop_oneof![
        ours.prop_map(|(key, value)| format!("{key} = {value}")),
        prop::sample::select(&OTHER_LINES[..]).prop_map(String::from),
    ]
}

fn settings_of(conf: &Conf) -> Settings {
    let mut settings = Settings::default();
    conf.values().for_each(|(setting, value)| settings.set(setting.key(), value).unwrap());
    settings
}

fn weight(settings: &Settings, key: &str) -> f64 {
    let setting = arbiter_arena::scenario::Setting::find(key).unwrap();
    settings.get(setting).to_string().parse().unwrap()
}

#[test]
fn a_server_reads_the_default_export_without_complaint() {
    let mut settings = Settings::default();
    settings.set("scoring.weight.survival", 260.0).unwrap();
    let file = Conf::write(&settings);
    let server = Server::read(file.as_bytes());
    assert_eq!((server.malformed.len(), server.number(WEIGHTS[0].0)), (0, Some(260.0)));
    let conf = Conf::from_bytes(file.as_bytes()).unwrap();
    assert!(conf.notes().iter().all(|note| !note.is_warning()));
}

#[test]
fn mending_makes_plain_lines_of_a_file_that_a_server_could_not_read_at_all() {
    let line = format!("{} = 260", WEIGHTS[0].0);
    let utf16 = format!("\u{feff}{line}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, format!("# Mine\r{line}\r").into_bytes()] {
        let conf = Conf::from_bytes(&bytes).unwrap();
        let server = Server::read(&conf.mended(&settings_of(&conf)));
        assert_eq!(server.number(WEIGHTS[0].0), Some(260.0));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn mending_keeps_what_a_server_reads_well_and_has_it_read_the_rest_as_we_do(
        lines in prop::collection::vec(any_line(), 0..12),
    ) {
        let file = lines.join("\n");
        let conf = Conf::from_bytes(file.as_bytes()).unwrap();
        let settings = settings_of(&conf);
        let bytes = conf.mended(&settings);
        let (before, after) = (Server::read(file.as_bytes()), Server::read(&bytes));

        prop_assert_eq!(&after.malformed, &before.malformed);
        for (key, value) in before.values.iter().filter(|(key, _)| !key.to_lowercase().contains("ai.weighting")) {
            prop_assert_eq!(after.values.get(key), Some(value));
        }
        for (key, setting) in WEIGHTS {
            let default = weight(&Settings::default(), setting);
            let expected = before.well_read(key).unwrap_or(weight(&settings, setting));
            prop_assert_eq!(after.number(key).unwrap_or(default), expected);
        }
        let mended = Conf::from_bytes(&bytes).unwrap();
        prop_assert_eq!(mended.caveats(&settings_of(&mended)).misread, [""; 0]);
        prop_assert_eq!(mended.mended(&settings_of(&mended)), bytes);
    }

    #[test]
    fn a_changed_weight_reaches_a_server_in_a_mended_file(
        lines in prop::collection::vec(any_line(), 0..12),
    ) {
        let conf = Conf::from_bytes(lines.join("\n").as_bytes()).unwrap();
        let mut settings = settings_of(&conf);
        settings.set(WEIGHTS[0].1, 77.0).unwrap();
        prop_assert_eq!(Server::read(&conf.mended(&settings)).number(WEIGHTS[0].0), Some(77.0));
    }
}
