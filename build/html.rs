//! HTML as a tree. It is stricter than a browser: every element that can be closed must be.

use std::collections::BTreeMap;
use std::fmt;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::Result;

/// These have no end tag.
const VOID_TAGS: [&str; 9] = ["br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"];

#[derive(Clone)]
pub enum Node {
    Element(Element),
    Text(String),
}

#[derive(Clone, Default)]
pub struct Element {
    pub tag: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Node>,
    /// The line of its start tag, for error messages.
    pub line: usize,
}

/// Returns an element with no tag, whose children are the top level of the file.
pub fn parse(path: &str, source: &str) -> Result<Element> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    // The text of a `<style>` may contain `<`.
    emitter.naively_switch_states(true);
    let line_at = |offset: usize| source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let (mut current, mut parents) = (Element::default(), Vec::new());
    for Ok(token) in Tokenizer::new_with_emitter(source, emitter) {
        match token {
            Token::StartTag(tag) => {
                let element = Element::new(&tag, line_at(tag.span.start));
                if tag.self_closing || VOID_TAGS.contains(&element.tag.as_str()) {
                    current.children.push(Node::Element(element));
                } else {
                    parents.push(current);
                    current = element;
                }
            }
            Token::EndTag(tag) => {
                let name = string(&tag.name);
                let Some(mut parent) = parents.pop().filter(|_| name == current.tag) else {
                    let (line, open) = (line_at(tag.span.start), &current.tag);
                    return Err(format!("{path}:{line}: </{name}> does not close <{open}>").into());
                };
                parent.children.push(Node::Element(current));
                current = parent;
            }
            Token::String(text) => current.children.push(Node::Text(string(&text.value))),
            Token::Error(error) => {
                return Err(format!("{path}:{}: {}", line_at(error.span.start), error.value).into());
            }
            _ => {}
        }
    }
    if !parents.is_empty() {
        return Err(format!("{path}:{}: <{}> is never closed", current.line, current.tag).into());
    }
    Ok(current)
}

fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl Element {
    fn new(tag: &StartTag<usize>, line: usize) -> Element {
        let attributes = tag.attributes.iter().map(|(name, value)| (string(name), string(&value.value)));
        Element { tag: string(&tag.name), attributes: attributes.collect(), children: Vec::new(), line }
    }

    pub fn attr(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    /// Returns an empty string if it has none.
    pub fn id(&self) -> &str {
        self.attr("id").unwrap_or_default()
    }

    pub fn child_elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|child| match child {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// Returns this element and all that are inside it, in the order of the file.
    pub fn all(&self) -> Vec<&Element> {
        [self].into_iter().chain(self.child_elements().flat_map(Element::all)).collect()
    }

    /// Returns the text directly inside it.
    pub fn text(&self) -> String {
        let texts = self.children.iter().filter_map(|child| match child {
            Node::Text(text) => Some(text.as_str()),
            Node::Element(_) => None,
        });
        texts.collect()
    }

    /// Removes the elements with this tag from inside it, and returns them.
    pub fn take(&mut self, tag: &str) -> Vec<Element> {
        let mut taken = Vec::new();
        for child in std::mem::take(&mut self.children) {
            match child {
                Node::Element(element) if element.tag == tag => taken.push(element),
                Node::Element(mut element) => {
                    taken.extend(element.take(tag));
                    self.children.push(Node::Element(element));
                }
                Node::Text(_) => self.children.push(child),
            }
        }
        taken
    }

    /// Puts a prefix before every value of an attribute, on this element and inside it.
    pub fn prefix_values(&mut self, attribute: &str, prefix: &str) {
        if let Some(value) = self.attributes.get_mut(attribute) {
            value.insert_str(0, prefix);
        }
        for child in &mut self.children {
            if let Node::Element(element) = child {
                element.prefix_values(attribute, prefix);
            }
        }
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

impl fmt::Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "<{}", self.tag)?;
        for (name, value) in &self.attributes {
            match value.as_str() {
                "" => write!(out, " {name}")?,
                _ => write!(out, " {name}=\"{}\"", escape(value))?,
            }
        }
        write!(out, ">")?;
        for child in &self.children {
            match child {
                Node::Element(element) => write!(out, "{element}")?,
                Node::Text(text) => write!(out, "{}", escape(text))?,
            }
        }
        if VOID_TAGS.contains(&self.tag.as_str()) { Ok(()) } else { write!(out, "</{}>", self.tag) }
    }
}
