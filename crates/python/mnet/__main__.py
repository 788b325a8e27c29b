"""The `mnet` command."""

import signal
import sys

from mnet._native import run_command


def main() -> int:
    # Python's handler would only note the signal, and the command would run on.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["mnet", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
