//! The demo's files, each as its name and its gzipped bytes. README.md says where they come from.
//!
//! They are a crate of their own because `cargo package` ships nothing from outside a crate's folder.

pub type File = (&'static str, &'static [u8]);

macro_rules! file {
    ($name:literal) => {
        ($name, include_bytes!(concat!("../demo/", $name)))
    };
}

pub const FEATURE_TABLES: [File; 4] = [
    file!("pfam_domains.tsv.gz"),
    file!("prosite_motifs.tsv.gz"),
    file!("co_publication.tsv.gz"),
    file!("chromosome_neighbours.tsv.gz"),
];
pub const ANNOTATIONS: File = file!("annotations.tsv.gz");
pub const ONTOLOGY: File = file!("go.obo.gz");
pub const GENES: File = file!("genes.tsv.gz");
