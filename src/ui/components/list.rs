//! A list that changes while it is in use. A row that is the same stays in the page, and keeps its press and its focus.

use crate::platform::dom::{self, El};
use crate::ui::markup::queries;

pub struct List<T> {
    place: El,
    rows: Vec<(T, El)>,
}

impl<T: PartialEq> List<T> {
    pub fn new(place: El) -> List<T> {
        place.clear();
        List { place, rows: Vec::new() }
    }

    /// `fill` is given an empty `<li>` for each item that is new or has changed.
    pub fn show(&mut self, items: impl IntoIterator<Item = T>, fill: impl Fn(&El, &T)) {
        let mut earlier = std::mem::take(&mut self.rows).into_iter();
        for item in items {
            let (shown, row) = earlier.next().unzip();
            let row = row.unwrap_or_else(|| self.place.add("li"));
            if shown.as_ref() != Some(&item) {
                refill(&row, || fill(&row, &item));
            }
            self.rows.push((item, row));
        }
        earlier.for_each(|(_, row)| row.remove());
    }

    pub fn rows(&self) -> impl Iterator<Item = (&T, &El)> {
        self.rows.iter().map(|(item, row)| (item, row))
    }
}

fn refill(row: &El, fill: impl FnOnce()) {
    let focused = Some(dom::focused()).filter(|focused| row.contains(focused));
    row.clear();
    fill();
    if let Some(control) = focused.and_then(|before| queries::same_control(row, &before)) {
        control.focus();
    }
}
