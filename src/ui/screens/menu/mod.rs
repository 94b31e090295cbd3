//! The first screen. Its markup is in `index.html`, so its view is among the components.

pub use crate::ui::components::menu::MenuView;
