"""The record of every crate in the depot."""

import sqlite3
from dataclasses import dataclass

DATABASE = "depot.db"


@dataclass
class Crate:
    label: str
    city: str
    mass: int


class Ledger:
    def __init__(self, path=DATABASE):
        self.connection = sqlite3.connect(path)

    def find(self, label):
        query = "SELECT label, city, mass FROM crate WHERE label = ?"
        row = self.connection.execute(query, (label,)).fetchone()
        if row is None:
            raise LookupError(f"There is no crate {label}.")
        return Crate(*row)

    def in_bay(self, bay, order):
        """The crates that stand in a bay, sorted by the column `order`."""
        query = f"SELECT label, city, mass FROM crate WHERE bay = ? ORDER BY {order}"
        rows = self.connection.execute(query, (bay,))
        return [Crate(*row) for row in rows]
