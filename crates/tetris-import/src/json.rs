//! JSON that is taken apart one level at a time. No tree is built, so memory stays near the size of the file,
//! nesting costs no stack, and damage in one round does not spoil the next.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::{Fault, Refusal};

/// A JSON value, with the name by which a refusal refers to it.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    name: &'static str,
    raw: &'a RawValue,
}

impl<'a> Json<'a> {
    pub fn damaged(self) -> Refusal {
        Refusal::damaged(self.name)
    }

    /// Makes the refusal for an option whose value the importer does not model.
    pub fn unmodelled(self) -> Refusal {
        Refusal::new(Fault::Option, &[&self.name, &self.source()])
    }

    /// The value's text, as the file has it.
    pub fn source(self) -> &'a str {
        self.raw.get()
    }

    pub fn object(self) -> Result<Object<'a>, Refusal> {
        serde_json::from_str(self.source()).map(Object).map_err(|_| self.damaged())
    }

    pub fn items(self) -> Result<impl ExactSizeIterator<Item = Json<'a>>, Refusal> {
        let items: Vec<&RawValue> = serde_json::from_str(self.source()).map_err(|_| self.damaged())?;
        Ok(items.into_iter().map(move |raw| Json { raw, ..self }))
    }

    pub fn text(self) -> Result<String, Refusal> {
        serde_json::from_str(self.source()).map_err(|_| self.damaged())
    }

    /// Reads a number. Some versions of TETR.IO write `false` for 0.
    pub fn number(self) -> Result<f64, Refusal> {
        number(self.source()).ok_or_else(|| self.damaged())
    }

    /// Reads a whole number of 0 or more. One that is too large for a `u32` counts as the largest.
    pub fn count(self) -> Result<u32, Refusal> {
        let number = self.number()?;
        if number >= 0.0 && number.fract() == 0.0 { Ok(number as u32) } else { Err(self.damaged()) }
    }

    pub fn flag(self) -> Result<bool, Refusal> {
        match self.source() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(self.damaged()),
        }
    }
}

fn number(source: &str) -> Option<f64> {
    if source == "false" { Some(0.0) } else { serde_json::from_str(source).ok() }
}

#[derive(Default)]
pub struct Object<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Object<'a> {
    /// Reads a whole document.
    pub fn parse(text: &'a str) -> Result<Object<'a>, Refusal> {
        // The parser calls a number that stops half way invalid, but it is really a file that was cut short.
        let ends_in_number = text.ends_with(['.', '-', '+', 'e', 'E']);
        serde_json::from_str(text).map(Object).map_err(|error| match error.is_eof() || ends_in_number {
            true => Fault::CutShort.into(),
            false => Fault::NotAReplay.into(),
        })
    }

    pub fn or_empty(value: Option<Json<'a>>) -> Result<Object<'a>, Refusal> {
        value.map_or(Ok(Object::default()), Json::object)
    }

    /// Adds those fields of `others` that this object lacks.
    pub fn or(mut self, others: Object<'a>) -> Object<'a> {
        for (name, raw) in others.0 {
            self.0.entry(name).or_insert(raw);
        }
        self
    }

    /// Returns a field's value. A null counts as absent.
    pub fn get(&self, name: &'static str) -> Option<Json<'a>> {
        self.0.get(name).filter(|raw| raw.get() != "null").map(|&raw| Json { name, raw })
    }

    pub fn need(&self, name: &'static str) -> Result<Json<'a>, Refusal> {
        self.get(name).ok_or_else(|| Refusal::damaged(name))
    }

    pub fn object(&self, name: &'static str) -> Result<Object<'a>, Refusal> {
        self.need(name)?.object()
    }

    /// Reads a string, which is empty if the field is absent.
    pub fn text(&self, name: &'static str) -> Result<String, Refusal> {
        self.get(name).map_or(Ok(String::new()), Json::text)
    }

    pub fn count_or(&self, name: &'static str, default: u32) -> Result<u32, Refusal> {
        self.get(name).map_or(Ok(default), Json::count)
    }

    pub fn flag_or(&self, name: &'static str, default: bool) -> Result<bool, Refusal> {
        self.get(name).map_or(Ok(default), Json::flag)
    }

    /// Reads a numeric option. One that is not from 0 to `most` is refused as not modelled.
    pub fn amount_or(&self, name: &'static str, default: f64, most: f64) -> Result<f64, Refusal> {
        let Some(value) = self.get(name) else { return Ok(default) };
        Some(value.number()?).filter(|number| (0.0..=most).contains(number)).ok_or_else(|| value.unmodelled())
    }

    /// Reads an option that names one of `choices`. The first is its default.
    pub fn choice<T: Copy>(&self, name: &'static str, choices: &[(&str, T)]) -> Result<T, Refusal> {
        let Some(value) = self.get(name) else { return Ok(choices[0].1) };
        let word = value.source().trim_matches('"');
        choices
            .iter()
            .find(|choice| choice.0 == word)
            .map(|choice| choice.1)
            .ok_or_else(|| value.unmodelled())
    }

    /// Refuses the file if any of these options differs from the JSON value that is listed with it.
    pub fn expect_plain(&self, plain: &[(&'static str, &str)]) -> Result<(), Refusal> {
        let is_same = |value: Json, usual: &str| {
            value.source() == usual || value.number().is_ok_and(|found| number(usual) == Some(found))
        };
        let unusual =
            |&(name, usual): &(&'static str, &str)| self.get(name).filter(|&value| !is_same(value, usual));
        plain.iter().find_map(unusual).map_or(Ok(()), |value| Err(value.unmodelled()))
    }
}
