//! The refutation that `export-proof` and `import-proof` work on. Where a certificate proves its
//! bound by a potential, by a theorem or field by field, one is made from the recipe beside it.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::instance::Recipe;
use crate::engine::budget::Budget;
use crate::engine::lrat::SavedRefutation;
use crate::engine::search::again;
use crate::engine::store::{self, Claim, RECIPE_FILE};

/// Gives `work` the refutation, and tells `note` if it has to be made first. `number` is as in
/// [`SavedRefutation::open`].
pub fn with_refutation<T>(
    path: &Path,
    number: Option<usize>,
    note: impl FnOnce(&str),
    budget: &Budget,
    work: impl FnOnce(SavedRefutation) -> Result<T>,
) -> Result<T> {
    let folder = store::locate(path)?;
    if let Some(saved) = SavedRefutation::open(&folder, number)? {
        return work(saved);
    }
    let (name, recipe) = (folder.display(), folder.join(RECIPE_FILE));
    ensure!(
        recipe.exists(),
        "{name} holds no refutation, and no recipe to make one from. `destrier export` writes a \
         formula for any bound"
    );
    let Recipe { task, bound, cuts, .. } = Recipe::read(&recipe)?;
    let encoding = task.single_model();
    let encoding =
        encoding.with_context(|| format!("{name} holds no refutation, and none can be made"))?;
    let (claims, problem) = (store::read_claims::<Claim>(&folder)?, encoding.problem());
    ensure!(
        claims.iter().all(|claim| *claim.problem() == problem),
        "{name} holds no refutation, and its recipe is for another problem"
    );
    note(&format!("{name} holds no refutation, so one is being found now from its recipe"));
    again::with_refutation(&*encoding, bound, cuts, budget, |refutation, files| {
        work(SavedRefutation { folder, refutation, made_in: Some(files.into()) })
    })
}
