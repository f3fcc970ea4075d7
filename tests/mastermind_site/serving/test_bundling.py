import os
import subprocess

import deno
import pytest

from mastermind_site.serving.bundling import bundle

MODULES = {
    "site/count.js": "let n = 0;\nexport const next = () => ++n;\nconsole.log('count');",
    "games/a.js": 'import { next } from "../site/count.js";\nexport function a() {return next()}',
    "games/main.js": (
        'import * as all from "./a.js";\nimport {\n  next,\n} from "../site/count.js";\n'
        'import "./a.js";\nconst n = "own";\nconsole.log(all.a(), next(), n);'
    ),
}


def test_each_module_runs_once_and_keeps_its_own_names(tmp_path):
    script = bundle("games/main.js", MODULES.__getitem__)
    command = [deno.find_deno_bin(), "run", "--no-config", "-"]
    variables = {**os.environ, "DENO_DIR": tmp_path, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    ran = subprocess.run(command, input=script, env=variables, capture_output=True, text=True)
    assert ran.stdout.split() == ["count", "1", "2", "own"]


@pytest.mark.parametrize(
    "source",
    ["export let live = 1;", "export default 1;", 'import { a as b } from "./a.js";\nb;'],
)
def test_a_form_that_would_go_wrong_is_refused(source):
    with pytest.raises(ValueError, match=r"main\.js cannot be bundled"):
        bundle("main.js", {"main.js": source, "a.js": ""}.__getitem__)


def test_modules_that_import_one_another_are_refused():
    modules = {"a.js": 'import "./b.js";', "b.js": 'import "./a.js";'}
    with pytest.raises(ValueError, match="import one another"):
        bundle("a.js", modules.__getitem__)
