//! The views of `index.html`, and the parts that several screens share. Nothing here refers to `screens`.

pub mod board;
pub mod chart;
pub mod confirm;
pub mod cosmetics;
pub mod figure_table;
pub mod invitation;
pub mod list;
pub mod look;
pub mod medals;
pub mod menu;
pub mod name_field;
pub mod notices;
pub mod panel;
pub mod pictures;
pub mod places;
pub mod prompt;
pub mod rivals;
pub mod row;
pub mod rule_fields;
pub mod side_board;
pub mod solo;
pub mod stage;
pub mod terms;

/// The generated types: a module for the body of `index.html`, for each of its sections, and for each
/// `markup.html` in these folders.
pub mod markup {
    include!(concat!(env!("OUT_DIR"), "/component_markup.rs"));
}
