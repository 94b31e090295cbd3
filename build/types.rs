//! Writes a Rust module for each piece of markup.
//!
//! A line that names something of the model's ends in a comment with its place in the markup. The compiler
//! quotes that line when the name is wrong.

use std::collections::{BTreeMap, BTreeSet};

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

use crate::build::html::Element;
use crate::build::page::{Markup, Page, SHARED_BUTTONS};

/// Writes the names that belong to no one screen.
pub fn shared_names(page: &Page) -> String {
    let mut parts = BTreeMap::new();
    for markup in page.markups() {
        for (names, element) in markup.values("data-for") {
            parts.extend(names.split(' ').map(|name| (name, markup.place(element))));
        }
    }
    let arms =
        lines(parts, |(name, place)| format!("Part::{} => {name:?}, // {place}", name.to_upper_camel_case()));
    let buttons = names_enum("SharedButton", SHARED_BUTTONS.into());
    format!(
        "{buttons}
        /// Returns the name that `data-for` has for a part of the stage.
        pub fn part_name(part: crate::ui::components::stage::Part) -> &'static str {{
            use crate::ui::components::stage::Part;
            match part {{\n{arms}}}
        }}\n"
    )
}

/// Writes a module for each part of `index.html`, and the list of all its strings.
pub fn index(page: &Page) -> String {
    let strings = strings(&page.index[0], page.index.iter().flat_map(Markup::elements));
    let modules = modules(page, &page.index);
    format!(
        "use tetris_play::words::text;\npub const INDEX_STRINGS: crate::ui::markup::Strings = {strings};\n{modules}"
    )
}

pub fn modules(page: &Page, markups: &[Markup]) -> String {
    lines(markups, |markup| {
        let root = markup.root.as_ref().map(|root| root_struct(page, markup, root)).unwrap_or_default();
        let templates = lines(&markup.templates, |template| template_struct(markup, template));
        let (name, checks) = (&markup.module, variant_checks(markup));
        format!(
            "pub mod {name} {{
                #[allow(unused_imports)]
                use {{crate::platform::dom::{{self, El}}, crate::ui::{{markup, output::Ui}}, tetris_play::model::Model, tetris_play::words::text}};
                {root}{templates}{checks}
            }}"
        )
    })
}

/// Writes one line of code for each item.
pub fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| line(item) + "\n").collect()
}

fn root_struct(page: &Page, markup: &Markup, root: &Element) -> String {
    // Markup is put inside other markup, so its names get a prefix that keeps them apart.
    let prefix = if markup.is_in_index() { String::new() } else { format!("{}.", markup.module) };
    let scope = if root.id().is_empty() { root.tag.clone() } else { format!("#{}", root.id()) };
    let methods = lines(refs(root), |(name, elements)| {
        let (method, selector) = (name.to_snake_case(), format!("{scope} [data-ref='{prefix}{name}']"));
        match elements[..] {
            [one] if !one.id().is_empty() => {
                format!("pub fn {method}() -> El {{ dom::el(\"#{}\") }}", one.id())
            }
            [_] => format!("pub fn {method}() -> El {{ dom::el({selector:?}) }}"),
            _ => format!("pub fn {method}() -> Vec<El> {{ dom::root().all({selector:?}) }}"),
        }
    });
    let mount = if markup.is_in_index() {
        "fn mount(_ui: &Ui) {}".to_owned()
    } else {
        let (id, after) = (root.id(), root.attr("data-after").unwrap_or("game"));
        let (html, strings) = (html(root, &prefix), strings(markup, markup.elements()));
        format!("fn mount(ui: &Ui) {{ markup::mount(ui, {id:?}, {after:?}, {html:?}, {strings}) }}")
    };
    let rest = match page.section_of(root) {
        Some(section) if page.has_view(markup) => view_markup(markup, root.id(), section, &mount),
        Some(_) => format!("impl Markup {{ pub {mount} }}"),
        None => String::new(),
    };
    format!("pub struct Markup;\nimpl Markup {{\n{methods}}}\n{rest}\n")
}

fn view_markup(markup: &Markup, id: &str, section: &str, mount: &str) -> String {
    let buttons = markup.values("data-do").into_iter().map(|(name, _)| name);
    let buttons = names_enum("Button", buttons.filter(|name| !SHARED_BUTTONS.contains(name)).collect());
    let fields = markup.values("name").into_iter().filter(|(_, field)| field.attr("readonly").is_none());
    let fields = names_enum("Field", fields.map(|(name, _)| name).collect());
    format!(
        "{buttons}{fields}
        impl markup::ViewMarkup for Markup {{
            type Button = Button;
            type Field = Field;
            const ID: &str = {id:?};
            const SECTION: &str = {section:?};
            {mount}
        }}"
    )
}

fn template_struct(markup: &Markup, template: &Element) -> String {
    let (name, key) = (template.id().to_upper_camel_case(), format!("{}.{}", markup.module, template.id()));
    let mut content = template.child_elements().next().cloned().unwrap_or_default();
    content.attributes.insert("data-copy".to_owned(), key.clone());
    let methods = lines(refs(&content), |(name, elements)| {
        let (method, selector) = (name.to_snake_case(), format!("[data-ref='{key}.{name}']"));
        match elements[..] {
            [_] => format!("pub fn {method}(&self) -> El {{ self.root.find({selector:?}) }}"),
            _ => format!("pub fn {method}(&self) -> Vec<El> {{ self.root.all({selector:?}) }}"),
        }
    });
    let (html, strings) = (html(&content, &format!("{key}.")), strings(markup, content.all()));
    format!(
        "pub struct {name} {{ #[allow(dead_code)] pub root: El }}
        impl {name} {{
            pub fn add_to(ui: &Ui<impl Model>, parent: &El) -> {name} {{
                {name} {{ root: markup::add_copy(ui, parent, {html:?}, {strings}) }}
            }}
            {methods}
        }}
        impl markup::Template for {name} {{
            const SELECTOR: &str = \"[data-copy='{key}']\";
            fn new(root: El) -> {name} {{ {name} {{ root }} }}
        }}"
    )
}

/// Groups the elements that have a `data-ref` by its name.
fn refs(root: &Element) -> BTreeMap<&str, Vec<&Element>> {
    let mut refs = BTreeMap::<_, Vec<_>>::new();
    for element in root.all() {
        if let Some(name) = element.attr("data-ref") {
            refs.entry(name).or_default().push(element);
        }
    }
    refs
}

fn html(root: &Element, ref_prefix: &str) -> String {
    let mut root = root.clone();
    root.prefix_values("data-ref", ref_prefix);
    root.to_string()
}

fn names_enum(name: &str, names: BTreeSet<&str>) -> String {
    let variants = lines(&names, |name| format!("{},", name.to_upper_camel_case()));
    let pairs = lines(&names, |name| format!("({name:?}, Self::{}),", name.to_upper_camel_case()));
    format!(
        "#[derive(Clone, Copy, PartialEq)]
        #[allow(clippy::enum_variant_names)]
        pub enum {name} {{\n{variants}}}
        impl crate::ui::markup::Named for {name} {{
            const NAMES: &[(&str, Self)] = &[\n{pairs}];
        }}\n"
    )
}

/// Writes a table of the strings that these elements name.
fn strings<'a>(markup: &Markup, elements: impl IntoIterator<Item = &'a Element>) -> String {
    let mut keys = BTreeMap::new();
    for element in elements {
        let named = [element.attr("data-t"), element.attr("data-label")];
        keys.extend(named.into_iter().flatten().map(|key| (key, markup.place(element))));
    }
    let pairs =
        lines(keys, |(key, place)| format!("({key:?}, text::{}), // {place}", key.to_shouty_snake_case()));
    format!("&[\n{pairs}]")
}

/// Writes an unnamed constant for each value that stands for a variant of an enum. It compiles only if that
/// exists.
fn variant_checks(markup: &Markup) -> String {
    let mut variants = Vec::new();
    for (name, element) in [markup.values("data-action"), markup.values("data-try")].concat() {
        variants.push(("tetris_core::Action", name, element));
    }
    for (path, parent) in markup.values("data-values") {
        variants.extend(
            parent.all().into_iter().filter_map(|element| Some((path, element.attr("value")?, element))),
        );
    }
    lines(variants, |(path, name, element)| {
        format!("const _: {path} = {path}::{}; // {}", name.to_upper_camel_case(), markup.place(element))
    })
}
