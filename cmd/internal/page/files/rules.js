// The choice of a game and its rules, which both tabs have. A choice is {game, ops, allow_unused, ...}, as the API takes it.
import {element} from './common.js';
import {games} from './games.js';
import {words} from './words.js';

export const switches = ['allow_unused', 'no_fractions', 'no_negatives', 'in_order', 'join', 'point', 'repeating'];
export const operatorSigns = {'+': '+', '-': '−', '*': '×', '/': '÷', '^': 'xʸ', '√': '√', '~': '±', '!': 'n!', '‼': 'n!!'};

export const allGames = Object.keys(games);
export const dealtGames = allGames.filter(game => !games[game].classroom);

const largeCounts = ['0', '1', '2', '3', '4'];

export const usualRules = game =>
  ({game, ops: games[game].ops, ...Object.fromEntries(switches.map(name => [name, games[game].rules.includes(name)])), brackets: '', require: '', large: ''});

export const toRequest = ({brackets, require, large, ...choice}) =>
  ({...choice, ...brackets && {brackets: Number(brackets)}, ...require && {require}, ...large && {large: Number(large)}});

// toQuery names the game, unless it is 24, and the rules that differ from the game's.
export function toQuery(choice) {
  const usual = {...usualRules(choice.game), game: '24'};
  return Object.keys(usual).filter(name => choice[name] !== usual[name])
    .map(name => `${name}=${encodeURIComponent(choice[name])}`).join('&');
}

/** @param {{game: string}} choice */
export const hasHouseRules = choice => toQuery({...choice, large: ''}) !== toQuery(usualRules(choice.game));

export function fromQuery(query, offered = dealtGames) {
  const fields = new URLSearchParams(query);
  const choice = usualRules(offered.includes(fields.get('game')) ? fields.get('game') : '24');
  for (const name of switches.filter(name => fields.has(name))) choice[name] = !['false', '0'].includes(fields.get(name));
  for (const name of ['ops', 'require'].filter(name => fields.has(name))) {
    const typed = fields.get(name).replaceAll(' ', '+'); // a bare + in an address reads as a space
    choice[name] = Object.keys(operatorSigns).filter(op => typed.includes(op)).join('');
  }
  choice.ops = Object.keys(operatorSigns).filter(op => (choice.ops + choice.require).includes(op)).join('');
  if (/^\d\d?$/.test(fields.get('brackets'))) choice.brackets = String(Number(fields.get('brackets')));
  if (choice.game === 'countdown' && largeCounts.includes(fields.get('large'))) choice.large = fields.get('large');
  return choice;
}

function caption(key) {
  const node = element('span', {});
  node.dataset.text = key;
  return node;
}

export const chip = (name, value) => element('label', {className: 'chip'}, element('input', {type: 'radio', name, value}), caption(value));

function operatorChip([op, sign], name) {
  const box = element('input', {type: 'checkbox', name, value: op});
  box.dataset.label = op;
  return element('label', {className: 'chip'}, box, element('span', {}, sign));
}

/** @param {string} count */
const largeChip = count => element('label', {className: 'chip'},
  element('input', {type: 'radio', name: 'large', value: count}), count ? element('span', {}, count) : caption('any'));

/**
 * changeGame puts the rules of the game that was on show on the shelf, and shows those of another.
 * @param {HTMLFormElement} form
 * @param {string} game
 * @param {{get: (game: string) => object | undefined, set: (game: string, choice: object) => void}} shelf
 */
function changeGame(form, game, shelf) {
  const left = {...readRules(form), game: form.dataset.game};
  const next = shelf.get(game) ?? usualRules(game);
  shelf.set(left.game, left);
  showRules(form, next);
  form.querySelector('.kept').hidden = !hasHouseRules(left);
  form.querySelector('.rules').open ||= hasHouseRules(next);
}

// addRuleFields fills a form's .games and .rules, and its .large if it has that. Each game keeps its own rules.
export function addRuleFields(form, offered, shelf = new Map()) {
  const chips = name => Object.entries(operatorSigns).map(entry => operatorChip(entry, name));
  const brackets = element('input', {type: 'number', name: 'brackets', min: 0, max: 99});
  brackets.dataset.placeholder = 'any';
  brackets.addEventListener('invalid', () => { brackets.closest('details').open = true; }); // or the browser could not say why
  form.querySelector('.games').append(...offered.map(game => chip('game', game)),
    element('p', {className: 'about'}), element('p', {className: 'kept', role: 'status'}, caption('rulesKept')));
  form.querySelector('.large')?.append(...['', ...largeCounts].map(largeChip));
  form.querySelector('.rules').append(
    element('div', {className: 'operator-chips'}, ...chips('op')),
    element('div', {className: 'switches'},
      ...switches.map(name => element('label', {}, element('input', {type: 'checkbox', name}), caption(name)))),
    element('label', {className: 'brackets'}, caption('brackets'), brackets),
    element('fieldset', {className: 'operator-chips'}, element('legend', {}, caption('require')), ...chips('require')));
  form.addEventListener('input', ({target}) => {
    if (target.name === 'game') changeGame(form, target.value, shelf);
    if (['op', 'point'].includes(target.name)) showRules(form, readRules(form));
  });
}

export function showRules(form, choice) {
  const {elements} = form;
  const about = form.querySelector('.about');
  elements.game.value = form.dataset.game = choice.game;
  about.dataset.text = `${choice.game}About`;
  about.textContent = words[about.dataset.text];
  form.querySelector('.kept').hidden = true;
  if (elements.large) {
    elements.large.value = choice.large;
    form.querySelector('.large').hidden = choice.game !== 'countdown';
  }
  for (const box of elements.op) box.checked = choice.ops.includes(box.value);
  for (const name of switches) elements[name].checked = choice[name];
  elements.repeating.parentNode.hidden = !choice.point;
  elements.repeating.checked &&= choice.point;
  elements.brackets.value = choice.brackets;
  for (const box of elements.require) {
    box.parentNode.hidden = !choice.ops.includes(box.value);
    box.checked = !box.parentNode.hidden && choice.require.includes(box.value);
  }
}

const ticked = boxes => [...boxes].filter(box => box.checked).map(box => box.value).join('');

export const readRules = ({elements}) => ({
  game: elements.game.value,
  ops: ticked(elements.op),
  ...Object.fromEntries(switches.map(name => [name, elements[name].checked])),
  brackets: elements.brackets.value && String(Number(elements.brackets.value)),
  require: ticked(elements.require),
  large: elements.large?.value ?? '',
});

// A chat app leaves a closing sign out of a link. The keys of stored rounds have these signs as they are.
export const encodeSigns = query => query.replace(/[!'()*~.-]/g, sign => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);

// solveAddress returns the address at which the Solve tab shows a puzzle.
export const solveAddress = (numbers, target, choice) =>
  `#solve?${encodeSigns([new URLSearchParams({numbers, target}), toQuery({...choice, large: ''})].filter(Boolean).join('&'))}`;
