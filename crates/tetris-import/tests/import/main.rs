//! The importer, through its public interface. The modules make one program, so that it is linked only once.

mod bad_input;
mod captures;
mod jstris;
mod scores;
mod support;
mod tetrio_files;
mod tetrio_garbage;
mod tetrio_movement;
