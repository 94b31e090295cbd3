//! The few things that the app does to the page. Text only ever goes in as text.

use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Document, HtmlElement, HtmlTemplateElement, Window};

use crate::js::Js;

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Option<Document> {
    window().document()
}

pub fn has_focus() -> bool {
    document().is_some_and(|document| document.has_focus().unwrap_or(false))
}

/// The page's clock, which event time stamps share.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

pub fn was_reloaded() -> bool {
    let entries = window().performance().map(|performance| performance.get_entries_by_type("navigation"));
    entries.is_some_and(|entries| Js(entries.get(0)).get("type").string().as_deref() == Some("reload"))
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

pub fn root() -> El {
    El::from(document().and_then(|document| document.document_element()))
}

pub fn focused() -> El {
    El::from(document().and_then(|document| document.active_element()))
}

/// The first element that matches a selector.
pub fn el(selector: &str) -> El {
    root().find(selector)
}

/// An element, or none: whatever is done to a missing element does nothing.
#[derive(Clone, Default, PartialEq)]
pub struct El(Option<HtmlElement>);

impl<T: Into<JsValue>> From<Option<T>> for El {
    fn from(value: Option<T>) -> El {
        El::cast(value.map(Into::into).unwrap_or_default())
    }
}

impl El {
    fn cast(value: JsValue) -> El {
        // SVG elements have all that is used of `HtmlElement` here, too.
        El(value.is_instance_of::<web_sys::Element>().then(|| value.unchecked_into()))
    }

    pub fn js(&self) -> Js {
        Js::nullable(self.0.clone())
    }

    pub fn exists(&self) -> bool {
        self.0.is_some()
    }

    pub fn find(&self, selector: &str) -> El {
        El::from(self.0.as_ref().and_then(|element| element.query_selector(selector).ok()?))
    }

    pub fn all(&self, selector: &str) -> Vec<El> {
        let Some(list) = self.0.as_ref().and_then(|element| element.query_selector_all(selector).ok()) else {
            return Vec::new();
        };
        (0..list.length()).map(|index| El::from(list.item(index))).collect()
    }

    pub fn closest(&self, selector: &str) -> El {
        El::from(self.0.as_ref().and_then(|element| element.closest(selector).ok()?))
    }

    /// Empty if there is no such attribute.
    pub fn attr(&self, name: &str) -> String {
        self.0.as_ref().and_then(|element| element.get_attribute(name)).unwrap_or_default()
    }

    pub fn set(&self, name: &str, value: &str) -> &El {
        self.with(&|element| _ = element.set_attribute(name, value))
    }

    /// Adds or removes an attribute that has no value.
    pub fn toggle(&self, name: &str, on: bool) -> &El {
        self.with(&|element| _ = element.toggle_attribute_with_force(name, on))
    }

    pub fn show(&self, visible: bool) -> &El {
        self.toggle("hidden", !visible)
    }

    /// Replaces all its children.
    pub fn text(&self, text: &str) -> &El {
        self.with(&|element| element.set_text_content(Some(text)))
    }

    /// Changes the text that it has, which costs the browser less than new text does.
    pub fn rewrite(&self, text: &str) {
        self.with(&|element| {
            element.first_child().into_iter().for_each(|node| node.set_node_value(Some(text)))
        });
    }

    pub fn style(&self, property: &str, value: &str) -> &El {
        self.with(&|element| _ = element.style().set_property(property, value))
    }

    /// A field's value.
    pub fn value(&self) -> String {
        self.js().get("value").string().unwrap_or_default()
    }

    pub fn set_value(&self, value: &str) -> &El {
        self.js().with("value", value);
        self
    }

    /// Moves the focus within the page, but never takes it from another page or frame.
    pub fn focus(&self) {
        if has_focus() {
            self.with(&|element| _ = element.focus());
        }
    }

    pub fn click(&self) {
        self.with(&HtmlElement::click);
    }

    /// `[left, top, width, height]`, in CSS pixels.
    pub fn rect(&self) -> [f64; 4] {
        let rect = self.0.as_ref().map(|element| element.get_bounding_client_rect());
        rect.map_or([0.0; 4], |rect| [rect.left(), rect.top(), rect.width(), rect.height()])
    }

    /// Appends a new element, and returns it.
    pub fn add(&self, tag: &str) -> El {
        self.append(document().and_then(|document| document.create_element(tag).ok()).map(Into::into))
    }

    /// Appends a copy of the one element in a `<template>`, and returns it.
    pub fn add_copy(&self, template: &str) -> El {
        let content =
            el(template).0.map(|template| template.unchecked_into::<HtmlTemplateElement>().content());
        self.append(
            content.and_then(|content| content.first_element_child()?.clone_node_with_deep(true).ok()),
        )
    }

    fn append(&self, child: Option<web_sys::Node>) -> El {
        El::from(self.0.as_ref().zip(child).and_then(|(parent, child)| parent.append_child(&child).ok()))
    }

    #[inline(never)]
    fn with(&self, act: &dyn Fn(&HtmlElement)) -> &El {
        if let Some(element) = &self.0 {
            act(element);
        }
        self
    }
}
