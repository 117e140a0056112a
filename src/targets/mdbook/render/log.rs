//! Collects mdBook's warnings, which go only to `tracing`.

use crate::util::locked;
use std::fmt::Debug;
use std::sync::{Arc, Mutex};
use tracing::field::Field;
use tracing::{Dispatch, Event, Level, Metadata, Subscriber};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

pub struct Log {
    messages: Collector,
    dispatch: Dispatch,
}

#[derive(Clone, Default)]
struct Collector(Arc<Mutex<Vec<String>>>);

impl Default for Log {
    fn default() -> Self {
        let messages = Collector::default();
        Self { dispatch: Dispatch::new(tracing_subscriber::registry().with(messages.clone())), messages }
    }
}

impl Log {
    /// Runs `work`, and keeps the warnings that it gives on this thread.
    pub fn capture<T>(&self, work: impl FnOnce() -> T) -> T {
        tracing::dispatcher::with_default(&self.dispatch, work)
    }

    pub fn messages(&self) -> Vec<String> {
        locked(&self.messages.0).clone()
    }
}

impl<S: Subscriber> Layer<S> for Collector {
    fn enabled(&self, metadata: &Metadata, _: Context<S>) -> bool {
        *metadata.level() <= Level::WARN
    }

    fn on_event(&self, event: &Event, _: Context<S>) {
        event.record(&mut |field: &Field, value: &dyn Debug| {
            if field.name() == "message" {
                locked(&self.0).push(format!("{value:?}"));
            }
        });
    }
}
