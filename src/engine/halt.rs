//! How a long computation is told to give up.

use std::sync::Arc;

/// Asked often; true once the work should stop.
pub type Halt = Arc<dyn Fn() -> bool + Send + Sync>;
