"""scripts.py NAME N [fixed]"""
import os
import sys

name, times, fixed = sys.argv[1], int(sys.argv[2]), len(sys.argv) > 3

if name == "logger":
    with open("requests.log", "w", buffering=-1 if fixed else 1) as log:
        for i in range(times):
            log.write(f"request {i} was served in 12 ms\n")
elif name == "reader":
    with open("readings", "rb", buffering=-1 if fixed else 0) as readings:
        for _ in range(times):
            readings.readline(50)
else:
    with open("journal", "wb", buffering=0) as journal:
        for left in reversed(range(times)):
            journal.write(b"an entry\n")
            if not fixed or left % 64 == 0:
                os.fsync(journal.fileno())
