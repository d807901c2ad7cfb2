// The dialog for the game, its rules and the level.
import {$} from './common.js';
import {levels} from './round.js';
import {addRuleFields, chip, dealtGames, readRules, showRules} from './rules.js';
import {shelf} from './shelf.js';

const dialog = $('#setup-dialog');
const form = $('#setup');
addRuleFields(form, dealtGames, shelf);
$('#levels').append(...levels.map(level => chip('level', level)));

// editSetup shows a round's setup. Unless the player dismisses it, it calls apply(setup, wantsNewRound).
export function editSetup(round, apply) {
  const {setup, isDaily, level} = round;
  showRules(form, setup.choice);
  form.elements.level.value = level;
  $('#setup-fault').hidden = true;
  dialog.classList.toggle('daily', isDaily);
  form.onsubmit = event => {
    const edited = {mode: setup.mode, level: form.elements.level.value, choice: readRules(form)};
    const lacksOperator = !isDaily && !edited.choice.ops;
    $('#setup-fault').hidden = !lacksOperator;
    if (lacksOperator) return event.preventDefault();
    round.unpause();
    apply(edited, event.submitter?.value === 'restart');
  };
  dialog.onclose = () => dialog.open || round.unpause(); // the event comes late, when the dialog may be open again
  round.pause();
  dialog.showModal();
}

// On another tab the dialog could not be seen, but would still take every tap.
addEventListener('hashchange', () => dialog.close());

dialog.addEventListener('click', ({target}) => {
  if (target === dialog) dialog.close(); // the backdrop, as the form fills the dialog
});
