//! What JSON can hold.

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Object(Object),
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    pub fn list(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    pub fn object(&self) -> Option<&Object> {
        if let Value::Object(object) = self { Some(object) } else { None }
    }

    pub fn object_mut(&mut self) -> Option<&mut Object> {
        if let Value::Object(object) = self { Some(object) } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.to_owned())
    }
}

/// Fields in their order, each name once. A field that is absent and one that is null are the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object(pub Vec<(String, Value)>);

impl Object {
    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(own, _)| own == name)
    }

    pub fn get(&self, name: &str) -> &Value {
        self.position(name).map_or(&Value::Null, |index| &self.0[index].1)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        self.position(name).map(|index| &mut self.0[index].1)
    }

    pub fn take(&mut self, name: &str) -> Value {
        self.position(name).map_or(Value::Null, |index| self.0.remove(index).1)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.take(name);
        if !value.is_null() {
            self.0.push((name.to_owned(), value));
        }
    }

    pub fn with(mut self, name: &str, value: Value) -> Object {
        self.set(name, value);
        self
    }
}
