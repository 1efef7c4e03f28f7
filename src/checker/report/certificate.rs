//! One certificate: a list of claims, all of which must be accepted before any is stated.

use std::path::Path;

use serde_json::Value;

use crate::checker::dispatch::verify_claim_until;
use crate::checker::fault::{Fault, Result, require};
use crate::checker::quote::shown;
use crate::checker::syntax::json::{self, Object};
use crate::checker::watch::Stop;
use crate::checker::wording::{Statement, combine, expect_consistent};

/// Verifies every claim of a certificate whose files are in `folder`.
pub(super) fn verify(document: &Value, folder: &Path, stop: Stop) -> Result<Vec<Statement>> {
    expect_format(document, "destrier-certificate")?;
    let claims = Object::new(document, &["format", "version", "claims"])?;
    let claims = claims.read("claims", json::list)?;
    require!(!claims.is_empty(), "the certificate has no claims");
    let mut statements = Vec::new();
    for (number, claim) in (1_usize..).zip(claims) {
        let statement = verify_claim_until(claim, Some(folder), stop);
        statements.push(statement.map_err(|fault| fault.at(format_args!("claim {number}")))?);
    }
    let mut statements = combine(statements);
    expect_consistent(&statements)?;
    statements.retain(|statement| !statement.is_empty());
    require!(
        !statements.is_empty(),
        "the certificate proves nothing: no cost is negative, so a bound must be at least 1"
    );
    Ok(statements)
}

/// Confirms that a document is version 1 of the format `name`.
pub(super) fn expect_format(document: &Value, name: &str) -> Result<()> {
    let format = json::tag(document, "format")?;
    if format != name {
        return Err(Fault::unreadable(format_args!(
            "unknown format `{}`: expected `{name}`",
            shown(format)
        )));
    }
    match document.get("version").and_then(Value::as_u64) {
        Some(1) => Ok(()),
        Some(version @ 2..) => Err(Fault::unreadable(format_args!(
            "version {version} of `{name}` is newer than this checker, which reads version 1"
        ))),
        _ => Err(Fault::unreadable("`version` must be a positive integer")),
    }
}
