// The keys of the Play tab. Each presses a button, so it can do nothing that a tap cannot.
import {$} from './common.js';

const keyButtons = {u: '#undo', backspace: '#undo', h: '#hint', d: '#declare', s: '#skip'};
const keyOperators = {x: '*', r: '√', j: 'join', f: '‼', _: 'repeat'};

addEventListener('keydown', event => {
  const isElsewhere = $('#play-view').hidden || $('#setup-dialog').open || event.target.matches('input');
  if (isElsewhere || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const button = $('#cards').children[key - 1] ??
    [...$('#operators').children].find(({value}) => value === (keyOperators[key] ?? key)) ??
    (keyButtons[key] && $(keyButtons[key]));
  if (!button || button.hidden) return;
  event.preventDefault();
  button.click();
});

// A space that was meant for an answer when the clock ran out would scroll the result away.
$('#result').addEventListener('keydown', event => {
  if (event.key === ' ' && event.target === $('#result')) event.preventDefault();
});
