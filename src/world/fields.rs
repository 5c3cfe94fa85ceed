//! One description for each field of a file: its label, its unit and its limit. The checks, the
//! page's forms, the schema and the manual are all made from it. A field's help is its doc comment.
//!
//! A validation crate would do for the checks alone, but its errors are only text, and the page
//! needs the number and the limits, to say them in the unit that it shows.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use schemars::Schema;
use serde_json::Value;

use super::Name;

/// 24 hours.
pub const LONGEST_MS: u32 = 86_400_000;
pub const WIDEST_YARDS: f64 = 10_000.0;
pub const NAME_CHARS: usize = 80;

pub const TIME: Limit = Limit::Range(0.0, LONGEST_MS as f64);
pub const SHARE: Limit = Limit::Range(0.0, 1.0);
pub const UP_TO_100: Limit = Limit::Range(0.0, 100.0);
pub const COORDINATE: Limit = Limit::Range(-WIDEST_YARDS, WIDEST_YARDS);
pub const MAX_HEALTH: Limit = Limit::Range(1.0, 1e9);
/// Of damage or of healing.
pub const HEALTH_POINTS: Limit = Limit::Range(0.0, 1e6);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldInfo {
    /// What a file calls it.
    pub key: &'static str,
    /// What the page calls it, with the unit in which the page shows it.
    pub label: &'static str,
    pub limit: Limit,
    pub unit: DisplayUnit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// Any value of its type will do.
    Free,
    /// One line of 1 to [`NAME_CHARS`] characters.
    Name,
    /// The least and the most of each number in it, in the file's unit.
    Range(f64, f64),
    /// Its parts have descriptions of their own.
    Nested,
}

/// What the page shows of a number that a file has in another unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DisplayUnit {
    Same,
    /// Of a share.
    Percent,
    /// Of milliseconds.
    Seconds,
}

/// A value that is past its field's limit.
pub struct FieldError {
    /// The way to it from what was checked, such as `.abilities[2].spell.range`.
    pub path: String,
    pub fault: FieldFault,
}

pub enum FieldFault {
    Outside(f64, RangeInclusive<f64>),
    TooLarge,
    NoName,
}

/// A type whose fields [`describe!`] has listed.
pub trait Described {
    const FIELDS: &'static [FieldInfo];

    /// Panics for a key that the type does not have.
    fn field(key: &str) -> FieldInfo {
        *Self::FIELDS.iter().find(|field| field.key == key).expect("it is one of the type's fields")
    }

    /// Each field as a file would have it, even if it is at its default.
    fn values(&self) -> Vec<Value> {
        Vec::new()
    }
}

/// A value that can be held to a limit.
pub trait Limited {
    fn check(&self, limit: Limit) -> Result<(), FieldError>;
}

/// Describes every field of a struct, in rows of `key: label, limit, unit;`. The last two may be
/// left out. It does not compile if a field is missing; those that no file has go after `..`.
macro_rules! describe {
    ($type:ty {
        $($key:ident: $label:literal $(, $limit:expr $(, $unit:ident)?)?;)*
        $(.. $($unwritten:ident),+)?
    }) => {
        impl $crate::world::fields::Described for $type {
            const FIELDS: &'static [$crate::world::fields::FieldInfo] = &[$(
                $crate::world::fields::FieldInfo::new(stringify!($key), $label)
                    $(.within($limit) $(.shown_in($crate::world::fields::DisplayUnit::$unit))?)?
            ),*];

            fn values(&self) -> Vec<serde_json::Value> {
                vec![$(serde_json::json!(self.$key)),*]
            }
        }

        impl $crate::world::fields::Limited for $type {
            fn check(
                &self,
                _: $crate::world::fields::Limit,
            ) -> Result<(), $crate::world::fields::FieldError> {
                let Self { $($key: _,)* $($($unwritten: _,)+)? } = self;
                $($($crate::world::fields::check_field(stringify!($key), &self.$key, $limit)?;)?)*
                Ok(())
            }
        }
    };
}
pub(crate) use describe;

pub fn check_field(key: &str, value: &dyn Limited, limit: Limit) -> Result<(), FieldError> {
    value.check(limit).map_err(|error| error.under(format_args!(".{key}")))
}

/// Gives the properties in a type's schema their titles and limits.
pub fn add_to_schema<T: Described>(schema: &mut Schema) {
    let mut transform = schemars::transform::RecursiveTransform(|part: &mut Schema| {
        for field in T::FIELDS {
            if let Some(property) = part.pointer_mut(&format!("/properties/{}", field.key)) {
                field.add_to(property);
            }
        }
    });
    schemars::transform::Transform::transform(&mut transform, schema);
}

impl FieldInfo {
    pub const fn new(key: &'static str, label: &'static str) -> Self {
        Self { key, label, limit: Limit::Free, unit: DisplayUnit::Same }
    }

    pub const fn within(self, limit: Limit) -> Self {
        Self { limit, ..self }
    }

    pub const fn shown_in(self, unit: DisplayUnit) -> Self {
        Self { unit, ..self }
    }

    pub fn check(self, value: &dyn Limited) -> Result<(), FieldError> {
        check_field(self.key, value, self.limit)
    }

    /// Writes the title and the limit into a property of the schema.
    pub fn add_to(self, property: &mut Value) {
        property["title"] = self.label.into();
        let mut innermost = property;
        while innermost.get("items").is_some() {
            innermost = &mut innermost["items"];
        }
        match self.limit {
            Limit::Range(least, most) if innermost.get("type").is_some() => {
                innermost["minimum"] = least.into();
                innermost["maximum"] = most.into();
            }
            Limit::Name => {
                innermost["maxLength"] = NAME_CHARS.into();
                innermost["pattern"] = r"^[^\x00-\x1f]*[^\x00-\x20][^\x00-\x1f]*$".into();
            }
            _ => {}
        }
    }
}

impl FieldError {
    /// The same fault, seen from one step further out.
    pub fn under(self, step: impl Display) -> Self {
        Self { path: format!("{step}{}", self.path), ..self }
    }
}

impl From<FieldFault> for FieldError {
    fn from(fault: FieldFault) -> Self {
        Self { path: String::new(), fault }
    }
}

impl DisplayUnit {
    /// To twelve digits, so that 0.07 is 7% and not 7.000000000000001%.
    pub fn show(self, number: f64) -> f64 {
        match self {
            Self::Same => number,
            Self::Percent => to_twelve_digits(number * 100.0),
            Self::Seconds => to_twelve_digits(number / 1000.0),
        }
    }

    pub fn read(self, typed: f64) -> f64 {
        match self {
            Self::Same => typed,
            Self::Percent => to_twelve_digits(typed / 100.0),
            Self::Seconds => (typed * 1000.0).round(),
        }
    }
}

fn to_twelve_digits(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}

impl Limited for f64 {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        match limit {
            _ if !self.is_finite() => Err(FieldFault::TooLarge.into()),
            Limit::Range(least, most) if !(least..=most).contains(self) => {
                Err(FieldFault::Outside(*self, least..=most).into())
            }
            _ => Ok(()),
        }
    }
}

impl Limited for f32 {
    /// As it was typed: 0.01, and not the 0.0099999998 that would be out of range.
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        self.to_string().parse().unwrap_or(f64::NAN).check(limit)
    }
}

impl Limited for u32 {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        f64::from(*self).check(limit)
    }
}

impl Limited for u8 {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        f64::from(*self).check(limit)
    }
}

pub fn is_name(text: &str) -> bool {
    let fits = !text.trim().is_empty() && text.chars().count() <= NAME_CHARS;
    fits && !text.contains(char::is_control)
}

impl Limited for String {
    fn check(&self, _: Limit) -> Result<(), FieldError> {
        if is_name(self) { Ok(()) } else { Err(FieldFault::NoName.into()) }
    }
}

impl Limited for Name {
    fn check(&self, _: Limit) -> Result<(), FieldError> {
        if is_name(self) { Ok(()) } else { Err(FieldFault::NoName.into()) }
    }
}

impl<T: Limited> Limited for Option<T> {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        self.as_ref().map_or(Ok(()), |value| value.check(limit))
    }
}

impl<T: Limited> Limited for Box<T> {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        T::check(self, limit)
    }
}

impl<T: Limited, const N: usize> Limited for [T; N] {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        self[..].check(limit)
    }
}

impl<T: Limited> Limited for Vec<T> {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        self[..].check(limit)
    }
}

impl<T: Limited> Limited for [T] {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        for (index, item) in self.iter().enumerate() {
            item.check(limit).map_err(|error| error.under(format_args!("[{index}]")))?;
        }
        Ok(())
    }
}

impl<K: Display, T: Limited> Limited for BTreeMap<K, T> {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        self.iter().try_for_each(|(key, item)| check_field(&key.to_string(), item, limit))
    }
}
