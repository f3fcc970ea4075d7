"""Static files with hashed names and compressed copies, kept in the data folder."""

import hashlib
import posixpath
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from django.http import HttpRequest, HttpResponseBase
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

from mastermind_site.serving.bundling import bundle

_MINIFIERS = {".css": cssmin, ".js": jsmin}


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    patterns = (
        ("*.css", (r'(?P<matched>@import "(?P<url>.*?)";)',)),  # Django's leaves the semicolon.
        *CompressedManifestStaticFilesStorage.patterns,
    )

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        """A script of ours takes in those that it imports before it is given its hash."""
        for name in paths:
            if _is_ours(name) and name.endswith(".js"):
                self.delete(name)
                self._save(name, ContentFile(bundle(self.clean_name(name), _source).encode()))
                paths[name] = (self, name)
        yield from super().post_process(paths, **options)

    def url_converter(self, name: str, *args: Any) -> Callable[[re.Match[str]], str]:
        """A style sheet of ours takes in those that it imports, and so is one request."""
        rename: Callable[[re.Match[str]], str] = super().url_converter(name, *args)

        def convert(found: re.Match[str]) -> str:
            if not (_is_ours(name) and found[0].startswith("@import")):
                return rename(found)
            folder = posixpath.dirname(self.clean_name(name))  # Windows gives it backslashes.
            return _source(posixpath.normpath(posixpath.join(folder, found["url"])))

        return convert

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Our own scripts and styles reach a phone without their comments and layout."""
        if _is_ours(name) and (minify := _MINIFIERS.get(Path(name).suffix)):
            content = ContentFile(minify(b"".join(content.chunks())))
        return str(super()._save(name, content))


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def serve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        """Most of our files are hardly larger than their headers, so those are kept few."""
        response: HttpResponseBase = super().serve(static_file, request)
        if "immutable" in response.get("Cache-Control", ""):  # It is never asked for again.
            del response["ETag"], response["Last-Modified"], response["Accept-Ranges"]
        return response


def version() -> str:
    """It changes with any script or style. Empty where files are not collected, as in the tests."""
    return getattr(staticfiles_storage, "manifest_hash", "")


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


def _source(name: str) -> str:
    return Path(finders.find(name) or name).read_text(encoding="utf-8")


def _is_ours(name: str) -> bool:
    return Path(name).parts[0] in ("games", "records", "site")


def _stamp() -> Path:
    return Path(settings.STATIC_ROOT) / ".sources"


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
