//! What can be wrong with input, in a form that can be translated.

use std::fmt;

/// Defines an enum `Fault`, with an English template for each variant.
#[macro_export]
macro_rules! faults {
    ($($name:ident = $english:literal,)*) => {
        /// The kind of an error. Each has a template in which `{0}`, `{1}`… stand for the error's details.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Fault { $(#[doc = $english] $name,)* }

        impl Fault {
            pub const ALL: &[Fault] = &[$(Fault::$name,)*];

            /// The name under which a translation of the template is filed.
            pub fn name(self) -> &'static str {
                match self { $(Fault::$name => stringify!($name),)* }
            }

            pub fn english(self) -> &'static str {
                match self { $(Fault::$name => $english,)* }
            }
        }
    };
}

faults! {
    OutOfRange = "{0} must be a whole number from {1} to {2}",
    NotOneOf = "{0} must be one of: {1}",
    WrongType = "{0} must be {1}",
    UnknownField = "{0} is not a known field; the fields are: {1}",
    WrongCount = "{0} must have {1} to {2} items",
    UnknownLetter = "{0} has \"{1}\", but may only have: {2}",
    BadOrientation = "queue has \"{0}{1}\", but the orientations of {0} are 0 to {2}",
    WrongRowWidth = "board row {0} must have {1} cells",
    FullRow = "board row {0} is full; a row must have an empty cell",
    BadKind = "{0} must be one letter from A to Z other than X, each used once",
    BadCell = "{0} must be pairs [x, y] of whole numbers from -2 to 2",
    PivotNotFirst = "{0} must begin with the pivot, [0, 0]",
    RepeatedCell = "{0} must all be different",
    LooseCell = "{0} must be joined edge to edge",
    BadColor = "{0} must be written #rrggbb",
    TooMuchGarbage = "lines would put more than {0} rows of garbage in the queue",
    NotAReplay = "replay is not recognised; a replay begins with \"{0}\"",
    ReplayTooNew = "replay is from a newer version (format {0}); update to open it",
    ReplayFromNewerBuild = "replay is from a newer version; update to open it",
    ReplayCutShort = "replay is cut short; copy all of it",
    ReplayAltered = "replay has been altered or damaged; its checksum or contents do not match",
    ReplayTooLong = "replay is too long; the limit is {0} characters",
    ReplayTooManyEvents = "replay has too many events; the limit is {0}",
    ReplayTooManyHours = "replay lasts too long; the limit is {0} hours of game time",
    ImpossibleStep = "replay has a step that cannot be, at number {0}",

    ReviewTooLong = "game is too long to review; the limit is {0} pieces",
}

impl Fault {
    /// Whether a newer build may read the input, so that it should not be thrown away as damaged.
    pub fn is_newer(self) -> bool {
        matches!(self, Fault::ReplayTooNew | Fault::ReplayFromNewerBuild)
    }
}

/// An error in the input, which says which field is wrong and what that field may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub fault: Fault,
    pub details: Vec<String>,
}

impl Error {
    pub fn new(fault: Fault, details: &[&dyn fmt::Display]) -> Error {
        Error { fault, details: details.iter().map(|detail| detail.to_string()).collect() }
    }

    /// Finds `name` among `all`, whatever its letter case and the white space around it.
    pub(crate) fn choose<T: Copy>(
        field: &str,
        name: &str,
        all: &[T],
        name_of: fn(T) -> &'static str,
    ) -> Result<T, Error> {
        let names: Vec<_> = all.iter().map(|&item| name_of(item)).collect();
        let found = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
        found.map(|index| all[index]).ok_or_else(|| Error::new(Fault::NotOneOf, &[&field, &names.join(", ")]))
    }
}

/// Puts `details` in the places of `{0}` to `{9}`. A detail is never itself read as a template.
pub fn fill_template(template: &str, details: &[String]) -> String {
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if let [digit @ b'0'..=b'9', b'}', ..] = part.as_bytes() {
            text += details.get(usize::from(digit - b'0')).map_or("", String::as_str);
            text += part.get(2..).unwrap_or_default();
        } else {
            text.push('{');
            text += part;
        }
    }
    text
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&fill_template(self.fault.english(), &self.details))
    }
}

impl std::error::Error for Error {}
