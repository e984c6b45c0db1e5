"""The errors that Hopsmith raises on purpose."""


class HopsmithError(Exception):
    """Bad input or a missing resource. The message names the cause and the next step."""


class NoQuestionsError(HopsmithError):
    """The documents were read, but no question passed the checks."""
