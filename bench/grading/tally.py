"""Counts a round's grades."""

import json
from collections import Counter
from pathlib import Path

GRADES = ["right", "thin", "beside", "misleading"]


def report(folder: Path) -> str:
    files = sorted(folder.glob("grades-*.jsonl"))
    graded = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    packed = sum(file.read_text().count("Summary: ") for file in folder.glob("stories-*.txt"))
    lines = [f"{len(graded)} of {packed} moments graded"]
    for scene in ["cost", "better"]:
        counts = Counter(moment[scene] for moment in graded)
        shares = (
            f"{grade} {counts[grade]} ({counts[grade] / len(graded):.1%})" for grade in GRADES
        )
        lines.append(f"{scene}: {', '.join(shares)}")
    for family, count in Counter(moment["family"] for moment in graded).most_common():
        own = [moment for moment in graded if moment["family"] == family]
        cost, better = (sum(m[scene] == "right" for m in own) for scene in ["cost", "better"])
        lines.append(f"  {family}: {count} moments, cost right in {cost}, better move in {better}")
    return "\n".join(lines)
