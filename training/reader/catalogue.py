"""Every source of examples, by the name that the recipes use, with the data that it reads."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from corpora.datasets import DATA, ROOT
from training.claims import fact_checks, replies, scenarios, written
from training.claims import natural as natural_claims
from training.claims import sources as claims
from training.reader import (
    inference,
    natural,
    parallel,
    sources,
    templates,
    translations,
    unlabelled,
)
from training.reader.example import Source


class Entry(NamedTuple):
    """A source of examples, and the data on which they depend."""

    source: Source
    data: list[Path]
    """The files that it reads. A file's name may be a pattern."""


_STSB = [DATA / "stsb/*"]
_TRANSLATED_STSB = [DATA / "stsb-multi/*", *_STSB]
_PAWS = [DATA / "paws/*"]
_DEMETR = [DATA / "demetr/*"]
_COUNTERFACTUALS = [DATA / "counterfactual-nli/*"]
_MULTIMWA = [DATA / "multimwa/*"]
_ISTS = [DATA / "ists2016/train/*", *_STSB]
_MQM_2020 = [DATA / "natural/mqm-*"]
_MQM_2023 = [DATA / "more/mqm23-*"]
_REVISIONS = [DATA / "natural/arxiv-edits.*", DATA / "natural/iterater.*"]
_RAGTRUTH = [DATA / "natural/ragtruth.*"]
_FACT_CHECKS = [DATA / "more/claims.*"]
_NLI = [DATA / "more/wikipedia-nli.*"]
_PARALLEL = [DATA / "more/parallel.*"]
_PARAPHRASES = [*_STSB, *_DEMETR, *_MQM_2020, *_MULTIMWA, *_COUNTERFACTUALS]
_REWORDINGS = [ROOT / "corpora/rewordings/*.tsv"]
_CLAIM_TABLES = [ROOT / "training/claims/*.tsv"]
_REPLIES = [ROOT / "corpora/written/replies-*.txt"]

_PAIRS = {
    "stsb": Entry(sources.stsb, _STSB),
    "paws": Entry(sources.paws, _PAWS),
    "demetr": Entry(sources.demetr, _DEMETR),
    "counterfactuals": Entry(sources.counterfactuals, _COUNTERFACTUALS),
    "word-links": Entry(sources.word_links, _MULTIMWA),
    "phrase-links": Entry(sources.phrase_links, _ISTS),
    "edited-paraphrases": Entry(sources.generated, _PARAPHRASES),
    "details": Entry(sources.details, _DEMETR + _MQM_2020),
    "rewordings": Entry(sources.written, _REWORDINGS),
    "hard-rewordings": Entry(sources.written_hard, _REWORDINGS),
    "contracts": Entry(sources.contracts, _REWORDINGS),
    "small-changes": Entry(sources.small_changes, _REWORDINGS),
    "written-pairs": Entry(templates.pairs, [ROOT / "corpora/written/pairs-*.tsv"]),
    "mqm": Entry(natural.mqm, _MQM_2020),
    "mqm-disputed": Entry(natural.mqm_disputed, _MQM_2020),
    "mqm-peers": Entry(partial(natural.mqm_peers, year=2020), _MQM_2020),
    "mqm-peers-disputed": Entry(partial(natural.mqm_peers_disputed, year=2020), _MQM_2020),
    "mqm-2023": Entry(partial(natural.mqm_peers, year=2023), _MQM_2023),
    "mqm-2023-disputed": Entry(partial(natural.mqm_peers_disputed, year=2023), _MQM_2023),
    "revisions": Entry(natural.revisions, _REVISIONS),
    "nli-pairs": Entry(inference.nli_pairs, _NLI),
    "semantoneg": Entry(inference.semantoneg, [DATA / "more/semantoneg.*"]),
    "unlabelled": Entry(
        unlabelled.pairs, [DATA / "more/unlabelled-pairs.*", *_REVISIONS, *_MULTIMWA]
    ),
}
_CLAIMS = {
    "ragtruth": Entry(natural_claims.ragtruth, _RAGTRUTH),
    "ragtruth-balanced": Entry(natural_claims.ragtruth_balanced, _RAGTRUTH),
    "ragtruth-sentences": Entry(natural_claims.ragtruth_sentences, _RAGTRUTH),
    "edited-summaries": Entry(natural_claims.edited_summaries, _RAGTRUTH),
    "excerpts": Entry(claims.excerpted, _RAGTRUTH),
    "defacto": Entry(natural_claims.defacto, [DATA / "natural/defacto.*"]),
    "begin": Entry(fact_checks.begin, _FACT_CHECKS),
    "bump": Entry(fact_checks.bump, _FACT_CHECKS),
    "expertqa": Entry(fact_checks.expertqa, _FACT_CHECKS),
    "factcg": Entry(fact_checks.factcg, _FACT_CHECKS),
    "fever-symmetric": Entry(fact_checks.fever_symmetric, _FACT_CHECKS),
    "fool-me-twice": Entry(fact_checks.fool_me_twice, _FACT_CHECKS),
    "frank": Entry(fact_checks.frank, _FACT_CHECKS),
    "nli-claims": Entry(inference.nli_claims, _NLI),
    "one-way-pairs": Entry(claims.edited_pairs, _PARAPHRASES + _REWORDINGS + _PAWS),
    "one-way-links": Entry(claims.one_way_links, _MULTIMWA + _ISTS),
    "reports": Entry(claims.reports, _CLAIM_TABLES),
    "subjects": Entry(scenarios.subjects, []),
    "quoted": Entry(scenarios.quoted, []),
    "arithmetic": Entry(scenarios.arithmetic, []),
    "right-sentences": Entry(written.right_sentences, _REPLIES),
    "wrong-sentences": Entry(written.wrong_sentences, _REPLIES),
    "right-sums": Entry(written.right_sums, _REPLIES),
    "wrong-sums": Entry(written.wrong_sums, _REPLIES),
}
_ANSWERS = {
    "evouna": Entry(natural_claims.evouna, [DATA / "natural/evouna.*"]),
    "nq301": Entry(natural_claims.nq301, [DATA / "nq301/*"]),
    "short-answers": Entry(replies.written_replies, _CLAIM_TABLES),
    "graded-answers": Entry(written.graded_answers, [ROOT / "corpora/written/answers*.txt"]),
}
_TRANSLATIONS = {
    "mqm-german": Entry(translations.mqm_sources, _MQM_2020),
    "mqm-german-disputed": Entry(translations.mqm_sources_disputed, _MQM_2020),
    "mqm-german-2023": Entry(translations.mqm_2023_sources, _MQM_2023),
    "mqm-chinese": Entry(translations.mqm_chinese_sources, _MQM_2020 + _MQM_2023),
    "stsb-translated": Entry(translations.stsb_translated, _TRANSLATED_STSB),
    "paws-translated": Entry(translations.paws_translated, _PAWS),
    "demetr-sources": Entry(translations.demetr_sources, _DEMETR),
    "edited-translations": Entry(translations.edited_translations, _TRANSLATED_STSB + _MQM_2020),
    "interface": Entry(translations.interface_strings, [ROOT / "training/reader/interface.tsv"]),
    "swissgov": Entry(translations.swissgov, [DATA / "natural/swissgov.*"]),
    "false-friends": Entry(templates.translations, [ROOT / "corpora/written/translations.tsv"]),
    "parallel": Entry(parallel.translations, _PARALLEL),
    "parallel-edited": Entry(parallel.edited_translations, _PARALLEL),
}
SOURCES = _PAIRS | _CLAIMS | _ANSWERS | _TRANSLATIONS
