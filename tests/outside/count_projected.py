"""Prints pyganak's count of a DIMACS file, projected on its `c p show` lines."""

import sys
from pathlib import Path

import pyganak

counter = pyganak.Counter()
shown: list[int] = []
for line in Path(sys.argv[1]).read_text().splitlines():
    words = line.split()
    if line.startswith("c p show"):
        shown += map(int, words[3:-1])
    elif words[0] == "p":
        counter.new_vars(int(words[2]))
    elif words[0] != "c":
        counter.add_clause([int(word) for word in words[:-1]])
counter.set_sampling_set(shown)
print(counter.count())
