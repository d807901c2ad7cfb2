// The daily hand's result, in words that give nothing away, and the button that copies it.
import {copy} from './clipboard.js';
import {words} from './words.js';

/**
 * @typedef {{solved: number, score: number, hints: unknown[]}} Table
 * @typedef {{table: Table, date: string, choice: {game: '24' | 'make10' | 'countdown' | 'krypto'}}} Daily
 */

const note = /** @type {HTMLElement} */ (document.querySelector('#share-note'));
const field = /** @type {HTMLTextAreaElement} */ (document.querySelector('#share-text'));

/**
 * dailyResult says how the hand ended, and how many hints it took.
 * @param {Table} table
 * @returns {string}
 */
export function dailyResult({solved, score, hints}) {
  const ending = solved ? words.dailySolved : score ? words.dailyDeclared : words.dailySkipped;
  return ending(words.hintsUsed(hints.length));
}

/** @param {Daily} daily */
function shareText({table, date, choice: {game}}) {
  const link = new URL(game === '24' ? '#daily' : `#daily?game=${game}`, location.origin + location.pathname);
  return [words.shareTitle(words[game], date), words.shareResult(dailyResult(table), table.score), link].join('\n');
}

/** @param {Daily} daily */
export async function share(daily) {
  note.textContent = await copy(shareText(daily), field);
}

export function forgetShare() {
  field.hidden = true;
  note.textContent = '';
}

addEventListener('languageswitch', forgetShare);
