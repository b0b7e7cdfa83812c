//! Between the fields of the rules and their values.

use std::{ops::RangeInclusive, time::Duration};

use tomb_plan::Value;

/// The type of a field. `assign` only sees values that passed the check.
pub(super) trait Field {
    fn to_value(&self) -> Value;
    fn assign(&mut self, value: &Value);
}

fn number_in(value: &Value) -> f64 {
    if let Value::Number(number) = value { *number } else { 0.0 }
}

macro_rules! number_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn to_value(&self) -> Value {
                // By way of its shortest text, so that 2.6 does not become 2.5999999.
                Value::Number(self.to_string().parse().unwrap_or(f64::NAN))
            }

            fn assign(&mut self, value: &Value) {
                *self = number_in(value) as $type;
            }
        }
    )*};
}
number_fields!(u16, u32, f32);

/// In seconds.
impl Field for Duration {
    fn to_value(&self) -> Value {
        Value::Number(self.as_nanos() as f64 / 1e9)
    }

    fn assign(&mut self, value: &Value) {
        *self = Self::from_secs_f64(number_in(value));
    }
}

impl Field for bool {
    fn to_value(&self) -> Value {
        Value::Switch(*self)
    }

    fn assign(&mut self, value: &Value) {
        *self = *value == Value::Switch(true);
    }
}

impl Field for String {
    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::Text(text) = value {
            self.clone_from(text);
        }
    }
}

/// 0 stands for `None`.
impl<T: Field + Copy + Default + PartialEq> Field for Option<T> {
    fn to_value(&self) -> Value {
        self.unwrap_or_default().to_value()
    }

    fn assign(&mut self, value: &Value) {
        *self = Some(assigned(value)).filter(|it| *it != T::default());
    }
}

impl<T: Field> Field for [T; 2] {
    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::List(items) = value {
            self.iter_mut().zip(items).for_each(|(field, item)| field.assign(item));
        }
    }
}

impl Field for RangeInclusive<u16> {
    fn to_value(&self) -> Value {
        [*self.start(), *self.end()].to_value()
    }

    fn assign(&mut self, value: &Value) {
        let [first, last] = assigned(value);
        *self = first..=last;
    }
}

impl<T: Field + Default> Field for Vec<(String, T)> {
    fn to_value(&self) -> Value {
        Value::Table(self.iter().map(|(name, field)| (name.clone(), field.to_value())).collect())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::Table(entries) = value {
            *self = entries.iter().map(|(name, value)| (name.clone(), assigned(value))).collect();
        }
    }
}

fn assigned<T: Field + Default>(value: &Value) -> T {
    let mut field = T::default();
    field.assign(value);
    field
}
