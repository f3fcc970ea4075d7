"""Runs the unit tests of the scripts that know no page, which lie beside this file, under Deno."""

import os
import subprocess
from pathlib import Path

import pytest
from deno import find_deno_bin

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


def test_the_outbox_the_draft_and_the_key_map_have_tests():
    assert {file.name for file in FILES} >= {"outbox.test.js", "draft.test.js", "keymap.test.js"}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_script(file, tmp_path):
    variables = {**os.environ, "DENO_DIR": tmp_path, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    command = [find_deno_bin(), "test", "--no-check", "--no-remote", "--location=http://localhost"]
    result = subprocess.run([*command, file], env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
