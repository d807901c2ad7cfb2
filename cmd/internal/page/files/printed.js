// The list of the sheets that were printed from this browser, so that dealing again loses no key.
import {element} from './common.js';
import {store, stored} from './store.js';
import {words} from './words.js';

const mostKept = 20;

/** @typedef {{query: string, title: string, at: number}} Printed */

/** @returns {Printed[]} the newest first */
function storedList() {
  const {printed} = /** @type {{printed?: Printed[]}} */ (stored());
  return Array.isArray(printed) ? printed.filter(Boolean) : [];
}

/** @param {string} query */
const codeIn = query => new URLSearchParams(query).get('code');

/**
 * @param {string} query of the sheets' address
 * @param {string} title
 */
export function keepPrinted(query, title) {
  const others = storedList().filter(other => codeIn(other.query) !== codeIn(query));
  store((/** @type {{printed?: Printed[]}} */ kept) => { kept.printed = [{query, title, at: Date.now()}, ...others].slice(0, mostKept); });
  drawPrinted();
}

export function drawPrinted() {
  const box = /** @type {HTMLElement} */ (document.getElementById('printed'));
  const items = storedList().map(({query, title, at}) => element('li', {},
    element('a', {href: `#sheets?${query}`}, title), ' ',
    element('small', {}, new Date(at).toLocaleString(words.tag, {dateStyle: 'medium', timeStyle: 'short'}))));
  box.hidden = items.length === 0;
  box.querySelector('ul')?.replaceChildren(...items);
}
