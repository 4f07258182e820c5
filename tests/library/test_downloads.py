import signal
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

import varro
from varro import VarroError
from varro.catalogue.entries import catalogue
from varro.library import downloads
from varro.readers import load
from varro.readers.library import list_works


def present():
    return {work.id for work in list_works() if work.present}


def sending(body, length=None):
    def reply(handler):
        handler.send_response(200)
        if length:
            handler.send_header("Content-Length", length)
        handler.end_headers()
        with suppress(OSError):
            handler.wfile.write(body)

    return reply


def stalling(server, name):
    """The file's reply begins and then waits. Returns the events that say so and that end it."""
    begun, released = threading.Event(), threading.Event()

    def reply(handler):
        del server.replies[name]
        content = Path(handler.translate_path(handler.path)).read_bytes()
        sending(content[:10], len(content))(handler)
        begun.set()
        released.wait(60)
        with suppress(OSError):
            handler.wfile.write(content[10:])

    server.replies[name] = reply
    return begun, released


def test_a_work_is_fetched_once_with_its_licence_shown(server):
    report = varro.library("download", "virgil/aeneis", mirror=server.address)
    assert report.summary["files"] == 2
    assert "A. Scribe. Licence: CC0 1.0" in str(report)
    assert present() == {"vergil/aeneid"}
    assert varro.library("download", "vergil/aeneid", mirror=server.address).summary["files"] == 0
    assert sorted(server.asked) == ["/sample/texts/aen.1.tess", "/sample/texts/aen.2.tess"]


def test_an_author_or_a_collection_is_fetched_whole(server):
    varro.library("download", "Vergilius", mirror=server.address + "/")
    assert present() == {"vergil/aeneid", "vergil/eclogues", "vergil/culex"}
    varro.library("download", "sample", "other", mirror=server.address)
    table = varro.library().tables["collections"]
    assert list(table["present"]) == list(table["works"]) == [4, 1]


def test_a_mirror_may_be_a_folder_or_one_upstream(server, corpora, write):
    varro.library("download", "vergil/culex", mirror=corpora)
    varro.library("download", "vergil/eclogues", mirror=f"{server.address}/sample")
    checkout = write((corpora / "other/aen.tess").read_bytes(), "clone/corpus/aen.tess").parents[1]
    varro.library("download", "other", mirror=checkout)
    assert present() == {"vergil/culex", "vergil/eclogues", "vergil/aeneid"}
    with pytest.raises(VarroError, match="neither a folder nor"):
        varro.library("download", "caesar", mirror="no/such/folder")


def test_the_default_address_names_the_pinned_commit():
    aeneid = next(entry for entry in catalogue().entries if entry.id == "vergil/aeneid")
    found = {e.collection: downloads.addresses(e.files[0], None) for e in aeneid.editions}
    perseus, pedecerto = found["perseus-latin"], found["pedecerto"]
    assert perseus == [
        "https://raw.githubusercontent.com/PerseusDL/canonical-latinLit/"
        "422896dde7f07509f151d18bb5fe351b77458748/data/phi0690/phi003/phi0690.phi003.perseus-lat2.xml"
    ]
    assert pedecerto[0].endswith(
        "/29033b00fb62de5f79a97fa3e561300d79deae2a/repro/corpus/VERG-aene.xml"
    )


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (sending(b"<verg. aen", length=58), "broke off"),
        (sending(b"<verg. aen"), "checksum"),
        (sending(b"x" * 58, length=58), "checksum"),
        (sending(b"x" * 10**7), "checksum"),
        (lambda handler: handler.send_error(404), "no such file"),
        (lambda handler: handler.send_error(503), "error 503"),
        (lambda handler: None, "does not answer"),
    ],
    ids=["truncated", "unmeasured", "corrupt", "overlong", "404", "503", "hung up"],
)
def test_a_failure_keeps_only_what_was_verified(server, reply, cause):
    server.replies["aen.2.tess"] = reply
    with pytest.raises(VarroError, match=f"aen.2.tess: .*{cause}.*kept 1 of 2 files"):
        varro.library("download", "vergil/aeneid", mirror=server.address)
    assert not present()
    server.replies.clear()
    assert varro.library("download", "vergil/aeneid", mirror=server.address).summary["files"] == 1
    assert len(load("vergil/aeneid")) == 2


def download_plato(server):
    return varro.library("download", "plato", mirror=server.address, index=False)


@pytest.mark.parametrize(
    ("retry_after", "waited"), [("30", 3 * 30), ("soon", 3), ("date", 3 * 100)]
)
def test_a_server_that_allows_20_requests_at_a_time(limited, capsys, retry_after, waited):
    limited.retry_after = retry_after
    assert download_plato(limited).summary["files"] == 68
    assert len(present()) == 68
    assert limited.waited == pytest.approx(waited, rel=0.1)
    assert len(limited.served) == len(set(limited.served))
    assert "has 20 of 68 files, and goes on in" in capsys.readouterr().err


def test_too_long_a_wait_is_left_to_the_user_who_can_resume(limited):
    limited.retry_after = "7200"
    with pytest.raises(VarroError, match=r"429.*120 minutes.*kept 20 of 68"):
        download_plato(limited)
    assert (len(present()), limited.waited) == (20, 0)
    limited.retry_after = "1"
    assert download_plato(limited).summary["files"] == 48


def test_a_server_that_always_refuses_is_given_up(limited):
    limited.allowance = limited.left = 0
    with pytest.raises(VarroError, match="error 429"):
        download_plato(limited)
    assert limited.waited == 127


def test_a_passing_fault_is_tried_again(server, monkeypatch):
    monkeypatch.setattr(downloads, "RETRIES", 1)
    server.replies["culex.tess"] = lambda handler: server.replies.clear()
    varro.library("download", "vergil/culex", mirror=server.address)
    assert (present(), len(server.asked)) == ({"vergil/culex"}, 2)


def test_being_offline_is_a_message(corpora, snapshot):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(VarroError, match="does not answer"):
            varro.library(
                "download", "vergil", mirror=f"http://127.0.0.1:{unheard.getsockname()[1]}"
            )
    assert not snapshot()


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_a_download_stopped_midway_resumes(server, start, home, how):
    varro.library("download", "caesar", mirror=server.address)
    begun, released = stalling(server, "aen.2.tess")
    process = start("download", "vergil", "--mirror", server.address)
    assert begun.wait(60)
    deadline = time.monotonic() + 20
    while len(list(home.glob(".library-incoming/[!.]*"))) < 3 and time.monotonic() < deadline:
        time.sleep(0.01)
    process.send_signal(getattr(signal, how))
    assert "Traceback" not in process.communicate(timeout=15)[1]
    released.set()
    assert "vergil/aeneid" not in present()
    server.asked.clear()
    varro.library("download", "vergil", mirror=server.address)
    assert server.asked == ["/sample/texts/aen.2.tess"]
    assert len(present()) == 4
    assert not (home / ".library-incoming").exists()


def test_two_commands_at_once_take_turns(server, start):
    begun, released = stalling(server, "aen.2.tess")
    first = start("download", "vergil", "--no-index", "--mirror", server.address)
    assert begun.wait(60)
    second = start("download", "caesar", "vergil/aeneid", "--no-index", "--mirror", server.address)
    assert "Waiting" in second.stderr.readline()
    assert present() == set()  # reading does not wait
    released.set()
    assert (first.wait(60), second.wait(60)) == (0, 0)
    assert len(present()) == 4
    assert len(server.asked) == len(set(server.asked))


def test_a_damaged_file_is_refused_and_replaced(corpora, home):
    varro.library("download", "vergil/aeneid", mirror=corpora)
    (home / "library/sample/texts/aen.2.tess").write_text("<verg. aen. 2.1> Lorem ipsum")
    with pytest.raises(VarroError, match=r"has changed.*download sample:vergil/aeneid"):
        load("vergil/aeneid")
    assert varro.library("download", "sample:vergil/aeneid", mirror=corpora).summary["files"] == 1
    assert len(load("vergil/aeneid")) == 2
