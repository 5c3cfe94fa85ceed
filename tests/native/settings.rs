//! The settings table, and the page of the manual that lists it.

use arbiter_arena::scenario::{Setting, SettingKind, SettingValue, Settings};

#[test]
fn every_setting_has_a_field_of_its_own_that_holds_its_whole_range() {
    for setting in Setting::all() {
        let extremes: Vec<SettingValue> = match setting.kind() {
            SettingKind::Choice(words) => words.iter().map(|&word| word.into()).collect(),
            SettingKind::Whole(min, max) | SettingKind::Number(min, max) => {
                vec![min.into(), max.into()]
            }
            _ => vec![true.into(), false.into()],
        };
        for value in extremes {
            let mut settings = Settings::default();
            settings.set(setting.key(), value.clone()).unwrap();
            for other in Setting::all() {
                let expected = if other.key() == setting.key() {
                    value.clone()
                } else {
                    other.default_value()
                };
                assert_eq!(
                    settings.get(other),
                    expected,
                    "{} after setting {}",
                    other.key(),
                    setting.key()
                );
            }
        }
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_refused_and_changes_nothing() {
    let wrong = [
        ("movement.mode", "both"),
        ("movement.keep_out", "perhaps"),
        ("movement.priority.loot", "40.5"),
        ("movement.priority.loot", "256"),
        ("movement.dedup_distance", "NaN"),
        ("scoring.weight.damage", "inf"),
    ];
    let mut settings = Settings::default();
    for (key, value) in wrong {
        assert_eq!(settings.set(key, value).unwrap_err().place, key);
    }
    assert_eq!(settings, Settings::default());
}
