//! A thin wrapper around the DOM. A player's text only ever goes in as text, never as markup.

mod kinds;

use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, File, HtmlElement, Window};

pub use self::kinds::{add_style_sheet, focus_stops, set_theme_color};
use super::js::Js;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = window)]
    static WINDOW: Window;

    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: js_sys::Error);

    /// An `<input>`, whose `stepUp` web-sys lacks.
    type Steppable;

    #[wasm_bindgen(method, catch, js_name = stepUp)]
    fn step_up(this: &Steppable, steps: i32) -> Result<(), JsValue>;
}

/// Reports a mistake in the program. That fails any test of the page, but a player's game goes on.
pub fn report_mistake(mistake: &str) {
    report_error(js_sys::Error::new(mistake));
}

pub(super) fn window() -> Window {
    WINDOW.with(Window::clone)
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

pub fn has_focus() -> bool {
    document().has_focus().unwrap_or(false)
}

/// Gives this page or frame the keyboard.
pub fn take_focus() {
    _ = window().focus();
}

/// Reads the page's clock, which event time stamps share.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

pub fn root() -> El {
    El::new(document().document_element().unwrap_throw())
}

pub fn focused() -> El {
    document().active_element().map_or_else(root, El::new)
}

/// Returns the element at a point of the window.
pub fn element_at(x: f64, y: f64) -> El {
    document().element_from_point(x as f32, y as f32).map_or_else(root, El::new)
}

/// Returns the first element that matches a selector.
pub fn el(selector: &str) -> El {
    root().find(selector)
}

/// A rectangle in the window, in CSS pixels.
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, PartialEq)]
pub struct El(pub(super) HtmlElement);

impl El {
    /// The cast is unchecked, since SVG elements also have every member of `HtmlElement` that is used here.
    pub(super) fn new(element: Element) -> El {
        El(element.unchecked_into())
    }

    fn create(tag: &str) -> El {
        El::new(document().create_element(tag).unwrap_throw())
    }

    pub fn try_find(&self, selector: &str) -> Option<El> {
        self.0.query_selector(selector).ok()?.map(El::new)
    }

    /// Finds an element that must be there. If it is not, that is reported, and a detached one stands in for
    /// it.
    pub fn find(&self, selector: &str) -> El {
        self.try_find(selector).unwrap_or_else(|| {
            report_mistake(&format!("no element matches {selector}"));
            El::create("template")
        })
    }

    pub fn all(&self, selector: &str) -> Vec<El> {
        let list = self.0.query_selector_all(selector).unwrap_throw();
        (0..list.length())
            .filter_map(|index| list.item(index))
            .map(|node| El(node.unchecked_into()))
            .collect()
    }

    pub fn closest(&self, selector: &str) -> Option<El> {
        self.0.closest(selector).ok()?.map(El::new)
    }

    /// Tells whether this element, or one of its ancestors, matches the selector.
    pub fn is_in(&self, selector: &str) -> bool {
        self.closest(selector).is_some()
    }

    /// Tells whether `other` is this element or inside it.
    pub fn contains(&self, other: &El) -> bool {
        self.0.contains(Some(&other.0))
    }

    pub fn children(&self) -> Vec<El> {
        self.all(":scope > *")
    }

    pub fn first_child(&self) -> Option<El> {
        self.0.first_element_child().map(El::new)
    }

    pub fn last_child(&self) -> Option<El> {
        self.0.last_element_child().map(El::new)
    }

    pub fn next_sibling(&self) -> Option<El> {
        self.0.next_element_sibling().map(El::new)
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.0.has_attribute(attribute)
    }

    /// Returns an empty string if there is no such attribute.
    pub fn attr(&self, name: &str) -> String {
        self.0.get_attribute(name).unwrap_or_default()
    }

    /// Returns the attribute of the nearest element, from this one outwards, that has it.
    pub fn inherited(&self, name: &str) -> Option<String> {
        Some(self.closest(&format!("[{name}]"))?.attr(name))
    }

    pub fn set(&self, name: &str, value: &str) -> &El {
        _ = self.0.set_attribute(name, value);
        self
    }

    /// Sets one of ARIA's attributes, which say `true` or `false`.
    pub fn set_flag(&self, name: &str, is_on: bool) -> &El {
        self.set(name, if is_on { "true" } else { "false" })
    }

    /// Adds or removes an attribute that has no value.
    pub fn toggle(&self, name: &str, is_on: bool) -> &El {
        _ = self.0.toggle_attribute_with_force(name, is_on);
        self
    }

    pub fn show(&self, is_visible: bool) -> &El {
        self.toggle("hidden", !is_visible)
    }

    /// Replaces all of the element's children with text.
    pub fn text(&self, text: &str) -> &El {
        self.0.set_text_content(Some(text));
        self
    }

    pub fn clear(&self) -> &El {
        self.text("")
    }

    pub fn remove(&self) {
        self.0.remove();
    }

    /// Changes the element's existing text node, which costs the browser less than a new node does.
    pub fn rewrite(&self, text: &str) {
        if let Some(node) = self.0.first_child() {
            node.set_node_value(Some(text));
        }
    }

    pub fn style(&self, property: &str, value: &str) -> &El {
        _ = self.0.style().set_property(property, value);
        self
    }

    /// Returns a field's or a button's value.
    pub fn value(&self) -> String {
        Js::of(&self.0).get("value").string().unwrap_or_default()
    }

    /// Returns NaN if the field holds no number.
    pub fn number(&self) -> f64 {
        Js::of(&self.0).get("valueAsNumber").number().unwrap_or(f64::NAN)
    }

    pub fn set_value(&self, value: &str) -> &El {
        Js::of(&self.0).set("value", value.into());
        self
    }

    pub fn is_checked(&self) -> bool {
        Js::of(&self.0).get("checked").flag() == Some(true)
    }

    pub fn set_checked(&self, is_checked: bool) {
        Js::of(&self.0).set("checked", is_checked.into());
    }

    /// Takes the files that were chosen in a file field. The field is emptied, so that choosing the same file
    /// again fires `change`.
    pub fn take_files(&self) -> Vec<File> {
        let list = Js::of(&self.0).get("files");
        let files = (0..).map_while(|index: u32| list.get(&index.to_string()).present());
        let files = files.map(|file| file.0.unchecked_into()).collect();
        self.set_value("");
        files
    }

    /// Steps a list, a slider or a number. Returns false if the element is none of these.
    pub fn step(&self, steps: i32) -> bool {
        let field = Js::of(&self.0);
        if let Some((index, count)) = field.get("selectedIndex").number().zip(field.get("length").number()) {
            field.set("selectedIndex", (index + f64::from(steps)).min(count - 1.0).max(0.0).into());
            return true;
        }
        self.is_in("[type=range], [type=number]")
            && self.0.unchecked_ref::<Steppable>().step_up(steps).is_ok()
    }

    /// Moves the focus within the page, but never takes it from another page or frame.
    pub fn focus(&self) {
        if has_focus() {
            _ = self.0.focus();
        }
    }

    /// Scrolls this element, and none around it, until `inner` is in view.
    pub fn scroll_to(&self, inner: &El) {
        let (own, inner) = (self.rect(), inner.rect());
        let overshoot =
            (inner.top - own.top).min(0.0) + (inner.top + inner.height - own.top - own.height).max(0.0);
        self.0.scroll_by_with_x_and_y(0.0, overshoot);
    }

    pub fn click(&self) {
        self.0.click();
    }

    pub fn rect(&self) -> Rect {
        let rect = self.0.get_bounding_client_rect();
        Rect { left: rect.left(), top: rect.top(), width: rect.width(), height: rect.height() }
    }

    /// Appends a new element, and returns it.
    pub fn add(&self, tag: &str) -> El {
        let child = El::create(tag);
        _ = self.0.append_child(&child.0);
        child
    }

    /// Appends the markup of one element, and returns that. Only a `'static` string is taken, so that a
    /// player's text cannot be passed by mistake.
    pub fn add_html(&self, html: &'static str) -> El {
        _ = self.0.insert_adjacent_html("beforeend", html);
        self.last_child().unwrap_throw()
    }

    /// Puts markup after this element. It is `'static` for the same reason as in [`El::add_html`].
    pub fn insert_after(&self, html: &'static str) {
        _ = self.0.insert_adjacent_html("afterend", html);
    }
}
