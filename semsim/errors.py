"""Errors that a user can put right. Each message names the remedy."""


class SemsimError(Exception):
    """Base of all errors that semsim raises on purpose."""


class InputError(SemsimError, ValueError):
    """A text, file or option cannot be used as given."""


class ResourceError(SemsimError):
    """A language resource or an optional package is missing or damaged."""


class ModelError(SemsimError):
    """A model cannot be found, read or trained."""


class SemsimWarning(UserWarning):
    """The work goes on, but the user should know something about its result."""
