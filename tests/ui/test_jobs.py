import pytest
from streamlit.testing.v1 import AppTest

from tests.ui.pages import run


def running_job(seconds):
    from types import SimpleNamespace

    from semsim.runtime.time_left import Estimate
    from semsim.ui import jobs

    estimator = SimpleNamespace(estimate=Estimate(seconds, is_on_the_large_network=True))
    jobs._jobs()["made up"] = SimpleNamespace(
        done=10, total=90, is_running=True, is_cancelled=False, cancel=print, estimator=estimator
    )
    jobs.show(SimpleNamespace(id="made up"), load_model=None, is_cancelled=False)
    del jobs._jobs()["made up"]


@pytest.mark.parametrize(
    ("minutes", "is_fast", "names_fast_mode"),
    [(25, False, True), (25, True, False), (9, False, False)],
)
def test_a_running_job_shows_the_time_left(minutes, is_fast, names_fast_mode):
    app = AppTest.from_function(running_job, args=(60 * minutes,), default_timeout=300)
    app.session_state["fast"] = is_fast
    run(app)
    (bar,) = app.get("progress")
    assert bar.proto.text == f"Scored 10 of 90 rows, about {minutes} minutes left"
    assert any("*Fast mode*" in caption.value for caption in app.caption) == names_fast_mode
