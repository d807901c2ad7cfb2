// Draws the Play tab from what the server says is on the table.
import {advise, rulesInShort} from './advice.js';
import {troubles} from './channel.js';
import {$, element, formula, signs, smallCards, write} from './common.js';
import {operatorSigns, solveAddress} from './rules.js';
import {dailyResult} from './share.js';
import {words} from './words.js';

export function drawTable(round, scene) {
  const {table, setup} = round;
  const inPlay = Boolean(table) && !table.over;
  const focused = document.activeElement;
  for (const button of $('#modes').children) button.setAttribute('aria-pressed', button.value === setup.mode);
  write('#open-setup', round.isDaily ? words[setup.choice.game] : `${words[setup.choice.game]} · ${words[round.level]}`);
  write('#score', table?.score ?? 0);
  write('#streak', table?.streak ?? 0);
  write('#best', round.best);
  write('#help-game', words[`${setup.choice.game}About`]);
  write('#rules', signs(table?.rules ?? ''));
  write('#help-mode', words[`${setup.mode}Help`]);
  write('#help-score', table?.can_declare ? words.scoreByDistance : words.scoreByLevel);
  $('#table').dataset.game = setup.choice.game;
  $('#table').setAttribute('aria-busy', Boolean(scene.waiting));
  $('#undealt').hidden = Boolean(table);
  $('#hand').hidden = !inPlay;
  $('#controls').hidden = !inPlay;
  $('#result').hidden = !table?.over;
  $('#again').disabled = scene.isBellRinging;
  drawNotes(inPlay ? table : null, round.choice, scene);
  if (table?.over) drawResult(round);
  if (!inPlay) return;
  drawGoal(round);
  drawCards(round, scene);
  drawControls(table, scene);
  if (focused.disabled || focused.hidden) $('#cards button').focus({preventScroll: true}); // or the keyboard would lose its place
}

function drawGoal(round) {
  const {table, setup: {mode}} = round;
  write('#target', signs(table.target));
  write('#rules-in-play', rulesInShort(round.choice));
  write('#worth', words.points(table.worth));
  write('#progress', {timed: '', daily: round.date}[mode] ?? words.handNumber(table.played + 1, table.hands));
  $('#clock').hidden = mode !== 'timed';
  if (mode === 'timed') drawClock(round);
}

export function drawClock({secondsLeft}) {
  write('#clock', `${Math.floor(secondsLeft / 60)}:${String(secondsLeft % 60).padStart(2, '0')}`);
  $('#clock').className = secondsLeft <= 10 ? 'late' : '';
}

const suits = ['♠', '♥', '♣', '♦'];
const courtCards = {1: 'A', 11: 'J', 12: 'Q', 13: 'K'};

let handOnShow = null;

// drawCards reuses the buttons of a hand, so that the keyboard keeps its place and only a new hand is seen to be dealt.
function drawCards({table, key, choice}, {picked, numeral}) {
  const box = $('#cards');
  const hadFocus = box.contains(document.activeElement);
  const hand = `${key} ${table.played} ${table.numbers}`;
  if (hand !== handOnShow) box.replaceChildren();
  handOnShow = hand;
  box.dataset.size = table.numbers.length;
  while (box.children.length > table.cards.length) box.lastChild.remove();

  const unsuited = [...table.numbers]; // a card keeps the suit of its place in the deal
  table.cards.forEach(({value, dealt, working = ''}, place) => {
    const button = box.children[place] ?? box.appendChild(element('button', {value: place}));
    const face = element('b', {}, signs(value));
    face.style.setProperty('--length', value.length);
    button.style.setProperty('--place', place);
    button.setAttribute('aria-pressed', place === picked || Boolean(numeral?.places.includes(place)));
    button.setAttribute('aria-label', working ? `${value} = ${working}` : value);
    if (!dealt) {
      button.className = 'made';
      button.replaceChildren(face, element('small', {}, ...formula(working)));
      return;
    }
    const dealtAt = unsuited.indexOf(value);
    unsuited[dealtAt] = null;
    button.className = dealtAt % 2 ? 'red' : '';
    button.dataset.corner = `${choice.game === '24' && courtCards[value] || value}\n${suits.at(dealtAt % 4)}\uFE0E`;
    button.replaceChildren(face);
  });
  if (hadFocus && (picked !== null || !box.contains(document.activeElement))) box.children[picked ?? 0].focus({preventScroll: true});
}

function drawControls(table, {operator, numeral}) {
  const box = $('#operators');
  const ops = [...table.operators.map(({op}) => op), ...table.can_join ? ['join'] : [], ...table.can_point ? ['.'] : [], ...table.can_repeat ? ['repeat'] : []];
  while (box.children.length > ops.length) box.lastChild.remove();
  ops.forEach((op, i) => {
    const button = box.children[i] ?? box.appendChild(element('button', {}));
    button.value = op;
    button.textContent = {join: numeral ? '✓' : words.joinSign, '.': '.', repeat: '.n...'}[op] ?? operatorSigns[op];
    button.disabled = Boolean(numeral) && op in operatorSigns;
    button.setAttribute('aria-label', {join: words.joinMove, '.': words.pointMove, repeat: words.repeatMove}[op] ?? words[op]);
    button.setAttribute('aria-pressed', op === (numeral ? 'join' : operator) || op === 'repeat' && Boolean(numeral?.repeating));
  });
  $('#undo').disabled = !table.can_undo;
  $('#hint').hidden = !table.can_hint;
  write('#hint-cost', words.hintCost(table.hint_cost));
  $('#declare').hidden = !table.can_declare;
  $('#declare').disabled = !table.near;
  write('#declare-points', table.near ? `${table.near.value}: +${table.near.points}` : '');
}

function guide(table, choice, {picked, operator, numeral}) {
  const {cards} = table;
  if (numeral) {
    const digits = numeral.places.map(place => cards[place].value);
    if (numeral.decimals > 0) digits.splice(-numeral.decimals, 0, '.');
    return words.joining(digits.join('') + (numeral.repeating ? '...' : ''));
  }
  const advice = advise(table, choice);
  if (advice && (picked === null || cards.length === 1)) return advice;
  if (picked === null) return cards.length === 1 ? words.pickLast : words.pickCard;
  const value = signs(cards[picked].value);
  return operator ? words.pickSecond(value, operatorSigns[operator]) : words.pickOperator(value);
}

// drawNotes shows the message, then the hints, the newest first, and then what to do next. The table is null between rounds.
function drawNotes(table, choice, scene) {
  const hints = table?.hints ?? [];
  const shown = hints.map(({text, cards}) => signs(cards ? words.hintFor(cards.join(' ')) + text : text));
  const before = $('#notes').textContent;
  write('#message', scene.message?.text() ?? '');
  $('#message').className = scene.message?.tone ?? '';
  $('#equation').replaceChildren(...formula(scene.message?.equation ?? ''));
  write('#waiting', !scene.waiting ? '' : scene.isTapLost ? words.tapLost : words[troubles.waiting]);
  $('#waiting').className = scene.isTapLost ? 'at-once' : '';
  $('#retry').hidden = !scene.retry;
  $('#offers').replaceChildren(...(scene.message?.levels ?? []).map(level => element('button', {className: 'primary', value: level}, words[level])));
  if (shown.join('') !== $('#hints').textContent) {
    $('#hints').replaceChildren(...shown.map((text, i) => element('li', {className: hints[i].cards ? 'earlier' : ''}, text)));
  }
  write('#guide', table && !scene.message ? guide(table, choice, scene) : '');
  if (before !== $('#notes').textContent) $('#notes').scrollTop = 0;
}

function drawResult({table, setup, isRecord, isDaily}) {
  write('#result-title', {timed: words.timeIsUp, daily: words.dailyOver}[setup.mode] ?? words.roundOver);
  write('#result-score', words.points(table.score));
  write('#result-detail', isDaily ? dailyResult(table) : words.tally(table.solved, table.played, table.best_streak, table.declared));
  $('#result-best').hidden = isDaily || !isRecord;
  $('#sharing').hidden = !isDaily;
  $('#again').hidden = isDaily;
}

export function drawLastHand(last, choice) {
  $('#last').hidden = !last;
  if (!last) return;
  $('#last-puzzle').replaceChildren(...smallCards(last.numbers, last.target));
  $('#last-answer').replaceChildren(...last.answer ? [words.yourAnswer, ...formula(`${last.answer} = ${last.value}`)] : []);
  write('#last-count', words.solutionsLabel(last.solutions.length, last.count));
  $('#last-solutions').replaceChildren(...last.solutions.map(text => element('li', {}, ...formula(text))));
  $('#last-link').href = solveAddress(last.numbers.join(' '), last.target, choice);
}
