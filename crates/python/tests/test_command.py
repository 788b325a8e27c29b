"""The installed command, and the package against its output."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import mnet


def assert_table(frame, table):
    """`frame` has the columns and exactly the values of the command's `table`, a text or a path."""
    source = io.StringIO(table) if isinstance(table, str) else table
    written = pd.read_csv(source, sep="\t", dtype=str, keep_default_na=False)
    assert list(frame.columns) == list(written.columns)
    readers = {"f": lambda cell: float(cell or "nan"), "i": int, "b": lambda cell: cell == "true", "O": str}
    for title, column in frame.items():
        cells = column.to_numpy()
        expected = np.array([readers[cells.dtype.kind](cell) for cell in written[title]], cells.dtype)
        np.testing.assert_array_equal(cells, expected, title, strict=True)


def test_the_demo_runs_anywhere(command):
    assert "fmax" in command("demo")


def test_exit_codes_and_version_are_the_binarys(script, command):
    assert command("--version").split() == ["mnet", mnet.__version__]
    for arguments, code in [(["nonsense"], 2), (["predict", "absent.mnet"], 1)]:
        assert subprocess.run([script, *arguments], capture_output=True).returncode == code


def test_the_command_starts_without_numpy_or_pandas():
    check = "import sys, mnet.__main__; sys.exit(bool({'numpy', 'pandas'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize("method", ["mnet", "omg", "frequency"])
def test_model_files_are_the_same_both_ways(method, command, files, networks, annotations, content, tmp_path):
    command("train", files / "mnet.toml", "--method", method, "--seed", 3, "--out", "theirs.mnet")
    ours = mnet.MNet(method, seed=3).fit(networks, annotations)
    assert content(ours) == content((tmp_path / "theirs.mnet").read_bytes())
    ours.save(tmp_path / "ours.mnet")
    assert_table(mnet.MNet.load(tmp_path / "theirs.mnet").predict(), command("predict", "ours.mnet"))


def test_predict_for_a_list(model, command, tmp_path):
    model.save(tmp_path / "model.mnet")
    (tmp_path / "list.txt").write_text("P7\np100\nP3\n")
    table = command("predict", "model.mnet", "--proteins", "list.txt", "--top-k", 2, "--include-known")
    for proteins in [["P7", "p100", "P3"], tmp_path / "list.txt"]:
        assert_table(model.predict(proteins, top_k=2, include_known=True), table)


def test_explain(model, command, tmp_path):
    model.save(tmp_path / "model.mnet")
    answer = model.explain("P102", "GO:0000000")
    assert_table(answer.contributions, command("explain", "model.mnet", "P102", "GO:0000000", "--format", "tsv"))
    assert (answer.protein, answer.aspect, answer.is_known, answer.probability) == ("P102", "bp", False, None)
    assert answer.score == pytest.approx(model.predict_scores("P102").loc["P102", "GO:0000000"], rel=1e-3)


def test_query(model, command, tmp_path):
    model.save(tmp_path / "model.mnet")
    command("query", "model.mnet", "P0,P6", "P12", "P18", "nobody", "--negatives", "P1", "--seed", 2, "--out", "out")
    with pytest.warns(mnet.MnetWarning, match="Unknown names.*nobody"):
        answer = model.query("P0,P6 P12 P18 nobody", negatives=["P1"], seed=2)
    for table in ["ranking", "weights", "metrics", "unmatched", "support", "enrichment"]:
        assert_table(getattr(answer, table), tmp_path / "out" / f"{table}.tsv")


def test_a_model_without_annotations(model, networks, tmp_path):
    with pytest.warns(mnet.MnetWarning, match="cannot predict"):
        mnet.MNet().fit(networks).save(tmp_path / "bare.mnet")
    bare, genes = mnet.MNet.load(tmp_path / "bare.mnet"), [f"P{at}" for at in range(0, 90, 6)]
    assert bare.query(genes).ranking.equals(model.query(genes).ranking) and bare.query(genes).enrichment.empty
    with pytest.raises(ValueError, match="no terms to predict"):
        bare.predict()


def test_embed(model, command, tmp_path):
    model.save(tmp_path / "model.mnet")
    vectors = pd.DataFrame(model.transform(dimensions=3, seed=1), columns=["d1", "d2", "d3"])
    written = command("embed", "model.mnet", "--dimensions", 3, "--seed", 1)
    assert_table(model.proteins_[["protein"]].join(vectors), written)
    with pytest.warns(mnet.MnetWarning, match="nobody"):
        chosen = model.transform(["nobody", "P1"], dimensions=3, seed=1)
    np.testing.assert_array_equal(chosen, [np.full(3, np.nan), vectors.loc[1]])
    assert model.transform().shape == (120, 500)


def test_evaluate(command, files, networks, annotations, tmp_path):
    flags = ["--method", "mnet,omg", "--lambda", 0.5, "--folds", 3, "--repeats", 2, "--top-k", 2, "--seed", 5]
    command("evaluate", files / "mnet.toml", *flags, "--out", "out")
    found = mnet.MNet(["mnet", "omg"], lam=0.5, seed=5).evaluate(networks, annotations, folds=3, repeats=2, top_k=2)
    for table in ["metrics", "weights", "parameters"]:
        assert_table(getattr(found, table), tmp_path / "out" / f"{table}.tsv")


@pytest.mark.parametrize(("param", "method"), [("lambda", {"method": ["mnet", "mnet-paper"]}), ("r", {})])
def test_sweep(param, method, command, files, tmp_path):
    command("sweep", files / "mnet.toml", "--param", param, "--values", "4,2", "--out", "out")
    found = mnet.MNet(**method, config=files / "mnet.toml").sweep(param=param, values=[4, 2])
    for table in ["metrics", "weights"]:
        assert_table(getattr(found, table), tmp_path / "out" / f"{table}.tsv")
