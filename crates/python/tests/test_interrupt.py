"""The interpreter lock and Ctrl-C. A named pipe tells when the engine is at work, so that nothing is timed."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from mnet import MNet

pytestmark = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")

# Only keeps a failure from hanging the tests.
PATIENCE = 120
# Hours of work.
SESSION = """
import sys, mnet
networks, labels, pipe = sys.argv[1:]
try:
    mnet.MNet("mnet-plus").evaluate(networks, pipe, folds=90, repeats=1000)
except KeyboardInterrupt:
    print(len(mnet.MNet("mnet").fit(networks, labels).proteins_))
"""


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    return tmp_path / "pipe"


def interrupt(arguments, pipe, text):
    """Sends Ctrl-C to a process once it has opened the `pipe` and been given the `text`."""

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, preexec_fn=as_in_a_terminal) as process:
        try:
            pipe.write_text(text)
            process.send_signal(signal.SIGINT)
            return process.communicate(timeout=PATIENCE)[0], process.returncode
        finally:
            process.kill()


def test_other_threads_run_during_the_work(files, pipe, model, content):
    # The engine cannot finish reading unless this thread gets the lock to write.
    feeder = threading.Thread(target=pipe.write_text, args=[(files / "labels.tsv").read_text()], daemon=True)
    feeder.start()
    assert content(MNet("mnet").fit(files / "networks", pipe)) == content(model)
    feeder.join()


def test_ctrl_c_raises_and_the_session_goes_on(files, pipe):
    arguments = [sys.executable, "-c", SESSION, files / "networks", files / "labels.tsv", pipe]
    assert interrupt(arguments, pipe, (files / "labels.tsv").read_text()) == ("120\n", 0)


def test_ctrl_c_ends_the_command_as_it_ends_the_binary(script, files, pipe, tmp_path):
    flags = ["--annotations", pipe, "--method", "mnet-plus", "--folds", "90", "--repeats", "1000", "--quiet"]
    arguments = [script, "evaluate", files / "mnet.toml", *flags, "--out", tmp_path / "out"]
    assert interrupt(arguments, pipe, (files / "labels.tsv").read_text()) == ("", -signal.SIGINT)
