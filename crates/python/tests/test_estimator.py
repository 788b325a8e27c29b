"""The manner of scikit-learn's estimators, and what a fitted model gives."""

import copy
import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.metrics import average_precision_score
from sklearn.utils.validation import check_is_fitted

from mnet import MNet, MnetWarning, NotFittedError


def test_parameters_survive_a_clone_and_the_fit_does_not(networks, annotations):
    original = MNet("omg", parameters={"r": 2}, aspects=["bp"])
    assert original.fit(networks, annotations) is original
    check_is_fitted(original)
    cloned = clone(original)
    assert cloned.get_params() == original.get_params()
    assert repr(cloned) == "MNet(method='omg', parameters={'r': 2}, aspects=['bp'])"
    assert not hasattr(cloned, "weights_")
    assert cloned.set_params(parameters={"r": np.int64(3)}).fit(networks, annotations).parameters_ == {"bp": {"r": 3}}
    with pytest.raises(ValueError, match="no parameter 'lamda'"):
        cloned.set_params(lamda=1)


@pytest.mark.parametrize("ask", [MNet.predict, MNet.predict_scores, lambda it: it.save("x"), lambda it: it.summary_])
def test_an_unfitted_model_says_so(ask):
    with pytest.raises(NotFittedError, match="call fit"):
        ask(MNet())


def test_the_informative_network_weighs_more_and_finds_the_groups(model):
    weights = model.weights_.query("aspect == 'bp'").set_index("network").weight
    assert weights["good"] > weights["noisy"]
    best = model.predict([f"P{at}" for at in range(96, 120)], top_k=1).query("aspect == 'bp'")
    assert list(best.term) == [f"GO:000000{at % 6}" for at in range(96, 120)]


def test_scores_follow_the_list_and_agree_with_predictions(model):
    with pytest.warns(MnetWarning, match="1 of the 4 names.*nobody"):
        scores = model.predict_scores(["P101", "nobody", "P3", "P101"])
    assert list(scores.index) == ["P101", "nobody", "P3", "P101"]
    assert list(scores.columns) == list(model.terms_.term)
    assert scores.loc["nobody"].isna().all() and scores.iloc[0].equals(scores.iloc[3])
    whole = model.predict_scores()
    assert list(whole.index) == list(model.proteins_.protein)
    assert np.array_equal(whole.loc["P3"], scores.loc["P3"])
    assert all(whole.loc[row.protein, row.term] == row.score for row in model.predict().itertuples())
    assert np.array_equal(model.decision_function(aspect="mf"), whole.iloc[:, 6:])


def test_an_empty_list_gives_empty_results(model):
    assert model.predict([]).shape == (0, 7)
    assert model.decision_function([]).shape == (0, 9)


def test_pickles_and_copies_hold_the_whole_model(model, content):
    for restored in [pickle.loads(pickle.dumps(model)), copy.deepcopy(model)]:
        assert (content(restored), restored.summary_) == (content(model), model.summary_)


def test_a_loaded_model_refits_to_itself(networks, annotations, content, tmp_path):
    MNet("mnet", lam=0.25, labels="unweighted", exact=True, seed=9).fit(networks, annotations).save(
        tmp_path / "model.mnet"
    )
    loaded = MNet.load(tmp_path / "model.mnet")
    assert content(clone(loaded).fit(networks, annotations)) == content(loaded)


def test_arguments_win_over_the_config(files, networks, tmp_path):
    config = tmp_path / "mnet.toml"
    config.write_text(f"[inputs]\nannotations = '{files / 'labels.tsv'}'\naspects = ['mf']\n[model]\nlambda = 3")
    assert MNet("mnet", config=config).fit(networks).parameters_ == {"mf": {"lambda": 3}}
    assert MNet("mnet", config=config, lam=1, aspects="bp").fit(networks).parameters_ == {"bp": {"lambda": 1}}


@pytest.mark.filterwarnings("ignore:.*too few labels")
def test_the_signature_shows_the_defaults_that_apply(networks, annotations, content):
    shown = {name: eval(repr(it.default), {"inf": np.inf}) for name, it in inspect.signature(MNet).parameters.items()}
    assert (shown["method"], shown.pop("lam"), shown["min_members"]) == ("mnet-plus", 1.0, 3)
    spelled_out, model = MNet(**shown).fit(networks, annotations), MNet().fit(networks, annotations)
    assert (content(spelled_out), spelled_out.provenance_) == (content(model), model.provenance_)


def test_lambda_picks_mnet_and_evaluate_runs_both_methods(model, networks, annotations, content):
    with pytest.warns(MnetWarning, match="`lam` is a setting of mnet"):
        assert content(MNet(lam=1).fit(networks, annotations)) == content(model)
    assert set(MNet().evaluate(networks, annotations, folds=2).metrics.method) == {"mnet", "mnet-plus"}


def test_term_sizes_and_training_labels_are_those_that_went_in(model, annotations):
    pairs = [set(zip(frame.protein, frame.term, strict=True)) for frame in (model.labels_, annotations)]
    assert pairs[0] == pairs[1]
    assert model.terms_.set_index("term").members.to_dict() == annotations.term.value_counts().to_dict()


@pytest.mark.filterwarnings("ignore:.*too few labels")
def test_predict_proba_gives_the_probabilities_of_mnet_plus(networks, annotations):
    chances = MNet("mnet-plus", aspects="bp").fit(networks, annotations).predict_proba(["P96", "P97"])
    assert chances.min() >= 0 and chances.max() <= 1 and list(chances.argmax(axis=1)) == [0, 1]


def test_held_out_scores_give_the_reported_metric(networks, annotations):
    folds = {f"P{at}": at // 24 for at in range(96)}
    result = MNet("mnet").evaluate(networks, annotations, folds=folds, keep_scores=True)
    scores = pickle.loads(pickle.dumps(result)).scores("bp")
    truth = pd.crosstab(annotations.protein, annotations.term)[scores.columns]
    first = [name for name, fold in folds.items() if fold == 0]
    reported = result.metrics.query("aspect == 'bp' and fold == 0 and metric == 'macro_ap'").value.item()
    assert scores.shape == (96, 6)
    assert average_precision_score(truth.loc[first], scores.loc[first]) == pytest.approx(reported)
    with pytest.raises(ValueError, match="choose one aspect"):
        result.scores()


def test_save_replaces_only_a_model_and_never_an_input(networks, annotations, tmp_path):
    labels, notes = tmp_path / "labels.csv", tmp_path / "notes.txt"
    annotations.to_csv(labels, index=False)
    notes.write_text("mine")
    model = MNet("mnet").fit(networks, labels)
    with pytest.raises(FileExistsError, match="force=True"):
        model.save(notes)
    assert notes.read_text() == "mine"
    with pytest.raises(ValueError, match="also an input"):
        model.save(labels, force=True)
    model.save(notes, force=True)
    model.save(notes)
    assert "labels.csv" in [it["path"] for it in MNet.load(notes).provenance_["inputs"]]


def test_results_do_not_depend_on_threads(model, networks, annotations, content):
    assert content(MNet("mnet", threads=1).fit(networks, annotations)) == content(model)


@pytest.mark.parametrize(
    ("parameters", "error", "message"),
    [
        ({"method": "magic"}, ValueError, "no method `magic`"),
        ({"method": "mnet,omg"}, ValueError, "one method"),
        ({"lam": -1}, ValueError, "lambda must be"),
        ({"lam": float("nan")}, ValueError, "lam cannot be nan"),
        ({"labels": "heavy"}, ValueError, "labels cannot be"),
        ({"parameters": {"r": 2}}, ValueError, "no parameter of mnet"),
        ({"method": "mnet-plus", "lam": 2}, ValueError, "`lam` is not used by mnet-plus"),
        ({"seed": object()}, TypeError, "seed cannot be"),
        ({"min_members": 200}, ValueError, "change `min_members`"),
        ({"threads": 0}, ValueError, "threads must be"),
        ({"config": "absent.toml"}, FileNotFoundError, "absent.toml"),
    ],
)
def test_bad_parameters_are_refused_by_fit(parameters, error, message, networks, annotations):
    estimator = MNet(**parameters)
    with pytest.raises(error, match=message):
        estimator.fit(networks, annotations)


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda it: it.predict("nobody"), ValueError, "names no protein"),
        (lambda it: it.predict(top_k=0), ValueError, "at least 1"),
        (lambda it: it.predict(it.proteins_), TypeError, "not a table"),
        (lambda it: it.predict_scores(aspect="cc"), ValueError, "it has bp, mf"),
        (lambda it: it.predict_proba(), ValueError, "not probabilities"),
        (lambda it: it.explain("P1", "GO:9999999"), ValueError, "no term of the model"),
        (lambda it: it.query(["nobody"]), ValueError, "no gene of the list"),
        (lambda it: it.sweep(param="magic"), ValueError, "no method has a parameter"),
        (lambda it: it.evaluate(folds=1), ValueError, "number of folds"),
        (lambda it: it.save(f"{__file__}/model.mnet"), OSError, "cannot write"),
        (lambda it: it.load(__file__), ValueError, "not an mnet model file"),
        (lambda it: it.load("absent.mnet"), FileNotFoundError, "absent.mnet"),
        (lambda it: pickle.loads(pickle.dumps(it).replace(b"noisy", b"nosey")), ValueError, "damaged"),
    ],
)
def test_bad_questions_raise_ordinary_exceptions(ask, error, message, model):
    with pytest.raises(error, match=message):
        ask(model)
