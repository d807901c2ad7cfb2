// The cards on the table. The server works out each step, so the page has no arithmetic or rules of its own.
import {$, element, signs} from './common.js';

const precedence = {'+': 1, '-': 1, '*': 2, '/': 2};

export class Cards {
  #history; // of lists of cards, the present one last
  picked = null;
  operator = null;

  constructor(numbers) {
    this.#history = [numbers.map(value => ({value, text: String(value)}))];
  }

  get list() { return this.#history.at(-1); }

  // stepWith returns the expression that combines the picked card with another, if an operator is picked too.
  stepWith(card) {
    if (!this.operator || card === this.picked) return null;
    const level = precedence[this.operator];
    const operand = ({text, operator}, least) => precedence[operator] < least ? `(${text})` : text;
    return `${operand(this.picked, level)} ${this.operator} ${operand(card, level + 1)}`;
  }

  pick(card) {
    this.picked = card === this.picked ? null : card;
    this.operator = null;
  }

  combine(card, text, value) {
    const result = {value, text, operator: this.operator};
    this.#history.push(this.list.filter(c => c !== this.picked).map(c => c === card ? result : c));
    this.pick(result);
  }

  undo() {
    if (this.#history.length > 1) this.#history.pop();
    this.pick(null);
  }

  // draw reuses the buttons that are there, so that the keyboard keeps its place.
  draw() {
    const box = $('#cards');
    const hadFocus = box.contains(document.activeElement);
    while (box.children.length > this.list.length) box.lastChild.remove();
    this.list.forEach((card, i) => {
      const button = box.children[i] ?? box.appendChild(element('button', {value: i}));
      button.replaceChildren(element('b', {}, card.value), card.operator ? element('small', {}, signs(card.text)) : '');
      button.ariaPressed = String(card === this.picked);
      if (hadFocus && card === this.picked) button.focus();
    });
    for (const button of $('#operators').children) button.ariaPressed = String(button.value === this.operator);
  }
}
