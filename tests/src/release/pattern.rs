//! Comparing a recorded answer with today's.
//!
//! `<any number>` stands for any value of that JSON type. `<room 1>` is a variable: it takes the first string that
//! is found in its place, and must be that string from then on.

use std::collections::HashMap;

use serde_json::Value;

#[derive(Default)]
pub struct Variables(HashMap<String, String>);

/// What stands for any value of this one's type.
pub fn wildcard(value: &Value) -> Value {
    match value {
        Value::Null => Value::Null,
        Value::Bool(_) => "<any boolean>".into(),
        Value::Number(_) => "<any number>".into(),
        Value::String(_) => "<any string>".into(),
        Value::Array(_) => "<any array>".into(),
        Value::Object(_) => "<any object>".into(),
    }
}

impl Variables {
    /// Only an object may have more than was recorded. The error is the path of the first difference, and what it is.
    pub fn compare(&mut self, recorded: &Value, found: &Value) -> Result<(), String> {
        match (recorded, found) {
            (Value::Object(recorded), Value::Object(found)) => recorded.iter().try_for_each(|(name, recorded)| {
                let found = found.get(name).ok_or_else(|| format!(".{name} is missing"))?;
                self.compare(recorded, found).map_err(|difference| format!(".{name}{difference}"))
            }),
            (Value::Array(recorded), Value::Array(found)) if recorded.len() == found.len() => {
                recorded.iter().zip(found).enumerate().try_for_each(|(at, (recorded, found))| {
                    self.compare(recorded, found).map_err(|difference| format!("[{at}]{difference}"))
                })
            }
            _ if recorded == found || *recorded == wildcard(found) => Ok(()),
            (Value::String(name), Value::String(text)) if self.bind(name, text) => Ok(()),
            _ => Err(format!(" was {recorded}\nand is now {found}")),
        }
    }

    /// Puts each variable's value in its place.
    pub fn fill(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (name, value)| text.replace(name, value))
    }

    fn bind(&mut self, name: &str, text: &str) -> bool {
        let is_variable = name.starts_with('<') && !name.starts_with("<any ");
        if is_variable && !self.0.values().any(|taken| taken == text) {
            self.0.entry(name.to_owned()).or_insert_with(|| text.to_owned());
        }
        self.0.get(name).is_some_and(|value| value == text)
    }
}
