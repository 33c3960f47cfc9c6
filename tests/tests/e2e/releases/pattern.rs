//! Whether today's JSON says all that release 1's did. It may have more fields.

use std::collections::BTreeMap;

use serde_json::{Value, json};

/// In a pattern, `"*"` is anything, and `"$7"` is whatever it was when first seen.
#[derive(Clone, Default)]
pub struct Matcher {
    seen: BTreeMap<String, Value>,
}

impl Matcher {
    /// The error names the first difference. Nothing is remembered of a value that does not fit.
    pub fn fit(&mut self, pattern: &Value, actual: &Value) -> Result<(), String> {
        let mut trial = self.clone();
        trial.fit_at("", pattern, actual)?;
        *self = trial;
        Ok(())
    }

    /// `pattern` with the values that its placeholders stand for.
    pub fn fill(&self, pattern: &Value) -> Value {
        match pattern {
            Value::String(name) if name.starts_with('$') => self.seen[name].clone(),
            Value::Object(fields) => {
                fields.iter().map(|(key, field)| (key.clone(), self.fill(field))).collect()
            }
            _ => pattern.clone(),
        }
    }

    fn fit_at(&mut self, path: &str, pattern: &Value, actual: &Value) -> Result<(), String> {
        let fits = match (pattern, actual) {
            (Value::String(any), _) if any == "*" => true,
            (Value::String(name), _) if name.starts_with('$') => {
                !actual.is_null() && self.seen.entry(name.clone()).or_insert(actual.clone()) == actual
            }
            // The keys of `owners` are tiles, so one more would be a mark, not a new field.
            (Value::Object(fields), Value::Object(actual)) if !path.ends_with(".owners") => {
                for (key, field) in fields {
                    let path = format!("{path}.{key}");
                    self.fit_at(&path, field, actual.get(key).ok_or(format!("{path} is missing"))?)?;
                }
                true
            }
            (Value::Array(items), Value::Array(actual)) if items.len() == actual.len() => {
                for (index, (item, actual)) in items.iter().zip(actual).enumerate() {
                    self.fit_at(&format!("{path}[{index}]"), item, actual)?;
                }
                true
            }
            _ => pattern == actual,
        };
        if fits { Ok(()) } else { Err(format!("{path} was {pattern}, and is {actual}")) }
    }
}

#[test]
fn only_new_fields_are_let_through() {
    let pattern = json!({"id": "$1", "again": "$1", "time": "*", "list": [1], "owners": {"4": 0}});
    let good = json!({"id": "a", "again": "a", "time": 5, "list": [1], "owners": {"4": 0}, "new": true});
    assert_eq!(Matcher::default().fit(&pattern, &good), Ok(()));
    let changes = [
        ("again", json!("b")),
        ("list", json!([2])),
        ("list", json!([1, 1])),
        ("owners", json!({"4": 0, "5": 1})),
    ];
    for (key, value) in changes {
        let mut bad = good.clone();
        bad[key] = value;
        assert!(Matcher::default().fit(&pattern, &bad).is_err(), "{bad}");
    }
    assert_eq!(Matcher::default().fit(&json!({"gone": null}), &good), Err(".gone is missing".into()));
}
