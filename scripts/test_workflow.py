"""Runs the Snakefile with the `mnet` and `snakemake` on PATH: python -m unittest discover -s scripts"""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from generate import Shape, generate

SNAKEFILE = Path(__file__).resolve().with_name("Snakefile")
SPECIES = ["ant", "bee"]
# Each with the command that runs it in one process.
STUDIES = {"methods": ("evaluate", "--method sw,omg"), "lambda": ("sweep", "--param lambda --values 0,1")}
CONFIG = '[inputs]\nnetworks = ["networks"]\nannotations = "bp.tsv.gz"\n[folds]\ncount = 2\n'


class Workflow(unittest.TestCase):
    def setUp(self) -> None:
        if absent := [tool for tool in ["mnet", "snakemake"] if not shutil.which(tool)]:
            reason = f"not on PATH: {', '.join(absent)}"
            print(f"skipped the workflow, {reason}", file=sys.__stderr__)
            self.skipTest(reason)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for seed, species in enumerate(SPECIES):
            generate(Shape(proteins=150, networks=3, coexpression=0, edges=600, terms=12), seed, self.folder / species)
            (self.folder / species / "mnet.toml").write_text(CONFIG)
        config = {
            "species": {species: f"{species}/mnet.toml" for species in SPECIES},
            "studies": {study: flags for study, (_, flags) in STUDIES.items()},
        }
        (self.folder / "studies.json").write_text(json.dumps(config))

    def execute(self, *command: str, code: int = 0) -> str:
        done = subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(done.returncode, code, done.stdout)
        return done.stdout

    def snakemake(self, code: int = 0) -> str:
        flags = ["--configfile", "studies.json", "--cores", "2", "--scheduler", "greedy"]
        return self.execute("snakemake", "--snakefile", str(SNAKEFILE), *flags, code=code)

    def assert_results_are_those_of_one_process(self) -> None:
        for species in SPECIES:
            for study, (command, flags) in STUDIES.items():
                self.execute("mnet", command, f"{species}/mnet.toml", *flags.split(), "--out", study)
                names = json.loads((self.folder / study / "run.json").read_text())["outputs"]
                self.assertIn("metrics.tsv", names)
                for name in names:
                    merged = self.folder / "results" / species / study / name
                    self.assertEqual(merged.read_bytes(), (self.folder / study / name).read_bytes(), merged)

    def test_merged_results_equal_one_process_and_a_foreign_piece_is_an_error(self) -> None:
        self.snakemake()
        jobs = self.folder / "results/jobs"
        self.assertEqual(len(list(jobs.rglob("*.piece"))), 24)
        self.assert_results_are_those_of_one_process()

        shutil.copyfile(jobs / "bee/lambda/3.piece", jobs / "ant/lambda/3.piece")
        log = self.snakemake(code=1)
        self.assertIn("ant/lambda/3.piece is foreign", log)
        self.assertIn("job 3 (all, mnet lambda=1, repeat 1, fold 1) is missing", log)

        (jobs / "ant/lambda/3.piece").unlink()
        (self.folder / "bee/networks/interactions003.tsv.gz").unlink()
        self.snakemake()
        self.assert_results_are_those_of_one_process()
