//! Tours for every size: a heel gives the sides, corners finish them to a tour, and a family repeats
//! a band of that tour. `models/families.md` has the mathematics.

pub mod corners;
pub mod family;
pub mod frame;
pub mod heel;
pub mod shifts;
pub mod sides;
