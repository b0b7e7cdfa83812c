//! Structs in which any field may be left out, for another theme to fill.

use std::collections::BTreeMap;

/// What can be laid over another of its type.
pub(super) trait Partial: Default + PartialEq {
    /// What it gives, and for the rest what `base` gives.
    fn merged(&self, base: &Self) -> Self;

    fn is_unset(&self) -> bool {
        *self == Self::default()
    }
}

impl<T: Clone + PartialEq> Partial for Option<T> {
    fn merged(&self, base: &Self) -> Self {
        self.as_ref().or(base.as_ref()).cloned()
    }
}

impl<K: Ord + Clone, V: Clone + PartialEq> Partial for BTreeMap<K, V> {
    fn merged(&self, base: &Self) -> Self {
        base.iter().chain(self).map(|(key, value)| (key.clone(), value.clone())).collect()
    }
}

/// Declares such a struct, with `given` for the names of the fields that are set.
macro_rules! partial {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields, expecting = "a table"))]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[$doc])*
            #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Partial::is_unset"))]
            pub $field: $type,
        )*}

        impl Partial for $name {
            fn merged(&self, base: &Self) -> Self {
                Self { $($field: self.$field.merged(&base.$field),)* }
            }
        }

        impl $name {
            #[allow(dead_code, reason = "only a skin's fields depend on its use")]
            pub(super) fn given(&self) -> impl Iterator<Item = &'static str> {
                [$((!self.$field.is_unset()).then_some(stringify!($field)),)*].into_iter().flatten()
            }
        }
    };
}
pub(super) use partial;
