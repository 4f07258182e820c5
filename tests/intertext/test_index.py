import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import varro
from varro.intertext.index import cache, updating
from varro.intertext.index.texts import library_texts
from varro.intertext.index.updating import update_index


def count(query):
    return varro.search(query).summary["hits"]


def files():
    return sorted(cache.folder().iterdir())


@pytest.fixture
def encoded(monkeypatch):
    """The names of the works that are indexed from here on."""
    names, encode = [], cache._encode
    monkeypatch.setattr(
        cache, "_encode", lambda *given: names.append(given[1].name) or encode(*given)
    )
    return names


def test_works_are_indexed_as_they_enter_the_library(library, encoded):
    assert count("lemma:ira") == 2
    assert encoded == []


def test_a_large_download_leaves_lemmas_for_later(texts, monkeypatch, encoded):
    monkeypatch.setattr(updating, "_MOST_SECONDS", 0)
    assert "varro library index" in varro.library("adopt", texts).warnings[-1]
    assert count("iram") == 1
    assert len(encoded) == 4
    assert count("lemma:ira") == 2
    assert len(encoded) == 7  # not the Greek
    assert varro.library("index").warnings == []
    assert len(encoded) == 8
    assert len(files()) == 3  # Latin verse, Latin prose and Greek verse, each once


@pytest.mark.parametrize("kept", [0, 5, 2000, -1])
def test_a_damaged_index_is_rebuilt(library, kept):
    for file in files():
        content = file.read_bytes()
        file.unlink()
        file.write_bytes(content[:kept])
    assert count("lemma:ira") == 2


def test_the_index_can_be_deleted_and_need_not_be_writable(library):
    shutil.rmtree(cache.folder())
    cache.folder().write_text("")
    assert count("lemma:ira") == 2


def test_a_changed_text_alone_is_indexed_again(library, aeneid, encoded):
    aeneid.write_text(aeneid.read_text("utf-8").replace("iram", "undam"), "utf-8")
    assert (count("iram"), count("undam"), count("Tityre")) == (0, 1, 2)
    assert encoded == ["vergil/aeneid"]


def test_a_removed_text_is_not_found(library, aeneid):
    aeneid.unlink()
    assert count("iram") == 0
    varro.library("remove", library)
    assert files() == []


def test_another_reader_or_model_makes_it_stale(library, encoded, tmp_path, monkeypatch):
    package, before = tmp_path / "varro", files()
    monkeypatch.setattr(varro, "__file__", str(package / "__init__.py"))
    stamps = set()
    for name in (*cache._FILES, "readers/tess.py", "models/shipped/tagger.safetensors"):
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(name)
        if name not in cache._FILES[:-1]:
            stamps.add(cache.stamp.__wrapped__())
    assert len(stamps) == 3
    monkeypatch.setattr(cache, "stamp", cache.stamp.__wrapped__)
    assert count("iram") == 1
    assert len(encoded) == 4
    assert not set(before) & set(files())


def test_an_interrupted_build_keeps_what_it_finished(library, encoded, monkeypatch):
    def build_two(works):
        if len(encoded) == 3:
            raise KeyboardInterrupt
        return build(works)

    shutil.rmtree(cache.folder())
    build = cache.build_segment
    monkeypatch.setattr(cache, "SEGMENT_WORDS", 1)
    monkeypatch.setattr(cache, "build_segment", build_two)
    with pytest.raises(KeyboardInterrupt):
        update_index()
    assert len(cache.unindexed(library_texts(), annotated=True)) == 2
    assert (count("iram"), count("Tityre"), count("Celtae")) == (1, 2, 1)


def test_builds_may_race(library):
    shutil.rmtree(cache.folder())
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count, ["lemma:ira", "ira*", "lemma:ira", "ira*"])) == [2] * 4
    assert count("ira*") == 2


def test_an_unreadable_work_is_named_and_the_rest_searched(library):
    (library / "Ovid_Medea.xml").write_text("<TEI><text>")
    report = varro.search("iram")
    assert report.summary["hits"] == 1
    assert report.warnings[0].startswith("ovid/medea is left out.")
