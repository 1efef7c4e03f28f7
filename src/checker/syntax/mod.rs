//! Turning bytes into values. These readers hand everything that they read to the kernel, and
//! refuse whatever the formats do not describe.

pub(crate) mod files;
pub(crate) mod formula;
mod gzip;
pub(crate) mod json;
pub(crate) mod lrat;
pub(crate) mod rows;
pub(crate) mod words;
