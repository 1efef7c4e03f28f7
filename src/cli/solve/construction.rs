//! The arguments of `solve corners` and `solve family`.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::board::Pattern;
use crate::checker::verify_claim;
use crate::engine::store as certificate;
use crate::engine::store::CERTIFICATE_FILE;
use crate::topics::families::corners::{Corners, DEFAULT_CORNER};
use crate::topics::families::family::Families;
use crate::topics::families::sides::Sides;
use crate::topics::tours::Objective;

#[derive(clap::Args)]
struct Given {
    /// The four side patterns, in the destrier-sides format, or the word "published"
    #[arg(long, value_name = "FILE", conflicts_with = "heel")]
    sides: Option<PathBuf>,
    /// A folder from `solve heel -o`; the shifts of the top and the other two sides are searched
    #[arg(long, value_name = "DIR")]
    heel: Option<PathBuf>,
}

impl Given {
    fn read(&self) -> Result<(Option<Sides>, Option<Pattern>)> {
        let sides = |path: &Path| {
            if path == Path::new("published") { Ok(Sides::published()) } else { Sides::read(path) }
        };
        let heel = |path: &Path| {
            read_heel(path).with_context(|| format!("cannot read a heel from {}", path.display()))
        };
        Ok((
            self.sides.as_deref().map(sides).transpose()?,
            self.heel.as_deref().map(heel).transpose()?,
        ))
    }
}

fn read_heel(path: &Path) -> Result<Pattern> {
    let folder = path.parent().filter(|_| path.ends_with(CERTIFICATE_FILE)).unwrap_or(path);
    ensure!(
        folder.join(CERTIFICATE_FILE).exists(),
        "it has no {CERTIFICATE_FILE}; make one with `destrier solve heel -o`"
    );
    let is_heel = |claim: &Value| claim["kind"] == "witness" && claim["problem"]["type"] == "heel";
    let mut claim = certificate::read_claims(folder)?
        .into_iter()
        .find(is_heel)
        .context("its certificate holds no heel")?;
    verify_claim(&claim, None, &AtomicBool::new(false))?;
    Ok(serde_json::from_value(claim["answer"].take())?)
}

#[derive(clap::Args)]
pub struct CornersArgs {
    /// The board is N x N
    #[arg(long, value_name = "N")]
    size: u32,
    /// The width of the square that is left free in each corner
    #[arg(long, value_name = "C", default_value_t = DEFAULT_CORNER)]
    corner: u32,
    #[command(flatten)]
    given: Given,
}

impl CornersArgs {
    pub fn corners(self) -> Result<Corners> {
        let (sides, heel) = self.given.read()?;
        let corners = Corners { size: self.size, corner: self.corner, sides, heel };
        corners.frames(None)?;
        Ok(corners)
    }
}

#[derive(clap::Args)]
pub struct FamilyArgs {
    /// The base tour is N x N
    #[arg(long, value_name = "N")]
    size: u32,
    /// The number of columns and rows that repeat
    #[arg(long, value_name = "K")]
    period: u32,
    /// The first column and row that repeats, from 0 [default: the band is in the middle]
    #[arg(long, value_name = "A")]
    band: Option<u32>,
    /// Cells of depth D or more are straight [default: 4]
    #[arg(long, value_name = "D")]
    straight_depth: Option<u32>,
    /// The directions of those cells, among 04, 15, 26 and 37 [default: any that can be proved]
    #[arg(long, value_name = "26,...", value_delimiter = ',')]
    directions: Vec<String>,
    /// What the certificate counts; the search always looks for few turns [default: turns]
    #[arg(long)]
    objective: Option<Objective>,
    #[command(flatten)]
    given: Given,
    /// With --sides or --heel: the width of the free square in each corner [default: 6]
    #[arg(long, value_name = "C")]
    corner: Option<u32>,
}

impl FamilyArgs {
    pub fn families(self) -> Result<Families> {
        let Self { size, period, band, straight_depth, directions, objective, given, corner } =
            self;
        let (sides, heel) = given.read()?;
        let families = Families {
            size,
            period,
            band,
            straight_depth,
            directions,
            objective,
            corner,
            sides,
            heel,
        };
        families.validate()?;
        Ok(families)
    }
}
