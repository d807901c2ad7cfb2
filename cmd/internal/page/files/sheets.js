// The Sheets tab: deals worksheets, shows them, and prints them.
import {ask} from './api.js';
import {levels} from './round.js';
import {addRuleFields, chip, readRules, showRules, toRequest, usualRules} from './rules.js';
import {explainNumerals} from './typed.js';
import {language, words} from './words.js';

const patience = 60; // seconds, as a thousand puzzles may be dealt on a phone

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

const form = /** @type {HTMLFormElement} */ (byId('order'));
const booklet = byId('booklet').attachShadow({mode: 'open'});

/** @param {string} name */
const field = name => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * @typedef {object} Order
 * @property {AbortController} controller
 * @property {{html: string, notes?: string[]}} [reply]
 * @property {string} [failure] its code
 */

/** @type {Order | null} the one on show */
let order = null;

function readRequest() {
  const [level, count, sheets, method, title, lang] = ['level', 'count', 'sheets', 'method', 'title', 'lang'].map(name => field(name).value.trim());
  return {
    ...toRequest(readRules(form)), method, title, lang,
    level: level === 'any' ? '' : level, count: count ? Number(count) : null, sheets: Number(sheets),
  };
}

/** @param {Order | null} next */
function replaceOrder(next) {
  order?.controller.abort();
  order = next;
  draw();
}

async function deal() {
  const request = readRequest();
  /** @type {Order} */
  const own = {controller: new AbortController(), failure: request.ops ? undefined : 'needOperator'};
  replaceOrder(own);
  try {
    if (!own.failure) own.reply = await ask('worksheet', request, patience, own.controller);
  } catch (failure) {
    own.failure = /** @type {{code: string}} */ (failure).code;
  }
  if (own !== order) return;
  if (own.reply) showBooklet(own.reply.html);
  draw();
  byId('proof').scrollIntoView({block: 'nearest'});
}

/**
 * showBooklet uses a shadow tree and not a frame, which some phones do not print. The parser runs no script.
 * @param {string} html
 */
function showBooklet(html) {
  booklet.replaceChildren(new DOMParser().parseFromString(html, 'text/html').documentElement);
}

/** @param {string} code */
function explain(code) {
  /** @type {Record<string, unknown>} */
  const texts = {
    ...words,
    count: words.tooManyPuzzles,
    method: explainNumerals(field('method').value) || words.badMethod,
    title: words.titleTooLong,
    invalid: words.tooFewPuzzles,
    limit: words.sheetsTooHard,
    timeout: words.sheetsTooHard,
  };
  return String(texts[code]);
}

function draw() {
  const {reply, failure} = order ?? {};
  const isWaiting = order !== null && !reply && !failure;
  const lines = reply ? [...reply.notes ?? [], words.sheetsReady] : failure ? [explain(failure)] : isWaiting ? [words.dealing] : [];
  byId('sheets-outcome').textContent = lines.join('\n');
  byId('proof').className = isWaiting ? 'waiting' : failure ? 'failed' : '';
  byId('print').hidden = byId('preview').hidden = !reply;
}

addRuleFields(form);
showRules(form, usualRules('24'));
byId('sheet-levels').append(...levels.map(level => chip('level', level)));
field('level').value = 'any';
field('lang').value = language;

// The booklet shrinks to the width of the line above it, whose own size does not depend on that.
new ResizeObserver(([{contentRect}]) => {
  const widthOfBooklet = 200 * 96 / 25.4; // pixels
  byId('booklet').style.setProperty('--zoom', String(contentRect.width / widthOfBooklet));
}).observe(byId('sheets-outcome'));

form.addEventListener('input', () => replaceOrder(null));
form.addEventListener('submit', event => {
  event.preventDefault();
  deal();
});
byId('print').addEventListener('click', () => print());
addEventListener('languageswitch', () => {
  if (!order) field('lang').value = language;
  draw();
});
