//! Which kernel a caller asks for.

use std::fmt;
use std::str::FromStr;

use super::simd::{Native, Simd};
use crate::Error;
use crate::text::{check_size, expected};

/// The code that plays a batch. Every kernel gives the same results.
///
/// As text it is `auto` or `portable`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this CPU can run.
    #[default]
    Auto,
    /// The one that uses no special instructions.
    Portable,
}

impl Kernel {
    /// The name of the code that runs on this machine, such as `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        self.cpu().map_or("portable", |_| Native::NAME)
    }

    #[inline]
    pub(super) fn cpu(self) -> Option<Native> {
        Native::detect().filter(|_| self == Self::Auto)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
        })
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        check_size(text)?;
        let named = |kernel: &Self| kernel.to_string().eq_ignore_ascii_case(text.trim());
        let known = [Self::Auto, Self::Portable].into_iter().find(named);
        known.ok_or_else(|| {
            expected(
                &format!("`auto` (which is {} on this CPU) or `portable`", Self::Auto.name()),
                text,
            )
        })
    }
}
