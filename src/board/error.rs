//! The one error type of the public interface. It is in the lowest layer so that all can return it.

/// Input that cannot be used, or a file that cannot be written. Its message names the cause and
/// the place.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct Error(pub(crate) anyhow::Error);

#[doc(hidden)]
impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self(error)
    }
}
