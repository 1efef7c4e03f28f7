//! Takes the 12 x 12 tour with the fewest turns and lowers its crossings, with progress shown. It
//! stops itself at a tenth fewer, or after a minute.
//!
//!     cargo run --release --example improve

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use destrier::{Claims, Input, Instance, Notation, Objective, Options, Tour, Tours};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = Options::default();
    let start = destrier::best_tour(12, Objective::Turns, &options)?;
    let audit = Input::of(&start)?.audit(&Claims::default(), &options)?.remove(0);
    let enough = i64::try_from(audit.crossings.ok_or("the moves are broken")? * 9 / 10)?;

    options.time_limit = Some(Duration::from_secs(60));
    options.from_scratch = true;
    let stop = Arc::clone(&options.stop);
    options.on_progress(move |progress| {
        eprintln!("{progress}");
        stop.fetch_or(progress.best.is_some_and(|best| best <= enough), Ordering::Relaxed);
    });
    let instance = Instance::crossings(Tours::on(start.cover().board().clone()));
    let improved = instance.improve(start.cover(), &options)?;

    print!("started at {}\n{}", improved.started_at, instance.describe(&improved.outcome));
    let best = Tour::from(improved.outcome.cover().ok_or("there is no tour")?);
    print!("{}", best.write(Notation::Grid)?);
    Ok(())
}
