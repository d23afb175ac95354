import errno
import pickle
import sqlite3
import tomllib

import pytest

from engine.language import Translator
from engine.problem import ArcadeError, cause
from games.errors import InputError


def test_a_cause_that_is_cut_short_says_so():
    assert str(cause(ValueError("x" * 400))) == "x" * 400
    assert str(cause(ValueError("x" * 401))) == "x" * 399 + "…"


def test_an_error_reads_plainly_and_can_cross_to_another_process():
    error = pickle.loads(pickle.dumps(ArcadeError("diverged", tick=3)))
    assert (error.kind, error.values, str(error)) == ("diverged", {"tick": 3}, "diverged, tick: 3")


def raised(work):
    with pytest.raises((ValueError, sqlite3.Error)) as caught:
        work()
    return caught.value


TOO_LONG = InputError("cause.name-length", most=16)


@pytest.mark.parametrize(
    ("error", "english", "chinese"),
    [
        (TOO_LONG, "a name has 1 to 16 characters", "名字须为 1 到 16 个字"),
        (
            InputError("cause.in-field", field="x", cause=TOO_LONG),
            "x: a name has 1 to 16 characters",
            "x：名字须为 1 到 16 个字",
        ),
        (OSError(errno.ENOSPC, "No space"), "No space left on device", "磁盘空间不足"),
        (
            OSError(errno.EMFILE, "Too many open files"),
            "Too many open files (EMFILE)",
            "系统错误 EMFILE",
        ),
        (
            raised(lambda: sqlite3.connect("").execute("nonsense")),
            'near "nonsense": syntax error (SQLITE_ERROR)',
            "系统错误 SQLITE_ERROR",
        ),
        (
            raised(lambda: tomllib.loads("a = 1\nb = ?")),
            "Invalid value at line 2, column 5",
            "第 2 行第 5 列有语法错误",
        ),
        (
            raised(lambda: tomllib.loads("a = [")),
            "Invalid value (at end of document)",
            "文件末尾有未写完的内容，请检查括号和引号",
        ),
        (ValueError("a ball lies outside the world"), "a ball lies outside the world", "内容无效"),
    ],
)
def test_a_cause_is_translated_even_after_crossing_to_another_process(error, english, chinese):
    problem = pickle.loads(pickle.dumps(ArcadeError("no-output", cause=cause(error))))
    assert Translator("zh-Hans").explain(problem) == f"无法输出结果：{chinese}。"
    assert Translator("en").cause(error) == str(cause(error)) == english


def test_an_input_error_is_a_value_error_with_its_english():
    assert isinstance(TOO_LONG, ValueError)
    assert str(pickle.loads(pickle.dumps(TOO_LONG))) == "a name has 1 to 16 characters"
