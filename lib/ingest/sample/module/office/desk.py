"""What a clerk can ask for."""

from office.ledger import Ledger
from office.printing import print_label, print_manifest

SORT_COLUMNS = {"name": "label", "destination": "city", "heaviest": "mass DESC"}


def replace_label(ledger: Ledger, label, printer):
    """Prints a torn label again, on the printer nearest to the crate."""
    return print_label(ledger.find(label), printer.strip())


def stock_report(ledger: Ledger, bay, sort):
    crates = ledger.in_bay(bay, SORT_COLUMNS.get(sort, "label"))
    return "\n".join(f"{crate.label}\t{crate.city}\t{crate.mass}" for crate in crates)


def close_bay(ledger: Ledger, bay):
    """Prints the papers for everything that leaves a bay in the morning."""
    crates = ledger.in_bay(bay, "city")
    for crate in crates:
        print_label(crate)
    print_manifest(crates)
