//! The two known descriptions of TETR.IO's rules.

/// The two descriptions differ in a few rare cases, for which no real file is at hand. A game's own totals
/// decide between them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// The rules as the community's port of the engine plays them.
    Port,
    /// The rules as the game's client is described. A shift ends a spin, a mini of four lines sends what a quad does,
    /// the options on a perfect clear's streak apply, and every part of an attack counts as sent in the opening.
    Client,
}
