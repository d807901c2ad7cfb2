// The games, for filling in forms. The server applies their rules, and a test holds this table to the library's.
// In a classroom game, one hand must make every target; only the Solve tab has those.
export const games = {
  "24": {"example": "3 3 8 8", "target": "24", "targets": [24, 24], "cards": [1, 13], "ops": "+-*/", "rules": []},
  "make10": {"example": "1 1 5 8", "target": "10", "targets": [10, 10], "cards": [0, 9], "ops": "+-*/", "rules": []},
  "countdown": {"example": "25 50 75 100 3 6", "target": "952", "targets": [101, 999], "cards": [1, 100], "ops": "+-*/", "rules": ["allow_unused", "no_fractions", "no_negatives"]},
  "krypto": {"example": "2 4 6 17 21", "target": "9", "targets": [1, 25], "cards": [1, 25], "ops": "+-*/", "rules": ["no_fractions", "no_negatives"]},
  "four-fours": {"example": "4 4 4 4", "target": "73", "targets": [0, 100], "cards": [4, 4], "ops": "+-*/^√!", "rules": ["join", "point", "repeating"], "classroom": true},
  "year": {"example": "2 0 2 7", "target": "79", "targets": [1, 100], "cards": [0, 9], "ops": "+-*/^√~!‼", "rules": ["join", "point"], "classroom": true}
};
