// Draws a solution as a tree, which shrinks to fit the width that it is given.
import {signs} from './common.js';
import {operatorSigns} from './rules.js';
import {words} from './words.js';

const rowHeight = 40;
const radius = 13;
const digitWidth = 10;
const padding = 12;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// drawTree lays the numbers out from left to right, with each operator above its operands.
export function drawTree(root) {
  const lines = [];
  const marks = [];
  let width = 0;
  let height = 0;

  // place draws a node at a height, and returns its distance from the left.
  function place({value, text = signs(value), op, operands}, y) {
    height = Math.max(height, y + radius + 2);
    if (!op) {
      const room = Math.max(2 * radius + 2, padding + digitWidth * text.length);
      const x = width + room / 2;
      width += room;
      marks.push(shape('rect', {x: x - room / 2 + 3, y: y - radius, width: room - 6, height: 2 * radius, rx: 4}), shape('text', {x, y}, text));
      return x;
    }
    const xs = operands.map(operand => place(operand, y + rowHeight));
    const x = (xs[0] + xs.at(-1)) / 2;
    lines.push(...xs.map(x2 => shape('line', {x1: x, y1: y, x2, y2: y + rowHeight})));
    marks.push(shape('circle', {cx: x, cy: y, r: radius}), shape('text', {x, y, class: 'operator'}, operatorSigns[op]));
    return x;
  }

  place(root, radius + 2);
  const attributes = {width, viewBox: `0 0 ${width} ${height}`, class: 'tree', role: 'img', 'aria-label': words.tree, 'data-label': 'tree'};
  return shape('svg', attributes, ...lines, ...marks);
}
