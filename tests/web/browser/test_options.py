"""Every option that the page offers is filled in and run, and so is every view of `compare`."""

import pytest

from tests.web.browser.actions import PROSE, choose, expect, name_of, run, visit
from varro.web.forms import form_of, forms

EACH = object()  # run once for each of the field's choices
GRAMS = {"set": "words", "ngram": 2, "skip": 1, "most_frequent": 30, "culling": 10}
LABELS = {"labels": "labels/kinds.csv", "column": "kind"}
OWN = ["Ovid", "Lucan"]
VERSE, OTHER = "texts/Lucan_One.txt", "texts/Statius_One.txt"
STATIUS = [f"texts/Statius_{n}.txt" for n in ("One", "Two", "Three")]
LUCAN = [text.replace("Statius", "Lucan") for text in STATIUS]
ALL = LUCAN + STATIUS
NETWORK, PROFILES = "models/network.safetensors", "models/profiles.safetensors"
# For each command: its texts, then the options of each run. A run keeps the options of the last.
RUNS = {
    "analyse": ([VERSE], [{"candidates": OWN, "reference": OTHER, "sources": [OTHER]}]),
    "attribute": ([VERSE], [{"model": PROFILES}, {"model": "", "candidates": OWN, "window": 32}]),
    "hands": (["texts/Long.txt"], [{"parts": "1-420 421-840"}]),
    "verify": (
        [VERSE],
        [
            {"author": "Lucan", "model": PROFILES},
            {"model": "", "window": 32, "candidates": LUCAN[1:]},
        ],
    ),
    "surprise": (
        [VERSE],
        [{"reference": OTHER, "order": 4, "without_twins": True, "method": EACH}],
    ),
    "echoes": ([VERSE], [{"sources": [OTHER, "texts/Prose.txt"], "top": 1, "only": EACH}]),
    "scan": (
        [VERSE],
        [{"metre": "hexameter", "pattern": "D", "licence": "elision", "caesura": "penthemimeral"}],
    ),
    "rhythm": (["texts/Prose.txt"], [{}]),
    "tag": (["texts/Tagged.conllu"], [{"score": True, "model": "models/tagger.safetensors"}]),
    "read": ([VERSE], [{}]),
    "explain": (
        [VERSE],
        [
            {"model": NETWORK, "author": "Lucan", "top": 3, "seed": 1, "method": "occlusion"},
            {"method": "", "compare": True},
        ],
    ),
    "search": (
        [],
        [
            {"query": "arma", "within": [VERSE, "texts/Prose.txt"], "exact": True, "only": EACH},
            {
                "query": "et bellum",
                "only": "",
                "exact": False,
                "lemma": True,
                "near": 5,
                "limit": 3,
                "skip": 1,
            },
        ],
    ),
    "features": (ALL, [{**GRAMS, "sample": 300}, {"ngram": 1, "skip": "", "list": "et"}]),
    "compare": (
        ALL,
        [
            {**GRAMS, **LABELS, "sample": 300, "draws": 2, "seed": 1},
            {"ngram": "", "skip": "", "draws": "", "sample": "", "distance": EACH},
            *({"view": view} for view in ("tree", "consensus", "pca", "mds")),
            {"view": "zeta", "distance": "", "sample": 200},
            {
                "texts": [VERSE],
                "view": "rolling",
                "against": ALL[1:],
                "step": 100,
                "labels": "",
                "column": "",
            },
            {"texts": LUCAN, "step": "", "view": "zeta", "against": STATIUS},
        ],
    ),
    "classify": (
        ALL[1:],
        [
            {
                **GRAMS,
                **LABELS,
                "ignore_missing": True,
                "group": "none",
                "folds": 2,
                "seed": 1,
                "classifier": EACH,
            }
        ],
    ),
    "train additive": (ALL, [{"epochs": 1, "seed": 1, "encoding": EACH}]),
    "generate": (
        [],
        [
            {"author": "Cicero", "prompt": "arma", "lines": 1, "seed": 1, "form": "prose"},
            {"author": "Ovid", "lines": 2, "form": "elegiac"},
            {"form": "", "include": "amor", "grammar": 0, "allow_borrowing": True},
            {"lines": "", "words": 8, "temperature": 0.7, "guidance": 0.2},
        ],
    ),
    "fill": (
        [],
        [
            {
                "verse": "Arma virumque ... Troiae qui primus ab oris",
                "author": "Vergil",
                "top": 3,
                "metre": "hexameter",
            }
        ],
    ),
}
READING = {
    "passage": "1-40",
    "language": "latin",
    "form": "verse",
    "input_format": "text",
    "metres": "metres/own.txt",
}
RUNS["features"][1].append({"sample": "", **READING})
TAGGED = "1\tarma\tarma\tNOUN\t_\t_\t_\t_\t_\t_\n2\tcano\tcano\tVERB\t_\t_\t_\t_\t_\t_\n\n"


def test_the_runs_leave_out_no_option():
    for form in forms():
        tried = {name for options in RUNS[form.command][1] for name in options}
        own = {name for name, field in form.fields.items() if field.group != "reading"}
        assert own - tried == set(), form.command
    views = {options.get("view") for options in RUNS["compare"][1]}
    assert views >= set(form_of("compare").fields["view"].choices)


@pytest.fixture(scope="session")
def files(data, tmp_path_factory):
    """Three short texts each of Lucan and Statius, and a file of every other kind."""
    import varro
    from varro.models import shipped
    from varro.readers import load

    folder, tesserae = tmp_path_factory.mktemp("options"), data / "tesserae-latin"
    contents = {
        "texts/Prose.txt": " ".join(PROSE),
        "texts/Tagged.conllu": TAGGED,
        "labels/kinds.csv": "text,kind\n" + "".join(f"{name_of(t)},{name_of(t)[0]}\n" for t in ALL),
        "metres/own.txt": "metre twins: - u u - u u -\n",
    }
    for texts, name in ((LUCAN, "lucan.*.part.1.tess"), (STATIUS, "statius.theb*.part.1.tess")):
        verses = load(next(tesserae.rglob(name))).lines
        contents |= {id: "\n".join(verses[140 * n :][:140]) for n, id in enumerate(texts)}
    contents["texts/Long.txt"] = "\n".join(contents[id] for id in ALL)
    for id, content in contents.items():
        (folder / id).parent.mkdir(exist_ok=True)
        (folder / id).write_text(content, "utf-8")
    (folder / "models").mkdir()
    (folder / "models/tagger.safetensors").write_bytes(shipped("tagger").read_bytes())
    varro.train("profiles", *(folder / id for id in ALL), output=folder / PROFILES)
    return folder


@pytest.fixture(scope="session")
def uploaded(bench, files):
    for path in files.glob("*/*"):
        bench.upload(path, path.parent.name)


@pytest.fixture
def network(bench, uploaded, home):
    pytest.importorskip("captum", reason="needs varro[neural]")
    assert bench.run("train additive", ALL, epochs=1)["state"] == "done"
    next((home / "workbench/models").glob("Network*.safetensors")).rename(
        home / "workbench" / NETWORK
    )


def fill_in(page, field, value):
    control = page.locator(":is(.analysis, .side) .options").locator(f"[name={field.name}]")
    if field.many:
        menu = page.get_by_label(f"Choose {field.name}")
        menu.click()
        choose(page.get_by_role("group", name=field.name), value)
        menu.press("Escape")
    elif field.kind == "switch":
        control.set_checked(value)
    elif control.evaluate("(control) => control.tagName") == "SELECT":
        control.select_option(value)
    else:
        control.press("ControlOrMeta+a")  # in Firefox, fill adds to the number that is there
        control.press("Delete")
        control.fill(str(value))


def in_any_order(options):
    return {
        name: set(value) if isinstance(value, list) else value for name, value in options.items()
    }


@pytest.mark.parametrize("command", RUNS)
def test_every_option_is_run(page, bench, uploaded, request, command):
    if command == "explain":
        request.getfixturevalue("network")
    if command == "train additive":
        pytest.importorskip("torch", reason="needs varro[neural]")
    (texts, runs), fields = RUNS[command], form_of(command).fields
    if len(texts) == 1:
        visit(page, bench, "read", text=texts[0], command=command, layers="")
    else:
        visit(
            page,
            bench,
            "compare" if texts else command.replace("fill", "generate"),
            command=command,
        )
    page.locator(":is(.analysis, .side) .options").wait_for()
    page.evaluate("document.querySelector('.more')?.setAttribute('open', '')")
    filled = {}
    for options in runs:
        if (chosen := options.get("texts", len(texts) > 1 and not filled and texts)) is not False:
            choose(page.get_by_role("group", name="texts"), chosen)
        fixed = {name: value for name, value in options.items() if name in fields}
        varied = next((name for name, value in fixed.items() if value is EACH), None)
        for choice in fields[varied].choices if varied else [None]:
            for name, value in (fixed | {varied: choice} if varied else fixed).items():
                if filled.get(name) != value:
                    fill_in(page, fields[name], value)
                    filled[name] = value
            run(page)
            job = bench.ask("GET", f"jobs/{page.url.partition('job=')[2][:16]}")
            given = {
                name: value
                for name, value in filled.items()
                if value not in ("", fields[name].default)
            }
            assert in_any_order(job["options"]) == in_any_order(given)
            expect(page.locator(".headline")).not_to_be_empty()
            expect(page.locator(".drawing:not(:has(svg, canvas))")).to_have_count(0)
