//! Types that can be written as a [`Value`], and the macros that say how.

use super::value::{Object, Value};

/// The largest whole number that JSON's readers keep exactly.
const LARGEST_WHOLE: f64 = 9_007_199_254_740_991.0;

pub trait Plain: Sized {
    fn write(&self) -> Value;

    /// `None` unless the value has this type's form.
    fn read(value: &Value) -> Option<Self>;
}

/// As an object: `plain_struct!(Type { field: "name", other: "name" or default })`.
macro_rules! plain_struct {
    ($type:ident { $($field:ident: $name:literal $(or $default:expr)?),* $(,)? }) => {
        impl $crate::data::Plain for $type {
            fn write(&self) -> $crate::data::Value {
                let mut object = $crate::data::Object::default();
                $(object.set($name, self.$field.write());)*
                $crate::data::Value::Object(object)
            }

            fn read(value: &$crate::data::Value) -> Option<$type> {
                let object = value.object()?;
                Some($type { $($field: match object.get($name) {
                    $($crate::data::Value::Null => $default,)?
                    value => $crate::data::Plain::read(value)?,
                }),* })
            }
        }
    };
}

/// As a list of the variant's name and its payload: `plain_enum!(Type { Bare, Tuple(one, two), Named { field } })`.

macro_rules! plain_enum {
    ($type:ident { $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* })? ),* $(,)? }) => {
        impl $crate::data::Plain for $type {
            fn write(&self) -> $crate::data::Value {
                $crate::data::Value::List(match self {

                    $($type::$variant $(($($item),*))? $({ $($field),* })? => {
                        vec![stringify!($variant).into() $($(, $item.write())*)? $($(, $field.write())*)?]
                    })*
                })
            }

            fn read(value: &$crate::data::Value) -> Option<$type> {
                let mut parts = value.list()?.iter();
                match parts.next()?.text()? {
                    $(stringify!($variant)  => {
                        $($(let $item = $crate::data::Plain::read(parts.next()?)?;)*)?
                        $($(let $field = $crate::data::Plain::read(parts.next()?)?;)*)?
                        Some($type::$variant $(($($item),*))? $({ $($field),* })?)
                    })*
                    _ => None,
                }
            }
        }
    };
}

/// As its name: `plain_name!(Type, every value, the function that names one)`.
macro_rules! plain_name {
    ($type:ty, $all:expr, $name:expr) => {
        impl $crate::data::Plain for $type {
            fn write(&self) -> $crate::data::Value {
                $name(*self).into()
            }

            fn read(value: &$crate::data::Value) -> Option<$type> {
                let name = value.text()?;
                $all.iter().copied().find(|&item| $name(item) == name)
            }
        }
    };
}

pub(crate) use {plain_enum, plain_name, plain_struct};

macro_rules! plain_whole {
    ($($type:ty),*) => {$(
        impl Plain for $type {
            fn write(&self) -> Value {
                Value::Number(*self as f64)
            }

            fn read(value: &Value) -> Option<$type> {
                match *value {
                    Value::Number(number) if number <= LARGEST_WHOLE && number as $type as f64 == number => {
                        Some(number as $type)
                    }
                    _ => None,
                }
            }
        }
    )*};
}

plain_whole!(i8, u32, u64);

impl Plain for bool {
    fn write(&self) -> Value {
        Value::Flag(*self)
    }

    fn read(value: &Value) -> Option<bool> {
        if let Value::Flag(flag) = value { Some(*flag) } else { None }
    }
}

impl Plain for char {
    fn write(&self) -> Value {
        Value::Text((*self).into())
    }

    fn read(value: &Value) -> Option<char> {
        value.text()?.parse().ok()
    }
}

impl Plain for String {
    fn write(&self) -> Value {
        self.as_str().into()
    }

    fn read(value: &Value) -> Option<String> {
        value.text().map(str::to_owned)
    }
}

impl Plain for Value {
    fn write(&self) -> Value {
        self.clone()
    }

    fn read(value: &Value) -> Option<Value> {
        Some(value.clone())
    }
}

impl Plain for Object {
    fn write(&self) -> Value {
        Value::Object(self.clone())
    }

    fn read(value: &Value) -> Option<Object> {
        value.object().cloned()
    }
}

impl<T: Plain> Plain for Option<T> {
    fn write(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::write)
    }

    fn read(value: &Value) -> Option<Option<T>> {
        if value.is_null() { Some(None) } else { T::read(value).map(Some) }
    }
}

impl<T: Plain> Plain for Box<T> {
    fn write(&self) -> Value {
        T::write(self)
    }

    fn read(value: &Value) -> Option<Box<T>> {
        T::read(value).map(Box::new)
    }
}

impl<T: Plain> Plain for Vec<T> {
    fn write(&self) -> Value {
        Value::List(self.iter().map(T::write).collect())
    }

    fn read(value: &Value) -> Option<Vec<T>> {
        let mut items = Vec::new();
        for item in value.list()? {
            items.push(T::read(item)?);
        }
        Some(items)
    }
}

impl<A: Plain, B: Plain> Plain for (A, B) {
    fn write(&self) -> Value {
        Value::List(vec![self.0.write(), self.1.write()])
    }

    fn read(value: &Value) -> Option<(A, B)> {
        let [first, second] = value.list()? else { return None };
        A::read(first).zip(B::read(second))
    }
}

impl<T: Plain> Plain for [T; 2] {
    fn write(&self) -> Value {
        Value::List(self.iter().map(T::write).collect())
    }

    fn read(value: &Value) -> Option<[T; 2]> {
        <(T, T)>::read(value).map(Into::into)
    }
}
