//! What stored statistics and saved games share. `docs/stored-format.md` specifies the bytes.

pub(crate) mod envelope;
pub(crate) mod sections;
pub(crate) mod values;
