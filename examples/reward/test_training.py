"""Does the job that the manual describes, with the real datasets and pandas."""

import contextlib
import io
import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import datasets

from make24_reward import compute_score, reward

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "models.md"

CLASSIC = ()
COUNTDOWN = ("--game", "countdown")
MIXED = ("--unsolvable-share", "0.5")
BRACKETS = ("--brackets", "1", "--require", "/")
FRACTIONS = ("--deck", "1/2 1 2 3 4 6 8 12")


def tagged(answer):
    return f"<think>Let me see.</think>\n<answer>{answer}</answer>"


class Training(unittest.TestCase):
    def setUp(self):
        datasets.disable_progress_bars()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(contextlib.chdir(self.folder))

    def deal(self, flags):
        path = self.folder / f"{len(list(self.folder.iterdir()))}.jsonl"
        command = ["make24", "deal", "--prompts", "--count", "30", "--seed", "1", *flags]
        path.write_bytes(subprocess.check_output(command))
        return str(path)

    def load(self, *sets):
        files = [self.deal(flags) for flags in sets]
        # In small chunks, as a large file is read, the first few rows fix the types of all.
        options = {"chunksize": 2000, "cache_dir": self.folder / "cache"}
        return datasets.load_dataset("json", data_files=files, split="train", **options)

    def assert_pays_what_is_right(self, rows):
        right = [tagged(row["solution"]) for row in rows]
        claims = [tagged("no solution")] * len(rows)
        columns = rows[:]
        for replies, want in (
            (right, [1] * len(rows)),
            (claims, [not solved for solved in columns["solved"]]),
        ):
            chats = [[{"role": "assistant", "content": reply}] for reply in replies]
            self.assertEqual(reward(chats, **columns), want)
            self.assertEqual(reward(chats, reward_model=columns["reward_model"]), want)
            for row, reply, paid in zip(rows, replies, want, strict=True):
                got = compute_score(row["data_source"], reply, row["reward_model"]["ground_truth"])
                self.assertEqual(got, {"score": paid, "acc": paid}, row)

    def test_a_dealt_file_loads_and_pays(self):
        for flags in (CLASSIC, COUNTDOWN, MIXED, BRACKETS, FRACTIONS, (*MIXED, "--lang", "zh")):
            with self.subTest(flags):
                self.assert_pays_what_is_right(self.load(flags))

    def test_games_load_together(self):
        self.assert_pays_what_is_right(self.load(("--outcome", "unsolvable"), CLASSIC, COUNTDOWN))

    def test_rules_that_a_set_lacks_are_none(self):
        rows = datasets.concatenate_datasets([self.load(CLASSIC), self.load(BRACKETS)])
        self.assertIsNone(rows[0]["rules"]["brackets"])
        self.assert_pays_what_is_right(rows)

    def test_pass_at_k_in_the_manual(self):
        manual = MANUAL.read_text(encoding="utf-8")
        grade = re.search(r"^make24 check .*> verdicts.jsonl$", manual, re.M)[0]
        tabulate = re.search(r"```python\n(import pandas\n.*?)```", manual, re.S)[1]
        right_replies = {"easy": 8, "medium": 2, "hard": 0}

        def with_replies(row):
            n = right_replies[row["level"]]
            return {"responses": [tagged(row["solution"])] * n + [tagged("1/3")] * (8 - n)}

        rows = datasets.concatenate_datasets([self.load(COUNTDOWN), self.load(BRACKETS)])
        rows.map(with_replies).to_json("replies.jsonl")
        subprocess.run(grade, shell=True, check=True, capture_output=True)
        names = {}
        with contextlib.redirect_stdout(io.StringIO()):
            exec(tabulate, names)
        got = json.loads(names["by_level"].round(3).to_json(orient="index"))
        want = {
            "easy": {"pass@1": 1, "pass@4": 1},
            "medium": {"pass@1": 0.25, "pass@4": 0.786},  # 1 - 15/70
            "hard": {"pass@1": 0, "pass@4": 0},
        }
        self.assertEqual(got, want)
