// The Play tab: turns taps into actions, one at a time.
import {$, signs} from './common.js';
import {Round, storedSetup} from './round.js';
import {editSetup} from './setup.js';
import {drawClock, drawLastHand, drawTable} from './table.js';
import {words} from './words.js';

const doubleTapTime = 500; // milliseconds

let round = null;

// What the page knows beside the round.
const scene = {
  picked: null, // the place of a card
  operator: null,
  numeral: null, // {places, decimals}, while cards are being joined
  message: null, // {text: () => string, tone, equation}; a function, as the language may change
  waiting: null, // the controller of the request under way
  retry: null, // the request that failed
};
let lastHand = null;
let lastCostlyTurn = 0; // when a hint or the end of a hand last came

export function enterPlay() {
  if (!round) open(storedSetup());
}

function draw() {
  drawTable(round, scene);
  drawLastHand(lastHand, round.choice);
}

function say(text, tone = '', equation = '') {
  scene.message = {text, tone, equation};
}

// request runs a call to the server. Taps are dropped meanwhile, not queued: they were aimed at a table that may change.
async function request(call) {
  scene.waiting?.abort();
  const controller = new AbortController();
  scene.waiting = controller;
  if (scene.retry) scene.message = null;
  scene.retry = null;
  draw();
  const [{value: turn, reason: failure}] = await Promise.allSettled([call(controller)]);
  if (scene.waiting !== controller) return;
  scene.waiting = null;
  if (failure) showFailure(failure, call);
  else showTurn(turn);
  draw();
  if (!failure && round.table.over) $('#result').focus({preventScroll: true}); // not its button, which a stray space would press
}

function showFailure({code}, call) {
  const cannotBeDealt = !round.table && ['invalid', 'limit'].includes(code); // however often it is tried
  const key = {timeout: 'tooHard', limit: 'tooHard', invalid: cannotBeDealt ? 'noHands' : 'broken'}[code] ?? code;
  say(() => words[key] ?? words.broken, 'bad');
  scene.retry = cannotBeDealt ? null : call;
}

function showTurn(turn) {
  if (turn.isFresh) say(() => words.notResumed);
  else if (turn.note) say(() => turn.note);
  if (turn.outcome === 'looked') return;
  Object.assign(scene, {message: null, picked: turn.card ?? null, operator: null, numeral: null});
  if (turn.last || ['stepped', 'stuck'].includes(turn.outcome)) $('#typed').reset();
  if (turn.last || turn.outcome === 'hinted') lastCostlyTurn = Date.now();
  lastHand = turn.last ?? lastHand;
  announce(turn);
}

function announce({outcome, fault, points, last}) {
  const {cards, target, near} = round.table;
  switch (outcome) {
    case 'refused': return say(() => words.notYet(signs(fault)), 'bad');
    case 'no-more-hints': return say(() => words.noMoreHints);
    case 'won': return say(() => words.won(points), 'good', `${last.answer} = ${last.value}`);
    case 'declared': return say(() => words.declared(last.value, points), 'good', `${last.answer} = ${last.value}`);
    case 'skipped': return say(() => words.skipped, '', `${last.solutions[0]} = ${last.target}`);
    case 'stepped':
    case 'stuck':
      if (near) say(() => words.nearEnough(near.value, near.away, near.points));
      else if (outcome === 'stuck') say(() => words.stuck(signs(cards[0].value), target), 'bad');
  }
}

// open turns to the round of a setup, and resumes it if it can. A round that is over starts again if mayRestart.
function open(setup, {mayRestart = false, mustRestart = false} = {}) {
  const own = new Round(setup); // round may be another by the time that a reply comes
  round = own;
  lastHand = null;
  Object.assign(scene, {picked: null, operator: null, numeral: null, message: null});
  $('#typed').reset();
  request(async controller => {
    if (mustRestart || !own.canResume) return own.start(controller);
    try {
      const turn = await own.resume(controller);
      return own.table.over && mayRestart && !own.isDaily ? own.start(controller) : turn;
    } catch (failure) {
      if (failure.code !== 'round') throw failure;
      return {...await own.start(controller), isFresh: true};
    }
  });
}

const canMove = () => round.table && !round.table.over && !scene.waiting;

function act(action) {
  if (canMove()) request(controller => round.act(action, controller));
}

// The second half of a double tap must not buy another hint, or act on the next hand.
const isSecondTap = () => Math.abs(Date.now() - lastCostlyTurn) < doubleTapTime;

function actAtCost(action) {
  if (!isSecondTap()) act({action});
}

const move = (op, places, decimals) => act({action: 'move', move: {op, places, decimals}});

// pick changes what is picked, which ends the last message.
function pick(change) {
  Object.assign(scene, {message: null, retry: null}, change);
  draw();
}

// A tap on the picked card keeps it picked: a step picks its result, and people tap that again.
function tapCard(place) {
  const {picked, operator, numeral} = scene;
  if (!canMove()) return;
  if (numeral) {
    const places = numeral.places.includes(place) ? numeral.places.filter(p => p !== place) : [...numeral.places, place];
    pick({numeral: {places, decimals: 0}});
  } else if (operator && place !== picked) move(operator, [picked, place]);
  else pick({picked: place, operator: null});
}

function tapOperator(op) {
  const {picked, operator, numeral} = scene;
  if (!canMove()) return;
  if (numeral) return tapInNumeral(op, numeral);
  if (op === 'join') return startNumeral(picked);
  if (picked === null) return pick({message: {text: () => words.cardFirst, tone: ''}});
  if (op === '.') return move('number', [picked], 1);
  if (round.table.operators.find(o => o.op === op).operands === 1) return move(op, [picked]);
  pick({operator: op === operator ? null : op});
}

// A joined number is one move, so the page gathers its cards first.
function startNumeral(picked) {
  const places = round.table.cards[picked]?.dealt ? [picked] : [];
  pick({picked: null, operator: null, numeral: {places, decimals: 0}});
}

// Each tap on the point moves it one card to the left.
function tapInNumeral(op, {places, decimals}) {
  if (op === '.') pick({numeral: {places, decimals: (decimals + 1) % (places.length + 1)}});
  else if (places.length + decimals > 1) move('number', places, decimals);
  else pick({numeral: null, picked: places[0] ?? null});
}

function onButton(selector, handle) {
  $(selector).addEventListener('click', event => {
    const button = event.target.closest('button');
    if (button) handle(button.value);
  });
}

onButton('#cards', place => tapCard(Number(place)));
onButton('#operators', tapOperator);
onButton('#undo', () => act({action: 'undo'}));
onButton('#hint', () => actAtCost('hint'));
onButton('#declare', () => actAtCost('declare'));
onButton('#skip', () => actAtCost('skip'));
onButton('#retry', () => scene.retry && request(scene.retry));
onButton('#again', () => isSecondTap() || open(round.setup, {mustRestart: true}));
onButton('#modes', mode => open({...round.setup, mode}, {mayRestart: mode !== round.setup.mode}));
onButton('#open-setup', () => editSetup(round, (setup, mustRestart) => open(setup, {mayRestart: true, mustRestart})));

$('#typed').addEventListener('submit', event => {
  event.preventDefault();
  const text = event.target.elements.answer.value.trim();
  if (text) act({action: 'enter', text});
});

addEventListener('languageswitch', () => {
  if (!round) return;
  if (scene.message?.tone === 'bad' && !scene.retry && round.table) scene.message = null; // a fault is in the server's words
  if (canMove() && !scene.retry) act({action: 'look'}); // and so are the hints and the rules
  else draw();
});

setInterval(() => {
  if (round?.setup.mode !== 'timed' || !canMove() || scene.retry) return;
  drawClock(round);
  if (round.secondsLeft === 0) act({action: 'look'});
}, 200);
