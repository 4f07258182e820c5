import pytest

CASES = {"a": "Nom", "am": "Acc"}


@pytest.fixture(scope="session")
def treebank():
    """Makes CoNLL-U of sentences such as "Puella rosam amat." from stems of nouns and verbs."""

    def treebank(nouns, verbs):
        sentences = []
        for n, (subject, thing) in enumerate((a, b) for a in nouns for b in nouns if a != b):
            verb = verbs[n % len(verbs)]
            rows = [
                (f"{stem}{ending}", f"{stem}a", "NOUN", f"Case={case}|Number=Sing")
                for stem, (ending, case) in zip((subject, thing), CASES.items(), strict=True)
            ]
            rows.insert(n % 3, (f"{verb}at", f"{verb}o", "VERB", "Number=Sing|VerbForm=Fin"))
            rows.append((".", ".", "PUNCT", "_"))
            sentences += [
                f"{number}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t_\t_\t_\t_\n"
                for number, (form, lemma, upos, feats) in enumerate(rows, 1)
            ] + ["\n"]
        return "".join(sentences)

    return treebank
