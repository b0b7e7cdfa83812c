//! Runs inner loops with wider instructions where the processor has them.
//!
//! The loops are written once, in plain integer code, and compiled twice. So both give the same bits.

/// The instructions that inner loops may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    has_avx2_and_bmi: bool,
}

impl Cpu {
    /// Only what every processor of the target has.
    #[cfg(test)]
    pub(crate) const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        has_avx2_and_bmi: false,
    };

    /// The best that this processor has.
    pub(crate) fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2_and_bmi: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2"),
        }
    }

    /// Only code that is inlined here gains, so mark `work` and its loops `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2_and_bmi {
            #[target_feature(enable = "avx2,bmi1,bmi2")]
            fn widened<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: only `detect` sets the flag, and only if it finds all three features.
            #[expect(unsafe_code)]
            return unsafe { widened(work) };
        }
        work()
    }
}
