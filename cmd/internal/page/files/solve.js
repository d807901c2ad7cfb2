// The Solve tab. The address holds the puzzle, and every search starts from it.
import {wholeRules} from './advice.js';
import {ask} from './api.js';
import {$, element, formula, signs, smallCards, write} from './common.js';
import {opposite, spelledAs} from './fractions.js';
import {games} from './games.js';
import {addRuleFields, fromQuery, operatorSigns, readRules, showRules, solveAddress, switches, toRequest} from './rules.js';
import {drawTree} from './tree.js';
import {explainLimit, explainNumerals, readPuzzle} from './typed.js';
import {language, words} from './words.js';

const firstPage = 20;
const laterPage = 200;
const patience = 20; // seconds: well over the server's own limit, whose reply says more

const form = $('#puzzle');
const {numbers, target} = form.elements;
addRuleFields(form);

// The search on show, if any: {request, controller, reply, shown, waiting, failure}.
let search = null;
let game = '24';

export function enterSolve(query) {
  const fields = new URLSearchParams(query);
  const choice = fromQuery(query);
  game = choice.game;
  showRules(form, choice);
  numbers.value = fields.get('numbers') ?? '';
  target.value = fields.get('target') ?? usualTarget();
  $('#solve-link').href = location.hash;
  if (numbers.value.trim()) start();
  else clear();
}

const usualTarget = () => games[game].fixedTarget ? games[game].target : '';

function tidyFields() {
  const puzzle = readPuzzle(numbers.value, target.value);
  numbers.value = puzzle.numbers;
  target.value = puzzle.target;
}

function clear() {
  search?.controller.abort();
  search = null;
  $('#solutions').replaceChildren();
  draw();
}

function start() {
  clear();
  tidyFields();
  const request = {...toRequest(readRules(form)), lang: language, numbers: numbers.value.trim(), target: target.value.trim() || usualTarget()};
  search = {request, controller: new AbortController(), shown: 0};
  if (!request.numbers) search.failure = {code: 'needNumbers'};
  else if (!request.target) search.failure = {code: 'needTarget'};
  else if (!request.ops) search.failure = {code: 'needOperator'};
  if (search.failure) draw();
  else fetchMore();
}

// fetchMore adds the next page of solutions, unless another search has begun by the time that it comes.
async function fetchMore() {
  const own = search;
  const isFirstPage = own.shown === 0;
  Object.assign(own, {controller: new AbortController(), waiting: true, failure: null});
  draw();
  try {
    const reply = await nextPage(own);
    const spell = found => spelledAs(`${own.request.numbers} ${own.request.target}`, found);
    if (own.shown === 0) own.tie = spell(await equallyNear(own, reply));
    own.reply = spell(reply);
  } catch (failure) {
    own.failure = failure;
  }
  own.waiting = false;
  if (own !== search) return;
  if (!own.failure) addSolutions(own.reply);
  draw();
  if (isFirstPage) showAnswer();
}

function showAnswer() {
  const gist = $('#solutions summary') ?? $('#outcome');
  if (gist.getBoundingClientRect().bottom > innerHeight) $('#answer').scrollIntoView({block: 'nearest'});
}

// equallyNear returns the reply for the value that ties with the closest miss, or null if there is none.
async function equallyNear({request, controller}, {solved, value, target}) {
  if (solved || value === undefined) return null;
  const other = {...request, target: opposite(value, target), all: true, limit: 1, trees: true, notation: 'pretty'};
  const reply = await ask('solve', other, patience, controller).catch(() => null);
  return reply?.solved ? reply : null;
}

// nextPage asks for the solutions or the closest misses, or for just one solution if the hand is too large to list.
async function nextPage({request, controller, shown}) {
  const one = {...request, trees: true, notation: 'pretty'};
  try {
    return await ask('solve', {...one, all: true, closest: true, skip: shown, limit: shown ? laterPage : firstPage}, patience, controller);
  } catch (failure) {
    if (shown > 0 || !['limit', 'timeout'].includes(failure.code)) throw failure;
    return ask('solve', one, patience, controller);
  }
}

function addSolutions({solution, solutions = [solution], trees = []}) {
  $('#solutions').append(...trees.map((tree, i) => drawSolution(solutions[i], tree, search.shown + i === 0)));
  if (search.shown === 0 && search.tie) $('#solutions').firstChild.after(drawSolution(search.tie.solution, search.tie.trees[0], false));
  search.shown += trees.length;
}

const steps = tree => tree.step ? [...tree.operands.flatMap(steps), tree.step] : [];

// drawSolution leaves the working until it is opened, as there may be thousands.
function drawSolution(text, tree, open) {
  const solution = element('details', {open, className: 'paper'}, element('summary', {}, ...formula(`${text} = ${tree.value}`)));
  const addWorking = () => solution.append(element('div', {className: 'working'},
    element('ol', {}, ...steps(tree).map(step => element('li', {}, ...formula(step)))),
    drawTree(tree)));
  if (open) addWorking();
  else solution.addEventListener('toggle', addWorking, {once: true});
  return solution;
}

function describe({numbers, solved, solution, count, value, away}) {
  if (!solved && numbers.length === 1) return words.loneNumber(games[game].example);
  if (!solution) return words.noSolution;
  if (search.tie) return words.bothClosest(signs(value), signs(search.tie.target), away);
  if (!solved) return words.closest(signs(value), away);
  return count ? words.solutionCount(count) : words.oneOfMany;
}

function explain({code, word, reason}) {
  const {example, target} = games[game];
  return {
    needNumbers: words.needNumbers(example),
    needTarget: words.needTarget(target),
    numbers: explainNumerals(word ?? '') || words.badNumbers(word, example),
    target: explainNumerals(word ?? '') || words.badTarget(target),
    invalid: words.againstRules(example),
    limit: explainLimit({word, reason}),
    timeout: words.unknown,
    silent: `${words.silent} ${words.unknown}`,
  }[code] ?? words[code];
}

const mayPass = ['timeout', 'silent', 'unreachable', 'unstarted', 'broken', 'busy'];

function draw() {
  drawForm();
  const {request, reply, shown, waiting, failure} = search ?? {};
  const note = waiting ? words.searching : failure ? explain(failure) : '';
  const mayRetry = mayPass.includes(failure?.code);
  if (reply) $('#asked').replaceChildren(...smallCards(reply.numbers, reply.target));
  else write('#asked', waiting || mayRetry ? `${request.numbers} → ${request.target}` : '');
  write('#outcome', reply ? describe(reply) : note);
  write('#caveat', reply?.numbers.length > 1 ? reply.note ?? '' : '');
  write('#more-outcome', reply ? note : '');
  write('#more', mayRetry ? words.tryAgain : words.showMore(reply?.count - shown));
  $('#more').hidden = !mayRetry && !(reply?.count > shown);
  $('#answer').className = waiting ? 'waiting' : failure ? 'failed' : '';
}

function drawForm() {
  const choice = readRules(form);
  const operators = [...choice.ops].map(op => operatorSigns[op]).join(' ');
  write('#rules-in-short', [operators, ...switches.filter(name => choice[name]).map(name => words[name]), ...wholeRules(choice)].join(' · '));
  numbers.placeholder = games[game].example;
  target.placeholder = games[game].target;
}

form.addEventListener('input', event => {
  if (event.target.name === 'game') {
    const isOwnTarget = target.value !== usualTarget();
    game = event.target.value;
    if (!isOwnTarget || games[game].fixedTarget) target.value = usualTarget();
  }
  clear();
});

form.addEventListener('submit', event => {
  event.preventDefault();
  tidyFields();
  const address = solveAddress(numbers.value.trim(), target.value.trim() || usualTarget(), readRules(form));
  if (address !== location.hash) history.pushState(null, '', address);
  $('#solve-link').href = address;
  start();
  showAnswer();
});

$('#more').addEventListener('click', () => {
  if (!search.waiting) fetchMore();
});
addEventListener('languageswitch', () => search?.waiting || search?.reply?.note ? start() : draw()); // a note is in the server's words
