// The Sheets tab's two forms: the order, which says what to deal, and the layout, which says how to print it.
import {rangeText} from './common.js';
import {games} from './games.js';
import {levels} from './round.js';
import {addRuleFields, chip, dealtGames, encodeSigns, fromQuery, readRules, showRules, toQuery, toRequest} from './rules.js';
import {explainNumerals} from './typed.js';
import {language, words} from './words.js';

export const orderForm = /** @type {HTMLFormElement} */ (document.getElementById('order'));
export const layoutForm = /** @type {HTMLFormElement} */ (document.getElementById('layout'));

/** @param {string} name */
const field = name => /** @type {HTMLInputElement} */ (orderForm.elements.namedItem(name) ?? layoutForm.elements.namedItem(name));

/** The fields that an address holds beside the rules, with their defaults. Links are stored data: see docs/play.md. */
const defaults = {level: 'any', min: '', max: '', target: '', count: '', sheets: '1', method: '', title: '', pages: 'all', sides: '1'};

/** @param {string[]} names */
const numbersIn = names => Object.fromEntries(
  names.map(field).filter(({value, disabled}) => value && !disabled).map(({name, value}) => [name, Number(value)]));

/** readOrder returns the request that deals. Its notes are for the teacher, and so in the page's language. */
export const readOrder = () => ({
  ...toRequest(readRules(orderForm)), ...numbersIn(['min', 'max', 'target', 'count', 'sheets']),
  level: field('level').value.replace('any', ''), method: field('method').value.trim(), lang: language,
});

export const readLayout = () => ({
  title: field('title').value.trim(), lang: field('lang').value, key_only: field('pages').value === 'key', both_sides: field('sides').value === '2',
});

export const wantsKey = () => field('pages').value !== 'sheets';

/** @param {string} lang */
export function showLanguage(lang) {
  field('lang').value = lang;
  field('lang').value ||= language; // a menu that lacks a value is empty
}

/**
 * writeQuery returns the forms and the code of their puzzles as the query of an address.
 * The language is last, as a code may end in a sign, which a chat app would leave out of a link.
 * @param {string} code
 */
export function writeQuery(code) {
  const changed = Object.entries(defaults).filter(([name, usual]) => field(name).value !== usual).map(([name]) => [name, field(name).value]);
  const settings = [toQuery(readRules(orderForm)), String(new URLSearchParams(changed))].map(encodeSigns);
  return [...settings, code && `code=${encodeURIComponent(code)}&lang=${field('lang').value}`].filter(Boolean).join('&');
}

/**
 * showQuery fills in the forms from the query of an address, and returns its code.
 * @param {string} query
 */
export function showQuery(query) {
  const fields = new URLSearchParams(query);
  showRules(orderForm, fromQuery(query));
  for (const [name, usual] of Object.entries(defaults)) {
    field(name).value = fields.get(name) ?? usual;
    field(name).value ||= usual;
  }
  showLanguage(fields.get('lang') ?? language);
  showGamesOwn();
  return fields.get('code') ?? '';
}

/** showGamesOwn shows what is dealt if the cards and the target are left empty. Countdown's tiles are no range. */
function showGamesOwn() {
  const game = /** @type {keyof games} */ (field('game').value);
  ['min', 'max'].map(field).forEach((bound, i) => {
    bound.placeholder = String(games[game].cards[i]);
    bound.disabled = game === 'countdown';
  });
  field('target').placeholder = rangeText(games[game].targets);
}

/**
 * @typedef {{code: string, facts?: {levels?: string[], tried?: number, complete?: boolean}}} Failure
 */

/**
 * explain says why the sheets could not be dealt or laid out, and what would help.
 * @param {Failure} failure
 * @returns {string}
 */
export function explain({code, facts: {levels = [], tried, complete} = {}}) {
  /** @type {Record<string, unknown>} */
  const texts = {...words};
  const none = complete ? words.noPuzzle : words.noneTried(tried);
  /** @type {Record<string, string>} */
  const own = {
    count: words.tooManyPuzzles,
    method: explainNumerals(field('method').value) || words.badMethod,
    title: words.titleTooLong,
    deck: words.badDeck,
    code: words.badLink,
    no_puzzle: words.lacksSolution(none),
    no_step: words.lacksStep(none),
    no_level: words.lacksLevel(none, levels.map(level => texts[level])),
    invalid: words.badOrder,
    limit: words.sheetsTooHard,
    timeout: words.sheetsTooHard,
  };
  return own[code] ?? String(texts[code]);
}

addRuleFields(orderForm, dealtGames);
document.getElementById('sheet-levels')?.append(...levels.map(level => chip('level', level)));
orderForm.addEventListener('input', showGamesOwn);
