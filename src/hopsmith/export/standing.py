"""Where a question stands, after the checks and after a person's review."""

from enum import StrEnum

from hopsmith.records import Record

ACCEPTED, EDITED = "accepted", "edited"  # what the report adds to a record's checks


class Standing(StrEnum):
    """An unverified question is one that a person edited, or that the checks could not judge."""

    VERIFIED = "verified"
    UNVERIFIED = "unverified"
    REJECTED = "rejected"


def standing(record: Record) -> Standing:
    """A rejection always wins, whether it came from the checks or from a person."""
    checks = record.checks
    if checks.verified is False or checks.results.get(ACCEPTED) is False:
        return Standing.REJECTED
    if checks.verified and not checks.results.get(EDITED):
        return Standing.VERIFIED
    return Standing.UNVERIFIED
