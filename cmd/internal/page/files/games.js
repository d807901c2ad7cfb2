// The games, for filling in forms. The server applies their rules, and a test holds this table to the library's.
export const games = {
  "24": {"example": "3 3 8 8", "target": "24", "fixedTarget": true, "rules": []},
  "make10": {"example": "1 1 5 8", "target": "10", "fixedTarget": true, "rules": []},
  "countdown": {"example": "25 50 75 100 3 6", "target": "952", "rules": ["allow_unused", "no_fractions", "no_negatives"]},
  "krypto": {"example": "2 4 6 17 21", "target": "9", "rules": ["no_fractions", "no_negatives"]}
};
