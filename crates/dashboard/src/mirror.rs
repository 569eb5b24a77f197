//! Other crates' types as the page gets them. With a copy here, only this crate's tests need to derive TypeScript, and
//! a variant that is added there fails to compile until the page knows of it.

use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A copy of an enum without fields, or of some fields of a struct, with the conversion from it.
macro_rules! mirror {
    (enum $name:ident = $source:ty { $($variant:ident),+ }) => {
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        pub(crate) enum $name { $($variant),+ }

        impl From<$source> for $name {
            fn from(source: $source) -> Self {
                match source { $(<$source>::$variant => Self::$variant),+ }
            }
        }

        impl From<$name> for $source {
            fn from(copy: $name) -> Self {
                match copy { $($name::$variant => Self::$variant),+ }
            }
        }
    };
    (struct $name:ident = $source:ty { $($field:ident: $kind:ty),+ $(,)? }) => {
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        pub(crate) struct $name { $(pub(crate) $field: $kind),+ }

        impl From<$source> for $name {
            fn from(source: $source) -> Self {
                Self { $($field: source.$field.into()),+ }
            }
        }
    };
}
pub(crate) use mirror;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Time(#[cfg_attr(test, ts(type = "string"))] Timestamp);

impl From<Timestamp> for Time {
    fn from(time: Timestamp) -> Self {
        Self(time)
    }
}

mirror!(struct Version = store::Version { number: u32, until: Time, reason: String });
mirror!(struct Outcomes = learn::Record { given: u32, cleared: u32, persisted: u32 });

pub(crate) fn each<Source, Copy: From<Source>>(all: impl IntoIterator<Item = Source>) -> Vec<Copy> {
    all.into_iter().map(Copy::from).collect()
}

/// The variant that is stored under this name.
pub(crate) fn named<Variant: DeserializeOwned>(name: &str) -> Option<Variant> {
    serde_json::from_value(name.into()).ok()
}
