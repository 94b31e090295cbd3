//! What runs off the main thread. Each class answers typed requests, and has no screens.

#[cfg(feature = "worker")]
mod engine;
#[cfg(feature = "importer")]
mod importer;
