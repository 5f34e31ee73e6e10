import os
import sys


def flushed(n, line):
    # flushed:
    for _ in range(n):
        print(line, flush=True)


def usual(n, line):
    # usual:
    for _ in range(n):
        print(line)


if sys.argv[1] == "buffered":
    # buffered:
    sys.stdout = open(1, "w", 65536)

for request in sys.stdin:
    (flushed if sys.argv[1] == "flushed" else usual)(int(request), sys.argv[2])
    sys.stdout.flush()
    os.write(2, b"done\n")
