//! Counts the closed tours of 6 x 6 by their turns, lists those with the fewest, and draws one tour
//! at random.
//!
//!     cargo run --release --example count

use destrier::{Board, Counting, Listing, Notation, Objective, Options, Selection, Tour, Tours};

fn main() -> Result<(), destrier::Error> {
    let (tours, options) = (Tours::on(Board::rectangle(6, 6)?), Options::default());
    let mut counting = Counting::default();
    counting.by = Objective::Turns;
    for (turns, count) in destrier::count(&tours, counting, &options)?.by.unwrap_or_default() {
        println!("{count} tours have {turns} turns");
    }

    let mut listing = Listing::of(Selection::of(tours.clone()));
    listing.selection.optimal = Objective::Turns;
    listing.distinct = true;
    print!("{}", destrier::list(&listing, &options, |_| ())?);

    let mut drawn = Vec::new();
    destrier::sample(&Selection::of(tours), 1, &options, |cover| drawn.push(cover.clone()))?;
    for cover in drawn {
        print!("{}", Tour::from(cover).write(Notation::Grid)?);
    }
    Ok(())
}
