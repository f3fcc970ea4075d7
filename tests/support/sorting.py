"""What a test needs, as told by its folder, its fixtures and what its file imports."""

from tests.support.postgres import Cluster
from tests.support.server import ROOT, Server


def markers_for(test):
    folder = test.path.relative_to(ROOT / "tests").parts[0]
    fixtures = set(test.fixturenames)
    has_postgres = folder == "hosted" or "cluster" in fixtures or _imports(test, Cluster)
    needs = {
        "hosted": folder == "hosted",
        "browser": folder in ("browser", "engines") or "playwright" in fixtures,
        "server": has_postgres or "shared_server" in fixtures or _imports(test, Server),
        "database": has_postgres
        or test.get_closest_marker("django_db")
        or fixtures & {"db", "transactional_db", "django_db_setup"},
    }
    return [marker for marker, is_needed in needs.items() if is_needed]


def _imports(test, kind):
    classes = (value for value in vars(test.module).values() if isinstance(value, type))
    return any(issubclass(found, kind) for found in classes)
