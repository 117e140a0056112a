//! How a caller follows a run.

/// A stretch of a run whose steps are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Another run holds the output folder. It has no steps.
    Waiting,
    /// Parsing pages.
    Reading,
    /// Writing chapters.
    Writing,
    /// Rendering chapters to HTML.
    Building,
}

/// Receives a run's progress, from any thread. `()` ignores it.
pub trait Progress: Sync {
    /// A stage of `steps` steps begins.
    fn start(&self, stage: Stage, steps: usize);
    /// That many more steps are done.
    fn advance(&self, steps: usize);
}

impl Progress for () {
    fn start(&self, _: Stage, _: usize) {}
    fn advance(&self, _: usize) {}
}
