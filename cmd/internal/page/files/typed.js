// What people type: reading it as it was meant, and saying why it cannot be read.
import {words} from './words.js';

/** @param {string} text */
const withoutFullStop = text => text.replace(/[\s。]+$/, '').trim();

/**
 * readPuzzle takes the Solve tab's two fields. A target after the numbers, as in "3 3 8 8 = 24", is the later word.
 * @param {string} numbers
 * @param {string} target
 */
export function readPuzzle(numbers, target) {
  const [hand, ownTarget = ''] = withoutFullStop(numbers).split(/(?:[=＝→]|->)(.*)/s);
  return {numbers: hand.trim(), target: ownTarget.trim() || withoutFullStop(target)};
}

/**
 * explainNumerals says that a text has a number in Chinese characters, or returns ''.
 * @param {string} text
 * @returns {string}
 */
export function explainNumerals(text) {
  const [numeral] = text.match(/[〇零一二两兩三四五六七八九十百千万萬]+/) ?? [];
  return numeral ? words.useDigits(numeral) : '';
}

/**
 * explainLimit names the limit that a puzzle is past. Its figure is the one in the refusal's English text.
 * @param {{word?: string, reason?: string}} failure
 * @returns {string}
 */
export function explainLimit({word, reason = ''}) {
  const [, digits] = reason.match(/more than (\d+) digits/) ?? [];
  const [, most] = reason.match(/(?:the most is|at most) (\d+)/) ?? [];
  const [, alwaysSearched] = reason.match(/up to (\d+) are always searched/) ?? [];
  if (digits) return words.tooLong(word ?? '', digits);
  if (most) return words.tooMany(most);
  return alwaysSearched ? words.tooManyToSearch(alwaysSearched) : words.tooLarge;
}
