"""Enrichment against SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, hypergeom

import mnet


@pytest.mark.parametrize("background", [None, range(0, 2500, 2)])
def test_p_values_and_fdr_are_scipys(background):
    random = np.random.default_rng(0)
    ring = pd.DataFrame({"a": [f"G{at}" for at in range(3000)], "b": [f"G{(at + 1) % 3000}" for at in range(3000)]})
    rows = [
        (f"G{gene}", f"{aspect}{term}", aspect)
        for aspect, labelled in [("P", 2800), ("F", 900)]
        for term in range(1, 40)
        for gene in random.choice(min(70 * term, labelled), 6 * term + 4, replace=False)
    ]
    model = mnet.MNet("frequency").fit(ring, pd.DataFrame(rows, columns=["protein", "term", "aspect"]))
    listed = {row[0] for row in rows if row[1] == "P20"} | {"G2999"}
    given = background and {f"G{at}" for at in background} | listed
    with pytest.warns(mnet.MnetWarning, match="No candidate scores"):
        found = model.query(listed, background=given).enrichment

    assert found.p.is_monotonic_increasing and 0 < found.p[0] < 1e-100
    for aspect, labels in model.labels_.astype(str).groupby("aspect"):
        genes = given or set(labels.protein)
        members = labels[labels.protein.isin(genes)].groupby("term").protein.agg(set)
        overlap = members.map(lambda it: len(it & listed))
        p = hypergeom.sf(overlap - 1, len(genes), members.map(len), len(listed & genes))
        own = found[found.aspect == aspect].astype({"term": str}).set_index("term").sort_index()
        assert list(own.index) == list(members.index) and list(own.overlap) == list(overlap)
        np.testing.assert_allclose(own.p, p, rtol=1e-9)
        np.testing.assert_allclose(own.fdr, false_discovery_control(p), rtol=1e-9)
