//! Finds and reads all that the page is made of: `index.html`, and the markup and styles under `src/ui/`.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::build::html::{self, Element};

const INDEX: &str = "index.html";

/// The buttons that mean the same on every screen. `src/ui/app.rs` handles them, so no view has to.
pub const SHARED_BUTTONS: [&str; 12] = [
    "accept", "back", "dismiss", "hint", "invite", "lesson", "open", "pause", "redo", "restart", "shuffle",
    "undo",
];

/// The id of the section that all screens with a board share.
pub const GAME_SECTION: &str = "game";

/// A `markup.html`, or a part of `index.html`.
pub struct Markup {
    pub path: String,
    /// The name of the Rust module that is generated for it.
    pub module: String,
    /// Its top-level element. A file that has only templates has none.
    pub root: Option<Element>,
    /// The `<template>` elements, which have been taken out of the root.
    pub templates: Vec<Element>,
}

#[derive(Default)]
pub struct Page {
    /// The `<body>` of `index.html`, less its sections, and then each of those.
    pub index: Vec<Markup>,
    pub components: Vec<Markup>,
    pub screens: Vec<Markup>,
    /// The names of the folders in `src/ui/screens/`.
    pub screen_names: Vec<String>,
    /// The shared sheet, then the components' styles, then the screens'. A later one can override an earlier
    /// one.
    pub styles: String,
}

impl Markup {
    fn new(path: &str, module: &str, mut file: Element) -> Result<Markup> {
        let templates = file.take("template");
        if let Some(second) = file.child_elements().nth(1) {
            return Err(format!("{path}:{}: markup may have only one top-level element", second.line).into());
        }
        let root = file.child_elements().next().cloned();
        Ok(Markup { path: path.to_owned(), module: module.to_owned(), root, templates })
    }

    /// What is in `index.html` is in the page from the start. The rest is put there by the program.
    pub fn is_in_index(&self) -> bool {
        self.path == INDEX
    }

    /// Returns every element, those of its templates too.
    pub fn elements(&self) -> Vec<&Element> {
        let in_templates = self.templates.iter().flat_map(Element::child_elements);
        self.root.iter().chain(in_templates).flat_map(Element::all).collect()
    }

    /// Returns each value of an attribute, with the element that has it.
    pub fn values(&self, attribute: &str) -> Vec<(&str, &Element)> {
        self.elements().into_iter().filter_map(|element| Some((element.attr(attribute)?, element))).collect()
    }

    /// Says where an element is, as `path:line`.
    pub fn place(&self, element: &Element) -> String {
        format!("{}:{}", self.path, element.line)
    }
}

impl Page {
    pub fn read() -> Result<Page> {
        let mut page = Page { index: read_index()?, styles: read("src/ui/style.css")?, ..Page::default() };
        for name in folders("src/ui/components")? {
            let markups = page.read_folder(&format!("src/ui/components/{name}"), &name)?;
            page.components.extend(markups);
        }
        for name in folders("src/ui/screens")? {
            let markups = page.read_folder(&format!("src/ui/screens/{name}"), &name)?;
            page.screens.extend(markups);
            page.screen_names.push(name);
        }
        Ok(page)
    }

    /// Gathers the styles of a folder and of those inside it, and returns their markup.
    fn read_folder(&mut self, folder: &str, module: &str) -> Result<Vec<Markup>> {
        let (style_path, markup_path) = (format!("{folder}/style.css"), format!("{folder}/markup.html"));
        let mut markups = Vec::new();
        if Path::new(&style_path).exists() {
            self.styles += &read(&style_path)?;
        }
        if Path::new(&markup_path).exists() {
            let mut file = html::parse(&markup_path, &read(&markup_path)?)?;
            self.styles.extend(file.take("style").iter().map(Element::text));
            markups.push(Markup::new(&markup_path, module, file)?);
        }
        for name in folders(folder)? {
            markups.extend(self.read_folder(&format!("{folder}/{name}"), &format!("{module}_{name}"))?);
        }
        Ok(markups)
    }

    pub fn markups(&self) -> impl Iterator<Item = &Markup> {
        self.index.iter().chain(&self.components).chain(&self.screens)
    }

    /// Returns the id of the section that a root is, or that has the element which it is put after.
    pub fn section_of<'a>(&'a self, root: &'a Element) -> Option<&'a str> {
        if root.tag == "section" {
            return Some(root.id());
        }
        let after = root.attr("data-after")?;
        let has_anchor = |root: &&Element| root.all().iter().any(|element| element.id() == after);
        self.index.iter().flat_map(|markup| &markup.root).find(has_anchor)?.attr("id")
    }

    /// Tells whether markup is a view's own: a section, or a panel in the game's section.
    pub fn has_view(&self, markup: &Markup) -> bool {
        let root = markup.root.as_ref();
        root.is_some_and(|root| root.tag == "section" || self.section_of(root) == Some(GAME_SECTION))
    }
}

fn read(path: &str) -> Result<String> {
    fs::read_to_string(path).map_err(|error| format!("{path}: {error}").into())
}

/// Returns the names in order, so that every build gives the same output.
fn folders(parent: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(parent)? {
        let entry = entry?;
        if entry.path().is_dir() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    names.sort();
    Ok(names)
}

fn read_index() -> Result<Vec<Markup>> {
    let mut body = html::parse(INDEX, &read(INDEX)?)?.take("body").pop().ok_or("index.html has no <body>")?;
    let sections = body.take("section");
    let mut markups = Vec::new();
    for mut root in [body].into_iter().chain(sections) {
        let module = root.attr("id").unwrap_or(&root.tag).to_owned();
        let templates = root.take("template");
        markups.push(Markup { path: INDEX.to_owned(), module, root: Some(root), templates });
    }
    Ok(markups)
}
