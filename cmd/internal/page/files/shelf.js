// The Play tab's house rules for the games that are not in play, so that choosing another game loses none.
import {fromQuery, toQuery} from './rules.js';
import {store, stored} from './store.js';

/** @typedef {{shelf?: Record<string, string>}} Kept */

export const shelf = {
  /** @param {string} game */
  get: game => fromQuery(String(/** @type {Kept} */ (stored()).shelf?.[game] ?? `game=${game}`)),

  /** @type {(game: string, choice: object) => void} */
  set: (game, choice) => store((/** @type {Kept} */ kept) => { kept.shelf = {...kept.shelf, [game]: toQuery(choice)}; }),
};
