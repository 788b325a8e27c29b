//! What a table is, and what each of its columns is for.

use mnet_tabular::read::{Row, Sample, title};
use mnet_tabular::{Error, OptionKey, message, quoted};

use crate::identifiers::Level;

/// What an option expects of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Network,
    Annotations,
    Aliases,
    TermNames,
}

impl Kind {
    pub(super) fn description(self) -> &'static str {
        ["a network", "annotations", "a table of identifiers", "a table of term names"][self as usize]
    }

    pub(super) fn option(self) -> OptionKey {
        OptionKey::new(["networks", "annotations", "aliases", "term-names"][self as usize])
    }
}

/// The error for a wrong number of picked columns.
pub(super) fn wrong_count(sample: &Sample, meaning: &str) -> Error {
    sample.error(message!(OptionKey::new("columns"), " takes ", meaning, " for this file"))
}

/// The code that reads a layout's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Edges,
    Sif,
    String,
    Mitab,
    Matrix,
    Expression,
    Features,
    Hits,
    Labels,
    LabelMatrix,
    GeneSets,
    Identifiers,
    AliasSources,
    TermNames,
    Obo,
    /// For a file that lies among networks and is none.
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Of several, the first that a row fills.
    Protein,
    /// Another name of the protein.
    Alias(Level),
    /// The protein's database. In the protein's own column, its prefix.
    Database,
    /// Whether it is a protein, a gene or an RNA.
    ProductKind,
    Taxon,
    Weight,
    /// Numbers that must not vary, since they would be weights if they did.
    Constant,
    /// Names the network that the row's edge is in.
    Network,
    /// One of STRING's scores.
    Channel(&'static str),
    /// A matrix's column.
    Value,
    /// One term, however it is spelled.
    Term,
    /// GO identifiers among other text, or else a list of terms.
    Terms,
    /// GO identifiers among other text, or their seven digits alone.
    GoTerms,
    /// The same, or a number that may have lost its leading zeros.
    GoNumber,
    TermName,
    Aspect,
    Evidence,
    /// NOT counts here in any phrase.
    Qualifier,
    /// True or 1 means NOT.
    Negation,
    /// False, 0 or less means that the row is no label.
    Truth,
    /// Where an alias came from.
    Source,
}

/// The verdict on a table.
#[derive(Clone, Debug)]
pub struct Layout {
    /// For messages, with its article.
    pub description: &'static str,
    pub reader: Reader,
    /// With the header settled.
    pub sample: Sample,
    /// Each column in use, its role, and which end of an edge it is about.
    pub columns: Vec<(usize, Role, usize)>,
    pub basis: Basis,
}

/// What settled a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// It is a database's or a tool's own.
    Known,
    Picked,
    Judged,
}

impl Layout {
    pub fn new(description: &'static str, reader: Reader, sample: &Sample) -> Self {
        Self { description, reader, sample: sample.clone(), columns: Vec::new(), basis: Basis::Judged }
    }

    /// Gives the `columns` a `role`.
    pub fn with(mut self, role: Role, columns: impl IntoIterator<Item = usize>) -> Self {
        self.columns.extend(columns.into_iter().map(|column| (column, role, 0)));
        self
    }

    /// Gives a `role` to a column for each end of an edge.
    pub fn with_ends(mut self, role: Role, [a, b]: [usize; 2]) -> Self {
        self.columns.extend([(a, role, 0), (b, role, 1)]);
        self
    }

    /// Takes the other columns that are titled as the protein's symbol or identifier for its aliases.
    pub fn with_aliases(mut self) -> Self {
        for column in self.unused() {
            let (sample, title) = (&self.sample, self.sample.title(column));
            let level = match () {
                () if !title.is_name() || sample.is_constant(column) || sample.has_fractions(column) => {
                    continue;
                }
                () if sample.cells(column).any(|cell| cell.contains(' ')) => continue,
                () if title.has("symbol") || (title.has("name") && title.has("gene")) => Level::Symbol,
                () if !title.has("name") && title.has(title::THINGS) && sample.is_text(column) => Level::Id,
                () => continue,
            };
            // A symbol also stands in where the identifier is missing.
            self = self
                .with(Role::Alias(level), [column])
                .with(Role::Protein, (level == Level::Symbol).then_some(column));
        }
        self
    }

    pub fn all(&self, role: Role) -> Vec<usize> {
        self.columns.iter().filter(|column| column.1 == role).map(|column| column.0).collect()
    }

    pub fn first(&self, role: Role) -> Option<usize> {
        self.all(role).first().copied()
    }

    /// The columns that have no role yet.
    pub fn unused(&self) -> Vec<usize> {
        let used: foldhash::HashSet<usize> = self.columns.iter().map(|column| column.0).collect();
        self.sample.columns().into_iter().filter(|column| !used.contains(column)).collect()
    }

    pub fn row_width(&self) -> RowWidth {
        let filled =
            self.columns.iter().filter(|it| matches!(it.1, Role::Taxon | Role::Evidence | Role::Network));
        let least = filled.filter(|_| self.basis == Basis::Known).map(|it| it.0 + 1).max().unwrap_or(0);
        let usual = self.sample.width().max(self.sample.header().map_or(0, Row::width));
        RowWidth { least, most: if self.basis == Basis::Judged { usual } else { usize::MAX } }
    }
}

/// How many cells a row can have.
pub struct RowWidth {
    /// With fewer it is cut off.
    pub least: usize,
    /// A further cell may be the rest of a number or a name that was split in two.
    most: usize,
}

impl RowWidth {
    pub fn check(&self, row: &Row) -> Result<(), Error> {
        let (width, most) = (row.width(), self.most);
        if width > most {
            let stray = quoted(row.get(width - 1));
            return Err(row.error(format!("{stray} is in column {width}, but the other rows have {most}")));
        }
        row.require(self.least)
    }
}
