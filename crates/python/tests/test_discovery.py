"""Discovery gives what the command gives, from frames as from files."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import mnet


@pytest.fixture(scope="module")
def records():
    random = np.random.default_rng(0)
    concepts = [[f"C{topic + 6 * at}" for at in random.integers(30, size=3)] for topic in random.integers(6, size=700)]
    return pd.DataFrame({"pmid": range(1, 701), "year": random.integers(2000, 2010, size=700), "concepts": concepts})


@pytest.fixture
def table(records, tmp_path):
    records.assign(concepts=records.concepts.str.join("|")).to_csv(tmp_path / "in.tsv", sep="\t", index=False)
    return tmp_path / "in.tsv"


def read(text):
    return pd.read_csv(io.StringIO(text), sep="\t", keep_default_na=False, dtype={"score": "float32"})


def assert_same(found, expected):
    assert len(found) > 1
    pd.testing.assert_frame_equal(found.astype(str), expected.astype(str))


@pytest.mark.parametrize("task, question", [("open", ["C3"]), ("closed", ["C3", "C9"])])
@pytest.mark.filterwarnings("ignore:.*linked already")
def test_answers_are_the_commands(records, table, command, task, question):
    expected = read(command("discover", task, *question, "--input", table, "--cutoff", 2007, "--format", "tsv"))
    for data in (table, records, records.explode("concepts")):
        assert_same(mnet.Discovery(task=task, cutoff=2007).fit(data).predict(*question), expected)


def test_rankers_pass_between_the_faces(records, table, command, tmp_path):
    fitted = clone(mnet.Discovery("od-1", samples=20_000, examples=400, epochs=2)).fit(records)
    fitted.save(tmp_path / "ranker")
    line = [
        "discover",
        "open",
        "C3",
        "--input",
        table,
        "--format",
        "tsv",
        "--ranker",
        "ranker",
        "--save-ranker",
        "copy",
    ]
    assert_same(fitted.predict("C3"), read(command(*line)))
    reopened = mnet.Discovery().fit(records, ranker=tmp_path / "copy")
    assert reopened.method_ == "od-1/concatenate/min/sum"
    assert_same(reopened.predict("C3", top=4), fitted.predict("C3").head(4))


@pytest.mark.parametrize("method", ["default", "doc-count/min/sum", "od-1"])
def test_a_fitted_discovery_pickles_with_its_records(records, method):
    names = pd.DataFrame({"id": ["C3", "C9", "C15"], "name": ["Salt", "Tea", "Rye"], "type": ["Ion", "Food", "Food"]})
    fitted = mnet.Discovery(method, cutoff=2001, samples=5000, examples=200, epochs=1).fit(records, names=names)
    restored = pickle.loads(pickle.dumps(fitted))
    assert_same(restored.predict("Salt"), fitted.predict("Salt"))
    with pytest.raises(ValueError, match="the input has Food, Ion"):
        restored.predict("Salt", types="Gene")


def test_stated_metrics_survive_a_pickle(tmp_path):
    rows = ":START_ID,:END_ID,year:int,metric_jaccard:float[]\nA,B,2001,0.1;0.5\nB,C,2000,0;0;0.4\nB,D,2002,0.2\n"
    (tmp_path / "edges.csv").write_text(rows)
    restored = pickle.loads(pickle.dumps(mnet.Discovery("jaccard/min/sum").fit(tmp_path / "edges.csv")))
    assert list(restored.predict("A").score) == pytest.approx([0.4, 0.2])


def test_filters_are_the_commands(records, table, command, tmp_path):
    fitted = mnet.Discovery().fit(records)
    stopped = fitted.predict("C3", top=2).concept
    (tmp_path / "stop").write_text("\n".join(stopped))
    expected = read(command("discover", "open", "C3", "--input", table, "--stop-list", "stop", "--format", "tsv"))
    assert not expected.concept.isin(stopped).any()
    for stop_list in (stopped, list(stopped), tmp_path / "stop"):
        assert_same(fitted.predict("C3", stop_list=stop_list), expected)


def test_matched_negatives_and_edge_lists(records):
    metrics = mnet.Discovery("popularity").evaluate(records, negatives="matched")
    assert "chance is a mean rank of" in metrics.attrs["notes"][0]
    edges = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"], "weight": [0.5, 2]})
    assert mnet.Discovery(samples=500, dimensions=2).embed(edges).shape == (3, 4)


def test_benchmarks_are_the_commands(records, table, command, tmp_path):
    queries = [f"C{at}" for at in range(40)]
    (tmp_path / "queries").write_text("\n".join(queries))
    command(
        "discover", "benchmark", "--input", table, "--queries", "queries", "--method", "default,llr", "--out", "out"
    )
    with pytest.warns(mnet.MnetWarning, match="C999"):
        found = mnet.Discovery(["default", "llr"]).evaluate(records, queries=[*queries, "C999"])
    expected = pd.read_csv(tmp_path / "out" / "metrics.tsv", sep="\t", converters={"value": float})
    assert_same(found, expected)


def test_a_known_discovery_has_the_rank_that_predict_gives(records):
    third = mnet.Discovery(cutoff=2005).fit(records).predict("C3").concept[2]
    ranks = mnet.Discovery().rank_cases(records, pd.DataFrame({"a": ["C3"], "c": [third], "cutoff": [2005]}))
    assert ranks.set_index("method")["rank"]["default"] == 3


def test_vectors_are_the_commands(records, table, command):
    text = command("discover", "embed", "--input", table, "--samples", 5000, "--dimensions", 3)
    expected = pd.read_csv(io.StringIO(text), sep=" ", skiprows=1, header=None, index_col=0)
    found = mnet.Discovery(samples=5000, dimensions=3).embed(records)
    assert list(found.index) == list(expected.index)
    np.testing.assert_array_equal(found, expected.astype("float32"))


def test_slips_raise_ordinary_exceptions(records):
    with pytest.raises(mnet.NotFittedError):
        mnet.Discovery().predict("C3")
    with pytest.raises(FileNotFoundError):
        mnet.Discovery().fit("nowhere.tsv")
    with pytest.raises(ValueError, match="outside the data"):
        mnet.Discovery(cutoff=1990).fit(records)
    with pytest.raises(ValueError, match="open or closed"):
        mnet.Discovery(task="both").fit(records)
    with pytest.raises(ValueError, match="did you mean Salt"):
        mnet.Discovery("popularity").fit(records, names={"C3": "Salt"}).predict("Sallt")
    with pytest.warns(mnet.MnetWarning, match="fixed rule"):
        mnet.Discovery(cutoff=2000).fit(records)
