"""The query's page, in Chromium."""

import itertools
import math
import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on the PATH")

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SCRIPT = "</script><script>document.title='run'</script>"
IMAGE = "'><img/src=x/onerror=document.title='run'>"
NETWORK = "<b>&amp"
MODULES = [[SCRIPT, "A1", "A2", "A3", IMAGE], ["B0", "B1", "B2", "B3", "B4"]]


@pytest.fixture
def page(command, tmp_path):
    """Two cliques, each with four listed genes and a network of its own, one weak edge between them, and a chain."""
    first, second = ([(a, b, 1) for a, b in itertools.combinations(genes, 2)] for genes in MODULES)
    chain = [(f"C{at}", f"C{at + 1}", 1) for at in range(100)]
    labels = [(gene, "<i>term") for gene in MODULES[0]] + [(gene, "other") for gene, *_ in chain]
    files = {f"networks/{NETWORK}": first + chain, "networks/plain": [*second, *chain, ("A1", "B1", 0.01)]}
    (tmp_path / "networks").mkdir()
    for name, rows in (files | {"labels": labels}).items():
        (tmp_path / f"{name}.tsv").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    inputs = ["--network", "networks", "--annotations", "labels.tsv", "--min-members", 2]
    command("train", *inputs, "--method", "frequency", "--out", "model.mnet")
    command("query", "model.mnet", *MODULES[0][:4], *MODULES[1][:4], "<u>nobody", "--out", "out")
    alone = shutil.move(tmp_path / "out" / "query.html", tmp_path / "alone.html")

    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page(offline=True)
        faults, requests = [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(alone.as_uri())
        yield page
        assert not faults and requests == [alone.as_uri()]


def test_a_reader_explores_the_subnetwork(page):
    lines, evidence = page.locator(".edges line:not(.off)"), page.locator("#evidence article:visible")
    assert (lines.count(), page.locator(".gene").count(), evidence.count()) == (21, 10, 0)
    discs = page.locator(".modules circle").all()
    (*first, radius), (*second, other) = ([float(it.get_attribute(key)) for key in ["cx", "cy", "r"]] for it in discs)
    assert math.dist(first, second) > radius + other

    page.get_by_label(NETWORK).uncheck()
    assert lines.count() == 11 and page.locator(".edges line.off").first.is_hidden()
    page.get_by_label(NETWORK).check()
    page.get_by_label("Cut by weight").fill("5")
    assert lines.count() == 20 and "20 of 21" in page.locator("#shown").inner_text()

    page.locator(".gene", has_text="B4").locator("circle").click()
    assert sorted(evidence.locator("td:first-child").all_inner_texts()[:4]) == MODULES[1][:4]
    assert evidence.locator("td:last-child").first.inner_text() == "plain"
    assert page.locator(".gene:not(.dim)").count() == 5

    page.get_by_role("button", name=IMAGE).click()
    assert all(name in evidence.inner_text() for name in [IMAGE, SCRIPT, NETWORK, "<i>term"])
    page.get_by_role("button", name="<i>term").click()
    assert (page.locator(".gene.chosen").count(), evidence.count()) == (4, 0)
    page.keyboard.press("Escape")
    assert page.locator(".dim").count() == 0

    assert "<u>nobody" in page.locator("footer").inner_text()
    assert page.title() != "run" and page.locator("img, b, u, :not(label) > i").count() == 0
    assert page.locator("script").count() == 1
