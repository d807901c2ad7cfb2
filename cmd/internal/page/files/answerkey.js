// The Solve tab's answer key for a classroom game: a solution for each target, and the targets that have none.
import {element, formula} from './common.js';
import {words} from './words.js';

/**
 * @typedef {object} Key the reply of the route "reach"
 * @property {number} from
 * @property {number} to
 * @property {number[]} reachable
 * @property {string[]} solutions one for each that is reachable
 * @property {number[]} unreachable
 * @property {string} [caveat] the words for "no solution", if the rules narrow it
 */

/**
 * @param {Key} key
 * @returns {string}
 */
export function describeKey({from, to, reachable, unreachable, caveat}) {
  if (unreachable.length === 0) return words.makesAll(from, to);
  return words.makesSome(reachable.length, to - from + 1, caveat ?? words.noSolution, unreachable);
}

/**
 * @param {Key} key
 * @returns {HTMLElement}
 */
export function drawKey({from, to, reachable, solutions}) {
  const rows = Array.from({length: to - from + 1}, (_, i) => {
    const solution = solutions[reachable.indexOf(from + i)];
    return element('li', {className: solution ? '' : 'unmade'}, element('b', {}, from + i), ...solution ? formula(` = ${solution}`) : [' —']);
  });
  return element('ul', {id: 'key', className: 'paper'}, ...rows);
}
