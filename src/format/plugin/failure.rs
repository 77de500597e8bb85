//! The error of a plug-in that did not answer a request properly.

/// It says nothing about the schema or the message that the plug-in was asked about.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the plug-in {program} failed to {operation}: {reason}")]
pub struct PluginFailure {
    pub(super) program: String,
    pub(super) operation: &'static str,
    pub(super) reason: String,
}
