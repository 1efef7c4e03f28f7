//! `destrier run`: solves instance files and rebuilds recipes.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::solve::{SearchFlags, showing_progress};
use super::{Call, Exit};
use crate::run::batch::Item;
use crate::run::instance::headline;

#[derive(clap::Args)]
pub struct Args {
    /// Instances, recipes, or folders of them. With -o, each gets a folder of its own in DIR
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let items = Item::read_all(&args.paths, &args.search.options(call), call.budget)?;
    let (mut results, output) = (Vec::new(), call.output);
    for item in items.iter().take_while(|_| !call.budget.is_spent()) {
        let solved = showing_progress(&item.options, output, |options| item.solve(options));
        let Some(result) = call.budget.absorb(solved)? else { break };
        if !output.json {
            let remark = match result.met {
                Some(true) => "; as expected".into(),
                Some(false) => format!("; NOT as expected: {}", result.misses.join(", ")),
                None => String::new(),
            };
            let headline = headline(&item.instance.task, &result.outcome);
            output.result(&(), || format!("{}: {headline}{remark}", result.path))?;
        }
        results.push(result);
    }
    let exit = if results.iter().any(|result| result.met == Some(false)) {
        Exit::False
    } else if results.iter().filter(|result| result.outcome.is_decided).count() < items.len() {
        Exit::Undecided
    } else {
        Exit::Answered
    };
    if output.json {
        output.result(&json!({"met": exit == Exit::Answered, "results": results}), String::new)?;
    }
    Ok(exit)
}
