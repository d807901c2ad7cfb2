// Small helpers for drawing.
export const $ = selector => document.querySelector(selector);

// element takes its children as nodes or as plain text, so nothing is ever read as markup.
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// write leaves an unchanged text alone, or a screen reader would announce it again.
export function write(selector, text) {
  const node = $(selector);
  if (node.textContent !== String(text)) node.textContent = text;
}

// smallCards draws a puzzle as a row of cards, an arrow and the target.
export const smallCards = (numbers, target) => [
  ...numbers.flatMap(number => [element('b', {}, signs(number)), ' ']),
  element('span', {}, `→ ${signs(target)}`),
];

/** @param {number[]} range its lowest and highest number */
export const rangeText = ([from, to]) => from === to ? String(from) : `${from}–${to}`;

// signs writes arithmetic as schools do. The slash within a fraction stays.
export const signs = text => String(text)
  .replaceAll(' * ', ' × ').replaceAll(' / ', ' ÷ ').replaceAll('-', '−').replaceAll('sqrt', '√');

// formula returns the nodes of an expression that the server wrote, with its powers raised.
// Each has a ^ that cannot be seen, so that a copy of 4² is not 42.
export function formula(text) {
  const [, base, rest] = signs(text).match(/^(.*?)(?: \^ (.*))?$/s);
  if (rest === undefined) return [base];
  const end = exponentLength(rest);
  return [base, element('sup', {}, element('span', {}, '^'), ...formula(rest.slice(0, end))), ...formula(rest.slice(end))];
}

// An exponent runs to the first space or closing bracket outside its own brackets, but 2 ^ 3 ^ 2 groups from the right.
function exponentLength(text) {
  let depth = 0;
  for (let i = 0; i < text.length; i++) {
    if (text.startsWith(' ^ ', i)) i += 2;
    else if (depth === 0 && ' )'.includes(text[i])) return i;
    else if (text[i] === '(') depth++;
    else if (text[i] === ')') depth--;
  }
  return text.length;
}
