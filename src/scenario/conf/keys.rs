//! The server's keys, and the settings that they stand for.

use std::sync::LazyLock;

use strum::VariantArray;

use super::Fate;
use super::statement::Pair;
use crate::scenario::{Setting, SettingKind, SettingValue};
use crate::scoring::{Category, Context};

pub(super) const ARBITER: &str = "Movement.Arbiter";
const WEIGHTING: &str = "Playerbot.AI.Weighting";
pub(super) const ENABLE: &str = "Playerbot.AI.Weighting.Enable";
/// The starts of keys that the published server module acts on, and that have no setting here.
pub(super) const SERVERS_OWN: [&str; 2] =
    ["Playerbot.AI.DecisionFusion.", "Playerbot.ThreadPool.Size"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Arbiter,
    /// A key that has its whole name counts in any section.
    Other,
}

pub(super) struct ConfKey {
    pub section: Section,
    pub name: String,
    whole_name: String,
    /// Two for a DPS key, and otherwise one.
    pub settings: Vec<&'static Setting>,
}

impl Section {
    pub fn named(name: &str) -> Self {
        if name.eq_ignore_ascii_case(ARBITER) { Self::Arbiter } else { Self::Other }
    }

    pub fn fate_of_header(name: &str) -> Fate {
        match Self::named(name) {
            Self::Arbiter => Fate::Section,
            Self::Other if name.len() <= 2 * ARBITER.len() && likeness(name, ARBITER) > 0.7 => {
                Fate::NearMiss(format!("[{ARBITER}]"))
            }
            Self::Other => Fate::OtherSection,
        }
    }
}

impl ConfKey {
    /// Every key, in the order in which they are written.
    pub fn all() -> &'static [Self] {
        static KEYS: LazyLock<Vec<ConfKey>> = LazyLock::new(keys);
        &KEYS
    }

    pub fn find(section: Section, name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|key| {
            key.whole_name.eq_ignore_ascii_case(name)
                || key.section == section && key.name.eq_ignore_ascii_case(name)
        })
    }

    /// The key's name in a file without sections.
    pub fn whole_name(&self) -> &str {
        &self.whole_name
    }

    /// Of our keys, the published server module reads the six base weights alone.
    pub fn is_read_by_server(&self) -> bool {
        self.settings[0].key().starts_with("scoring.weight.")
    }

    /// A quick test of whether [`nearest`](Self::nearest) is worth its time.
    pub fn may_be_meant(section: Section, name: &str) -> bool {
        let lower = name.to_lowercase();
        let has_our_word = ["ai.we", "weight", "arbiter", "multiplier", "modifier", "dedup"]
            .iter()
            .any(|word| lower.contains(word));
        let is_servers_own = SERVERS_OWN.iter().any(|start| name.starts_with(start));
        name.len() <= 100 && !is_servers_own && (section == Section::Arbiter || has_our_word)
    }

    pub fn nearest(name: &str) -> Option<String> {
        // It may have lost or gained a prefix, so the ends are compared too. "Enable" alone could be anyone's.
        let score = |key: &Self| {
            let short = key.name.strip_prefix(WEIGHTING).map_or(&key.name[..], |rest| &rest[1..]);
            let end =
                name.get(name.len().saturating_sub(short.len())..).filter(|_| short != "Enable");
            [
                likeness(name, &key.name),
                likeness(name, &key.whole_name),
                end.map_or(0.0, |end| likeness(end, short) * 0.9),
            ]
            .into_iter()
            .fold(0.0, f64::max)
        };
        let (best, key) =
            Self::all().iter().map(|key| (score(key), key)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let place = if key.section == Section::Arbiter {
            format!(" under [{ARBITER}]")
        } else {
            String::new()
        };
        (best >= 0.75).then(|| format!("{}{place}", key.name))
    }

    /// The setting's value for a line with this key, or what is wrong with it.
    pub fn read(&self, pair: &Pair<'_>, line: &str) -> Result<SettingValue, String> {
        let (setting, text, number) = (self.settings[0], pair.value(line), pair.number(line));
        let is_on = match &text.to_lowercase()[..] {
            "1" | "true" | "yes" | "on" => Ok(true),
            "0" | "false" | "no" | "off" => Ok(false),
            _ => Err(format!("it takes 1 or 0, not \"{text:.40}\"")),
        };
        match setting.kind() {
            SettingKind::Switch => is_on.map(Into::into),
            SettingKind::Choice(modes) => is_on.map(|is_on| modes[usize::from(!is_on)].into()),
            SettingKind::Whole(..) if number.contains(',') => {
                Err(format!("\"{text:.40}\" could be a fraction or thousands; leave the comma out"))
            }
            _ if number.is_empty() => Err(format!("it takes a number, not \"{text:.40}\"")),
            _ => setting.admit(number.replace(',', ".")[..].into()).map_err(|error| error.cause),
        }
    }

    pub fn write(&self, value: &SettingValue) -> String {
        match (self.settings[0].kind(), value) {
            (_, &SettingValue::Switch(is_on)) => u8::from(is_on).to_string(),
            (SettingKind::Choice(modes), SettingValue::Word(mode)) => {
                u8::from(mode == modes[0]).to_string()
            }
            _ => value.to_string(),
        }
    }

    pub fn line(&self, value: &SettingValue) -> String {
        format!("{} = {}", self.whole_name, self.write(value))
    }

    pub fn describe(&self, value: &SettingValue) -> String {
        format!(
            "{} = {value}",
            self.settings.iter().map(|it| it.key()).collect::<Vec<_>>().join(" and ")
        )
    }
}

impl std::fmt::Debug for ConfKey {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}

fn keys() -> Vec<ConfKey> {
    let key = |section, name: String, settings: &[String]| {
        let settings = settings
            .iter()
            .map(|it| Setting::find(it).expect("each is in the table of settings"))
            .collect();
        let whole_name = match section {
            Section::Arbiter => format!("{ARBITER}.{name}"),
            Section::Other => name.clone(),
        };
        ConfKey { section, name, whole_name, settings }
    };
    let weighting = |name: &str, settings: &[String]| {
        key(Section::Other, format!("{WEIGHTING}.{name}"), settings)
    };
    let switches = [
        ("Enable", "scoring.mode"),
        ("LogScoring", "log.scoring"),
        ("LogTopActions", "log.top_actions"),
    ];
    let mut keys = Vec::from(switches.map(|(name, setting)| weighting(name, &[setting.into()])));
    let mut add_row = |prefix: &str, suffix: &str, tables: &[String]| {
        for category in Category::VARIANTS {
            let settings: Vec<_> =
                tables.iter().map(|table| format!("scoring.{table}.{category}")).collect();
            keys.push(weighting(&format!("{prefix}{category:?}{suffix}"), &settings));
        }
    };
    add_row("", "Weight", &["weight".into()]);
    add_row("Tank.", "Multiplier", &["role.tank".into()]);
    add_row("Healer.", "Multiplier", &["role.healer".into()]);
    add_row("DPS.", "Multiplier", &["role.melee".into(), "role.ranged".into()]);
    for context in Context::VARIANTS {
        let name = format!("{context:?}").replace("Pvp", "PvP").replace("Battleground", "BG");
        add_row(&format!("Context.{name}."), "Modifier", &[format!("context.{context}")]);
    }
    let arbiter = [
        ("Enable", "movement.mode"),
        ("Deduplication.TimeWindow", "movement.dedup_window_ms"),
        ("Deduplication.DistanceThreshold", "movement.dedup_distance"),
        ("MaxPendingQueueSize", "movement.queue_limit"),
        ("RecentRequestHistorySize", "log.history_length"),
        ("EnableStatistics", "log.statistics"),
        ("LogRejectedRequests", "log.rejected_requests"),
        ("LogAcceptedRequests", "log.accepted_requests"),
    ];
    keys.extend(
        arbiter.map(|(name, setting)| key(Section::Arbiter, name.into(), &[setting.into()])),
    );
    keys
}

fn likeness(a: &str, b: &str) -> f64 {
    strsim::normalized_levenshtein(&a.to_lowercase(), &b.to_lowercase())
}
