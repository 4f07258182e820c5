"""Attribution on the split and windows of Nagy (2022): how often the nearest author is right.

Only the nine poets' training blocks make the profiles, so no test line has a part in them.
Beside Varro is a logistic regression on single lines, with and without the names, spelling and
punctuation that Varro refuses to use.
"""

import time
from functools import partial
from itertools import pairwise

import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.neural import nagy_split
from varro.authorship.learning.counting import count_units, in_common_columns, in_metres
from varro.authorship.learning.profiles import CountedWork, build_profiles
from varro.authorship.learning.sets import SETS
from varro.authorship.learning.weights import Scorer
from varro.document import Document
from varro.features.tally import Tally
from varro.features.words import classify
from varro.readers import parse

LINES = (64, 16, 8)


def passage(work, block):
    text = "\n".join(f"<{i}> {work.lines[i].text}" for i in block)
    return parse(text, language="latin", form="verse", input_format="tess")


def with_varro(works):
    """The authors, and for each length of window the scores of each work's test lines."""
    metres = SETS["latin-verse"].metres
    texts = (Document(passage(work, np.concatenate(work.training))) for work in works)
    units, features = in_common_columns(
        (count_units(text, np.zeros(len(text.form_of_word), bool), metres) for text in texts), 4
    )
    counted = [CountedWork(w.author, w.title, "", its) for w, its in zip(works, units, strict=True)]
    weights = Scorer(build_profiles("latin", "verse", metres, counted, features)).weights()

    def line_scores(text):
        tally, edges = Tally(text, in_metres(text, metres)), text.passage.line_starts
        found = tally.find_all(features)
        sums = weights.sums(lambda t: tally.count(found[t], edges), tally.sizes(metres, edges))
        return weights.scores(sums, 1).total

    scores = [line_scores(Document(passage(work, work.test))) for work in works]
    return weights.authors, dict.fromkeys(LINES, scores)


def without_names_or_editors(text):
    words = [word.letters + word.enclitic for word in classify(text.words, text.work.language)]
    return [" ".join(words[a:b]) for a, b in pairwise(text.line_starts)]


def with_regression(works, spell):
    lines = [line for work in works for line in spell(passage(work, range(len(work.lines))))]
    places = [" ".join(w.sy or "0" for w in line.words) for work in works for line in work.lines]
    count = {"min_df": 3, "dtype": np.float32}
    features = hstack(
        [
            CountVectorizer(analyzer="char", ngram_range=(3, 4), **count).fit_transform(lines),
            CountVectorizer(token_pattern=r"\S+", **count).fit_transform(lines),
            CountVectorizer(ngram_range=(1, 2), **count).fit_transform(places),
        ],
        format="csr",
    )
    author = np.repeat([work.author for work in works], [len(work.lines) for work in works])
    test = np.concatenate([np.isin(np.arange(len(work.lines)), work.test) for work in works])
    model = LogisticRegression(C=0.05, class_weight="balanced", max_iter=300)
    model.fit(features[~test], author[~test])
    ends = np.cumsum([len(work.test) for work in works])
    scores = np.split(model.predict_log_proba(features[test]), ends[:-1])
    return list(model.classes_), dict.fromkeys(LINES, scores)


def main():
    works = nagy_split.works()
    methods = {
        "Varro": with_varro,
        "Regression on the raw text": partial(with_regression, spell=lambda text: text.lines),
        "Regression, restricted": partial(with_regression, spell=without_names_or_editors),
    }
    for name, method in methods.items():
        start = time.process_time()
        authors, scores = method(works)
        figures = []
        for lines in LINES:
            right = [
                authors[own[first : first + lines].sum(0).argmax()] == work.author
                for work, own in zip(works, scores[lines], strict=True)
                for first in nagy_split.window_starts(range(len(work.test)), lines)
            ]
            figures.append(f"{np.mean(right):.1%} at {lines} lines")
        print(f"{name}: {', '.join(figures)}; {time.process_time() - start:.0f} s")


if __name__ == "__main__":
    main()
