// The Sheets tab: deals worksheets, shows them, and prints them. The address holds the puzzles, as a code, and so does the storage.
import {ask} from './api.js';
import {copy} from './clipboard.js';
import {explain, layoutForm, orderForm, readLayout, readOrder, showLanguage, showQuery, wantsKey, writeQuery} from './order.js';
import {drawPrinted, keepPrinted} from './printed.js';
import {store, stored} from './store.js';
import {language, words} from './words.js';

const patience = 60; // seconds for each reply; a large set takes many

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

const booklet = byId('booklet').attachShadow({mode: 'open'});
const linkField = /** @type {HTMLTextAreaElement} */ (byId('link-text'));

/** @typedef {import('./order.js').Failure} Failure */

/** The sheets on show. The server lays them out from their code, which is '' if there are none. */
const sheets = {code: '', notes: /** @type {string[]} */ ([])};

/** @type {{controller: AbortController, dealt?: number, wanted?: number} | null} the deal under way */
let dealing = null;
/** @type {Promise<void> | null} the layout under way */
let layingOut = null;
/** @type {{deal?: Failure, layout?: Failure}} */
let failures = {};

/** @param {string} query if it is empty, the tab is as it was last left */
export function enterSheets(query) {
  const code = showQuery(query || String(/** @type {{sheets?: string}} */ (stored()).sheets ?? ''));
  if (code !== sheets.code) replaceSheets(code, []);
  layOut();
}

/**
 * @param {string} code
 * @param {string[]} notes
 */
function replaceSheets(code, notes) {
  dealing?.controller.abort();
  dealing = null;
  failures = {};
  Object.assign(sheets, {code, notes});
  booklet.replaceChildren();
}

/** @param {'pushState' | 'replaceState'} [how] the first lets Back return to what was on show */
function remember(how = 'replaceState') {
  const query = writeQuery(sheets.code);
  store((/** @type {{sheets?: string}} */ kept) => { kept.sheets = query; });
  if (!byId('sheets-view').hidden) history[how](null, '', query ? `#sheets?${query}` : '#sheets');
  forgetLink();
}

function forgetLink() {
  linkField.hidden = true;
  byId('link-note').textContent = '';
}

/** deal leaves the sheets on show alone until it has new ones. */
async function deal() {
  const order = readOrder();
  const own = {controller: new AbortController()};
  dealing?.controller.abort();
  dealing = own;
  failures.deal = undefined;
  try {
    if (!order.ops) throw {code: 'needOperator'};
    let reply;
    do {
      draw();
      if (!reply) showOutcome();
      reply = await ask('worksheet', {...order, progress: true, more: reply?.more}, patience, own.controller);
      Object.assign(own, {dealt: reply.dealt, wanted: reply.wanted});
    } while (reply.more);
    if (own !== dealing) return;
    replaceSheets(reply.code, reply.notes ?? []);
    remember('pushState');
    await layOut();
  } catch (failure) {
    if (own !== dealing) return;
    dealing = null;
    failures.deal = /** @type {Failure} */ (failure);
    draw();
  }
  showOutcome();
}

const showOutcome = () => byId('proof').scrollIntoView({block: 'nearest'});

/** layOut makes the booklet fit the code and the layout. Changes that come meanwhile, as from typing, share the next request. */
function layOut() {
  if (sheets.code) layingOut ??= catchUp();
  draw();
  return layingOut;
}

async function catchUp() {
  const wanted = () => JSON.stringify({code: sheets.code, ...readLayout()});
  let request, result;
  do {
    request = wanted();
    [result] = await Promise.allSettled([ask('worksheet', JSON.parse(request), patience)]);
  } while (sheets.code && request !== wanted());
  layingOut = null;
  failures.layout = sheets.code && result.status === 'rejected' ? result.reason : undefined;
  if (sheets.code && result.status === 'fulfilled') {
    showBooklet(result.value.html);
    remember(); // only now, so that a damaged link takes the place of nothing
  }
  draw();
}

/**
 * showBooklet uses a shadow tree and not a frame, which some phones do not print. The parser runs no script.
 * @param {string} html
 */
function showBooklet(html) {
  const root = new DOMParser().parseFromString(html, 'text/html').documentElement;
  if (!wantsKey()) root.querySelector('.key')?.remove();
  booklet.replaceChildren(root);
}

/** @returns {string[]} */
function outcome() {
  const failure = failures.deal ?? failures.layout;
  if (dealing) return [words.dealing(dealing.dealt, dealing.wanted)];
  if (failure) return [explain(failure)];
  if (booklet.firstChild) return [...sheets.notes, words.sheetsReady];
  return layingOut ? [words.working] : [];
}

function draw() {
  const bar = /** @type {HTMLProgressElement} */ (byId('dealt'));
  const isMendable = failures.layout?.code === 'title';
  bar.hidden = !dealing;
  bar.value = (dealing?.dealt ?? 0) / (dealing?.wanted ?? 1);
  byId('sheets-outcome').textContent = outcome().join('\n');
  byId('proof').className = dealing || layingOut && !booklet.firstChild ? 'waiting' : failures.deal || failures.layout ? 'failed' : '';
  byId('proof').setAttribute('aria-busy', String(Boolean(layingOut)));
  byId('deal').textContent = sheets.code ? words.dealAgain : words.makeSheets;
  byId('sheets-retry').hidden = !failures.layout || isMendable || failures.layout.code === 'code';
  byId('preview').hidden = !booklet.firstChild;
  layoutForm.hidden = !booklet.firstChild && !isMendable;
  byId('print').toggleAttribute('disabled', Boolean(failures.layout));
  drawPrinted();
}

// The booklet shrinks to the width of the line above it, whose own size does not depend on that.
new ResizeObserver(([{contentRect}]) => {
  const widthOfBooklet = 200 * 96 / 25.4; // pixels
  byId('booklet').style.setProperty('--zoom', String(contentRect.width / widthOfBooklet));
}).observe(byId('sheets-outcome'));

orderForm.addEventListener('input', () => remember());
orderForm.addEventListener('submit', event => {
  event.preventDefault();
  deal();
});
layoutForm.addEventListener('input', () => {
  failures.deal = undefined;
  layOut();
});
layoutForm.addEventListener('submit', event => event.preventDefault());
byId('sheets-retry').addEventListener('click', layOut);
byId('print').addEventListener('click', async () => {
  await layingOut;
  if (!failures.layout) print();
});
byId('copy-link').addEventListener('click', async () => {
  await layingOut;
  byId('link-note').textContent = await copy(`${location.origin}${location.pathname}#sheets?${writeQuery(sheets.code)}`, linkField);
});
addEventListener('beforeprint', () => {
  if (byId('sheets-view').hidden || !booklet.firstChild) return;
  keepPrinted(writeQuery(sheets.code), booklet.querySelector('title')?.textContent ?? '');
});
addEventListener('languageswitch', () => {
  if (!sheets.code) showLanguage(language);
  forgetLink();
  sheets.notes = []; // they are in the server's words
  draw();
});
