"""Plato's dialogues in two groups, with no labels: python -m benchmarks.rhythm.plato"""

import numpy as np
from scipy.cluster import hierarchy
from scipy.stats import zscore

from training.works import works
from varro.document import Document
from varro.features.measures import WHOLE
from varro.features.rhythm import rhythmical

FEWEST_WORDS = 4000


def groups(names, table):
    """Ward's method on standard scores."""
    tree = hierarchy.linkage(zscore(table), "ward")
    group = hierarchy.fcluster(tree, 2, "maxclust")
    return ", ".join(np.array(names)[group == np.bincount(group)[1:].argmin() + 1])


def main():
    texts = {
        work.title: Document(passage)
        for work in works("greek")
        if work.author == "Plato" and work.is_secure and work.title != "Letters"
        if len((passage := work.load()).word_ids) >= FEWEST_WORDS
    }
    print(f"Of {len(texts)} dialogues, the smaller group is:")
    rows = [
        {name: one.values(text.passage, [WHOLE])[0] for name, one in rhythmical(text).items()}
        for text in texts.values()
    ]
    for title, prefix in (("endings", "ending"), ("hiatus", "hiatus"), ("both", "")):
        table = [[value for name, value in row.items() if name.startswith(prefix)] for row in rows]
        print(f"  by {title}: {groups(list(texts), table)}")


if __name__ == "__main__":
    main()
