import {signs} from './common.js';

const rowHeight = 42, radius = 13, digitWidth = 11;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// drawTree lays the numbers out from left to right, with each operator above its operands.
export function drawTree(root) {
  const lines = [], marks = [];
  let width = 0, height = 0;

  function place({value, op, operands}, y) {
    height = Math.max(height, y + radius + 2);
    if (!op) {
      const room = 2 * radius + digitWidth * String(value).length;
      width += room;
      marks.push(shape('text', {x: width - room / 2, y}, value));
      return width - room / 2;
    }
    const xs = operands.map(operand => place(operand, y + rowHeight));
    const x = (xs[0] + xs.at(-1)) / 2;
    lines.push(...xs.map(x2 => shape('line', {x1: x, y1: y, x2, y2: y + rowHeight})));
    marks.push(shape('circle', {cx: x, cy: y, r: radius}), shape('text', {x, y, class: 'operator'}, signs(` ${op} `).trim()));
    return x;
  }

  place(root, radius + 2);
  return shape('svg', {width, height, role: 'img', 'aria-label': 'The steps as a tree'}, ...lines, ...marks);
}
