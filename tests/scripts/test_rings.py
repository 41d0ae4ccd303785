import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/rings.py"


def check(folder, second):
    (folder / "two").mkdir()
    (folder / "lib.rs").write_text("mod one;\nmod two;\npub use one::{First, first};\n")
    (folder / "one.rs").write_text("use crate::{two::{Second, inner}};\n")
    (folder / "two/mod.rs").write_text("mod inner;\n")
    (folder / "two/inner.rs").write_text(second)
    command = [sys.executable, SCRIPT, folder]
    return subprocess.run(command, capture_output=True, text=True, timeout=30)


@pytest.mark.parametrize(
    "second",
    [
        "use crate::one::First;",
        "use crate::{two::Second, First};",
        "fn f() { crate::first() }",
        "use super::super::one;",
    ],
)
def test_a_ring_is_named(tmp_path, second):
    ran = check(tmp_path, second)
    assert ran.returncode == 1
    assert "one uses two" in ran.stderr


@pytest.mark.parametrize(
    "second",
    [
        "// See crate::one.",
        'const TEXT: &str = "crate::one";',
        "use crate::{two::{one, First}};",
        "use super::one;",
    ],
)
def test_a_mere_mention_is_no_ring(tmp_path, second):
    assert check(tmp_path, second).returncode == 0
