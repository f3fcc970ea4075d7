"""Static files with hashed names and compressed copies, kept in the data folder."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

_OUR_FOLDERS = ("games", "records", "site")
_MINIFIERS = {".css": cssmin, ".js": jsmin}


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Rewrites `import ... from "./x.js"` to the hashed name, as is done for url() in CSS.
    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # one for each link in the longest chain of imports

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Our own scripts and styles reach a phone without their comments and layout."""
        path = Path(name)
        if path.parts[0] in _OUR_FOLDERS and path.suffix in _MINIFIERS:
            content = ContentFile(_MINIFIERS[path.suffix](b"".join(content.chunks())))
        return str(super()._save(name, content))


def are_collected() -> bool:
    return _stamp().exists() and _stamp().read_text() == _fingerprint()


def collect() -> None:
    """The hashed files of the version before stay, for pages that are still open."""
    root, previous = Path(settings.STATIC_ROOT), Storage()
    kept = {root / name for name in (previous.manifest_name, *previous.hashed_files.values())}
    # All else goes, or a file that is older than its collected copy would be passed over.
    for path in list(root.rglob("*")):
        original = path.with_suffix("") if path.suffix in (".gz", ".br") else path
        if path.is_file() and original not in kept:
            path.unlink()
    call_command("collectstatic", interactive=False, verbosity=0)
    _stamp().write_text(_fingerprint())


def _stamp() -> Path:
    return Path(settings.STATIC_ROOT) / ".sources"


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
