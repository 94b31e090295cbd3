//! Views of the model. They hold no state of their own but what they last showed.

pub mod app;
pub mod components;
mod editing;
pub mod effects;
mod gamepad;
mod input;
pub mod markup;
mod mounted;
pub mod output;
pub mod page;
pub mod program;
mod screens;
mod shown;
mod view;
