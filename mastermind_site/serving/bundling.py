"""A script and all that it imports as one file, so that a phone makes one request for it.

Each module becomes a function that returns its exports, and so keeps its own names. Only the plain
forms of `import` and `export` are known, and any other is refused.
"""

import posixpath
import re
from collections.abc import Callable

_NAMES = r"\* as (?P<all>\w+)|(?P<some>\{(?:\s*\w+,)*\s*\w*\s*\})"
_IMPORT = re.compile(rf'^import (?:(?:{_NAMES}) from )?"(?P<path>\.[^"]+)";$', re.M)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.M)
_ANY_OTHER = re.compile(r"^(?:import|export)\b.*", re.M)


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """`read` gives the source of a module by its path."""
    modules: dict[str, str] = {}  # each after those that it imports, as a browser runs them

    def add(name: str, importers: tuple[str, ...]) -> str:
        if name in importers:
            raise ValueError(f"These modules import one another: {', '.join(importers)}")
        if name not in modules:
            modules[name] = wrapped(name, (*importers, name))
        return f"module${list(modules).index(name)}"

    def wrapped(name: str, importers: tuple[str, ...]) -> str:
        def link(found: re.Match[str]) -> str:
            module = add(posixpath.normpath(posixpath.join(name, "..", found["path"])), importers)
            names = found["all"] or found["some"]
            return f"const {names} = {module};" if names else ""

        source = _IMPORT.sub(link, read(name))
        exports, body = _EXPORT.findall(source), _EXPORT.sub("", source)
        if other := _ANY_OTHER.search(body):
            raise ValueError(f"{name} cannot be bundled: {other[0]}")
        return f"(() => {{\n{body}\nreturn {{{', '.join(exports)}}};\n}})()"

    add(entry, ())
    return "".join(f"const module${n} = {code};\n" for n, code in enumerate(modules.values()))
