//! Audits the tours of a file, and draws the first with its turns and any faults marked.
//!
//!     cargo run --release --example audit proofs/turns/8 tour.pdf

use std::path::Path;

use destrier::{Claims, Input, Options, Style};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [file, picture] = &arguments[..] else { return Err("give a tour and a picture".into()) };
    let (input, options) = (Input::new(Path::new(file)), Options::default());
    for audit in input.audit(&Claims::default(), &options)? {
        println!("{audit}");
    }

    let mut style = Style::default();
    style.turns = true;
    style.black_and_white = true;
    Ok(input.draw(picture, &style, &options)?)
}
