//! The engine: move generator, search, review and perfect clears.
