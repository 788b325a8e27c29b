//! What a column's title says, word by word. A vocabulary is lower-case words with spaces between them.

/// Things that have names.
pub const THINGS: &str = "gene protein prot node vertex interactor participant locus orf entry query qpid probe \
    probeset transcript concept entity item member var";
/// Kinds of name.
const NAMES: &str =
    "id identifier name symbol accession entrez ensembl ensg ensp uniprot swissprot refseq hgnc hugo";
/// Words that can go with those and leave the title a name's.
const MODIFIERS: &str = "official stable external preferred primary systematic standard alt tag ref acc ac kb \
    object product string seq sequence ncbi mgi sgd tair flybase tracking";
/// The words for the two ends of an edge.
pub const ENDS: [&str; 2] = [
    "source src from bait regulator tf head left first parent ligand qseqid",
    "target dst dest to prey tail right second child receptor partner neighbor neighbour subject sseqid",
];
/// Marks that tell two columns of one kind apart, each above its mate.
pub const SIDES: [[&str; 7]; 2] =
    [["1", "a", "x", "i", "u", "row", "row"], ["2", "b", "y", "j", "v", "col", "column"]];
/// Numbers that grow with a link's strength.
pub const WEIGHTS: &str = "weight w wt score confidence conf strength similarity sim correlation cor corr r rho \
    tau pcc scc pcor pearson spearman coefficient coef mi nmi importance lls llr likelihood probability prob \
    posterior value count freq frequency tom jaccard cosine overlap bitscore z zscore affinity support \
    association coexpression adjacency identity pident reliability";
/// Numbers that fall as a finding grows stronger.
pub const P_VALUES: &str = "pvalue pval pv padj adjp qvalue qval evalue fdr lfdr bfdr fwer bonferroni bh";
/// Like those, but samples can be called so too.
const DISTANCES: &str =
    "p q e distance dist dissimilarity divergence euclidean cost rank ranking mr error path hop";
/// What describes a row, and is neither a name nor a weight.
pub const REMARKS: &str = "index idx row rowname no suid key year date pmid pubmed publication reference taxon \
    taxid tax organism species type kind interaction relation method direction directed sign mor effect \
    regulation selected note comment remark description desc title chr chrom chromosome start end stop strand \
    length len position biotype status version database db evidence unnamed";
/// Words that mark a header, as no gene is called so.
const USUAL: &str = "gene protein node vertex source target interactor participant partner bait prey symbol name \
    query subject from left right uniprot entrez ensembl accession identifier entry locus column term label \
    annotation function pathway ontology feature domain pfam interpro alias synonym regulator first second fold \
    weight score probe interaction evidence description pmid year concept";
/// Whole titles that could be genes too.
const SHORT: &str = "a b u v x y i j to To TO id ID Id id1 id2 id_a id_b ID_REF p1 p2 V1 V2 X1 X2 TF tf ORF orf \
    src dst GO go Var1 Var2";
/// Titles such as `geneid` are one of the first words and one of the second.
const COMPOUNDS: [&str; 2] = [
    "gene protein node entrez uniprot ensembl probe go term seq source target interactor symbol",
    "id name symbol gene a b ac kb term length",
];

/// The words of a title: `fromNode_ID2` has `from`, `node`, `id` and `2`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Title(Vec<String>);

/// Whether `word` or its singular is in the `vocabulary`.
pub fn is_in(word: &str, vocabulary: &str) -> bool {
    let singular = word.strip_suffix('s').filter(|stem| stem.len() > 1);
    vocabulary.split(' ').any(|known| known == word || Some(known) == singular)
}

impl Title {
    pub(super) const NONE: Self = Self(Vec::new());

    pub fn new(text: &str) -> Self {
        let letters: Vec<char> = text.chars().take(200).collect();
        let is_lower = |at: usize| letters.get(at).is_some_and(|letter| letter.is_lowercase());
        let mut spaced = String::new();
        for (at, &letter) in letters.iter().enumerate() {
            let starts_word = at > 0
                && (letter.is_numeric() != letters[at - 1].is_numeric()
                    || letter.is_uppercase() && (is_lower(at - 1) || is_lower(at + 1) && is_lower(at + 2)));
            spaced.extend(starts_word.then_some(' '));
            spaced.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
        }
        let parts = |word: &str| {
            let split =
                |head| Some([head, word.strip_prefix(head).filter(|tail| is_in(tail, COMPOUNDS[1]))?]);
            COMPOUNDS[0]
                .split(' ')
                .find_map(split)
                .map_or(vec![word.into()], |it| it.map(String::from).into())
        };
        Self(spaced.split_whitespace().flat_map(parts).collect())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any word is in the `vocabulary`.
    pub fn has(&self, vocabulary: &str) -> bool {
        self.words().any(|word| is_in(word, vocabulary))
    }

    /// Whether it has words, and each is in one of the `vocabularies`.
    pub fn is(&self, vocabularies: &[&str]) -> bool {
        !self.is_empty() && self.words().all(|word| vocabularies.iter().any(|known| is_in(word, known)))
    }

    /// Whether it has only words for names, for the ends of edges, or in `others`.
    pub fn is_name_or(&self, others: &str) -> bool {
        let database = if self.has(NAMES) { "db" } else { "" };
        self.is(&[THINGS, NAMES, MODIFIERS, ENDS[0], ENDS[1], &SIDES.concat().join(" "), database, others])
    }

    /// Whether the column names things, as `gene`, `Entry` or `ensembl_gene_id` do.
    pub fn is_name(&self) -> bool {
        (self.has(THINGS) || self.has(NAMES)) && self.is_name_or("")
    }

    /// Whether smaller values are the stronger ones, as with p-values, distances and ranks.
    pub fn falls(&self) -> bool {
        let is_turned = self.has("log mlog nlog neglog logp") && !self.has("distance dist rank");
        (self.has(P_VALUES) || self.has(DISTANCES)) && !is_turned
    }

    /// Whether it is a p-value's, and could be no sample's.
    pub fn is_p_value(&self) -> bool {
        self.has(P_VALUES) || (self.has("p q") && self.has("value val adj adjust adjusted"))
    }

    pub fn is_weight(&self) -> bool {
        let is_turned = self.has("logp") || self.has(P_VALUES) || self.has("p q e");
        (self.has(WEIGHTS) || is_turned) && !self.falls()
    }

    pub fn is_remark(&self) -> bool {
        self.has(REMARKS) && !self.is_name()
    }

    /// Whether a program made it up for want of a title, as `V1` or `0`.
    pub fn is_placeholder(&self) -> bool {
        let [stem @ .., number] = &self.0[..] else { return false };
        number.parse::<u32>().is_ok() && stem.iter().all(|word| is_in(word, "v x col column field"))
    }

    /// The words that mark it as a title.
    pub fn usual_words(&self) -> impl Iterator<Item = &str> {
        self.words().filter(|word| is_in(word, USUAL))
    }

    /// Whether it has only words of titles, unlike prose about a gene.
    pub fn is_known(&self) -> bool {
        self.is_name_or(&[USUAL, WEIGHTS, P_VALUES, DISTANCES, REMARKS, "go"].join(" "))
    }
}

pub fn is_short_title(cell: &str) -> bool {
    SHORT.split(' ').any(|title| title == cell)
}

/// Whether `cell` could be a title.
pub fn is_usual_title(cell: &str) -> bool {
    is_short_title(cell) || Title::new(cell).usual_words().next().is_some()
}
