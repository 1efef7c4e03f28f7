//! A call's keyword arguments. Each reader takes its own, and any that is left over is refused, so
//! that a misspelt condition is never ignored.

use std::path::PathBuf;

use clap::ValueEnum;
use destrier::{Cell, Leaper, Source};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::{exception, refusal};

pub struct Keywords<'py>(Bound<'py, PyDict>);

impl<'py> FromPyObject<'_, 'py> for Keywords<'py> {
    type Error = PyErr;

    fn extract(dict: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(dict.cast::<PyDict>()?.to_owned()))
    }
}

impl<'py> Keywords<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    /// The value of a keyword, unless it is absent or `None`.
    pub fn take<T: FromPyObjectOwned<'py>>(&self, key: &str) -> PyResult<Option<T>> {
        let Some(value) = self.0.get_item(key)? else { return Ok(None) };
        self.0.del_item(key)?;
        let read = (!value.is_none()).then(|| value.extract::<T>().map_err(Into::<PyErr>::into));
        read.transpose().map_err(|error| {
            let message = format!("{key}={value:?}: {}", error.value(self.py()));
            let is_of_type = error.is_instance_of::<PyTypeError>(self.py());
            if is_of_type { PyTypeError::new_err(message) } else { refusal(message) }
        })
    }

    /// Replaces a default with the keyword's value, if it has one.
    pub fn set<T: FromPyObjectOwned<'py>>(&self, key: &str, setting: &mut T) -> PyResult<()> {
        if let Some(value) = self.take(key)? {
            *setting = value;
        }
        Ok(())
    }

    pub fn flag(&self, key: &str) -> PyResult<bool> {
        Ok(self.take(key)?.unwrap_or(false))
    }

    pub fn choice<T: ValueEnum>(&self, key: &str) -> PyResult<Option<T>> {
        self.take::<String>(key)?.map(|word| choice(key, &word)).transpose()
    }

    pub fn cell(&self, key: &str) -> PyResult<Option<Cell>> {
        Ok(self.take::<Square>(key)?.map(|square| square.0))
    }

    pub fn leaper(&self) -> PyResult<Option<Leaper>> {
        let leaper = self.take("leaper")?.map(|written| match written {
            Pair::Text(text) => text.parse(),
            Pair::Numbers([a, b]) => Leaper::new(a.unsigned_abs(), b.unsigned_abs()),
        });
        leaper.transpose().map_err(exception)
    }

    pub fn expect_no_more(&self) -> PyResult<()> {
        match self.0.keys().iter().next() {
            Some(key) => Err(PyTypeError::new_err(format!("unexpected keyword argument {key:?}"))),
            None => Ok(()),
        }
    }
}

/// One of the words that the command line takes for `what`.
pub fn choice<T: ValueEnum>(what: &str, word: &str) -> PyResult<T> {
    T::from_str(word, false).map_err(|_| {
        let known = T::value_variants().iter().filter_map(T::to_possible_value);
        let known: Vec<String> = known.map(|it| it.get_name().to_owned()).collect();
        refusal(format!("{what} is one of {}, and not {word:?}", known.join(", ")))
    })
}

/// Two numbers, or a text that stands for them.
enum Pair {
    Text(String),
    Numbers([i32; 2]),
}

impl FromPyObject<'_, '_> for Pair {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let pair = value.extract().map(Self::Text).or_else(|_| value.extract().map(Self::Numbers));
        pair.map_err(|_| {
            PyTypeError::new_err(format!("give a string or two whole numbers, not {:?}", *value))
        })
    }
}

/// `"b3"` or `(1, 2)`.
pub struct Square(pub Cell);

impl FromPyObject<'_, '_> for Square {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.extract()? {
            Pair::Text(name) => name.parse().map(Self).map_err(exception),
            Pair::Numbers(pair) => Ok(Self(pair.into())),
        }
    }
}

/// A string is the text itself, and a path is its file.
#[derive(FromPyObject)]
pub enum TextOrPath {
    Text(String),
    Path(PathBuf),
}

impl From<TextOrPath> for Source {
    fn from(source: TextOrPath) -> Self {
        match source {
            TextOrPath::Text(text) => Self::Text(text),
            TextOrPath::Path(path) => Self::File(path),
        }
    }
}
