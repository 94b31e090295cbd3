//! What the player is doing to a field, between its first change and its last.

use crate::platform::dom::El;

#[derive(Default)]
pub struct Editing {
    /// A field whose text has not been handed over as final.
    typing: Option<El>,
    /// The slider under a finger, with the value that it had before.
    touched: Option<(El, String)>,
    /// That finger has turned out to be scrolling the page.
    is_scrolling: bool,
}

impl Editing {
    pub fn take_typing(&mut self) -> Option<El> {
        self.typing.take()
    }

    pub fn is_typing_in(&self, element: &El) -> bool {
        self.typing.as_ref() == Some(element)
    }

    pub fn note_edit(&mut self, field: &El, is_final: bool) {
        self.typing = (!is_final && !field.is_slider()).then(|| field.clone());
        if let Some((slider, value)) = self.touched.as_ref().filter(|_| self.is_scrolling) {
            slider.set_value(value);
        }
    }

    /// Notes a new press of any kind. If it is a finger's, `under_finger` is the element that it is on.
    pub fn note_press(&mut self, under_finger: Option<&El>) {
        let slider = under_finger.filter(|element| element.is_slider());
        (self.touched, self.is_scrolling) = (slider.map(|slider| (slider.clone(), slider.value())), false);
    }

    /// The browser has taken the finger for scrolling. Returns the slider that must go back to its value.
    pub fn note_scroll(&mut self) -> Option<El> {
        let (slider, value) = self.touched.as_ref()?;
        self.is_scrolling = true;
        (slider.value() != *value).then(|| slider.set_value(value).clone())
    }
}
