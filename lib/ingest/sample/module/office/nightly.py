"""Runs at midnight."""

from office.desk import close_bay
from office.ledger import Ledger

BAYS = range(1, 13)


def main():
    ledger = Ledger()
    for bay in BAYS:
        close_bay(ledger, bay)


if __name__ == "__main__":
    main()
