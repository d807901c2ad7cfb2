// The Play tab: turns taps into actions, one at a time.
import {advise} from './advice.js';
import {$, signs} from './common.js';
import {Round, storedSetup} from './round.js';
import {fromQuery, hasHouseRules} from './rules.js';
import {editSetup} from './setup.js';
import {forgetShare, share} from './share.js';
import {shelf} from './shelf.js';
import {drawClock, drawLastHand, drawTable} from './table.js';
import {explainNumerals} from './typed.js';
import {words} from './words.js';

const doubleTapTime = 500; // milliseconds
const bellTime = 2000; // milliseconds after the clock ends, in which a tap is still meant for a card

let round = null;

// What the page knows beside the round.
const scene = {
  picked: null, // the place of a card
  operator: null,
  numeral: null, // {places, decimals, repeating}, while cards are being joined
  message: null, // {text: () => string, tone, equation, levels to offer}; a function, as the language may change
  waiting: null, // the controller of the request under way
  isTapLost: false, // whether one came during that request
  retry: null, // the request that failed
  isBellRinging: false,
};
let lastHand = null;
let lastCostlyTurn = 0; // when a hint or the end of a hand last came
let lastHandEnd = 0;

export function enterPlay() {
  if (!round) open(storedSetup());
}

// enterDaily follows a shared link. It leaves the address, so that a reload later returns to whatever is then in play.
export function enterDaily(query) {
  const setup = round?.setup ?? storedSetup();
  shelf.set(setup.choice.game, setup.choice);
  history.replaceState(null, '', '#play');
  open({...setup, mode: 'daily', choice: shelf.get(fromQuery(query).game)});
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
  const wasOver = round.table?.over;
  const hadFocus = $('#table').contains(document.activeElement);
  scene.waiting = controller;
  scene.isTapLost = false;
  if (scene.retry) scene.message = null;
  scene.retry = null;
  draw();
  const [{value: turn, reason: failure}] = await Promise.allSettled([call(controller)]);
  if (scene.waiting !== controller) return;
  scene.waiting = null;
  if (failure) showFailure(failure, call);
  else showTurn(turn, wasOver);
  if (scene.isTapLost && !scene.message) say(() => words.tapLost);
  const hasEnded = !failure && round.table.over && !wasOver;
  if (hasEnded && wasOver === false && round.setup.mode === 'timed') ringBell(); // and not for a round that ended unseen
  draw();
  if (hasEnded) $('#result').focus({preventScroll: true}); // not its button, which a stray space would press
  else if (hadFocus && !document.activeElement.offsetParent) $('#offers button, #retry:not([hidden]), #hand:not([hidden]) button')?.focus({preventScroll: true});
  refresh();
}

function ringBell() {
  scene.isBellRinging = true;
  setTimeout(() => {
    scene.isBellRinging = false;
    draw();
  }, bellTime);
}

function showFailure({code, facts}, call) {
  if (code === 'no_level') {
    scene.message = {text: () => words.noSuchLevel, tone: 'bad', levels: facts.levels ?? ['any']};
    return;
  }
  const cannotBeDealt = code === 'no_puzzle' || !round.table && ['invalid', 'limit'].includes(code); // however often it is tried
  const key = {timeout: hasHouseRules(round.choice) ? 'tooHard' : 'tooSlow', limit: 'tooHard', no_puzzle: 'noHands', invalid: cannotBeDealt ? 'noHands' : 'broken'}[code] ?? code;
  say(() => words[key] ?? words.broken, 'bad');
  scene.retry = cannotBeDealt ? null : call;
}

function showTurn(turn, wasOver) {
  if (turn.isOvertaken) {
    clearScene();
    lastHand = null;
  }
  if (turn.isFresh) say(() => words.notResumed);
  else if (turn.isDropped) say(() => words.overtaken);
  else if (turn.isNewLevel && round.table.begun) say(() => words.nextLevel(words[round.level]));
  if (turn.outcome === 'too-late' && (wasOver || turn.isOvertaken)) {
    lastHand ??= turn.last;
    return;
  }
  if (turn.outcome === 'looked') return;
  Object.assign(scene, {message: null, picked: turn.card ?? null, operator: null, numeral: null});
  if (turn.last || ['stepped', 'stuck'].includes(turn.outcome)) $('#typed').reset();
  if (turn.last || turn.outcome === 'hinted') lastCostlyTurn = Date.now();
  if (turn.last) lastHandEnd = Date.now();
  lastHand = turn.last ?? lastHand;
  announce(turn);
}

function announce({outcome, fault, points, last, isTyped}) {
  const {table, choice} = round;
  const typed = $('#typed').elements.answer.value;
  switch (outcome) {
    case 'refused': return say(() => isTyped && explainNumerals(typed) || words.notYet(signs(fault)), 'bad');
    case 'no-more-hints': return say(() => words.noMoreHints);
    case 'won': return say(() => words.won(points), 'good', `${last.answer} = ${last.value}`);
    case 'declared': return say(() => words.declared(last.value, points), 'good', `${last.answer} = ${last.value}`);
    case 'skipped': return say(() => words.skipped, '', `${last.solutions[0]} = ${last.target}`);
    case 'stuck': return say(() => advise(table, choice, true), table.near ? '' : 'bad');
    case 'stepped':
      if (advise(table, choice, false)) say(() => advise(table, choice, false));
  }
}

function clearScene() {
  Object.assign(scene, {picked: null, operator: null, numeral: null, message: null});
  forgetShare();
}

// open turns to the round of a setup. By default it resumes that round, even one that is over, so that its result is seen.
function open(setup, begin = (own, controller) => own.resume(controller)) {
  const own = new Round(setup); // round may be another by the time that a reply comes
  round = own;
  lastHand = null;
  clearScene();
  $('#typed').reset();
  request(controller => begin(own, controller));
}

// Another tab may have begun the next round already.
async function playAgain(own, controller) {
  const turn = await own.resume(controller);
  return own.table.over ? own.start(controller) : turn;
}

function applySetup(setup, mustRestart) {
  if (mustRestart) return open(setup, (own, controller) => own.start(controller));
  const isSameRound = new Round(setup).key === round.key;
  if (isSameRound && setup.level === round.level && round.table && !scene.message?.levels) return;
  open(setup, async (own, controller) => {
    const turn = await own.resume(controller);
    if (own.level === setup.level) return turn;
    return own.table.over ? own.start(controller) : own.chooseLevel(controller);
  });
}

const isIdle = () => round?.table && !scene.waiting && !scene.retry;
const look = () => request(controller => round.act({action: 'look'}, controller));

// refresh asks for the table again, if another tab has changed it or it is in another language.
function refresh() {
  if (isIdle() && round.isStale) look();
}

// takesTap reports whether the player can act now, and says so if a request is in the way.
function takesTap() {
  if (scene.waiting) {
    scene.isTapLost = true;
    draw();
  }
  return round.table && !round.table.over && !scene.waiting;
}

function act(action) {
  if (takesTap()) request(async controller => ({...await round.act(action, controller), isTyped: action.action === 'enter'}));
}

// The second half of a double tap must not buy another hint, or act on the next hand.
const isSecondTap = () => Math.abs(Date.now() - lastCostlyTurn) < doubleTapTime;

// Nor must it wipe the result of the hand that the first half has won.
const canPick = () => takesTap() && Math.abs(Date.now() - lastHandEnd) >= doubleTapTime;

function actAtCost(action) {
  if (!isSecondTap()) act({action});
}

const move = (op, places, decimals, repeating) => act({action: 'move', move: {op, places, decimals, repeating}});

// pick changes what is picked, which ends the last message.
function pick(change) {
  Object.assign(scene, {message: null, retry: null}, change);
  draw();
}

// A tap on the picked card keeps it picked: a step picks its result, and people tap that again.
function tapCard(place) {
  const {picked, operator, numeral} = scene;
  if (!canPick()) return;
  if (numeral) {
    const places = numeral.places.includes(place) ? numeral.places.filter(p => p !== place) : [...numeral.places, place];
    pick({numeral: {places, decimals: 0}});
  } else if (operator && place !== picked) move(operator, [picked, place]);
  else pick({picked: place, operator: null});
}

function tapOperator(op) {
  const {picked, operator, numeral} = scene;
  if (!canPick()) return;
  if (numeral) return tapInNumeral(op, numeral);
  if (op === 'join') return startNumeral(picked);
  if (picked === null) return pick({message: {text: () => words.cardFirst, tone: ''}});
  if (op === '.' || op === 'repeat') return move('number', [picked], 1, op === 'repeat');
  if (round.table.operators.find(o => o.op === op).operands === 1) return move(op, [picked]);
  pick({operator: op === operator ? null : op});
}

// A joined number is one move, so the page gathers its cards first.
function startNumeral(picked) {
  const places = round.table.cards[picked]?.dealt ? [picked] : [];
  pick({picked: null, operator: null, numeral: {places, decimals: 0}});
}

// Each tap on the point moves it one card to the left.
function tapInNumeral(op, {places, decimals, repeating}) {
  if (op === '.') pick({numeral: {places, decimals: (decimals + 1) % (places.length + 1), repeating: repeating && decimals < places.length}});
  else if (op === 'repeat') pick({numeral: {places, decimals: decimals || Math.min(1, places.length), repeating: !repeating && places.length > 0}});
  else if (places.length + decimals > 1) move('number', places, decimals, repeating);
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
onButton('#offers', level => applySetup({...round.setup, level}));
onButton('#again', () => isSecondTap() || open({...round.setup, level: round.level}, playAgain));
onButton('#share', () => isSecondTap() || share(round));
onButton('#modes', mode => open({...round.setup, mode}));
onButton('#open-setup', () => editSetup(round, applySetup));

$('#typed').addEventListener('submit', event => {
  event.preventDefault();
  const text = event.target.elements.answer.value.trim();
  if (text) act({action: 'enter', text});
});

addEventListener('languageswitch', () => {
  if (!round) return;
  if (scene.message?.tone === 'bad' && !scene.retry && !scene.message.levels && round.table) scene.message = null; // a fault is in the server's words
  draw();
  refresh(); // and so are the hints and the rules
});

addEventListener('storage', refresh);

setInterval(() => {
  if (!isIdle()) return;
  if (round.isOfEarlierDay) open(round.setup);
  if (round.setup.mode !== 'timed' || round.table.over) return;
  drawClock(round);
  if (round.secondsLeft === 0) look();
}, 200);
