//! A table with a header gives the same data set or a refusal, however it is arranged.

use mnet_graph::{Dataset, Error, Inputs};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// A file's part, and its titles, each with what its column holds: a `g`ene, each row's `o`wn gene, its `s`ymbol,
/// a `f`raction, a `c`ount, a `b`it, a `G`O term, a `d`omain, an `e`vidence code or a `w`ord.
const TABLES: [(&str, &str); 20] = [
    ("net", "source=g target=g weight=f"),
    ("net", "gene1=g gene2=g"),
    ("net", "a=g b=g score=c"),
    ("net", "from=g interaction=w to=g cor=f pvalue=f"),
    ("net", "tf=g target=g mor=b pmid=c"),
    ("net", "gene=g partner=g confidence=f method=w"),
    ("net", "Var1=g Var2=g value=f"),
    ("net", "gene=o s1=f s2=f s3=f s4=f"),
    ("net", "gene_id=o length=c A=c B=c C=c D=c"),
    ("net", "gene=g domain=d"),
    ("net", "Entry=g Pfam=d start=c evalue=f"),
    ("labels", "gene=g term=G"),
    ("labels", "protein=g GO_ID=G evidence=e"),
    ("labels", "symbol=g pathway=w"),
    ("labels", "gene=g term=G score=b"),
    ("labels", "query=g GO_BP=G GO_MF=G evalue=f"),
    ("labels", "gene=o GO:1=b GO:2=b GO:3=b"),
    ("aliases", "gene_id=o symbol=s"),
    ("aliases", "id=o gene_name=s chromosome=c biotype=w"),
    ("aliases", "entrez=o symbol=s length=c"),
];
const INDEX_TITLES: [&str; 6] = ["", "", "Unnamed: 0", "index", "X", "row"];
const CONSTANTS: [(&str, &str); 7] = [
    ("species", "human"),
    ("taxon", "9606"),
    ("batch", "3"),
    ("lab", "ours"),
    ("db", "C"),
    ("cutoff", "0.5"),
    ("source", "db"),
];

type Column = (String, Vec<String>);

fn load(
    part: &str,
    prefix: &str,
    columns: &[Column],
    order: &[usize],
    separator: &str,
) -> Result<Dataset, Error> {
    let line =
        |cell: &dyn Fn(&Column) -> &str| columns.iter().map(cell).collect::<Vec<_>>().join(separator) + "\n";
    let text =
        order.iter().fold(line(&|column| &column.0), |text, &row| text + &line(&|column| &column.1[row]));
    let open = |path: &str| {
        let id = |gene: usize| format!("{prefix}{gene:03}");
        let other = |row: &dyn Fn(usize) -> String| (0..300).map(row).collect();
        match path {
            own if own == part => text.clone(),
            "net" => other(&|gene| format!("{} {}\n", id(gene), id(gene + 1))),
            _ => other(&|gene| format!("{} GO:1\n", id(gene))),
        }
    };
    let aliases = (part == "aliases").then(|| part.into()).into_iter().collect();
    let (networks, annotations) = (vec!["net".into()], Some("labels".into()));
    let inputs =
        Inputs { networks, annotations, aliases, min_members: Some(1), neighbours: 3, ..Inputs::default() };
    let Dataset { proteins, networks, aspects, .. } = crate::support::load_texts(inputs, open)?.0;
    // Without the taxon, which a constant column may state.
    Dataset::new(proteins, networks, aspects)
}

#[test]
fn columns_rows_an_index_and_constants_never_make_another_data_set() {
    let (mut random, mut loaded, rounds) = (Random::seed_from_u64(11), 0, 600);
    for round in 0..rounds {
        let ((part, titles), prefix) =
            (TABLES[round % TABLES.len()], *["K", "90"].choose(&mut random).unwrap());
        let rows = *[8, 30, 250].choose(&mut random).unwrap();
        let mut column = |spec: &str| {
            let (title, kind) = spec.split_once('=').unwrap();
            let cell = |row: usize| match (kind, random.random_range(0..100_000usize)) {
                ("g", n) => format!("{prefix}{:03}", n % (rows / 2)),
                ("o", _) => format!("{prefix}{row:03}"),
                ("s", _) => format!("Abc{row}"),
                ("f", n) => format!("0.{n:05}1"),
                ("c", n) => (1 + n % 5000).to_string(),
                ("b", n) => usize::from(row == 0 || n % 2 == 0).to_string(),
                ("G", n) => format!("GO:{}", n % 4),
                ("d", n) => format!("PF{:05}", n % (rows / 2)),
                ("e", n) => ["IDA", "IMP", "IEA"][n % 3].into(),
                (_, n) => ["repair", "cycle", "splicing"][n % 3].into(),
            };
            (title.to_owned(), (0..rows).map(cell).collect())
        };
        let mut columns: Vec<Column> = titles.split(' ').map(&mut column).collect();
        let mut order: Vec<usize> = (0..rows).collect();
        let Ok(expected) =
            load(part, prefix, &columns, &order, "\t").inspect_err(|error| eprintln!("{titles}: {error}"))
        else {
            continue;
        };

        for (title, cell) in CONSTANTS.into_iter().filter(|it| !titles.contains(it.0)) {
            columns.extend(random.random_bool(0.2).then(|| (title.into(), vec![cell.into(); rows])));
        }
        columns.shuffle(&mut random);
        order.shuffle(&mut random);
        if random.random_bool(0.6) {
            let (first, step) = (random.random_range(0..2), random.random_range(1..3));
            let numbers = (0..rows).map(|row| (first + step * row).to_string()).collect();
            let place = if random.random_bool(0.8) { 0 } else { random.random_range(0..columns.len()) };
            columns.insert(place, (INDEX_TITLES.choose(&mut random).unwrap().to_string(), numbers));
        }
        let shown: Vec<_> = columns.iter().map(|(title, cells)| (title, &cells[order[0]])).collect();
        match load(part, prefix, &columns, &order, ["\t", ",", ";"][round % 3]) {
            Ok(dataset) => assert!(dataset == expected, "{titles} in {rows} rows as {shown:?}"),
            Err(error) => {
                eprintln!("{shown:?}: {error}");
                continue;
            }
        }
        loaded += 1;
    }
    // Refusing everything would pass too.
    assert!(100 * loaded >= 95 * rounds, "only {loaded} of {rounds} loaded");
}
