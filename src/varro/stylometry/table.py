"""The table that every analysis starts from: a row a text or sample, a column a feature."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from varro.errors import VarroError
from varro.report import Table
from varro.stylometry.texts import Item, distinct
from varro.support.arrays import Array, Floats
from varro.support.phrasing import some


@dataclass(frozen=True)
class FeatureTable:
    rows: Sequence[Item]
    features: Sequence[str]
    values: Floats
    ranked: bool = False  # frequencies in one unit, the commonest first

    @property
    def names(self) -> list[str]:
        return [row.name for row in self.rows]

    def keep(self, columns: Array) -> "FeatureTable":
        features = np.array(self.features, object)[columns].tolist()
        return replace(self, features=features, values=self.values[:, columns])

    def select(self, rows: Sequence[Item]) -> "FeatureTable":
        """The rows with these entries' names."""
        places = {name: i for i, name in enumerate(self.names)}
        return replace(self, rows=rows, values=self.values[[places[row.name] for row in rows]])

    def comparable(self, warnings: list[str]) -> "FeatureTable":
        """Without the features that tell no rows apart, and with no empty cell.

        A feature that over a tenth of the rows lack is dropped; other gaps take the mean.
        """
        lacking = np.isnan(self.values).mean(axis=0)
        partial = self.keep((lacking > 0.1) & (lacking < 1)).features
        if partial:
            warnings.append(f"Left out, because they do not apply to every text: {some(partial)}.")
        # If none is usable, the most widely shared show which rows are the odd ones.
        least = lacking.min(initial=1)
        table = self.keep(lacking <= max(0.1, least))
        empty = np.isnan(table.values).sum(axis=1)
        allowed = len(table.features) / 2 if least <= 0.1 else 0
        if unlike := [*compress(table.names, empty > allowed)]:
            raise VarroError(
                f"Most of these features do not apply to {some(unlike, 3)}, which may be in "
                "another metre. Leave it out, or choose another --set."
            )
        if gaps := [*compress(table.names, empty)]:
            warnings.append(f"A feature that a text lacks is given the mean, in: {some(gaps, 3)}.")
        values = np.where(np.isnan(table.values), np.nanmean(table.values, axis=0), table.values)
        table = replace(table, values=values).keep(np.ptp(values, axis=0) > 1e-12)
        if not table.features:
            raise VarroError(
                "No feature applies to all these texts and differs between them. Try another --set."
            )
        return table

    def block(self, title: str, caption: str = "", terminal_rows: int = 20) -> Table:
        """As a report shows it. The feature names stay distinct from the first column's."""
        columns = named_columns("text", self.names, self.features, self.values.T)
        fits = self.values.size <= 200_000
        return Table("features", columns, title, caption, terminal_rows=terminal_rows, in_page=fits)


def named_columns(
    heading: str, first: Sequence[str], names: Iterable[str], columns: Iterable[Any]
) -> dict[str, Any]:
    return dict(zip(distinct([heading, *names]), [first, *columns], strict=True))


def side_by_side(tables: Sequence[FeatureTable]) -> FeatureTable:
    if len(tables) == 1:
        return tables[0]
    features = distinct(name for table in tables for name in table.features)
    return FeatureTable(tables[0].rows, features, np.hstack([table.values for table in tables]))


def z_scores(values: Floats, reference: Floats | None = None) -> Floats:
    """Standard deviations from the mean of ``reference``; 0 for a feature constant there."""
    reference = values if reference is None else reference
    deviation = reference.std(axis=0, ddof=1)
    return (values - reference.mean(axis=0)) / np.where(deviation > 1e-12, deviation, np.inf)
