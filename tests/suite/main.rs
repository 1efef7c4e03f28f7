//! All the integration tests, as one program so that they link once.

mod checker;
mod support;
