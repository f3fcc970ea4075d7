"""The folder that holds the database, the secret key and the collected static files."""

import errno
import os
import secrets
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

# The folder may be one that holds other things too.
_OURS = ("*.sqlite3", "*.sqlite3-*", "secret_key", "static", "locks")
_ROOM_TO_WORK = 256_000  # bytes
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def prepare(folder: Path) -> Path:
    """Make the folder, for its owner alone, and prove that it may be written."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        has_room(folder)
        if not folder.stat().st_mode & stat.S_ISVTX:  # That marks one for all to use, such as /tmp.
            _make_private(folder)
        for pattern in _OURS:
            for path in folder.glob(pattern):
                _make_private(path)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def has_room(folder: Path) -> bool:
    """Found by trying, because a quota does not show in the disk's free space."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(_ROOM_TO_WORK))
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        return False
    return True


def secret_key(folder: Path) -> str:
    """The site's key, which is made on first use."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            with lock(folder, "key"):
                if not path.exists():  # Another process may have made it meanwhile.
                    with written_whole(path) as draft:
                        draft.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from error


def lock(folder: Path, name: str) -> FileLock:
    """The system lets go of it when its process dies. Its file stays, for a day with no room."""
    (folder / "locks").mkdir(mode=0o700, exist_ok=True)
    return FileLock(folder / "locks" / name, mode=0o600, preserve_lock_file=True)


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """Yields a private file to fill, which then takes the target's place, safely on the disk."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".part")
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        _sync(draft, os.O_RDWR)
        draft.replace(target)
        if sys.platform != "win32":
            _sync(target.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _make_private(path: Path) -> None:
    # It may be another user's, or on a disk that has no modes, or a log that has just gone.
    with suppress(PermissionError, FileNotFoundError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder} ({error.strerror}). "
        "Set MASTERMIND_DATA_DIR to a folder that can be written."
    )
