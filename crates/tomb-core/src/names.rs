/// Gives an enum that derives strum's `VariantArray` and `VariantNames` its `ALL` and `name`, so that
/// users need no trait. Files hold these names: a variant that is renamed must keep its old one.
#[doc(hidden)]
#[macro_export]
macro_rules! names {
    ($type:ty) => {
        impl $type {
            /// Every one.
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            /// The name in files and JSON.
            pub const fn name(self) -> &'static str {
                <Self as strum::VariantNames>::VARIANTS[self as usize]
            }
        }
    };
}
