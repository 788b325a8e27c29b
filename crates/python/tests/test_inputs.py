"""Data in memory gives the model that the same data gives from files."""

import math
import pickle

import anndata
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from conftest import PROTEINS
from scipy import sparse

from mnet import Dataset, Expression, Matrix, MNet, MnetWarning


def graph(edges, kind=nx.Graph):
    return nx.from_pandas_edgelist(edges, "a", "b", "weight", create_using=kind)


def adjacency(edges):
    return nx.to_scipy_sparse_array(graph(edges), PROTEINS)


def with_weaker_reverses(edges):
    return pd.concat([edges, edges.assign(a=edges.b, b=edges.a, weight=edges.weight / 2)])


def halves(edges):
    """Each entry twice, which to SciPy is a sum."""
    matrix = adjacency(edges).tocoo()
    return sparse.coo_array((np.tile(matrix.data / 2, 2), (np.tile(matrix.row, 2), np.tile(matrix.col, 2))))


NETWORK_FORMS = {
    "frame": lambda edges: edges,
    "shuffled frame": lambda edges: edges.sample(frac=1, random_state=0),
    "untitled frame": lambda edges: edges.set_axis(range(3), axis=1),
    "indexed frame": lambda edges: edges.set_index(["a", "b"]),
    "wide frame": lambda edges: edges.assign(year=2020, note='"so, they say')[["a", "b", "year", "weight", "note"]],
    "other dtypes": lambda edges: edges.astype({"a": "category", "b": "string", "weight": "Float64"}),
    "Graph": graph,
    "DiGraph": lambda edges: graph(with_weaker_reverses(edges), nx.DiGraph),
    "MultiGraph": lambda edges: graph(with_weaker_reverses(edges), nx.MultiGraph),
    "CSR": lambda edges: Matrix(adjacency(edges), PROTEINS),
    "old CSC": lambda edges: Matrix(sparse.csc_matrix(adjacency(edges)), np.array(PROTEINS)),
    "repeated COO": lambda edges: Matrix(halves(edges), PROTEINS),
    "lower triangle": lambda edges: Matrix(sparse.tril(adjacency(edges)), PROTEINS),
    "asymmetric": lambda edges: Matrix(sparse.tril(adjacency(edges)) + sparse.triu(adjacency(edges)) / 2, PROTEINS),
    "rectangular": lambda edges: Matrix(adjacency(edges)[:, 1:], PROTEINS, PROTEINS[1:]),
    "dense": lambda edges: Matrix(adjacency(edges).toarray(), PROTEINS),
    "adjacency frame": lambda edges: nx.to_pandas_adjacency(graph(edges)).sort_index(),
}


@pytest.mark.parametrize("form", NETWORK_FORMS.values(), ids=NETWORK_FORMS)
def test_networks(form, networks, files, content):
    in_memory = MNet("mnet").fit({name: form(edges) for name, edges in networks.items()}, files / "labels.tsv")
    assert content(in_memory) == content(MNet("mnet").fit(files / "networks", str(files / "labels.tsv")))


def indicator(pairs):
    return pd.crosstab(pairs.protein, pairs.term)


ANNOTATION_FORMS = {
    "frame": lambda pairs: pairs,
    "dict": lambda pairs: pairs.groupby("protein").term.agg(set).to_dict(),
    "series": lambda pairs: pairs.set_index("protein").term,
    "indicator": indicator,
    "truths": lambda pairs: indicator(pairs) > 0,
    "signs": lambda pairs: indicator(pairs) * 2 - 1,
    "sparse frame": lambda pairs: indicator(pairs).astype(pd.SparseDtype(int, 0)),
    "matrix": lambda pairs: Matrix(sparse.csr_array(indicator(pairs)), *indicator(pairs).axes),
}


@pytest.mark.parametrize("form", ANNOTATION_FORMS.values(), ids=ANNOTATION_FORMS)
def test_annotations(form, networks, annotations, content, tmp_path):
    pairs = annotations[["protein", "term"]]
    pairs.to_csv(tmp_path / "pairs.csv", index=False)
    assert content(MNet("mnet").fit(networks, form(pairs))) == content(
        MNet("mnet").fit(networks, tmp_path / "pairs.csv")
    )


def test_dirty_rows_are_dropped_and_counted_as_in_a_file(networks, annotations, content, tmp_path):
    dirt = [("P1", "P1", 1), ("P2", "P3", -1), ("P2", "P4", 0), (None, "P5", 1), (" P6 ", "P0", 9), ("2-Sep", "P0", 1)]
    edges = pd.concat([networks["good"], pd.DataFrame(dirt, columns=["a", "b", "weight"])])
    labels = pd.concat([annotations, pd.DataFrame({"protein": ["P1", "stranger"], "term": [np.nan, "GO:0000001"]})])
    edges.to_csv(tmp_path / "dirty", index=False)
    labels.to_csv(tmp_path / "annotations", index=False)
    in_memory, on_disk = (
        MNet("mnet").fit({"dirty": edges}, labels),
        MNet("mnet").fit(tmp_path / "dirty", tmp_path / "annotations"),
    )
    assert content(in_memory) == content(on_disk)
    assert in_memory.summary_.splitlines() == [line for line in on_disk.summary_.splitlines() if "header" not in line]
    for loss in ["1 self-loops", "2 edges of zero or negative", "1 repeats", "1 rows without a term", "stranger"]:
        assert loss in in_memory.summary_


def test_ontology_aliases_names_evidence_and_sizes(networks, annotations, content, tmp_path):
    stanzas = [f"[Term]\nid: GO:000000{at}\nnamespace: biological_process\nis_a: GO:0000099\n" for at in range(6)]
    (tmp_path / "go.obo").write_text("\n".join([*stanzas, "[Term]\nid: GO:0000099\nnamespace: biological_process\n"]))
    labels = annotations.query("aspect == 'P'").assign(protein=lambda rows: "gene" + rows.protein, evidence="IDA")
    labels.loc[labels.term == "GO:0000005", "evidence"] = "IEA"
    tables = {
        "annotations": labels,
        "aliases": pd.DataFrame({"id": PROTEINS, "symbol": [f"gene{name}" for name in PROTEINS]}),
        "term_names": pd.DataFrame({"term": ["GO:0000001"], "name": ['"first", or so']}),
    }
    for name, table in tables.items():
        table.to_csv(tmp_path / name, index=False)
    in_memory = MNet("mnet").fit(networks, ontology=tmp_path / "go.obo", **tables)
    on_disk = MNet("mnet").fit(networks, ontology=tmp_path / "go.obo", **{name: tmp_path / name for name in tables})
    assert content(in_memory) == content(on_disk)
    assert list(in_memory.terms_.term) == [*(f"GO:000000{at}" for at in range(5)), "GO:0000099"]
    assert in_memory.terms_.term_name[1] == '"first", or so'
    assert set(in_memory.predict("geneP100").symbol) == {"geneP100"}
    narrow = MNet("mnet", max_members=50, evidence="all").fit(networks, ontology=tmp_path / "go.obo", **tables)
    assert list(narrow.terms_.term) == [f"GO:000000{at}" for at in range(6)]


def test_aliases_and_term_names_as_mappings(networks, annotations):
    aliases, names = {"P100": ["first", "second"], "P101": "third"}, {"GO:0000004": "the fifth group"}
    model = MNet("mnet", aspects="bp").fit(networks, annotations, aliases=aliases, term_names=names)
    assert list(model.predict(["first", "second", "third"], top_k=1).protein) == ["P100", "P101"]
    assert model.explain("second", "the fifth group").term == "GO:0000004"


def test_a_network_is_built_from_an_expression_frame(annotations, content, tmp_path):
    expression = pd.DataFrame(np.random.default_rng(1).normal(size=(120, 8)), PROTEINS).add_prefix("sample")
    expression.iloc[3, 2] = np.nan
    expression.to_csv(tmp_path / "levels.csv")
    in_memory = MNet("mnet", neighbours=5).fit({"levels": expression}, annotations)
    assert content(in_memory) == content(MNet("mnet", neighbours=5).fit(tmp_path / "levels.csv", annotations))


def test_integer_nodes_are_their_digits(networks, content):
    numbered = nx.relabel_nodes(graph(networks["good"]), lambda name: int(name[1:]))
    labels = {node: node % 6 for node in range(120)}
    model = MNet("mnet").fit(numbered, labels)
    frames = nx.to_pandas_edgelist(numbered).astype({"source": float}), pd.DataFrame(labels.items())
    matrices = nx.to_scipy_sparse_array(numbered, range(120)).todok(), np.eye(6)[np.arange(120) % 6]
    assert content(MNet("mnet").fit(*frames)) == content(MNet("mnet").fit(*matrices)) == content(model)
    assert list(model.decision_function(np.arange(120)).argmax(axis=1)) == list(labels.values())
    assert model.explain(7, 1).is_known


def test_no_row_is_taken_for_a_header_or_a_comment():
    edges = pd.DataFrame([("a", "b"), ("#c", "b"), ("gene", "%d"), ("b", "gene")], columns=["a", "b"])
    model = MNet("uniform", min_members=1).fit(edges, {"gene": "term", "a": "other"})
    assert list(model.proteins_.protein) == ["#c", "%d", "a", "b", "gene"]
    assert list(model.terms_.term) == ["other", "term"]


def test_networks_are_named_by_key_file_or_place(networks, annotations, files):
    listed = MNet("mnet").fit([files / "networks" / "good.tsv", networks["noisy"]], annotations)
    assert set(listed.weights_.network) == {"good", "network_2"}
    keyed = MNet("mnet").fit({"mine": files / "networks" / "good.tsv", "annotations": networks["noisy"]}, annotations)
    assert set(keyed.weights_.network) == {"mine", "annotations"}


def test_columns_and_formats_apply_to_frames(networks, annotations, content):
    edges = networks["good"].rename(columns={"weight": "x"}).assign(y=0.5)
    picked = MNet("mnet", columns={"good": ["a", 2, "x"]}, formats={"good": "edges"}).fit({"good": edges}, annotations)
    assert content(picked) == content(MNet("mnet").fit({"good": networks["good"]}, annotations))


def test_isolated_nodes_and_unlinked_proteins_are_told_of(networks, annotations):
    network = graph(networks["good"])
    network.add_node("alone")
    network.add_edge("far", "away")
    with pytest.warns(MnetWarning, match='1 nodes have no edge.*"alone"') as caught:
        model = MNet("mnet", aspects="bp").fit(network, annotations)
    assert model.notes_ == [str(caught[0].message)]
    assert caught[0].filename == __file__
    with pytest.warns(MnetWarning, match="no predictions for 1 of 2 proteins.*far"):
        assert set(model.predict(["far", "P100"]).protein) == {"P100"}
    with pytest.warns(MnetWarning, match="no predictions for 1 of 1"):
        assert not model.decision_function("far").any()


def test_given_folds(networks, annotations, tmp_path):
    folds = pd.Series(np.arange(90) // 30, pd.Index(PROTEINS[:90], name="protein"), name="fold")
    folds.to_csv(tmp_path / "folds.csv")
    found = []
    for form in [tmp_path / "folds.csv", folds, folds.to_dict(), folds.reset_index()]:
        with pytest.warns(MnetWarning, match="6 labelled proteins have no fold"):
            found.append(MNet("mnet").evaluate(networks, annotations, folds=form).metrics)
    assert set(found[0].fold) == {0, 1, 2}
    assert all(metrics.equals(found[0]) for metrics in found)


def test_the_callers_matrix_is_left_alone(networks, annotations):
    matrix = halves(networks["good"])
    stored = matrix.data.copy()
    MNet("mnet").fit(Matrix(matrix, PROTEINS), annotations)
    assert np.array_equal(matrix.data, stored)


@pytest.mark.parametrize(
    ("network", "error", "message"),
    [
        (nx.Graph([("A", "B", {"weight": np.nan}), ("B", "C")]), ValueError, r'row \["A", "B", ""\].*weight.*missing'),
        (nx.Graph([("A", "B", {"weight": "high"})]), ValueError, '"high" is not a number'),
        (nx.Graph([("A\tB", "C")]), ValueError, "holds a tab"),
        (nx.Graph(), ValueError, "network_1.*empty"),
        (np.array([[0, np.inf], [np.inf, 0]]), ValueError, "not a finite number"),
        (sparse.csr_array([[0, 1], [np.nan, 0]]), ValueError, "missing"),
        (sparse.csr_array((3, 2)), ValueError, "must be square, not 3 by 2"),
        (Matrix(np.ones((2, 2)), ["A"]), ValueError, "2 rows, but 1 names"),
        (np.eye(2), ValueError, "gives no edge.*self-loops"),
        (np.ones(3), TypeError, "2 dimensions"),
        (np.ones((2, 2), complex), TypeError, "real numbers"),
        (pd.DataFrame({"a": ["A", "B"], "b": ["B", "C"], "weight": [0.5, None]}), ValueError, r'row \["B", "C"'),
        (pd.DataFrame(columns=["a", "b"]), ValueError, "no rows"),
        ({"a/b": np.ones((2, 2))}, ValueError, "cannot name a network"),
        ({1: np.ones((2, 2)), "1": np.ones((2, 2))}, ValueError, "names two networks"),
        (3.5, TypeError, "a network must be"),
        ([], ValueError, "no network was given.*`networks`"),
        ("absent.tsv", FileNotFoundError, "absent.tsv"),
    ],
)
def test_bad_networks_are_refused(network, error, message, annotations):
    with pytest.raises(error, match=message):
        MNet("mnet").fit(network, annotations)


def test_a_matrix_of_annotations_must_be_clear(networks, annotations):
    marks = indicator(annotations).astype(float)
    marks.iloc[-1, 0] = 0.5
    for form in [marks, Matrix(marks.to_numpy(), *marks.axes)]:
        with pytest.raises(ValueError, match=r"1 for a label.*not .?0\.5"):
            MNet("mnet").fit(networks, form)


def test_a_frame_is_judged_as_a_file_is(networks):
    edges = networks["good"]
    expected = Dataset(edges).networks["network_1"].values
    shuffled = edges.sample(frac=1, random_state=0).reset_index().assign(pvalue=0.01)
    found = Dataset(shuffled[["weight", "index", "b", "pvalue", "a"]])
    assert (found.networks["network_1"].values != expected).nnz == 0
    assert 'left out "index", "pvalue"' in found.summary
    with pytest.raises(ValueError, match=r'"padj" is no weight.*columns=\{"network_1": \["1", "2"\]\}'):
        Dataset(edges.rename(columns={"weight": "padj"}))
    with pytest.raises(ValueError, match="distances"):
        Dataset(pd.DataFrame([[0, 2, 3], [2, 0, 4], [3, 4, 0]], list("ABC"), list("ABC")))


@pytest.mark.parametrize("density", [0.08, 0.5])
def test_expression_in_any_form_gives_numpys_correlations(density):
    values = sparse.random_array((60, 400), density=density, rng=1).toarray()
    values[7] = 0
    # A frame's column that never varies is no sample.
    values[0, ~values.any(axis=0)] = 1
    genes = [str(1000 + 3 * at) for at in range(60)]
    with np.errstate(invalid="ignore"):
        correlations = np.nan_to_num(np.corrcoef(values)) - np.eye(60) * 2
    is_picked = (correlations >= np.sort(correlations)[:, [-3]]) & (correlations > 0)
    expected = np.delete(np.delete(np.where(is_picked | is_picked.T, correlations, 0), 7, 0), 7, 1)
    frame = pd.DataFrame(values, genes).add_prefix("cell")
    forms = [
        Expression(values, genes),
        Expression(sparse.csc_matrix(values), genes),
        anndata.AnnData(values.T, var=pd.DataFrame(index=genes)),
        anndata.AnnData(sparse.csr_matrix(values.T), var=pd.DataFrame(index=genes)),
        frame.astype(pd.SparseDtype(float, 0)),
        frame.set_axis(pd.Index([int(gene) for gene in genes])),
    ]
    for form in forms:
        found = Dataset({"cells": form}, neighbours=3)
        assert np.allclose(found.networks["cells"].values.toarray(), expected, atol=1e-5)
        assert "1 genes whose values never vary" in found.summary


@pytest.mark.filterwarnings("ignore:.*too few labels")
def test_a_dataset_serves_many_calls_and_can_be_pickled(networks, annotations, content):
    data = Dataset(networks, annotations, aspects="bp", max_members=math.inf)
    direct = MNet(aspects="bp", max_members=math.inf)
    assert content(MNet().fit(data)) == content(direct.fit(networks, annotations))
    assert (
        MNet().evaluate(pickle.loads(pickle.dumps(data))).metrics.equals(direct.evaluate(networks, annotations).metrics)
    )
    assert data.labels["bp"].values.nnz == len(annotations.query("aspect == 'P'"))
    with pytest.raises(ValueError, match="`min_members` to Dataset"):
        MNet(min_members=3).fit(data)
    with pytest.raises(TypeError, match="no option 'lam'"):
        Dataset(networks, lam=1)


@pytest.mark.filterwarnings("ignore:.*too few labels")
def test_a_dataset_is_evaluated_without_the_channels_that_share_sources_with_go(networks, annotations):
    edges = networks["good"].set_axis(["protein1", "protein2", "weight"], axis=1)
    mined = np.arange(len(edges)) % 2 * 500
    data = Dataset(edges.assign(fusion=500, textmining=mined, combined_score=740), annotations, aspects="bp")
    assert set(MNet().fit(data).weights_.network) == {"string_fusion", "string_textmining"}
    with pytest.warns(MnetWarning, match="textmining"):
        assert set(MNet().evaluate(data).weights.network) == {"string_fusion"}
