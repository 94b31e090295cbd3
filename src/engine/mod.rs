//! The engine's worker, and what the page may ask it. The page never calls the engine itself, so it never waits.

#[cfg(feature = "engine")]
mod opponent;
pub mod wire;
#[cfg(feature = "engine")]
mod worker;

/// A request is `{id, ask, …}`, and its reply `{id, answer}`.
#[derive(Clone, Copy)]
pub enum Ask {
    /// `{replay, level, side}`: the bot's next move, as a [`wire::Plan`].
    Plan,
    /// `{replay}`: the best placement for the piece in play.
    Hint,
    /// `{replay, lines?}`: a [`wire::PerfectClear`].
    PerfectClear,
    /// `{seed, difficulty}`: `{board, queue, hold}` of a position that has a perfect clear.
    Deal,
    /// `{index, replay?}`: that piece, [`wire::Graded`]. With no replay, the last one's review goes on.
    Review,
}
