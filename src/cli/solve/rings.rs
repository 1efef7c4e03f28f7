//! The arguments of `solve rings`.

use anyhow::Result;

use crate::topics::walks::reach;
use crate::topics::walks::rings::RingHunt;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The board is the numbers 1 to N
    #[arg(long, value_name = "N", default_value_t = reach::GAME_SIZE)]
    size: u64,
    /// Where the piece stands. A ring there counts only if the walk comes back
    #[arg(long, value_name = "S")]
    start: i64,
    /// The number of moves
    #[arg(long, value_name = "K", default_value_t = reach::GAME_MOVES)]
    moves: u64,
    /// The squares with rings
    #[arg(long, value_name = "A,B,...", required = true, num_args = 1.., value_delimiter = ',')]
    #[arg(value_parser = |text: &str| text.trim().parse::<i64>())]
    rings: Vec<i64>,
}

impl Args {
    pub fn hunt(self) -> Result<RingHunt> {
        let Self { size, start, moves, rings } = self;
        RingHunt { size, start, moves, rings }.validated()
    }
}
