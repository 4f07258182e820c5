"""Cross-validation that keeps the parts of a work, or of an author, on one side."""

from collections.abc import Hashable, Sequence

import numpy as np

from varro.catalogue.authors import author_and_work, canonical_author, same_author
from varro.errors import VarroError
from varro.stylometry.texts import Item
from varro.support.arrays import Array, Ints
from varro.support.phrasing import counted, some

USUAL_FOLDS = 5


def groups(entries: Sequence[Item], by: str, copies: Sequence[tuple[int, int]]) -> Ints:
    """A number for each entry. Those that share one stay together.

    A column of the label file overrules what the files' names say.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    if by == "none":
        return np.arange(len(entries))
    if by not in ("work", "author") and not any(by in entry.cells for entry in entries):
        raise VarroError(
            f"There is no --group '{by}'. Choose work, author, none or a column of the label file."
        )
    keys = [_key(entry, by) for entry in entries]
    if unknown := [entry.name for entry, key in zip(entries, keys, strict=True) if key is None]:
        raise VarroError(
            f"Varro cannot tell the {by} of {some(unknown, 3)}. Give it in a column '{by}' of the "
            "label file" + (", or name the files Author_Title." if by == "author" else ".")
        )
    first: dict[Hashable, int] = {}
    links = [(i, first.setdefault(key, i)) for i, key in enumerate(keys)]
    links += copies  # whatever its name, a copy goes where its text goes
    graph = coo_array((np.ones(len(links)), np.array(links).T), (len(keys), len(keys)))
    return connected_components(graph, directed=False)[1]


def assign(
    labels: Array, groups: Ints, by: str, folds: int | None, seed: int, warnings: list[str]
) -> Ints:
    """Each text's fold. Every fold gets its share of each class, as far as the groups allow."""
    from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

    group_counts = {
        label: len({*groups[labels == label]}) for label in dict.fromkeys(labels.tolist())
    }
    smallest = min(group_counts, key=group_counts.__getitem__)
    count, unit = group_counts[smallest], "text" if by == "none" else by
    has = f"The class '{smallest}' has only {counted(count, unit)}"
    if count < (folds or 2):
        remedies = [f"Label more {unit}s", "leave the class out"]
        remedies += [f"give --folds {count}"] if count > 1 else []
        remedies += [f"let one {by} stand on both sides with --group none"] if by != "none" else []
        raise VarroError(
            f"{has}: too small to fold, since each of {folds or 'two or more'} folds needs one. "
            f"{', '.join(remedies[:-1])}, or {remedies[-1]}."
        )
    if folds is None and count < USUAL_FOLDS:
        warnings.append(f"{has}, too few for {USUAL_FOLDS} folds, so there are {count}.")
    kind = StratifiedKFold if by == "none" else StratifiedGroupKFold
    splitter = kind(folds or min(count, USUAL_FOLDS), shuffle=True, random_state=seed)
    splits = splitter.split(labels, labels, None if by == "none" else groups)
    assigned = np.zeros(len(labels), int)
    for fold, (_, test) in enumerate(splits):
        assigned[test] = fold
    for label in group_counts:
        if len({*assigned[labels == label]}) == 1:
            raise VarroError(
                f"The class '{label}' is too small to fold: its {unit}s, which hold other "
                "classes too, all fell in one fold. Label more, or try another --seed."
            )
    return np.unique(assigned, return_inverse=True)[1]


def one_author_classes(entries: Sequence[Item]) -> list[str]:
    """A warning of classes that could be known by their author's hand alone."""
    authors: dict[str, set[Hashable]] = {}
    for entry in entries:
        authors.setdefault(str(entry.label), set()).add(_key(entry, "author"))
    sole = [
        f"'{label}'"
        for label, (author, *others) in authors.items()
        if isinstance(author, str) and not others and not same_author(author, label)
        if sum(author in its for its in authors.values()) == 1
    ]
    warning = (
        f"Every text labelled {some(sole)} is by one author, who is in no other class. The "
        "classifier may have learnt that author's hand, and fail on another's."
    )
    return [warning] if sole else []


def _key(entry: Item, by: str) -> Hashable:
    cells = entry.cells
    author = cells.get("author") or entry.author or ""
    if by == "author" and "author" not in cells and same_author(author, entry.label or ""):
        author = author_and_work(entry.name)[0] or author  # as in prose/Caesar_BG.txt
    author = canonical_author(author).casefold()
    if by == "work":
        return author, (cells.get("work") or entry.work).casefold()
    return (author if by == "author" else cells.get(by, "").casefold()) or None
