//! The GPU kernel: the same games of two players, a thread to each, in *slices* of up to millions.
//!
//! | File | Its job |
//! |---|---|
//! | `scope` | What it plays, and the errors for the rest |
//! | `kernel.wgsl` | The shader, which deals, plays and counts a slice |
//! | `layout` | The constants and the buffers, as the shader reads and writes them |
//! | `device` | Opening the GPU, compiling the shader, and sending it work |
//! | `counts` | Checking what comes back, and playing the rare games that are left to the CPU |
//! | `run` | Cutting a batch into slices, and collecting them in order |

pub(crate) mod scope;

#[cfg(feature = "gpu")]
mod counts;
#[cfg(feature = "gpu")]
mod device;
#[cfg(feature = "gpu")]
mod layout;
#[cfg(feature = "gpu")]
mod run;

#[cfg(feature = "gpu")]
pub(crate) use device::Gpu;

use crate::Statistics;
use crate::engine::cancel::Cancelled;

/// Is told the statistics so far, and may cancel.
pub(crate) type Report<'a> = dyn FnMut(&Statistics) -> Result<(), Cancelled> + 'a;

/// Without the feature no GPU can be opened, so the type has no values.
#[cfg(not(feature = "gpu"))]
pub(crate) enum Gpu {}

#[cfg(not(feature = "gpu"))]
impl Gpu {
    pub fn open() -> Result<Self, crate::Error> {
        Err(scope::not_built())
    }

    pub fn name(&self) -> &str {
        match *self {}
    }

    pub fn play(
        &mut self,
        _: &mut Statistics,
        _: u64,
        _: &mut Report,
    ) -> Result<u64, crate::Error> {
        match *self {}
    }
}
