// The Solve tab. The address holds the puzzle, and every search starts from it.
import {furtherRules} from './advice.js';
import {describeKey, drawKey} from './answerkey.js';
import {ask} from './api.js';
import {$, element, formula, rangeText, signs, smallCards, write} from './common.js';
import {opposite, spelledAs} from './fractions.js';
import {games} from './games.js';
import {addRuleFields, allGames, fromQuery, operatorSigns, readRules, showRules, solveAddress, switches, toRequest} from './rules.js';
import {drawTree} from './tree.js';
import {explainLimit, explainUnreadable, readPuzzle} from './typed.js';
import {language, words} from './words.js';

const firstPage = 20;
const laterPage = 200;
const patience = 20; // seconds: well over the server's own limit, whose reply says more

const form = $('#puzzle');
const {numbers, target} = form.elements;
addRuleFields(form, allGames);

// The search on show, if any: {request, controller, reply, shown, waiting, failure}.
let search = null;
let game = '24';

export function enterSolve(query) {
  const fields = new URLSearchParams(query);
  const choice = fromQuery(query, allGames);
  game = choice.game;
  showRules(form, choice);
  numbers.value = fields.get('numbers') ?? classroomHand() ?? '';
  target.value = fields.get('target') ?? usualTarget();
  $('#solve-link').href = location.hash;
  if (numbers.value.trim()) start();
  else clear();
}

const usualTarget = () => games[game].targets[0] === games[game].targets[1] ? games[game].target : '';

/** @returns {string | undefined} */
const classroomHand = () => ({'four-fours': games[game].example, year: String(new Date().getFullYear())})[game];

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
  else if (!request.target && !games[game].classroom) search.failure = {code: 'needTarget'};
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
  if (own.reply?.reachable) $('#solutions').append(drawKey(own.reply));
  else if (!own.failure) addSolutions(own.reply);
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
  const other = {...request, target: opposite(value, target), trees: true, notation: 'pretty'};
  const reply = await ask('solve', other, patience, controller).catch(() => null);
  return reply?.solved ? reply : null;
}

// nextPage asks for the solutions or the closest misses, or for just one if the hand is too large to list.
// With no target, it asks for the answer key.
async function nextPage({request, controller, shown}) {
  if (!request.target) return ask('reach', {...request, target: undefined, solutions: true, notation: 'pretty'}, patience, controller);
  const one = {...request, trees: true, notation: 'pretty'};
  try {
    return await ask('solve', {...one, all: true, closest: true, skip: shown, limit: shown ? laterPage : firstPage}, patience, controller);
  } catch (failure) {
    if (shown > 0 || !['limit', 'timeout'].includes(failure.code)) throw failure;
    const exact = await ask('solve', one, patience, controller);
    return exact.solved ? exact : ask('solve', {...one, closest: true}, patience, controller).catch(() => exact);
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

function describe({numbers, solved, solution, count, value, away, caveat: none = words.noSolution}) {
  if (!solved && numbers.length === 1) return words.loneNumber(games[game].example);
  if (!solution) return count === undefined ? words.noClosest(none) : words.noneAtAll(none);
  if (search.tie) return words.bothClosest(none, signs(value), signs(search.tie.target), away);
  if (!solved) return words.closest(none, signs(value), away);
  return count ? words.solutionCount(count) : words.oneOfMany;
}

function explain({code, facts = {}}) {
  const {example, target} = games[game];
  return {
    needNumbers: words.needNumbers(example),
    needTarget: words.needTarget(target),
    numbers: explainUnreadable(facts) || words.badNumbers(facts.word, example),
    target: explainUnreadable(facts) || words.badTarget(target),
    invalid: words.againstRules(example),
    limit: explainLimit(facts),
    timeout: words.unknown,
    silent: `${words.silent} ${words.unknown}`,
  }[code] ?? words[code];
}

/**
 * explainMore says why a list cannot go on. That there are solutions is known.
 * @param {{code: string}} failure
 */
const explainMore = ({code}) => ['timeout', 'limit'].includes(code) ? words.noMoreListed : words[code] ?? words.broken;

const mayPass = ['timeout', 'silent', 'unreachable', 'unstarted', 'broken', 'busy'];

function draw() {
  drawForm();
  const {request, reply, shown, waiting, failure} = search ?? {};
  const note = waiting ? words.searching : !failure ? '' : reply ? explainMore(failure) : explain(failure);
  const mayRetry = mayPass.includes(failure?.code);
  if (reply) $('#asked').replaceChildren(...smallCards(reply.numbers, reply.target ?? rangeText([reply.from, reply.to])));
  else write('#asked', waiting || mayRetry ? `${request.numbers} → ${request.target || target.placeholder}` : '');
  write('#outcome', !reply ? note : reply.reachable ? describeKey(reply) : describe(reply));
  $('#print-key').hidden = !reply?.reachable;
  write('#more-outcome', reply ? note : '');
  write('#more', mayRetry ? words.tryAgain : words.showMore(reply?.count - shown));
  $('#more').hidden = !mayRetry && !(reply?.count > shown);
  $('#answer').className = waiting ? 'waiting' : failure ? 'failed' : '';
}

function drawForm() {
  const choice = readRules(form);
  const operators = [...choice.ops].map(op => operatorSigns[op]).join(' ');
  write('#rules-in-short', [operators, ...switches.filter(name => choice[name]).map(name => words[name]), ...furtherRules(choice)].join(' · '));
  numbers.placeholder = games[game].example;
  target.placeholder = games[game].classroom ? rangeText(games[game].targets) : games[game].target;
}

form.addEventListener('input', event => {
  if (event.target.name === 'game') {
    const isOwnTarget = target.value !== usualTarget();
    game = event.target.value;
    if (!isOwnTarget || usualTarget() || games[game].classroom) target.value = usualTarget();
    numbers.value = classroomHand() ?? numbers.value;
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
$('#print-key').addEventListener('click', () => print());
addEventListener('languageswitch', () => search?.waiting || search?.reply?.caveat ? start() : draw()); // a caveat is in the server's words
