import os

from mastermind_site.serving import static_files


def test_collecting_keeps_the_hashed_files_of_the_version_before_and_no_older(settings, tmp_path):
    source = tmp_path / "source" / "share.js"
    source.parent.mkdir()
    settings.STATIC_ROOT, settings.STATICFILES_DIRS = tmp_path / "static", [source.parent]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    storage = {"BACKEND": "mastermind_site.serving.static_files.Storage"}
    for version in ("one", "two", "three"):
        settings.STORAGES = {**settings.STORAGES, "staticfiles": storage}
        source.write_text(f"{version} " * 100)
        os.utime(source, (0, 0))
        assert not static_files.are_collected()
        static_files.collect()

    hashed = settings.STATIC_ROOT.glob("share.*.js")
    assert sorted(path.read_text().split()[0] for path in hashed) == ["three", "two"]
    assert len(list(settings.STATIC_ROOT.glob("share.*.js.gz"))) == 2
    assert (settings.STATIC_ROOT / "share.js").read_text() == source.read_text()
    assert static_files.are_collected()
