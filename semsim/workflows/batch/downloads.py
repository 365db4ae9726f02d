"""Fetches what a detected language needs. If that fails, only its rows go without a score."""

import cachetools

from semsim import resources
from semsim.errors import ResourceError
from semsim.lang import registry
from semsim.pipeline.scoring.models import Model, routing
from semsim.workflows.batch.work import NOT_DOWNLOADED

_SECONDS_UNTIL_RETRIED = 600
"""A failed download is not tried again for each chunk."""


class Downloads:
    """The downloads of one run."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._ready: set[str] = set()
        self._failures = cachetools.TTLCache[str, str](
            len(resources.CATALOGUE), _SECONDS_UNTIL_RETRIED
        )

    def fault(self, language: str) -> str:
        """Fetch what rows in these detected languages need. Return why that failed, or "".

        A failure for the model's own languages is not caught here, and so ends the run.
        """
        if not language or language in self._ready:
            return ""
        names = routing.for_languages(self._model, language).pipeline.downloads
        failure = self._fetch([resources.CATALOGUE[name] for name in names])
        if not failure:
            self._ready.add(language)
            return ""
        return (
            f"{NOT_DOWNLOADED} It is in {registry.titles(registry.chosen(language))}. {failure} "
            f"Run `semsim resources fetch --language {language}` with a network, or add "
            "`--from FOLDER` to it, and then run this again."
        )

    def _fetch(self, needed: list[resources.Resource]) -> str:
        """Download those that are missing, and return the reason for the first failure."""
        for resource in needed:
            failure = self._failures.get(resource.name)
            if failure and not resources.locate(resource):
                return failure
        for resource in resources.announce(needed):
            try:
                resources.fetch(resource)
            except ResourceError as error:
                what_and_why = " ".join(str(error).splitlines()[:2])
                self._failures[resource.name] = what_and_why
                return what_and_why
        return ""
