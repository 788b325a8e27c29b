"""Makes the demo data set in datasets/demo from Bioconductor's org.Hs.eg.db and GO.db.

    apt-get download r-bioc-org.hs.eg.db r-bioc-go.db
    for deb in r-bioc-*.deb; do dpkg -x "$deb" unpacked; done
    python scripts/make_demo.py unpacked

It writes gene-to-feature tables, not networks: mnet builds those as it would for a user.
"""

import argparse
import gzip
import hashlib
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

GENES = 4000
# A paper about more genes than this is a screen or a survey, and says little about any pair.
MOST_GENES_IN_A_PAPER = 10
# Genes are neighbours if they share a window of this many genes along a chromosome.
WINDOW = 4
NAMESPACES = {"BP": "biological_process", "MF": "molecular_function", "CC": "cellular_component"}

Pair = tuple[str, str]


def connect(root: Path, name: str) -> sqlite3.Connection:
    path = next(root.rglob(name), None)
    if path is None:
        raise SystemExit(f"there is no {name} under {root}")
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def write(path: Path, lines: Iterable[str]) -> None:
    # No time stamp, so that the same databases give the same bytes.
    path.write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0))


def write_table(path: Path, header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> None:
    write(path, ("\t".join(row) for row in [header, *sorted(set(rows))]))


def choose_genes(human: sqlite3.Connection) -> dict[int, Pair]:
    """Entrez id and symbol of protein-coding genes drawn by a hash of the id, blind to links and labels."""
    rows = human.execute(
        "SELECT _id, gene_id, symbol FROM genes JOIN gene_info USING (_id) JOIN genetype USING (_id)"
        " WHERE gene_type = 'protein-coding'"
    ).fetchall()
    rows.sort(key=lambda row: hashlib.sha256(row[1].encode()).digest())
    return {key: (entrez, symbol) for key, entrez, symbol in rows[:GENES]}


def features(human: sqlite3.Connection, query: str, genes: dict[int, Pair]) -> list[Pair]:
    return [(genes[key][0], feature) for key, feature in human.execute(query) if key in genes and feature]


def small_papers(human: sqlite3.Connection, genes: dict[int, Pair]) -> list[Pair]:
    """The papers about few human genes that name at least two of the chosen ones."""
    query = (
        "SELECT DISTINCT _id, 'PMID:' || pubmed_id FROM pubmed WHERE pubmed_id IN (SELECT pubmed_id FROM pubmed"
        f" GROUP BY pubmed_id HAVING COUNT(DISTINCT _id) <= {MOST_GENES_IN_A_PAPER})"
    )
    pairs = features(human, query, genes)
    sizes = Counter(paper for _, paper in pairs)
    return [(gene, paper) for gene, paper in pairs if sizes[paper] > 1]


def windows(human: sqlite3.Connection, genes: dict[int, Pair]) -> list[Pair]:
    """Each gene's sliding windows, so that nearer genes share more of them."""
    # The sign of a position is the strand. Names with an underscore are alternative assemblies.
    query = (
        "SELECT _id, seqname, MIN(ABS(start_location)) AS start FROM chromosome_locations"
        " WHERE INSTR(seqname, '_') = 0 GROUP BY _id, seqname ORDER BY seqname, start, _id"
    )
    chromosomes: dict[str, list[str]] = defaultdict(list)
    for key, chromosome, _ in human.execute(query):
        if key in genes:
            chromosomes[chromosome].append(genes[key][0])
    return [
        (gene, f"chr{chromosome}:{place + shift}")
        for chromosome, ordered in chromosomes.items()
        for place, gene in enumerate(ordered)
        for shift in range(WINDOW)
    ]


def ontology(go: sqlite3.Connection, used: set[str]) -> list[str]:
    """An OBO file of the used terms and their ancestors."""
    terms = {key: row for key, *row in go.execute("SELECT _id, go_id, term, ontology FROM go_term")}
    parents: dict[int, list[tuple[str, int]]] = defaultdict(list)
    tags = {"isa": "is_a:", "part of": "relationship: part_of"}
    for aspect in NAMESPACES:
        for key, parent, relation in go.execute(f"SELECT * FROM go_{aspect.lower()}_parents"):
            # GO.db adds one root above the three aspects.
            if relation in tags and terms[parent][2] == aspect:
                parents[key].append((tags[relation], parent))
    waiting = [key for key, (term, _, _) in terms.items() if term in used]
    needed = set(waiting)
    while waiting:
        new = {parent for _, parent in parents[waiting.pop()]} - needed
        needed |= new
        waiting += new
    lines = ["format-version: 1.2"]
    for key in sorted(needed, key=lambda key: terms[key][0]):
        term, name, aspect = terms[key]
        lines += ["", "[Term]", f"id: {term}", f"name: {name}", f"namespace: {NAMESPACES[aspect]}"]
        lines += sorted(f"{tag} {terms[parent][0]}" for tag, parent in parents[key])
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("root", type=Path, help="a folder that holds the two unpacked packages")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "datasets" / "demo")
    args = parser.parse_args()
    human, go = connect(args.root, "org.Hs.eg.sqlite"), connect(args.root, "GO.sqlite")
    args.out.mkdir(parents=True, exist_ok=True)

    genes = choose_genes(human)
    write_table(args.out / "genes.tsv.gz", ("entrez", "symbol"), genes.values())
    tables = {
        "pfam_domains": features(human, "SELECT _id, pfam_id FROM pfam", genes),
        "prosite_motifs": features(human, "SELECT _id, prosite_id FROM prosite", genes),
        "co_publication": small_papers(human, genes),
        "chromosome_neighbours": windows(human, genes),
    }
    for name, pairs in tables.items():
        write_table(args.out / f"{name}.tsv.gz", ("gene", "feature"), pairs)
    rows = human.execute("SELECT _id, go_id, evidence FROM go")
    annotations = [(genes[key][0], term, evidence) for key, term, evidence in rows if key in genes]
    write_table(args.out / "annotations.tsv.gz", ("gene", "term", "evidence"), annotations)
    write(args.out / "go.obo.gz", ontology(go, {term for _, term, _ in annotations}))


if __name__ == "__main__":
    main()
