//! Which kernel a caller asks for.

use std::fmt;
use std::str::FromStr;

use super::simd::{Native, Simd};
use crate::Error;
use crate::text::{check_size, expected, is_same_word, trimmed};

/// The code that plays a batch. Every kernel gives the same results.
///
/// As text it is `auto`, `portable`, `reference` or `gpu`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this CPU can run. It never opens a GPU.
    #[default]
    Auto,
    /// The one that uses no special instructions.
    Portable,
    /// The definition of the rules, which plays a card at a time on ring buffers. It is slow, and is
    /// there to check the others against. Only games that you [steer](crate::simulate_batch_by_turn) are
    /// stepped as with any other kernel.
    Reference,
    /// A graphics card, in a build with the feature `gpu`. [Its page](crate::manual::gpu) says what it plays.
    Gpu,
}

impl Kernel {
    /// The name of the code that runs on this machine, which for `Auto` is `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto if self.cpu().is_some() => Native::NAME,
            Self::Auto | Self::Portable => "portable",
            Self::Reference => "reference",
            Self::Gpu => "gpu",
        }
    }

    #[inline]
    pub(super) fn cpu(self) -> Option<Native> {
        Native::detect().filter(|_| self == Self::Auto)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Auto { "auto" } else { self.name() })
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        check_size(text)?;
        let named = |kernel: &Self| is_same_word(&kernel.to_string(), trimmed(text));
        let all = [Self::Auto, Self::Portable, Self::Reference, Self::Gpu];
        all.into_iter().find(named).ok_or_else(|| {
            let auto = Self::Auto.name();
            expected(
                &format!("`auto` (which is {auto} on this CPU), `portable`, `reference` or `gpu`"),
                text,
            )
        })
    }
}
