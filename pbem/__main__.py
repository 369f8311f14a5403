"""Where the `pbem` process begins."""

import gc
import sys


def start() -> None:
    # Most of a command is imports, which make many objects and no garbage.
    gc.set_threshold(200_000)
    try:
        from pbem.cli import main

        main(sys.argv[1:])
    except KeyboardInterrupt:  # before the command had begun
        sys.exit(130)
    finally:
        gc.freeze()  # nor is there any point in collecting it on the way out


if __name__ == "__main__":
    start()
