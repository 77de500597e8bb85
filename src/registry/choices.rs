//! The choices that a caller makes when it changes a registry or its contexts.

#[derive(Clone, Copy, PartialEq)]
pub enum WriteMode {
    Write,
    /// Tell what would be done, and change nothing.
    DryRun,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DeleteMode {
    /// What is deleted can be restored.
    Soft,
    Permanent,
}

/// Whether a topic is to accept a subject, or to stop doing so.
#[derive(Clone, Copy, PartialEq)]
pub enum BindingChange {
    Add,
    Remove,
}

/// What to do when something else already has the name that is to be written.
#[derive(Clone, Copy, PartialEq)]
pub enum IfExists {
    Refuse,
    Replace,
}
