//! Configuration files and weight profiles.

use arbiter_arena::scenario::{Conf, Fate, Profile, Setting, SettingKind, SettingValue, Settings};
use proptest::prelude::*;

use crate::support::seeded;

/// As people keep them: with other programs' keys, comments, and mistakes.
const FILE: &str = "\
[worldserver]
Motd = \"Grüß dich = hello # there\"
Playerbot.AI.Weighting.DamageWeight=120
Playerbot.AI.Weighting.DamageWeight = 175   # für Raids
\tplayerbot.ai.weighting.tank.survivalmultiplier = 1.9
Playerbot.AI.Weighting.DPS.ResourceMultiplier = \"0.7\"
Playerbot.AI.Weighting.Context.PvPArena.DamageModifier = 1,45
Playerbot.AI.Weighting.ResourceWeight = 900
Playerbot.AI.Weighting.SurvivalWieght = 300
; Playerbot.AI.Weighting.StrategicWeight = 99
Enable = 1
[Movement.Arbiter]
Enable = 0
Deduplication.TimeWindow = 1,000
MaxPendingQueue = 5";

fn settings_of(values: impl Iterator<Item = (&'static Setting, SettingValue)>) -> Settings {
    let mut settings = Settings::default();
    values.for_each(|(setting, value)| settings.set(setting.key(), value).unwrap());
    settings
}

fn listed(values: impl Iterator<Item = (&'static Setting, SettingValue)>) -> Vec<String> {
    values.map(|(setting, value)| format!("{} {value}", setting.key())).collect()
}

/// A text in each way in which it may have been saved.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let each = |text: String| {
        let marked = format!("\u{feff}{text}");
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let latin = text.chars().map(|it| it as u8).collect();
        [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&text, u16::to_le_bytes),
            latin,
            marked.into(),
            text.into(),
        ]
    };
    ["\n", "\r\n", "\r"].into_iter().flat_map(|end| each(text.replace('\n', end))).collect()
}

#[test]
fn a_file_means_the_same_however_it_was_saved_and_is_written_back_as_it_was() {
    for bytes in savings(FILE) {
        let conf = Conf::from_bytes(&bytes).unwrap();
        let expected = [
            "scoring.weight.damage 175",
            "scoring.role.tank.survival 1.9",
            "scoring.role.melee.resource 0.7",
            "scoring.role.ranged.resource 0.7",
            "scoring.context.pvp_arena.damage 1.45",
            "movement.mode direct",
        ];
        assert_eq!(listed(conf.values()), expected);
        assert_eq!(conf.rewritten(&settings_of(conf.values())), bytes);
    }
}

#[test]
fn each_line_has_its_fate() {
    let conf = Conf::from_bytes(FILE.as_bytes()).unwrap();
    let note = |line| conf.notes().iter().find(|note| note.line == line).unwrap();
    assert_eq!(
        [2, 3, 11].map(|line| &note(line).fate),
        [&Fate::Foreign, &Fate::Repeated(4), &Fate::Foreign]
    );
    let said = [
        (5, "case-sensitive"),
        (6, "in quotes"),
        (7, "decimal comma"),
        (8, "from 50 to 300"),
        (9, "mean Playerbot.AI.Weighting.SurvivalWeight?"),
        (14, "thousands"),
        (15, "mean MaxPendingQueueSize"),
    ];
    for (line, text) in said {
        assert!(note(line).to_string().contains(text), "{}", note(line));
    }
    assert!(conf.summary().starts_with("5 applied, 1 repeated, 2 refused, 4 ignored."));
    assert_eq!(
        Conf::from_bytes(b"A = 1\nB = 2").unwrap().summary(),
        "None of its 2 keys is one of ours."
    );
}

#[test]
fn an_export_rewrites_only_the_changed_values_and_adds_the_missing_ones() {
    let changed = FILE.replace("= 175 ", "= 200.5 ").replace("\"0.7\"", "\"2\"").replace(
        "= 900\n",
        "= 150\nPlayerbot.AI.Weighting.StrategicWeight = \
            60\nMovement.Arbiter.LogRejectedRequests = 1\n",
    );
    for (before, after) in savings(FILE).into_iter().zip(savings(&changed)) {
        let conf = Conf::from_bytes(&before).unwrap();
        let mut settings = settings_of(conf.values());
        let changes = [
            ("scoring.weight.damage", "200.5"),
            ("scoring.role.ranged.resource", "2"),
            ("scoring.weight.resource", "150"),
            ("scoring.weight.strategic", "60"),
            ("log.rejected_requests", "on"),
            ("scoring.curve", "server"),
        ];
        changes.into_iter().for_each(|(key, value)| settings.set(key, value).unwrap());
        assert_eq!(conf.rewritten(&settings), after);

        let (caveats, dps) =
            (conf.caveats(&settings), "Playerbot.AI.Weighting.DPS.ResourceMultiplier");
        assert_eq!(
            [caveats.not_carried, caveats.merged, caveats.ignored_by_server],
            [vec!["scoring.curve"], vec![dps], vec![dps, "Movement.Arbiter.LogRejectedRequests"]]
        );
    }
}

#[test]
fn each_line_that_a_server_would_read_otherwise_has_a_note() {
    let remarks = |bytes: &[u8]| -> Vec<_> {
        let conf = Conf::from_bytes(bytes).unwrap();
        conf.notes().iter().map(|note| note.on_server.unwrap_or("none")).collect()
    };
    let key = "Playerbot.AI.Weighting.SurvivalWeight";
    let utf16 = format!("{key} = 260").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(Vec<u8>, &[&str]); 11] = [
        (format!("{key} = 260").into(), &["none"]),
        (format!("{key} = 600").into(), &["would use this value"]),
        (format!("{key} = 260\n{key} = 900").into(), &["the later line", "would use this value"]),
        (format!("{key} = 900\n{key} = 260").into(), &["none", "none"]),
        (format!("\u{feff}{key} = 260").into(), &["byte-order mark"]),
        (format!("{key}\u{a0}= 260").into(), &["no-break"]),
        (format!("{key} = 260.0f\n{key} = 260 (was 200)").into(), &["none", "none"]),
        (format!("{key} = 260\n{key} =").into(), &["the later line", "use its default"]),
        (format!("Motd = Hi\r{key} = 260").into(), &["none", "lone carriage return"]),
        (utf16, &["UTF-16"]),
        ("[worldserver]\n[Movement.Arbiter]".into(), &["malformed", "malformed"]),
    ];
    for (bytes, expected) in cases {
        let found = remarks(&bytes);
        let is_right = found.iter().zip(expected).all(|(found, expected)| found.contains(expected));
        assert!(is_right && found.len() == expected.len(), "{found:?}");
    }
}

#[test]
fn a_number_is_read_as_far_as_a_server_reads_it_and_what_follows_it_stays() {
    for value in ["260.0f", "260 (was 200)", "260, was 200", "+2.6e2"] {
        let line = format!("Playerbot.AI.Weighting.SurvivalWeight = {value}");
        let conf = Conf::from_bytes(line.as_bytes()).unwrap();
        assert_eq!(listed(conf.values()), ["scoring.weight.survival 260"], "{value}");
    }
    let conf = Conf::from_bytes(b"Playerbot.AI.Weighting.SurvivalWeight = 260 (was 200)").unwrap();
    assert!(conf.notes()[0].to_string().contains("without the \"(was 200)\""));
    let mut settings = Settings::default();
    settings.set("scoring.weight.survival", 100.0).unwrap();
    assert!(conf.rewritten(&settings).ends_with(b"= 100 (was 200)"));
}

#[test]
fn the_enable_of_a_module_that_follows_the_arbiters_section_is_not_ours() {
    let file =
        "[Movement.Arbiter]\nEnable = 1\n\n# The auction house\nAuctions = 500\nEnable = 0\n";
    let conf = Conf::from_bytes(file.as_bytes()).unwrap();
    assert_eq!(listed(conf.values()), ["movement.mode arbiter"]);
    assert_eq!(conf.mended(&Settings::default()), file.as_bytes());
}

#[test]
fn our_own_lines_set_the_same_as_the_file_and_hold_nothing_else() {
    let secrets = "Database = \"bots;secret\"\n# \
        secret\n[secret]\nPlayerbot.AI.Weighting.SurvivalWeight = 260 secret # \
        secret\nPlayerbot.AI.Weighting.Enable = secret";
    for bytes in savings(&format!("{FILE}\n{secrets}")) {
        let conf = Conf::from_bytes(&bytes).unwrap();
        let own = conf.own_lines();
        assert!(!own.contains("secret") && !own.contains("Motd"), "{own}");
        let again = Conf::from_bytes(own.as_bytes()).unwrap();
        assert_eq!(listed(again.values()), listed(conf.values()));
        assert_eq!(again.own_lines().trim_end(), own.trim_end());
    }
}

#[test]
fn an_import_and_an_export_warn_of_what_would_surprise() {
    let stock = Conf::from_bytes(b"Playerbot.AI.Weighting.Enable = 0").unwrap();
    assert!(stock.turns_scoring_off() && stock.summary().contains("no weight matters"));

    let fusion =
        Conf::from_bytes(b"Playerbot.AI.DecisionFusion.Weight.WeightingSystem = 0.2").unwrap();
    assert_eq!(fusion.notes()[0].fate, Fate::Foreign);
    assert!(fusion.summary().contains("does read DecisionFusion"));

    let mut settings = Settings::default();
    settings.set("scoring.weight.damage", 200.0).unwrap();
    settings.set("scoring.role.melee.damage", 2.5).unwrap();
    let sentences =
        Conf::from_bytes(b"Motd = Hello").unwrap().caveats(&settings).sentences().join(" ");
    for part in [
        "none of our keys",
        "they rank nothing there",
        "the melee value, 2.5, and so ranged bots lose their 1.5",
    ] {
        assert!(sentences.contains(part), "{sentences}");
    }
}

#[test]
fn a_file_that_is_too_large_or_not_text_is_refused() {
    assert!(Conf::from_bytes(&vec![b'#'; (2 << 20) + 1]).unwrap_err().cause.contains("2 MB"));
    assert!(Conf::from_bytes(b"PK\x03\x04\0\0").unwrap_err().cause.contains("not a text file"));
}

#[test]
fn a_partial_profile_in_any_spelling_sets_just_what_it_has() {
    let file = r#"{"profile_name": "P", "rating": 4.5,
        "weights": {"DPS": {"damageOptimization": 2}, "Melee": {"damage": 1},
            "healer": {"groupProtection": 2.4}}, "context_modifiers": {"PvPBG": {"survival": 3}}}"#;
    let expected = [
        "scoring.role.healer.group_protection 2.4",
        "scoring.role.melee.damage 1",
        "scoring.role.ranged.damage 2",
        "scoring.context.pvp_battleground.survival 3",
    ];
    for bytes in savings(file) {
        assert_eq!(listed(Profile::from_bytes(&bytes).unwrap().values()), expected);
    }
    let faults = [
        ("2.4", "9", "weights.healer.groupprotection: it takes"),
        (
            "\"rating\": 4.5",
            "\"base_wieghts\": {\"survival\": 260}",
            "did you mean \"base_weights\"",
        ),
        ("healer", "heeler", "did you mean \"healer\""),
        ("_modifiers", "_modifers", "did you mean \"context_modifiers\""),
    ];
    for (right, wrong, message) in faults {
        let error =
            Profile::from_bytes(file.replace(right, wrong).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(Profile::builtins().count(), 3);
}

/// Random values for every setting that a configuration file carries, with melee and ranged alike.
fn any_settings() -> impl Strategy<Value = Settings> {
    prop::collection::vec(prop::option::of(0.0..1.0_f64), Setting::all().len()).prop_map(|shares| {
        let mut settings = Settings::default();
        for (setting, share) in Setting::all()
            .iter()
            .zip(shares)
            .filter(|(it, _)| Conf::carries(it) && !it.key().contains("ranged"))
        {
            let value: SettingValue = match (setting.kind(), share) {
                (_, None) => continue,
                (SettingKind::Number(least, most), Some(share)) => {
                    (least + (most - least) * share).into()
                }
                (SettingKind::Whole(least, most), Some(share)) => {
                    f64::round(least + (most - least) * share).into()
                }
                (SettingKind::Choice(words), Some(share)) => words[usize::from(share > 0.5)].into(),
                (_, Some(share)) => (share > 0.5).into(),
            };
            for key in [setting.key(), &setting.key().replace("melee", "ranged")] {
                settings.set(key, value.clone()).unwrap();
            }
        }
        settings
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn export_then_import_restores_every_setting_that_the_format_carries(
        settings in any_settings(),
        lines in prop::sample::subsequence(FILE.lines().collect::<Vec<_>>(), 0..15),
    ) {
        let own = Conf::from_bytes(lines.join("\r\n").as_bytes()).unwrap();
        for bytes in [Conf::write(&settings).into_bytes(), own.rewritten(&settings)] {
            prop_assert_eq!(&settings_of(Conf::from_bytes(&bytes).unwrap().values()), &settings);
        }
        let profile = Profile::of("Mine", &settings);
        prop_assert_eq!(Profile::from_bytes(profile.to_json().as_bytes()).unwrap(), profile);
    }

    #[test]
    fn any_file_that_opens_is_written_back_byte_for_byte(
        noise in prop::collection::vec((any::<prop::sample::Index>(), 1..=255_u8), 0..40),
        saving in any::<prop::sample::Index>(),
    ) {
        let mut bytes = saving.get(&savings(FILE)).clone();
        noise.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        if let Ok(conf) = Conf::from_bytes(&bytes) {
            prop_assert_eq!(conf.rewritten(&settings_of(conf.values())), bytes);
        }
    }
}
