// The choice of a game and its rules, which both tabs have. A choice is {game, ops, allow_unused, ...}, as the API takes it.
import {element} from './common.js';
import {games} from './games.js';

export const switches = ['allow_unused', 'no_fractions', 'no_negatives', 'in_order', 'join', 'point'];
export const operatorSigns = {'+': '+', '-': '−', '*': '×', '/': '÷', '^': 'xʸ', '√': '√', '~': '±', '!': 'n!'};

const gameNamed = name => Object.keys(games).includes(name) ? name : '24';

export const usualRules = game =>
  ({game, ops: '+-*/', ...Object.fromEntries(switches.map(name => [name, games[game].rules.includes(name)])), brackets: '', require: ''});

export const toRequest = ({brackets, require, ...choice}) => ({...choice, ...brackets && {brackets: Number(brackets)}, ...require && {require}});

// toQuery names the game, unless it is 24, and the rules that differ from the game's.
export function toQuery(choice) {
  const usual = {...usualRules(choice.game), game: '24'};
  return Object.keys(usual).filter(name => choice[name] !== usual[name])
    .map(name => `${name}=${encodeURIComponent(choice[name])}`).join('&');
}

export const hasHouseRules = choice => toQuery(choice) !== toQuery(usualRules(choice.game));

export function fromQuery(query) {
  const fields = new URLSearchParams(query);
  const choice = usualRules(gameNamed(fields.get('game')));
  for (const name of switches.filter(name => fields.has(name))) choice[name] = !['false', '0'].includes(fields.get(name));
  for (const name of ['ops', 'require'].filter(name => fields.has(name))) {
    const typed = fields.get(name).replaceAll(' ', '+'); // a bare + in an address reads as a space
    choice[name] = Object.keys(operatorSigns).filter(op => typed.includes(op)).join('');
  }
  choice.ops = Object.keys(operatorSigns).filter(op => (choice.ops + choice.require).includes(op)).join('');
  if (/^\d\d?$/.test(fields.get('brackets'))) choice.brackets = String(Number(fields.get('brackets')));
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

// addRuleFields fills a form's .games and .rules. Choosing a game then sets the rules.
export function addRuleFields(form) {
  const chips = name => Object.entries(operatorSigns).map(entry => operatorChip(entry, name));
  const brackets = element('input', {type: 'number', name: 'brackets', min: 0, max: 99});
  brackets.dataset.placeholder = 'any';
  brackets.addEventListener('invalid', () => { brackets.closest('details').open = true; }); // or the browser could not say why
  form.querySelector('.games').append(...Object.keys(games).map(game => chip('game', game)));
  form.querySelector('.rules').append(
    element('div', {className: 'operator-chips'}, ...chips('op')),
    element('div', {className: 'switches'},
      ...switches.map(name => element('label', {}, element('input', {type: 'checkbox', name}), caption(name)))),
    element('label', {className: 'brackets'}, caption('brackets'), brackets),
    element('fieldset', {className: 'operator-chips'}, element('legend', {}, caption('require')), ...chips('require')));
  form.addEventListener('input', ({target}) => {
    if (target.name === 'game') showRules(form, usualRules(target.value));
    if (target.name === 'op') showRules(form, readRules(form));
  });
}

export function showRules({elements}, choice) {
  elements.game.value = choice.game;
  for (const box of elements.op) box.checked = choice.ops.includes(box.value);
  for (const name of switches) elements[name].checked = choice[name];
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
});

// A chat app leaves a closing sign out of a link. The keys of stored rounds have these signs as they are.
const encodeSigns = query => query.replace(/[!'()*~.-]/g, sign => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);

// solveAddress returns the address at which the Solve tab shows a puzzle.
export const solveAddress = (numbers, target, choice) =>
  `#solve?${encodeSigns([new URLSearchParams({numbers, target}), toQuery(choice)].filter(Boolean).join('&'))}`;
