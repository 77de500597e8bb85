"""Usage: jsoncompat_check.py NEW OLD, two files or two folders. Prints each new file that refuses old data."""

import os
import sys

import jsoncompat


# With `os` rather than `pathlib`, whose import would count against the peer.
def check(new: str, old: str) -> None:
    with open(new) as reader, open(old) as writer:
        if not jsoncompat.check_compat(writer.read(), reader.read(), "deserializer"):
            sys.stdout.write(f"{new}\n")


def main(new: str, old: str) -> None:
    if os.path.isfile(new):
        check(new, old)
        return
    for name in os.listdir(new):
        check(f"{new}/{name}", f"{old}/{name}")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
