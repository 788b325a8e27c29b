//! Model files. `docs/commands.md` describes the formats.

mod format_1;
mod format_2;
mod homology;
mod parts;
mod storage;
