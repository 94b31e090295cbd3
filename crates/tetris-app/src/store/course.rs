//! How far the player has come in the course.

use serde_json::{Value, json};

use super::document::{Document, Fields};

#[derive(Default)]
pub struct Course {
    /// The lessons that have been passed, by name.
    pub passed: Vec<String>,
}

impl Course {
    pub fn has_passed(&self, lesson: &str) -> bool {
        self.passed.iter().any(|name| name == lesson)
    }

    pub(crate) fn pass(&mut self, lesson: &str) {
        if !self.has_passed(lesson) {
            self.passed.push(lesson.to_owned());
        }
    }

    pub(super) fn merge(&mut self, other: Course) {
        other.passed.iter().for_each(|name| self.pass(name));
    }
}

impl Document for Course {
    const NAME: &str = "course";

    fn read(fields: &mut Fields) -> Course {
        Course { passed: fields.take_list("passed") }
    }

    fn write(&self) -> Value {
        json!({ "passed": self.passed })
    }
}
