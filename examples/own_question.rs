//! Asks a question of one's own: the fewest sharp angles in a closed tour of 6 x 6 that uses one
//! move and meets one rule. Then it has the certificate checked again, as a referee would.
//!
//!     cargo run --release --example own_question

use destrier::{Board, Instance, Options, Tours};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tours = Tours::on(Board::rectangle(6, 6)?)
        .requiring("b2".parse()?, "d1".parse()?)
        .with_rules("turn(c3) + turn(d4) <= 1")?;
    let instance = Instance::cost(tours, ["cost angle(37) + angle(53)"])?;

    let folder = tempfile::tempdir()?;
    let mut options = Options::default();
    options.output = Some(folder.path().into());
    let outcome = instance.solve(&options)?;
    print!("{}", instance.describe(&outcome));
    print!("{}", destrier::check(&[folder.path().into()]));
    Ok(())
}
