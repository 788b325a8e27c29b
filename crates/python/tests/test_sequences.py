"""Sequences and references."""

import os
import random
import shutil
import signal
import threading
import time

import pytest

import mnet

needs_diamond = pytest.mark.skipif(not shutil.which("diamond"), reason="DIAMOND is not installed")
FAMILIES = 12


def protein(family, variant):
    """A family's ancestor, with a quarter of its residues drawn anew."""
    ancestor, own = random.Random(family), random.Random(f"{family} {variant}")
    letters = [ancestor.choice("ACDEFGHIKLMNPQRSTVWY") for _ in range(120)]
    return "".join(own.choice("ACDEFGHIKLMNPQRSTVWY") if own.random() < 0.25 else letter for letter in letters)


def species(name, count=120):
    return {f"{name}{at}": protein(at % FAMILIES, f"{name}{at}") for at in range(count)}


@pytest.fixture
def reference(tmp_path, monkeypatch):
    monkeypatch.setenv("MNET_CACHE", str(tmp_path / "cache"))
    (tmp_path / "fly.fa").write_text("".join(f">{name}\n{letters}\n" for name, letters in species("F").items()))
    (tmp_path / "fly.tsv").write_text("".join(f"F{at}\tfamily{at % FAMILIES}\n" for at in range(120)))
    (tmp_path / "fly.toml").write_text('[inputs]\nsequences = "fly.fa"\nannotations = "fly.tsv"\n')
    return tmp_path / "fly.toml"


@needs_diamond
@pytest.mark.filterwarnings("ignore:.*too few labels")
def test_a_species_without_labels_and_then_new_proteins_get_their_families(reference):
    model = mnet.MNet("mnet-plus").fit(sequences=species("P"), references=reference)
    assert list(model.predict(["P3", "P17"], top_k=1).term) == ["family3", "family5"]
    new = species("new", 3)
    found = model.predict(sequences=new, top_k=1)
    assert list(zip(found.protein, found.term, strict=True)) == [(f"new{at}", f"family{at}") for at in range(3)]
    assert model.explain("new2", "family2", sequences=new).probability == pytest.approx(found.score[2])
    enlarged = model.with_sequences(new)
    assert list(enlarged.predict_scores().index) == list(new) and len(model.proteins_) == 120
    with pytest.raises(OSError, match="cannot be stored"):
        enlarged.save(reference.with_name("new.mnet"))


def test_bad_sequences_and_a_missing_diamond_are_ordinary_errors(reference, monkeypatch, model):
    monkeypatch.setenv("PATH", str(reference.parent))
    with pytest.raises(RuntimeError, match=r"install diamond.*`hits`"):
        mnet.MNet("mnet-plus").fit(sequences=species("P"), references=[reference])
    with pytest.raises(ValueError, match="nucleotides"):
        mnet.MNet("mnet-plus").fit(sequences={"gene": "ACGT" * 20}, references=reference)
    with pytest.raises(ValueError, match="train it with `sequences`"):
        model.predict(sequences=species("new", 1))


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for DIAMOND is a shell script")
def test_an_interrupt_ends_diamond_and_keeps_nothing(reference, monkeypatch):
    folder, started = reference.parent, reference.with_name("pid")
    (folder / "diamond").write_text(f"#!/bin/sh\necho $$ > '{started}'\nexec {shutil.which('sleep')} 60\n")
    (folder / "diamond").chmod(0o755)
    (folder / "tmp").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder / "tmp"))

    def interrupt():
        for _ in range(2000):
            if started.exists() and started.read_text():
                return signal.raise_signal(signal.SIGINT)
            time.sleep(0.01)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        mnet.MNet("mnet-plus").fit(sequences=species("P"), references=reference)
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()), 0)
    assert not list((folder / "tmp").iterdir()) and not (folder / "cache").exists()
