import json
import multiprocessing
import os
import signal
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from unittest import mock

import numpy

import make24_reward
from make24_reward import compute_score, judge, reward


def pay(answer, numbers=(3, 3, 8, 8), target=24, row=(), **options):
    truth = {"numbers": numbers, "target": target, **dict(row)}
    return compute_score("game24", f"<answer>{answer}</answer>", truth, {}, **options)["score"]


def gets_own_verdicts(start):
    """Each reply has a value of its own, so a verdict that went astray would show."""
    return all(
        judge([n, 1], 24, f"<answer>{n} + 1</answer>")["value"] == n + 1
        for n in range(start, start + 100)
    )


def running_process():
    pay("0")
    return make24_reward._checkers[()].process


class Rewards(unittest.TestCase):
    def test_pay(self):
        for answer, want in {
            "8/(3-8/3)": 1,
            "3+3+8+8": 0.1,
            "3+3+8+8 = 24": 0.1,
            "8/(3-8/3) = 25": 0,
            "3+3 = 1+1 = 2+2": 0,
            "3+3=6+8=14+8": 0,
            "3*8": 0,
            "3^3-8/8": 0,
            "8*8/(3-3)": 0,
            "0": 0,
            "": 0,
            "no solution": 0,
        }.items():
            self.assertEqual(pay(answer), want, answer)
        self.assertEqual(pay("no solution", [1, 1, 1, 1]), 1)

    def test_hands(self):
        for hand in ("4 6", "[4, 6]", ["4", "6"], [4.0, Fraction(6)], numpy.array([4, 6])):
            for target in (24, "24", 24.0, numpy.int64(24)):
                self.assertEqual(pay("4*6", hand, target), 1, (hand, target))
        truth = json.dumps({"nums": [4, 6], "target": 24})
        self.assertEqual(compute_score("", "<answer>4*6</answer>", truth, other=1)["score"], 1)

    def test_batches(self):
        chats = [[{"content": text}] for text in ("<answer>4*6</answer>", "4*6", None)]
        got = reward(chats, nums=[[4, 6]] * 3, target=[24] * 3, prompts=None)
        self.assertEqual(got, [1, 0, 0])
        parts = [{"type": "image"}, {"type": "text", "text": "<answer>4*6</answer>"}]
        self.assertEqual(reward([[{"content": parts}]], nums=[[4, 6]], target=[24]), [1])
        self.assertEqual(reward([], numbers=[], target=[]), [])
        with self.assertRaises(ValueError):
            reward(chats, nums=[[4, 6]], target=[24])

    def test_odd_replies(self):
        for thought in ("想\u2028\ud800\n\0", "x" * 2_000_000):
            self.assertEqual(pay(f"{thought}<answer>8/(3-8/3)"), 1)
        self.assertEqual(pay("1+" * 100_000), 0)  # its verdict is longer than a pipe

    def test_a_reply_of_any_length_is_judged(self):
        truth, endless = {"numbers": [4, 6], "target": 24}, "🤔" * 1_000_000
        self.assertEqual(compute_score("", endless, truth)["score"], 0)
        self.assertEqual(compute_score("", endless + "<answer>4*6</answer>", truth)["score"], 1)

    def test_the_answer_must_end_the_reply(self):
        answer = "<answer>4*6</answer>"
        for reply, want in {
            f"4 times 6.</think>\nSo: {answer}\n": 1,
            f"<think>a</think>{answer}.<|im_end|>": 1,
            f"try {answer} let me check: 4 *": 0,
            f"{answer} does not work, so I give up": 0,
            f"{answer}\nFinal answer: 4+6": 0,
            f"<think>{answer}</think>": 0,
            f"{answer}</think>": 0,
            f"{answer}<think>Or <answer>4+6</answer>": 0.1,
        }.items():
            self.assertEqual(reward([reply], numbers=["4 6"], target=[24]), [want], reply)

    def test_accuracy_is_apart_from_the_score(self):
        for answer, paid, accuracy in (("4*6", 1, 1), ("4+6", 0.1, 0), ("5", 0, 0)):
            got = compute_score("", f"<answer>{answer}</answer>", {"nums": [4, 6], "target": 24})
            self.assertEqual(got, {"score": paid, "acc": accuracy})

    def test_rules_come_from_the_row(self):
        for row in (
            {"rules": {"allow_unused": True, "brackets": None}},
            {"rules": '{"allow_unused": true}'},
            {"allow_unused": numpy.True_, "rules": None, "brackets": float("nan")},
            {"game": "countdown"},
        ):
            for answer, want in {"4*6": 1, "97-4": 0.1, "no solution": 0}.items():
                self.assertEqual(pay(answer, [4, 6, 97], row=row), want, (row, answer))
                columns = {name: [cell] for name, cell in row.items()}
                got = reward(
                    [f"<answer>{answer}</answer>"], nums=["4 6 97"], target=[24], **columns
                )
                self.assertEqual(got, [want], (row, answer))
            self.assertEqual(pay("4*6", [4, 6, 97]), 0)  # the rules do not linger
        verdict = judge("4 6 97", 24, "<answer>4*6</answer>", rules={"allow_unused": True})
        self.assertTrue(verdict["correct"])

    def test_a_lone_number_earns_nothing(self):
        row = {"rules": {"allow_unused": True, "join": True}}
        for answer in ("9", "(9)", "**9**", "9 = 24", "46", "1/2"):
            self.assertEqual(pay(answer, [4, 6, 9, "1/2"], row=row), 0, answer)

    def test_only_the_model_replies(self):
        right = {"role": "assistant", "content": "<answer>4*6</answer>"}
        tool = {**right, "role": "tool"}
        chats = [[tool, right], [right, tool], [tool], []]
        self.assertEqual(reward(chats, nums=[[4, 6]] * 4, target=[24] * 4), [1, 0, 0, 0])

    def test_flags(self):
        self.assertEqual(pay("3*8", check_flags=["--allow-unused"]), 1)
        self.assertEqual(pay("3*8"), 0)
        verdict = judge("4 6", 24, r"\boxed{4*6}", check_flags=["--markers", "boxed"])
        self.assertTrue(verdict["correct"])
        self.assertEqual(pay("8/(3-8/3)", check_flags=["--markers", "boxed"]), 0)

    def test_errors(self):
        with self.assertRaisesRegex(ValueError, "four"):
            pay("4*6", ["four", 6])
        with self.assertRaisesRegex(ValueError, "cards"):
            compute_score("", "", {"cards": [4, 6], "target": 24})
        with self.assertRaises(ConnectionError):
            pay("4*6", check_flags=["--no-such-flag"])
        with self.assertRaisesRegex(ValueError, "rules|no_sums"):
            pay("4*6", row={"rules": {"no_sums": True}})
        with mock.patch.dict(os.environ, PATH=""), self.assertRaisesRegex(OSError, "PATH"):
            pay("4*6", check_flags=["--lang", "en"])  # new flags start a new process
        self.assertEqual(pay("8/(3-8/3)"), 1)


class OneProcess(unittest.TestCase):
    def test_threads(self):
        process = running_process()
        with ThreadPoolExecutor(8) as threads:
            self.assertTrue(all(threads.map(gets_own_verdicts, range(0, 1600, 100))))
        self.assertIs(running_process(), process)

    def test_forks_while_a_thread_asks(self):
        process, is_done = running_process(), threading.Event()

        def ask_until_done():
            while not is_done.is_set():
                self.assertTrue(gets_own_verdicts(5000))

        with ThreadPoolExecutor(1) as threads:
            asking = threads.submit(ask_until_done)
            try:
                with multiprocessing.get_context("fork").Pool(4) as forks:
                    results = forks.map_async(gets_own_verdicts, range(0, 800, 100))
                    self.assertTrue(all(results.get(timeout=60)))
            finally:
                is_done.set()
            asking.result()
        self.assertIs(running_process(), process)

    def test_killed(self):
        process = running_process()
        process.kill()
        self.assertTrue(gets_own_verdicts(0))
        self.assertIsNot(running_process(), process)

    def test_interrupted_call_leaves_no_verdict_behind(self):
        def time_out(*_):
            raise TimeoutError

        process = running_process()
        os.kill(process.pid, signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)  # or it may still answer before it stops
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, time_out))
        self.addCleanup(signal.setitimer, signal.ITIMER_REAL, 0)
        with self.assertRaises(TimeoutError):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            pay("8/(3-8/3)")
        process.send_signal(signal.SIGCONT)
        self.assertEqual(pay("0"), 0)
