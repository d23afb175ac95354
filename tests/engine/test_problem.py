from engine.problem import cause


def test_a_cause_that_is_cut_short_says_so():
    assert cause(ValueError("x" * 300)) == "x" * 300
    assert cause(ValueError("x" * 301)) == "x" * 299 + "…"
