// What the Play tab says of a table: the rules in short, and what to do where a hand seems done, but is not.
import {signs} from './common.js';
import {operatorSigns} from './rules.js';
import {words} from './words.js';

/**
 * @typedef {{value: string, dealt: boolean}} Card
 * @typedef {{value: string, away: string, points: number}} NearMiss
 * @typedef {{cards: Card[], target: string, near?: NearMiss, operators: {operands: number}[]}} Table
 * @typedef {object} Choice a game's rules
 * @property {boolean} allow_unused
 * @property {boolean} in_order
 * @property {boolean} no_fractions
 * @property {boolean} no_negatives
 * @property {string} ops
 * @property {string} brackets the most pairs, or '' for any
 * @property {string} require the signs of operators
 */

/** @param {string} ops */
const listSigns = ops => Object.entries(operatorSigns).filter(([op]) => ops.includes(op)).map(([, sign]) => sign).join(' ');

/**
 * furtherRules names the rules that are no switch, if there are any.
 * @param {Choice} choice
 * @returns {string[]}
 */
export const furtherRules = ({ops, brackets, require}) => [
  ...ops.includes('√') ? [words.exactRoots] : [],
  ...brackets ? [words.bracketRule(Number(brackets))] : [],
  ...require ? [words.requireRule(listSigns(require))] : [],
];

/**
 * rulesInShort names the rules that the buttons do not show.
 * @param {Choice} choice
 */
export function rulesInShort(choice) {
  const limits = /** @type {const} */ (['in_order', 'no_fractions', 'no_negatives']).filter(name => choice[name]);
  return [choice.allow_unused ? words.useAny : words.useAll, ...limits.map(name => words[name]), ...furtherRules(choice)].join(' · ');
}

/**
 * advise returns what a player must know of the cards, or '' if they need only play on.
 * @param {Table} table
 * @param {Choice} choice
 * @param {boolean} [isStuck] whether a lone card cannot become the target; only a turn tells that where a root, say, may help
 * @returns {string}
 */
export function advise({cards, target, near, operators}, choice, isStuck = cards.length === 1 && operators.every(op => op.operands > 1)) {
  const hasTarget = cards.some(card => card.value === target && !card.dealt);
  if (hasTarget && cards.length > 1 && !choice.allow_unused) return words.cardsLeft(signs(target));
  if (hasTarget && choice.require) return words.operatorLeft(signs(target), listSigns(choice.require));
  if (near) return (isStuck ? words.nearAtLast : words.nearEnough)(near.value, near.away, near.points);
  return isStuck ? words.stuck(signs(cards[0].value), signs(target)) : '';
}
