//! What every screen works with.

mod choices;
pub mod effect;
mod guard;
pub(crate) mod identity;
pub mod imports;
pub mod link;
pub mod online;
pub mod place;
pub mod route;
mod state;
pub mod study;

pub use self::state::Context;
pub(crate) use self::state::EngineState;
