// The choice of a game and its rules, which both tabs have. A choice is {game, ops, allow_unused, ...}, as the API takes it.
import {element} from './common.js';
import {games} from './games.js';

export const switches = ['allow_unused', 'no_fractions', 'no_negatives', 'in_order', 'join', 'point'];
export const operatorSigns = {'+': '+', '-': '−', '*': '×', '/': '÷', '^': 'xʸ', '√': '√', '~': '±', '!': 'n!'};

const gameNamed = name => Object.keys(games).includes(name) ? name : '24';

export const usualRules = game =>
  ({game, ops: '+-*/', ...Object.fromEntries(switches.map(name => [name, games[game].rules.includes(name)]))});

// toQuery names the game, unless it is 24, and the rules that differ from the game's.
export function toQuery(choice) {
  const usual = {...usualRules(choice.game), game: '24'};
  return Object.keys(usual).filter(name => choice[name] !== usual[name])
    .map(name => `${name}=${encodeURIComponent(choice[name])}`).join('&');
}

export function fromQuery(query) {
  const fields = new URLSearchParams(query);
  const choice = usualRules(gameNamed(fields.get('game')));
  for (const name of switches.filter(name => fields.has(name))) choice[name] = !['false', '0'].includes(fields.get(name));
  if (fields.has('ops')) {
    const typed = fields.get('ops').replaceAll(' ', '+'); // a bare + in an address reads as a space
    choice.ops = Object.keys(operatorSigns).filter(op => typed.includes(op)).join('');
  }
  return choice;
}

function caption(key) {
  const node = element('span', {});
  node.dataset.text = key;
  return node;
}

export const chip = (name, value) => element('label', {className: 'chip'}, element('input', {type: 'radio', name, value}), caption(value));

function operatorChip([op, sign]) {
  const box = element('input', {type: 'checkbox', name: 'op', value: op});
  box.dataset.label = op;
  return element('label', {className: 'chip'}, box, element('span', {}, sign));
}

// addRuleFields fills a form's .games and .rules. Choosing a game then sets the rules.
export function addRuleFields(form) {
  form.querySelector('.games').append(...Object.keys(games).map(game => chip('game', game)));
  form.querySelector('.rules').append(
    element('div', {className: 'operator-chips'}, ...Object.entries(operatorSigns).map(operatorChip)),
    element('div', {className: 'switches'},
      ...switches.map(name => element('label', {}, element('input', {type: 'checkbox', name}), caption(name)))));
  form.addEventListener('input', ({target}) => {
    if (target.name === 'game') showRules(form, usualRules(target.value));
  });
}

export function showRules({elements}, choice) {
  elements.game.value = choice.game;
  for (const box of elements.op) box.checked = choice.ops.includes(box.value);
  for (const name of switches) elements[name].checked = choice[name];
}

export const readRules = ({elements}) => ({
  game: elements.game.value,
  ops: [...elements.op].filter(box => box.checked).map(box => box.value).join(''),
  ...Object.fromEntries(switches.map(name => [name, elements[name].checked])),
});

// solveAddress returns the address at which the Solve tab shows a puzzle.
export const solveAddress = (numbers, target, choice) =>
  `#solve?${[new URLSearchParams({numbers, target}), toQuery(choice)].filter(Boolean).join('&')}`;
