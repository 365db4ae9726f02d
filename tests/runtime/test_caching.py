from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from semsim.runtime.caching import cached_property


def test_two_objects_work_out_their_property_at_the_same_time_and_once():
    meeting = Barrier(2, timeout=10)

    class Visitor:
        @cached_property
        def place(self):
            return meeting.wait()

    visitors = [Visitor(), Visitor()]
    with ThreadPoolExecutor(2) as threads:
        places = list(threads.map(lambda visitor: visitor.place, visitors))
    assert sorted(places) == [0, 1] and [visitor.place for visitor in visitors] == places
