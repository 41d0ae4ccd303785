"""Adds a discovered concept to stories, so that graders can say whether it helps.

A concept that won a place as a candidate would replace a story's reason. Here it is only added,
which is the kinder test. A story that proves a mate or a loss of material is left as it is.
"""

import json
import subprocess
from pathlib import Path

from .pack import Json


def sentence(moment: Json, plytale: str) -> str:
    question = ["--game", "chess", "--position", moment["fen"], "--move", moment["move"], "--json"]
    command = [plytale, "concepts", "explain", *question]
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    if not answer["concepts"]:
        return ""
    best = answer["concepts"][0]
    return f" A few moves later: {best['description']} {best['evidence']}"


def added(stories: Path, plytale: str) -> str:
    told = [json.loads(line) for line in stories.read_text(encoding="utf-8").splitlines()]
    for moment in (moment for story in told for moment in story["moments"]):
        is_mistake = moment["label"] in ("mistake", "blunder")
        if is_mistake and moment["consequence"]["rung"] in ("fact", "score"):
            moment["summary"] += sentence(moment, plytale)
    return "\n".join(map(json.dumps, told))
