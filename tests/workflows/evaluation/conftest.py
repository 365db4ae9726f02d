import pandas as pd
import pytest

import semsim
from tests.samples import PLANTED_HEADER, planted


@pytest.fixture(scope="session")
def evaluation():
    frame = pd.DataFrame(planted(), columns=PLANTED_HEADER)
    return semsim.evaluate(frame, systems=["weak", "steady"], by="topic")
