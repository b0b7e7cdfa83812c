//! Between the fields of the settings and their values.

use std::collections::BTreeMap;

use strum::{VariantArray, VariantNames};
use tomb_core::{Facing, IVec3};

use super::value::{ANY, Value};

/// The type of a settings field. `assign` only sees values that passed the check.
pub(super) trait Field {
    fn to_value(&self) -> Value;
    fn assign(&mut self, value: &Value);
}

macro_rules! number_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn to_value(&self) -> Value {
                Value::Number((*self).into())
            }

            fn assign(&mut self, value: &Value) {
                // The only word that a number takes is `any`, which it holds as 0.
                *self = if let Value::Number(number) = value { *number } else { 0.0 } as $type;
            }
        }
    )*};
}

number_fields!(u32, i32, f64);

impl Field for bool {
    fn to_value(&self) -> Value {
        Value::Switch(*self)
    }

    fn assign(&mut self, value: &Value) {
        *self = *value == Value::Switch(true);
    }
}

impl Field for IVec3 {
    fn to_value(&self) -> Value {
        Value::List(self.to_array().iter().map(Field::to_value).collect())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::List(axes) = value {
            self.as_mut().iter_mut().zip(axes).for_each(|(axis, value)| axis.assign(value));
        }
    }
}

impl Field for BTreeMap<String, f64> {
    fn to_value(&self) -> Value {
        Value::Table(self.iter().map(|(name, number)| (name.clone(), number.to_value())).collect())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::Table(entries) = value {
            self.clear();
            entries.iter().for_each(|(name, it)| self.entry(name.clone()).or_default().assign(it));
        }
    }
}

impl Field for Facing {
    fn to_value(&self) -> Value {
        Value::Text(self.name().into())
    }

    fn assign(&mut self, value: &Value) {
        *self = Self::ALL.into_iter().find(|facing| facing.to_value() == *value).unwrap_or(*self);
    }
}

/// A choice that the seed makes if it is `None`.
impl<T: VariantArray + VariantNames + Copy + PartialEq> Field for Option<T> {
    fn to_value(&self) -> Value {
        let index = <T as VariantArray>::VARIANTS.iter().position(|&choice| Some(choice) == *self);
        Value::Text(index.map_or(ANY, |index| <T as VariantNames>::VARIANTS[index]).into())
    }

    fn assign(&mut self, value: &Value) {
        let mut choices = <T as VariantArray>::VARIANTS.iter().copied();
        *self = choices.find(|&choice| Some(choice).to_value() == *value);
    }
}
