"""With no language named, each pair goes to the model for its own languages."""

import pytest

import semsim
from semsim import resources
from semsim.errors import ResourceError, SemsimWarning
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import routing
from semsim.render.report import report
from semsim.workflows import batch, tables
from semsim.workflows.batch.processes import ProcessExecutor
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.saved.job import Job

ENGLISH = ("The train leaves at nine.", "The train leaves at ten.")
RUSSIAN = ("Собака спит в саду.", "The dog is sleeping in the garden.")
KOREAN = ("개가 정원에서 자고 있다.", "The dog is sleeping in the garden.")


def test_a_translation_scores_as_if_its_languages_were_named():
    result = semsim.compare(*RUSSIAN, fast=True)
    assert result.score > 4
    assert result.languages == {"a": "ru", "b": "en"}
    assert result.to_dict() == semsim.compare(*RUSSIAN, language="ru,en").to_dict()
    assert not result.warnings


def test_english_is_read_as_if_it_were_named():
    named = semsim.compare(*ENGLISH, language="en", fast=True)
    assert semsim.compare(*ENGLISH, fast=True).to_dict() == named.to_dict()


@pytest.mark.parametrize(
    ("name", "language", "choice"),
    [
        (None, None, "ru,en"),
        ("support", None, "ru,en"),
        ("answer", None, "ru,en"),
        ("multilingual", None, "ru,en"),
        (None, "auto,de", "ru,de"),
        ("reader", "auto", "ru,en"),
        ("reader", None, ""),
        ("ukp", None, ""),
        ("contextual", "auto", ""),
        (None, "en", ""),
        (None, "de", ""),
    ],
)
def test_which_models_detect(name, language, choice):
    assert routing.detected(models.load(name, language), *RUSSIAN) == choice


def test_a_loaded_model_goes_on_detecting_until_a_language_is_named():
    model = semsim.load_model(fast=False)
    assert routing.detected(semsim.load_model(model, fast=True), *RUSSIAN) == "ru,en"
    assert routing.detected(semsim.load_model(model, language="en"), *RUSSIAN) == ""


def test_a_row_scores_the_same_alone_in_a_mixed_file_and_from_the_cache():
    pairs = [ENGLISH, RUSSIAN, ENGLISH[::-1], RUSSIAN[::-1]]
    alone = [semsim.compare(*pair, fast=True).score for pair in pairs]
    for _ in ("scored", "cached"):
        scored = semsim.score(pairs, fast=True, jobs=1)
        assert scored.semsim_score.tolist() == pytest.approx(alone)
        assert scored.semsim_language.tolist() == ["en", "ru,en", "en", "en,ru"]
    assert "semsim_language" not in semsim.score([ENGLISH], fast=True)
    with pytest.warns(SemsimWarning, match="another language"):
        assert semsim.score([RUSSIAN], fast=True, language="en").semsim_score[0] < 2


def test_an_evaluation_counts_its_languages_and_signs_for_both_models():
    evaluation = semsim.evaluate([ENGLISH, RUSSIAN, ENGLISH[::-1]], fast=True, jobs=1)
    assert evaluation.to_dict()["languages"] == {"en": 2, "ru,en": 1}
    assert "2 rows in English, 1 row in Russian against English" in str(evaluation)
    assert "model:reader@" in evaluation.signature
    assert "model:multilingual@" in evaluation.signature
    assert evaluation.to_frame().semsim_language.tolist() == ["en", "ru,en", "en"]


def test_links_are_scored_in_the_detected_languages():
    scores = semsim.evaluate_links([("красные машины", "red cars")], ["0-0 1-1"], fast=True)
    assert scores.languages == {"ru,en": 1}
    assert scores.systems["semsim"]["aer"] == 0


@pytest.fixture
def attempts(monkeypatch):
    """Makes the Korean parser missing and impossible to fetch, and lists the tries."""
    tried = []
    locate = resources.store.locate

    def locate_others(resource):
        return None if resource.name == "parser-ko" else locate(resource)

    def fail(resource, *_):
        tried.append(resource.name)
        raise ResourceError("It is missing.\nThere is no network.")

    for module in (resources, resources.store):
        monkeypatch.setattr(module, "locate", locate_others)
        monkeypatch.setattr(module, "fetch", fail)
    return tried


def test_a_row_whose_download_fails_is_unscored_and_not_cached(attempts, tmp_path):
    work = batch.Work(models.load(fast=True))
    items = [batch.BatchItem(*pair) for pair in [KOREAN, *[ENGLISH] * batch.CHUNK_PAIRS, KOREAN]]
    cache = batch.Cache(tmp_path / "cache.sqlite")
    first, *english, last = batch.run(work, items, batch.Execution(1, caches=[cache]))
    assert first.score is None
    assert last.score is None
    assert "There is no network" in first.note
    assert "semsim resources fetch --language ko,en" in first.note
    assert all(result.score is not None for result in english)
    assert attempts == ["parser-ko"]
    assert not cache.find({work.key(items[0]): items[0]})


def test_an_evaluation_names_the_failed_download(attempts):
    evaluation = semsim.evaluate([ENGLISH, KOREAN], fast=True, jobs=1, fail_under=0)
    assert any("Row 2" in warning and "ko,en" in warning for warning in evaluation.warnings)
    assert not evaluation.passed


def test_workers_are_sent_nothing_to_download(attempts):
    executor = ProcessExecutor(batch.Work(models.load(fast=True)), 2, is_polite=False)
    (item,) = executor._after_fetching([batch.BatchItem(*KOREAN, language="ko,en")])
    assert "There is no network" in item.fault


def test_a_saved_analysis_keeps_each_rows_languages():
    model = models.load(fast=True)
    table = tables.read_table([ENGLISH, RUSSIAN])
    saved = SavedAnalysis.create(
        table, tables.resolve(table, tables.Request("audit"), model), model
    )
    Job(saved).wait()
    audit = SavedAnalysis(saved.id).audit()
    assert [record.pairs[0].result.language for record in audit.records] == ["", "ru,en"]
    page = report(audit, saved.about().load_model(), saved.marks())
    assert "1 row in Russian against English" in page
    saved.delete()


def test_a_feature_that_a_rows_languages_lack_is_left_empty():
    scored = semsim.score([ENGLISH, RUSSIAN], fast=True, features="all", jobs=1)
    english, russian = (row for _, row in scored.select_dtypes(float).iterrows())
    assert english.notna().all()
    assert 1 < russian.notna().sum() < len(russian)
