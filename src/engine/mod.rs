//! Everything that a search needs and that knows no subject: the model and its translations, the
//! solvers, the generic search, the budget, the store of certificates, and reading and writing files.

pub mod complete;
pub mod encoding;
pub mod files;
pub mod halt;
pub mod lrat;
pub mod model;
pub mod search;
pub mod solvers;
pub mod store;
