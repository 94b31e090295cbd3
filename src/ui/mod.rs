//! Views of the model. They hold no state of their own but what they last showed.

mod components;
mod editing;
mod input;
mod markup;
mod mounted;
mod page;
mod screens;
mod shown;
mod view;

pub use page::Page;
