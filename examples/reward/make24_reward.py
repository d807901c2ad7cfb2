"""Rewards for training a language model on the 24 game and its relatives.

Point verl at compute_score, or give reward to TRL. Both judge a reply by its
row's own rules, and only if it ends with <answer>...</answer>. They pay 1 for
a right answer, 0.1 for a legal expression of at least one step that misses the
target, and otherwise 0. They raise an error for a puzzle that cannot be judged,
and any number of threads and forks may call them.

This needs Python 3.10, and the make24 command on the PATH.
"""

import atexit
import json
import math
import os
import shutil
import subprocess
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

RIGHT = 1.0
NEAR_MISS = 0.1

COMMAND = ("make24", "check", "--json", "--format", "jsonl", "--at-end")
DEFAULT_MARKERS = ("--markers", "answer")

# Only the end of a reply can earn anything. This many characters always fit make24's 4 MiB row.
REPLY_END = 300_000

# The fields of a row that set its rules, as make24 reads them in any file.
RULE_FIELDS = (
    *("game", "rules", "ops", "brackets", "require"),
    *("allow_unused", "no_fractions", "no_negatives", "in_order", "join", "point", "repeating"),
)
PUZZLE_FIELDS = ("numbers", "nums", "target", *RULE_FIELDS)

Row = Mapping[str, Any]
Verdict = dict[str, Any]
Completion = str | Sequence[Mapping[str, Any]]  # a text, or the messages of a chat


def compute_score(
    data_source: object,
    solution_str: str,
    ground_truth: Row | str,
    extra_info: object = None,
    *,
    check_flags: Sequence[str] = (),
    **options: object,
) -> dict[str, float]:
    """Returns the "score" of one reply, and its "acc" of 0 or 1, as verl asks for them.

    The truth has "numbers" (or "nums"), "target" and any rules, and may be JSON text.
    For check_flags, see judge.
    """
    verdict = _judge_row(_as_row(ground_truth), solution_str, check_flags)
    return {"score": score(verdict), "acc": float(verdict["correct"])}


def reward(
    completions: Sequence[Completion], *, check_flags: Sequence[str] = (), **columns: Any
) -> list[float]:
    """Returns the reward for each completion, as TRL asks for them.

    The data set has the columns "numbers" (or "nums"), "target" and any rules; or it has
    "reward_model", whose "ground_truth" is as for compute_score.
    For check_flags, see judge.
    """
    names = [name for name in (*PUZZLE_FIELDS, "reward_model") if name in columns]
    rewards = []
    for completion, *cells in zip(completions, *(columns[name] for name in names), strict=True):
        row = dict(zip(names, cells, strict=True))
        rewards.append(score(_judge_row(_with_truth(row), _reply_in(completion), check_flags)))
    return rewards


def score(verdict: Verdict) -> float:
    """Returns the reward for a verdict."""
    if verdict["correct"]:
        return RIGHT
    # make24 reports these faults only if the numbers and the rules are in order.
    is_legal = verdict["fault"]["code"] in ("target", "equation")
    is_try = verdict.get("operations", 0) > 0 and verdict["value"] != verdict["target"]
    return NEAR_MISS if is_legal and is_try else 0.0


def judge(
    hand: Any, target: Any, reply: str, *, rules: Row | None = None, check_flags: Sequence[str] = ()
) -> Verdict:
    """Returns the verdict of make24 check on a reply.

    The hand is a string such as "3 3 8 8", or a list or array of numbers.
    The rules are as in a dealt row, such as {"allow_unused": True}.
    The check_flags set rules for every row, or other markers, as in ["--markers", "boxed"].
    """
    return _judge_row({"numbers": hand, "target": target, "rules": rules}, reply, check_flags)


def _judge_row(row: Row, reply: str, check_flags: Sequence[str]) -> Verdict:
    if isinstance(check_flags, str):
        raise TypeError(f"check_flags is a list of words, not {check_flags!r}")
    puzzle = _plain({name: row[name] for name in PUZZLE_FIELDS if name in row})
    if "nums" in puzzle:
        puzzle.setdefault("numbers", puzzle.pop("nums"))
    if "numbers" not in puzzle or "target" not in puzzle:
        raise ValueError(f'need "numbers" or "nums", and "target", but got {list(row)}')
    line = json.dumps({**puzzle, "answer": reply[-REPLY_END:]}).encode() + b"\n"
    verdict = _ask(tuple(check_flags), line)
    if "error" in verdict:
        raise ValueError(f"make24 cannot judge {json.dumps(puzzle)}: {verdict['error']}")
    return verdict


def _with_truth(row: Row) -> Row:
    """Fills in what a row's columns lack from its truth, so that dropping one loses no rule."""
    truth = (row.get("reward_model") or {}).get("ground_truth", "")
    is_puzzle = isinstance(truth, Mapping) or str(truth).startswith("{")
    return {**_as_row(truth), **_plain(row)} if is_puzzle else row


def _as_row(truth: Row | str) -> Row:
    row: Row = json.loads(truth) if isinstance(truth, str) else truth
    return row


def _plain(value: Any) -> Any:
    """Returns a value that JSON can hold, with its numbers exact.

    A field that is None or NaN is left out: data sets fill in missing fields with those.
    """
    if hasattr(value, "tolist"):  # an array, a tensor, or a scalar of one
        value = value.tolist()
    if isinstance(value, Mapping):
        fields = {name: _plain(field) for name, field in value.items()}
        return {name: field for name, field in fields.items() if field is not None}
    if isinstance(value, float) and math.isnan(value):
        return None
    if isinstance(value, str | int | float | None):
        return value
    return [_plain(item) for item in value] if isinstance(value, Iterable) else str(value)


def _reply_in(completion: Completion) -> str:
    """Returns the text of a chat's last message, if that is the model's own, and not a tool's."""
    if isinstance(completion, str):
        return completion
    if not completion or completion[-1].get("role", "assistant") != "assistant":
        return ""
    content = completion[-1].get("content") or ""
    if isinstance(content, str):
        return content
    # A chat with images has a list of parts.
    return "".join(part["text"] for part in content if part.get("type") == "text")


class _Checker:
    """A running make24 check, which answers each line with a line."""

    def __init__(self, flags: tuple[str, ...]) -> None:
        command = [*COMMAND, *DEFAULT_MARKERS, *flags]
        if not shutil.which(command[0]):
            raise FileNotFoundError(
                "the make24 command is not on the PATH: run `go install ./cmd/make24` in a "
                "checkout, and add Go's bin folder to the PATH of every worker"
            )
        # With no buffers, a fork inherits neither half a row nor a buffer's lock.
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        assert self.process.stdin and self.process.stdout
        self.rows, self.verdicts = self.process.stdin, self.process.stdout
        self.lines_sent = 0

    def ask(self, row: bytes) -> Verdict:
        self.lines_sent += 1
        while row:
            row = row[self.rows.write(row) :]
        line = b""
        while not line.endswith(b"\n"):
            part = self.verdicts.read(1 << 16)
            if not part:
                raise ConnectionError(f"make24 ended with status {self.process.wait()}")
            line += part
        verdict: Verdict = json.loads(line)
        if verdict.get("line") != self.lines_sent:
            raise ConnectionError(f"make24 answered line {self.lines_sent} with {verdict}")
        return verdict

    def close_pipes(self) -> None:
        self.rows.close()
        self.verdicts.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.close_pipes()


_lock = threading.Lock()  # held from a row until its verdict
_checkers: dict[tuple[str, ...], _Checker] = {}  # by their flags


def _ask(flags: tuple[str, ...], row: bytes) -> Verdict:
    """Returns the verdict on a row. If the checker has died, a new one gets one try."""
    with _lock:
        try:
            return _ask_once(flags, row)
        except ConnectionError:
            return _ask_once(flags, row)


def _ask_once(flags: tuple[str, ...], row: bytes) -> Verdict:
    if flags not in _checkers:
        _checkers[flags] = _Checker(flags)
    try:
        return _checkers[flags].ask(row)
    except BaseException:  # even a timeout's signal, or the next row would get this verdict
        _checkers.pop(flags).stop()
        raise


def _leave_checkers_to_parent() -> None:
    global _lock
    _lock = threading.Lock()  # the thread that held it is not in this process
    for checker in _checkers.values():
        checker.close_pipes()
        checker.process.poll()  # finds that it is no child of ours, and so never waits for it
    _checkers.clear()


@atexit.register
def _stop_checkers() -> None:
    while _checkers:
        _checkers.popitem()[1].stop()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_checkers_to_parent)
