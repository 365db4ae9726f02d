from collections import Counter

from semsim.workflows.alignments.aligning import language_warnings


def test_pairs_that_were_detected_unlike_the_rest_get_a_remedy():
    (warning,) = language_warnings(Counter({"": 9}), Counter({"en,fr": 7, "": 2}))
    assert warning.startswith("2 of 9 pairs were not read as English against French")
    assert 'language="en,fr"' in warning


def test_a_uniform_or_an_evenly_mixed_file_gets_no_warning():
    assert not language_warnings(Counter({"": 4}), Counter({"en,fr": 4}))
    assert not language_warnings(Counter({"": 4}), Counter({"en,fr": 2, "de": 2}))
