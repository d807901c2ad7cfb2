import {$, ask, element, sentence, signs} from './common.js';
import {drawTree} from './tree.js';

const mostShown = 50;
let latest; // a slow reply must not replace that to a later question

// search asks for every solution or the closest, or for just one if the hand is too large for that.
async function search(request) {
  try {
    return await ask('solve', {...request, all: true, closest: true, limit: mostShown});
  } catch (error) {
    if (error.status !== 422) throw error;
    return ask('solve', request);
  }
}

function describe({solved, solution, count, value, away}) {
  if (!solution) return 'No solution.';
  if (!solved) return `No solution. The closest is ${value}, which is ${away} away.`;
  if (!count) return 'One solution. The hand is too large to list them all.';
  if (count === 1) return 'Just one solution.';
  return `${count} distinct solutions, ${count > mostShown ? `of which the simplest ${mostShown}` : 'the simplest first'}.`;
}

const steps = tree => tree.step ? [...tree.operands.flatMap(steps), tree.step] : [];

function drawSolution(text, tree, open) {
  return element('details', {open},
    element('summary', {}, `${signs(text)} = ${tree.value}`),
    element('div', {className: 'working'},
      element('ol', {}, ...steps(tree).map(step => element('li', {}, signs(step)))),
      element('div', {className: 'tree'}, drawTree(tree))));
}

function show(outcome, className, solutions = []) {
  Object.assign($('#outcome'), {textContent: outcome, className});
  $('#solutions').replaceChildren(...solutions);
}

$('#puzzle').addEventListener('submit', async event => {
  event.preventDefault();
  const form = event.target;
  const request = latest = {
    numbers: form.numbers.value,
    target: form.elements.target.value,
    allow_unused: form.allow_unused.checked,
    no_fractions: form.no_fractions.checked,
    no_negatives: form.no_negatives.checked,
    ops: form.powers.checked ? '+-*/^√' : '+-*/',
    trees: true,
  };
  show('Searching…', 'quiet');
  try {
    const reply = await search(request);
    const texts = reply.solutions ?? [reply.solution];
    if (request === latest) show(describe(reply), '', reply.trees?.map((tree, i) => drawSolution(texts[i], tree, i === 0)));
  } catch (error) {
    if (request === latest) show(sentence(error.message), 'bad');
  }
});
