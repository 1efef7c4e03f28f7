//! One folder for each subject, with its settings, its encoding, its own search and its result.

pub mod bounds;
pub mod counting;
pub mod families;
pub mod fields;
pub mod folds;
pub mod linking;
pub mod tiles;
pub mod tours;
pub mod walks;
