import {Cards} from './cards.js';
import {$, ask, element, sentence, signs} from './common.js';

const timedSeconds = 120;
const worth = {easy: 1, medium: 2, hard: 3};

let round; // the settings, score and clock, and the hand in play
let moves = Promise.resolve();

// move runs the player's moves one after another, as each may wait for the server.
function move(action) {
  moves = moves.then(action).catch(error => say(sentence(error.message), 'bad')).then(draw);
}

// during wraps a move that is only for a round in progress.
const during = action => () => round.cards && !isOver() ? action() : null;

const secondsLeft = () => Math.max(0, Math.ceil((round.deadline - Date.now()) / 1000));
const isOver = () => round.mode === 'timed' && secondsLeft() === 0;
const puzzle = () => ({game: round.game, numbers: round.hand.numbers, target: round.hand.target});

function say(text, className = '') {
  Object.assign($('#message'), {textContent: text, className});
}

async function start() {
  round = {...Object.fromEntries(new FormData($('#setup'))), deadline: Infinity, stock: [], score: 0, streak: 0, solved: 0};
  $('#last').hidden = true;
  say('');
  await deal();
  round.deadline = Date.now() + 1000 * timedSeconds;
}

async function deal() {
  if (round.stock.length === 0) round.stock = (await ask('deal', {game: round.game, level: round.level, count: 50})).puzzles;
  round.hand = round.stock.pop();
  round.cards = new Cards(round.hand.numbers);
  round.hints = 0;
  $('#typed').reset();
}

async function showSolutions() {
  const {count, solutions} = await ask('solve', {...puzzle(), all: true, limit: 5});
  const more = count > solutions.length ? [`and ${count - solutions.length} more`] : [];
  $('#last-title').textContent = `Making ${round.hand.target} from ${round.hand.numbers.join(', ')}`;
  $('#last-solutions').replaceChildren(...[...solutions, ...more].map(text => element('li', {}, signs(text))));
  $('#last').hidden = false;
}

async function finish(isWon) {
  await showSolutions();
  const points = isWon ? Math.max(0, worth[round.hand.level] - round.hints) : 0;
  await deal();
  round.score += points;
  round.solved += isWon;
  round.streak = isWon ? round.streak + 1 : 0;
  say(isWon ? `Correct! +${points}` : 'Skipped.', isWon ? 'good' : '');
}

async function tap(place) {
  const {cards} = round;
  const card = cards.list[place];
  if (!card) return;
  const answer = cards.stepWith(card);
  if (!answer) return cards.pick(card);
  const step = await ask('check', {...puzzle(), answer, allow_unused: true});
  if (!step.correct && step.reason !== 'value') {
    cards.pick(null);
    return say(sentence(signs(step.message)), 'bad');
  }
  if ($('#message').className) say(''); // only hints stay
  cards.combine(card, answer, step.value);
  if (cards.list.length === 1 || step.correct && round.game === 'countdown') await judge(answer);
}

async function judge(answer) {
  const verdict = await ask('check', {...puzzle(), answer});
  if (verdict.correct) await finish(true);
  else say(`Not yet: ${signs(verdict.message)}.`, 'bad');
}

function pickOperator(sign) {
  const {cards} = round;
  if (cards.picked) cards.operator = sign === cards.operator ? null : sign;
  else say('Pick a card first.');
}

// The last hint is the solution, so asking for it gives up the hand.
async function hint() {
  const {hints} = await ask('hint', {...puzzle(), count: 4});
  if (round.hints === hints.length - 1) return finish(false);
  say(signs(hints.slice(0, ++round.hints).join('\n')));
}

function draw() {
  const isTimed = round.mode === 'timed';
  $('#score').textContent = round.score;
  $('#streak').textContent = round.streak;
  $('#clock-box').hidden = !isTimed || !round.cards;
  $('#hint').disabled = isTimed;
  $('#table').disabled = !round.cards || isOver();
  $('#again').hidden = !$('#table').disabled;
  if (!round.cards) return;
  $('#target').textContent = round.hand.target;
  $('#rules').textContent = round.game === 'countdown'
    ? 'Use any of the cards, with no fractions or negatives.' : 'Use every card once. Tap a card, an operator, and a card.';
  round.cards.draw();
  drawClock();
}

function drawClock() {
  const seconds = secondsLeft();
  $('#clock').textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

async function endRound() {
  if (!isOver()) return;
  say(`Time is up. You solved ${round.solved}, for a score of ${round.score}.`);
  draw();
  $('#again').focus();
  await showSolutions();
}

setInterval(() => {
  if (round?.mode !== 'timed' || !round.cards || round.ended) return;
  drawClock();
  round.ended = isOver();
  if (round.ended) move(endRound);
}, 200);

const onButton = (selector, action) => $(selector).addEventListener('click', event => {
  const button = event.target.closest('button');
  if (button) move(during(() => action(button.value)));
});
onButton('#cards', tap);
onButton('#operators', pickOperator);
onButton('#undo', () => { round.cards.undo(); say(''); });
onButton('#hint', hint);
onButton('#skip', () => finish(false));
$('#again').addEventListener('click', () => move(start));
$('#setup').addEventListener('change', () => move(start));
$('#typed').addEventListener('submit', event => {
  event.preventDefault();
  const answer = event.target.answer.value;
  move(during(() => judge(answer)));
});

addEventListener('keydown', event => {
  if ($('#play-view').hidden || event.target.matches('input, select') || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const button = $('#cards').children[key - 1] ?? [...$('#operators').children].find(b => b.value === key) ??
    {u: $('#undo'), h: $('#hint'), s: $('#skip')}[key];
  if (!button) return;
  event.preventDefault();
  button.click();
});

move(start);
