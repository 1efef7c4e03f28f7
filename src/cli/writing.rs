//! The flags of the commands that write a tour.

use anyhow::{Result, bail};

use super::Output;
use super::paths::OutputFile;
use crate::notation::Notation;

#[derive(clap::Args)]
pub struct WritingFlags {
    /// The notation to write [default: json for a .json file, tsplib for .tour, otherwise grid]
    #[arg(long, value_name = "NOTATION")]
    pub to: Option<Notation>,
    /// Write to this file, not to standard output
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    #[arg(default_value = "-", hide_default_value = true)]
    pub destination: OutputFile,
}

impl WritingFlags {
    pub fn notation(&self, output: Output) -> Result<Notation> {
        let ending = self.destination.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match (self.to, ending.to_str()) {
            (_, Some("svg" | "png" | "gif")) => {
                bail!("this command writes text; for a picture, give its output to `destrier draw`")
            }
            (Some(notation), _) => notation,
            _ if output.json => Notation::Json,
            (None, Some("json")) => Notation::Json,
            (None, Some("tour")) => Notation::Tsplib,
            (None, _) => Notation::Grid,
        })
    }
}
