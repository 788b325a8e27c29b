"""What `predict` lists and `export` writes, which the command's own tests cover in depth."""

import io

import pandas as pd
import pytest
from goatools.anno.gaf_reader import GafReader

from mnet import MNet, MnetWarning

pytestmark = pytest.mark.filterwarnings("ignore::mnet.MnetWarning")


@pytest.fixture(scope="module")
def plus(networks, annotations, tmp_path_factory):
    """P96 is denied its group's term."""
    rows = [("", *row) for row in annotations.itertuples(index=False)] + [("NOT", "P96", "GO:0000000", "P")]
    line = "DB\t{1}\t{1}\t{0}\t{2}\tPMID:1\tIDA\t\t{3}\t\t\tprotein\ttaxon:7227\t20140101\tDB\t\t\n"
    gaf = tmp_path_factory.mktemp("gaf") / "labels.gaf"
    gaf.write_text("".join(line.format(*row) for row in rows))
    return MNet().fit(networks, gaf)


@pytest.mark.parametrize(
    ("arguments", "flags"),
    [
        ({}, ""),
        ({"unannotated": True, "aspect": "bp", "min_score": 0.1}, "--unannotated --aspect bp --min-score 0.1"),
        ({"term": "GO:0000001", "top_k": 7, "include_known": True}, "--term GO:0000001 --top-k 7 --include-known"),
        ({"aspect": ["mf"], "with_ancestors": True, "top_k": 2}, "--aspect mf --with-ancestors --top-k 2"),
    ],
)
def test_lists_are_the_commands(plus, command, tmp_path, arguments, flags):
    plus.save(tmp_path / "plus.mnet")
    printed, frame = command("predict", "plus.mnet", *flags.split()), plus.predict(**arguments)
    expected = pd.read_csv(io.StringIO(printed), sep="\t")
    assert len(frame) > 0 and list(frame) == list(expected)
    assert frame[["protein", "term", "rank"]].values.tolist() == expected[["protein", "term", "rank"]].values.tolist()
    for name in ["tsv", "cafa", "gmt"]:
        plus.export(tmp_path / "out", format=name, **arguments)
        assert (tmp_path / "out").read_text() == command("predict", "plus.mnet", "--format", name, *flags.split())


def test_a_model_tells_its_held_out_accuracy(plus):
    assert [sentence[:3] for sentence in plus.accuracy_] == ["bp:", "mf:"]


def test_too_few_labels_are_warned_of(networks):
    with pytest.warns(MnetWarning, match="too few labels"):
        MNet().fit(networks, {f"P{at}": f"term {at % 2}" for at in range(8)})


def test_no_call_predicts_a_denied_term(plus):
    scores = plus.predict_scores(["P96", "P102"])["GO:0000000"]
    assert scores["P96"] == 0 < scores["P102"]
    assert plus.predict_proba(["P96"], aspect="bp")[0, 0] == 0
    assert "GO:0000000" not in set(plus.predict(["P96"], top_k=9).term)


def test_all_unmatched_names_are_given(plus, tmp_path):
    names = [f"nobody{at}" for at in range(9)]
    with pytest.warns(MnetWarning, match="9 of the 10 names"):
        assert plus.predict([*names, "P97"]).attrs["unmatched"] == names
    assert plus.export(tmp_path / "out.tsv", [*names, "P97"]) == names


def test_goatools_reads_the_gaf(plus, tmp_path):
    plus.export(tmp_path / "new.gaf", format="gaf")
    reader, listed = GafReader(str(tmp_path / "new.gaf")), plus.predict()
    assert reader.chk_associations(str(tmp_path / "faults"))
    assert [(row.DB_ID, row.GO_ID) for row in reader.associations] == list(
        zip(listed.protein, listed.term, strict=True)
    )
    assert {(row.Evidence_Code, *row.Taxon) for row in reader.associations} == {("IEA", 7227)}


def test_bad_arguments_are_named_and_no_other_file_is_overwritten(plus, tmp_path):
    with pytest.raises(ValueError, match="`min_score` must be from 0 to 1"):
        plus.predict(min_score=2)
    with pytest.raises(ValueError, match="there are tsv, cafa, gaf and gmt"):
        plus.export(tmp_path / "out", format="xlsx")
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(FileExistsError):
        plus.export(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"
