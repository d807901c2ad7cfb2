// What people type: reading it as it was meant, and saying why it cannot be read.
import {words} from './words.js';

/** @param {string} text */
const withoutStop = text => text.replace(/[\s。?？]+$/, '').trim();

/**
 * readPuzzle takes the Solve tab's two fields. A target after the numbers, as in "3 3 8 8 = 24", takes the place of the other.
 * A blank there, as in "3 3 8 8 = ?", does not.
 * @param {string} numbers
 * @param {string} target
 */
export function readPuzzle(numbers, target) {
  const [hand, ownTarget = ''] = numbers.split(/(?:[=＝→]|->)(.*)/s);
  return {numbers: withoutStop(hand), target: withoutStop(/[\p{L}\p{N}]/u.test(ownTarget) ? ownTarget : target)};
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

/** @typedef {{word?: string, cause?: string, limit?: string, most?: number}} Facts of a refusal */

/**
 * explainUnreadable says why the numbers or the target cannot be read, or returns '' if a word is simply no number.
 * @param {Facts} facts
 * @returns {string}
 */
export function explainUnreadable({word = '', cause}) {
  if (cause === 'zero-denominator') return words.zeroDenominator(word);
  if (cause === 'split-two-ways' || /^-?\d+,\d+$/.test(word)) return words.decimalComma;
  return cause === 'gap' ? words.gap : explainNumerals(word);
}

/**
 * explainLimit names the limit that a puzzle is past.
 * @param {Facts} facts
 * @returns {string}
 */
export function explainLimit({word = '', limit, most}) {
  if (limit === 'digits') return words.tooLong(word, most);
  if (limit === 'numbers') return words.tooMany(most);
  return limit === 'search' ? words.tooManyToSearch(most) : words.tooLarge;
}
