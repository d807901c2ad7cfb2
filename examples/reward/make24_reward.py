"""Rewards for training a language model on the 24 game and its relatives.

Point verl at compute_score, or give reward to TRL. Both pay 1 for a right
answer in <answer> tags, 0.1 for a legal expression of the hand's own numbers
that misses the target, and otherwise 0. They raise an error for a puzzle that
cannot be judged, and any number of threads and forks may call them.

This needs Python 3.10, and the make24 command on the PATH.
"""

import atexit
import json
import os
import subprocess
import threading
from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

RIGHT = 1.0
NEAR_MISS = 0.1

COMMAND = ("make24", "check", "--json", "--format", "jsonl", "--extract")
DEFAULT_MARKERS = ("--markers", "answer")

Verdict = dict[str, Any]
Completion = str | Sequence[Mapping[str, Any]]  # a text, or the messages of a chat


def compute_score(
    data_source: object,
    solution_str: str,
    ground_truth: Mapping[str, Any] | str,
    extra_info: object = None,
    *,
    prompt_opens_think: bool = False,
    check_flags: Sequence[str] = (),
    **options: object,
) -> float:
    """Returns the reward for one reply, as verl asks for it.

    The truth has "numbers" (or "nums") and "target", and may be JSON text.
    For prompt_opens_think and check_flags, see judge.
    """
    truth = json.loads(ground_truth) if isinstance(ground_truth, str) else ground_truth
    hand, target = _puzzle_in(truth)
    return score(judge(hand, target, solution_str, prompt_opens_think, check_flags))


def reward(
    completions: Sequence[Completion],
    *,
    prompt_opens_think: bool = False,
    check_flags: Sequence[str] = (),
    **columns: Any,
) -> list[float]:
    """Returns the reward for each completion, as TRL asks for them.

    The data set has the columns "numbers" (or "nums") and "target".
    For prompt_opens_think and check_flags, see judge.
    """
    hands, targets = _puzzle_in(columns)
    return [
        score(judge(hand, target, _text_of(c), prompt_opens_think, check_flags))
        for c, hand, target in zip(completions, hands, targets, strict=True)
    ]


def score(verdict: Verdict) -> float:
    """Returns the reward for a verdict."""
    if verdict["correct"]:
        return RIGHT
    # These faults rank after any in the numbers or the rules, so the answer has none.
    is_legal = verdict["fault"]["code"] in ("target", "equation")
    misses = "value" in verdict and verdict["value"] != verdict["target"]
    return NEAR_MISS if is_legal and misses else 0.0


def judge(
    hand: Any,
    target: Any,
    reply: str,
    prompt_opens_think: bool = False,
    check_flags: Sequence[str] = (),
) -> Verdict:
    """Returns the verdict of make24 check on a reply.

    The hand is a string such as "3 3 8 8", or a list or array of numbers.
    If the prompt ends with <think>, set prompt_opens_think: without that tag, a
    thought that was cut off looks like plain text, and a try in it would count.
    The check_flags set other rules or markers, as in ["--game", "countdown"].
    """
    if isinstance(check_flags, str):
        raise TypeError(f"check_flags is a list of words, not {check_flags!r}")
    row = {
        "numbers": hand if isinstance(hand, str) else [_number_text(x) for x in hand],
        "target": _number_text(target),
        "answer": "<think>" + reply if prompt_opens_think else reply,
    }
    verdict = _ask(tuple(check_flags), json.dumps(row).encode() + b"\n")
    if "error" in verdict:
        puzzle = f"{row['numbers']} with the target {row['target']}"
        raise ValueError(f"make24 cannot judge {puzzle}: {verdict['error']}")
    return verdict


def _puzzle_in(fields: Mapping[str, Any]) -> tuple[Any, Any]:
    hand = fields.get("numbers", fields.get("nums"))
    if hand is None or fields.get("target") is None:
        raise ValueError(f'need "numbers" or "nums", and "target", but got {list(fields)}')
    return hand, fields["target"]


def _number_text(x: Any) -> str:
    """Writes a number exactly. A tensor's scalar prints its type, and so is unwrapped."""
    return str(x.item() if hasattr(x, "item") and not isinstance(x, Number) else x)


def _text_of(completion: Completion) -> str:
    if isinstance(completion, str):
        return completion
    content = completion[-1].get("content") or ""
    if isinstance(content, str):
        return content
    # A chat with images has a list of parts.
    return "".join(part["text"] for part in content if part.get("type") == "text")


class _Checker:
    """A running make24 check, which answers each line with a line."""

    def __init__(self, flags: tuple[str, ...]) -> None:
        command = [*COMMAND, *DEFAULT_MARKERS, *flags]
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
