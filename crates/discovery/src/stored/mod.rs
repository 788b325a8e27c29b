//! What discovery keeps in files. The schemas are apart from the working types, which may change freely.

mod corpus;
mod ranker;
mod ranker_v1;
mod schema;
