import pickle

from engine.problem import ArcadeError, cause


def test_a_cause_that_is_cut_short_says_so():
    assert cause(ValueError("x" * 400)) == "x" * 400
    assert cause(ValueError("x" * 401)) == "x" * 399 + "…"


def test_an_error_reads_plainly_and_can_cross_to_another_process():
    error = pickle.loads(pickle.dumps(ArcadeError("diverged", tick=3)))
    assert (error.kind, error.values, str(error)) == ("diverged", {"tick": 3}, "diverged, tick: 3")
