import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from trainer import cache
from trainer.cache import DiskCache, code_digest

ROOT = Path(__file__).parents[1]
A_KERNEL = """
from trainer.solver.jit import kernel

@kernel
def double(number):
    return 2 * number

print(double(21))
"""


@pytest.fixture
def answers(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_dir", lambda: tmp_path)
    return DiskCache("trainer.rules.cards")


@pytest.fixture
def edit_source(tmp_path, monkeypatch):
    """`edit_source(file, module)` says whether a change in that file changes the module's key."""
    shutil.copytree(ROOT / "trainer", tmp_path / "trainer", ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(cache, "_SOURCE", tmp_path)

    def fresh_digest(module):
        code_digest.cache_clear()
        cache._read_module.cache_clear()
        return code_digest(module)

    def edit(file, module):
        before = fresh_digest(module)
        with (tmp_path / "trainer" / file).open("a") as source:
            source.write("# Changed.\n")
        return fresh_digest(module) != before

    yield edit
    code_digest.cache_clear()
    cache._read_module.cache_clear()


def test_a_change_in_the_rules_drops_returns_but_a_change_of_wording_keeps_kernels(edit_source):
    assert edit_source("rules/classify.py", "trainer.solver.methods")
    assert edit_source("rules/features/random_multiplier.py", "trainer.solver.methods")
    assert edit_source("solver/kernels.py", "trainer.solver.methods.ultimate_x_kernels")
    assert not edit_source("bankroll/report.py", "trainer.bankroll.kernels")
    assert not edit_source("bankroll/report.py", "trainer.solver.kernels")


def test_a_damaged_answer_is_no_answer(answers, tmp_path):
    answers.put("question", 0.9954)
    assert answers.get("question") == 0.9954
    (file,) = (tmp_path / "answers").iterdir()
    content = bytearray(file.read_bytes())
    content[-4] ^= 1
    file.write_bytes(content)
    assert answers.get("question") is None


def test_the_answers_used_longest_ago_make_room(answers, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 8 * 4096)
    answers.put("old", 0)
    os.utime(next((tmp_path / "answers").iterdir()), (0, 0))
    for number in range(100):
        answers.put(str(number), number)
    assert len(list((tmp_path / "answers").iterdir())) <= 16
    assert answers.get("old") is None


def test_a_damaged_kernel_cache_costs_only_a_compile(tmp_path):
    (script := tmp_path / "script.py").write_text(A_KERNEL)
    variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "kernels"), "PYTHONPATH": str(ROOT)}

    def run():
        return subprocess.check_output([sys.executable, script], env=variables).strip()

    assert run() == b"42"
    files = list((tmp_path / "kernels").rglob("*.nb?"))
    assert len(files) == 2
    for file in files:
        file.write_bytes(file.read_bytes()[:40])
    assert run() == b"42"
