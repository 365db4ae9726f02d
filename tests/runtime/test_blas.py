import numpy  # noqa: F401  (it loads BLAS)
from threadpoolctl import threadpool_info, threadpool_limits

from semsim.runtime.blas import one_blas_thread


def threads():
    return min(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")


def test_the_limit_holds_until_the_last_of_two_overlapping_users_leaves():
    first, second = one_blas_thread(), one_blas_thread()
    with threadpool_limits(2, "blas"):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert threads() == 1
        second.__exit__(None, None, None)
        assert threads() == 2
