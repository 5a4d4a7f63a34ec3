//! Plots, as SVG.

mod batch;
mod comparison;
mod course;
mod game;
mod page;

use std::path::PathBuf;

use anyhow::{Context, Result};

pub use batch::of_batch;
pub use comparison::{Curve, of_comparison};
pub use game::of_game;

use crate::args::Output;
use crate::atomic::Atomic;
use crate::output::{cannot_write, check_not_saved_run};

/// The file for a plot, if one is asked for. It must be none of the command's `other_files`.
pub fn file<'a>(
    output: &Output,
    other_files: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<Option<Atomic>> {
    let Some(path) = &output.plot else { return Ok(None) };
    let file = Atomic::new(path, other_files)?;
    check_not_saved_run(path).with_context(|| cannot_write(path))?;
    Ok(Some(file))
}
