//! Strict JSON: no repeated key, no unknown key, and no number but an integer. A lenient reader
//! could drop a misspelt restriction, or take one of two values where a person sees the other.

use std::cell::Cell;
use std::fmt;

use serde::Deserialize;
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor,
};
use serde_json::{Map, Value};

use crate::checker::fault::{Fault, Result};
use crate::checker::quote::shown;
use crate::checker::watch::Watch;

/// A parsed value takes far more memory than its text.
const MOST_VALUES: usize = 20_000_000;

/// Parses a document. `serde_json` itself limits the nesting to 128 levels.
pub(crate) fn parse(text: &str, watch: &Watch) -> Result<Value> {
    let mut reader = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    Strict(&Cell::new(0), watch)
        .deserialize(&mut reader)
        .and_then(|value| reader.end().map(|()| value))
        .or_else(|error| watch.ask().and(Err(Fault::unreadable(format_args!("bad JSON: {error}")))))
}

/// The string under `key`, which says how to read the rest of the object.
pub(crate) fn tag<'a>(value: &'a Value, key: &str) -> Result<&'a str> {
    Object::with_any_keys(value)?.get(key)
}

/// Reads a value as a `T`.
pub(crate) fn convert<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T> {
    T::deserialize(value).map_err(|error| {
        // Where it finds a string that it did not expect, serde repeats the string in quotes.
        let message = error.to_string();
        Fault::unreadable(match (message.find('"'), message.rfind('"')) {
            (Some(open), Some(close)) if open < close => {
                format!(
                    "{}{}{}",
                    &message[..=open],
                    shown(&message[open + 1..close]),
                    &message[close..]
                )
            }
            _ => message,
        })
    })
}

/// Reads the name of a variant of `T`. [`convert`] would also take `{"name": null}` for one.
pub(crate) fn choice<T: DeserializeOwned>(value: &Value) -> Result<T> {
    convert(&shown(convert(value)?).into())
}

/// The entries of an object whose keys are names, with each value read as a `T`.
pub(crate) fn named<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<Vec<(&'a str, T)>> {
    let entry = |(name, value): (&'a String, _)| {
        Ok((&name[..], convert(value).map_err(|fault| fault.at(shown(name)))?))
    };
    Object::with_any_keys(value)?.0.iter().map(entry).collect()
}

/// An object that holds only known keys.
pub(crate) struct Object<'a>(&'a Map<String, Value>);

impl<'a> Object<'a> {
    /// For a look at one key, which decides what the others may be.
    pub(crate) fn with_any_keys(value: &'a Value) -> Result<Self> {
        value.as_object().map(Self).ok_or_else(|| Fault::unreadable("expected a JSON object"))
    }

    pub(crate) fn new(value: &'a Value, known: &[&str]) -> Result<Self> {
        let Self(entries) = Self::with_any_keys(value)?;
        match entries.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(Fault::unreadable(format_args!(
                "unknown key `{}`; the keys here are {}",
                shown(key),
                known.join(", ")
            ))),
            None => Ok(Self(entries)),
        }
    }

    /// Reads a key that must be present, and names it in any fault.
    pub(crate) fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Value) -> Result<T>,
    ) -> Result<T> {
        let value = self.0.get(key);
        let value = value.ok_or_else(|| Fault::unreadable(format_args!("missing key `{key}`")))?;
        read(value).map_err(|fault| fault.at(key))
    }

    /// Reads a key that may be left out or `null`.
    pub(crate) fn read_optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Value) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.0.get(key) {
            None | Some(Value::Null) => Ok(None),
            Some(_) => self.read(key, read).map(Some),
        }
    }

    pub(crate) fn get<T: Deserialize<'a>>(&self, key: &str) -> Result<T> {
        self.read(key, convert)
    }

    pub(crate) fn optional<T: Deserialize<'a>>(&self, key: &str) -> Result<Option<T>> {
        self.read_optional(key, convert)
    }
}

/// The items of a list, without copying them.
pub(crate) fn list(value: &Value) -> Result<&[Value]> {
    let items = value.as_array().map(Vec::as_slice);
    items.ok_or_else(|| Fault::unreadable("expected a JSON list"))
}

/// Builds a [`Value`], counting its parts. It has no method for fractions, so serde refuses them.
#[derive(Clone, Copy)]
struct Strict<'a>(&'a Cell<usize>, &'a Watch<'a>);

impl<'de> DeserializeSeed<'de> for Strict<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Value, D::Error> {
        self.1.spend(1).map_err(Error::custom)?;
        self.0.set(self.0.get() + 1);
        if self.0.get() > MOST_VALUES {
            return Err(Error::custom(format_args!("too many values: the limit is {MOST_VALUES}")));
        }
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Strict<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an integer of at most 64 bits")
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut entries = Map::new();
        while let Some(key) = source.next_key::<String>()? {
            if entries.contains_key(&key) {
                return Err(Error::custom(format_args!("repeated key `{}`", shown(&key))));
            }
            entries.insert(key, source.next_value_seed(self)?);
        }
        Ok(Value::Object(entries))
    }
}
