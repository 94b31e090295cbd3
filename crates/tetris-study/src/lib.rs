//! Studies: chapters, each a position with a tree of moves, comments and marked cells.
//!
//! ```
//! use tetris_study::{Study, fumen};
//!
//! let diagram = "v115@vhF2OJzkBifB0sB9tBXjB";
//! let link = Study::read(diagram)?.encode();
//! assert!(link.starts_with("fs1-"));
//! assert_eq!(fumen::export(&Study::read(&link)?)?.code, diagram);
//! # Ok::<(), tetris_study::Error>(())
//! ```
//!
//! The fields of [`Study`] and of all that it holds, in their order, are the format of a link. To change them takes a
//! new version in `format.rs`.

#![forbid(unsafe_code)]

mod chapter;
mod error;
mod format;
pub mod fumen;
pub mod picture;
mod pieces;
mod pose;
mod position;
pub mod slides;
mod stack;
mod step;
mod study;
mod task;

pub use chapter::Chapter;
pub use error::{Error, Fault};
pub use format::{Cursor, ShortId};
pub use pieces::Pieces;
pub use pose::Pose;
pub use position::{Outcome, Position};
pub use stack::{Row, Stack};
pub use step::{Garbage, PageFlags, Step};
pub use study::Study;
pub use task::Task;
