import json
import multiprocessing
import os
import signal
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import make24_reward
from make24_reward import compute_score, judge, reward


def pay(answer, numbers=(3, 3, 8, 8), target=24, **options):
    truth = {"numbers": numbers, "target": target}
    return compute_score("game24", f"<answer>{answer}</answer>", truth, {}, **options)


def gets_own_verdicts(start):
    """Each reply has a value of its own, so a verdict that went astray would show."""
    return all(
        judge([n, 1], 24, f"<answer>{n} + 1</answer>")["value"] == n + 1
        for n in range(start, start + 100)
    )


def running_process():
    pay("0")
    return make24_reward._checkers[()].process


class Scalar:
    """Like a tensor's scalar: no int, and not printed as one."""

    def __init__(self, value):
        self.value = value

    def item(self):
        return self.value


class Array:
    """Like a NumPy array: no list, and with no truth value."""

    def __init__(self, *values):
        self.values = values

    def __iter__(self):
        return map(Scalar, self.values)

    def __bool__(self):
        raise ValueError("ambiguous")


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
        for hand in ("4 6", "[4, 6]", ["4", "6"], [4.0, Fraction(6)], Array(4, 6)):
            for target in (24, "24", 24.0, Scalar(24)):
                self.assertEqual(pay("4*6", hand, target), 1, (hand, target))
        truth = json.dumps({"nums": [4, 6], "target": 24})
        self.assertEqual(compute_score("", "<answer>4*6</answer>", truth, other=1), 1)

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

    def test_prompt_opens_think(self):
        cut_off = "<answer>4*6</answer> or is it"
        replies = [cut_off, cut_off + "</think><answer>4*6</answer>"]
        columns = {"numbers": ["4 6"] * 2, "target": [24] * 2}
        self.assertEqual(reward(replies, **columns), [1, 1])
        self.assertEqual(reward(replies, prompt_opens_think=True, **columns), [0, 1])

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
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, time_out))
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with self.assertRaises(TimeoutError):
            pay("8/(3-8/3)")
        process.send_signal(signal.SIGCONT)
        self.assertEqual(pay("0"), 0)
