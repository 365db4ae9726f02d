import argparse

from benchmarks.figures import publish, without_cascade
from benchmarks.rules import one_way, similarity, worth
from semsim.pipeline.scoring import models

GROUPS = {"reader": similarity.READER, "support": one_way.SUPPORT, "answer": one_way.ANSWER}

parser = argparse.ArgumentParser(description="Measures what each group of rules is worth.")
parser.add_argument("models", nargs="*", metavar="MODEL", help=", ".join(GROUPS))
parser.add_argument("--fast", action="store_true", help="use the small network, and only print")
parser.add_argument("--only", metavar="TEXT", help="print only the groups whose title has this")
options = parser.parse_args()

for name in options.models or GROUPS:
    groups = [group for group in GROUPS[name] if (options.only or "") in group.title]
    table = []
    for row in worth.rows(without_cascade(models.load(name, fast=options.fast)), groups):
        print(name, *row, sep=" | ", flush=True)
        table.append(row)
    if not (options.fast or options.only):
        publish(name, ["group of rules", *worth.COLUMNS], table)
