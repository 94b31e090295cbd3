//! The mistakes in markup that the compiler would not notice in the generated code.

use std::collections::BTreeSet;

use heck::{ToKebabCase, ToLowerCamelCase};

use crate::Result;
use crate::build::html::Element;
use crate::build::page::{Markup, Page, SHARED_BUTTONS};

pub fn check(page: &Page) -> Result<()> {
    check_ids(page)?;
    for markup in page.markups() {
        check_root(page, markup)?;
        check_templates(markup)?;
        check_names(markup)?;
        check_buttons(page, markup)?;
    }
    Ok(())
}

fn fail(markup: &Markup, element: &Element, cause: &str) -> Result<()> {
    Err(format!("{}: {cause}", markup.place(element)).into())
}

/// All markup ends up in one document, so an id must be unique across the files.
fn check_ids(page: &Page) -> Result<()> {
    let mut ids = BTreeSet::new();
    for markup in page.markups() {
        for (id, element) in markup.values("id") {
            if !ids.insert(id) {
                return fail(markup, element, &format!("another element of the page has the id `{id}`"));
            }
        }
    }
    for markup in page.markups() {
        for (href, element) in markup.values("href") {
            if let Some(id) = href.strip_prefix('#').filter(|id| !ids.contains(id)) {
                return fail(markup, element, &format!("no element has the id `{id}`"));
            }
        }
    }
    Ok(())
}

fn check_root(page: &Page, markup: &Markup) -> Result<()> {
    let Some(root) = markup.root.as_ref().filter(|root| root.tag != "body") else { return Ok(()) };
    if root.id().is_empty() {
        return fail(markup, root, "the top-level element needs an id");
    }
    if page.section_of(root).is_none() {
        return fail(
            markup,
            root,
            "this must be a <section>, or have `data-after` with an id from index.html",
        );
    }
    // The game's section gives the focus to its stage.
    let takes_focus = |element: &Element| element.tag == "h1" || element.attr("role") == Some("application");
    let first = root.all().into_iter().find(|element| element.attr("tabindex") == Some("-1"));
    if root.tag == "section" && !first.is_some_and(takes_focus) {
        return fail(
            markup,
            root,
            "a section needs an <h1 tabindex=\"-1\">, to take the focus when it opens",
        );
    }
    Ok(())
}

fn check_templates(markup: &Markup) -> Result<()> {
    for template in &markup.templates {
        let content: Vec<_> = template.child_elements().collect();
        if template.id().is_empty() || content.len() != 1 {
            return fail(markup, template, "a template needs an id, and exactly one element inside it");
        }
        if content[0].attr("data-ref").is_some() {
            return fail(
                markup,
                content[0],
                "a template's outer element is its `root`, and takes no `data-ref`",
            );
        }
    }
    Ok(())
}

/// Several spellings give the same Rust name, and only one of them would be recognised in the page.
fn check_names(markup: &Markup) -> Result<()> {
    for attribute in ["data-ref", "data-do"] {
        for (name, element) in markup.values(attribute) {
            if name.is_empty() || name != name.to_kebab_case() {
                return fail(
                    markup,
                    element,
                    &format!("`{attribute}=\"{name}\"` needs a name in kebab-case"),
                );
            }
        }
    }
    for attribute in ["data-action", "data-try"] {
        for (name, element) in markup.values(attribute) {
            if name != name.to_lower_camel_case() {
                return fail(markup, element, &format!("`{attribute}=\"{name}\"` needs a name in camelCase"));
            }
        }
    }
    Ok(())
}

fn check_buttons(page: &Page, markup: &Markup) -> Result<()> {
    for (name, element) in markup.values("data-do") {
        if name == "open" && element.attr("value").is_none() {
            return fail(markup, element, "`data-do=\"open\"` needs the name of a `Page` as its value");
        }
        if !SHARED_BUTTONS.contains(&name) && !page.has_view(markup) {
            return fail(markup, element, &format!("this markup has no view to handle the button `{name}`"));
        }
    }
    Ok(())
}
