/// Gives an enum `ALL` and `name` from one list, so that no variant can be written to a file and
/// not be found again. A released name never changes.
#[doc(hidden)]
#[macro_export]
macro_rules! names {
    ($type:ty: $($variant:ident = $name:literal,)*) => {
        impl $type {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in files and JSON.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}
