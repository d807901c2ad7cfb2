// The dialog for the game, its rules and the level.
import {$} from './common.js';
import {levels} from './round.js';
import {addRuleFields, chip, readRules, showRules} from './rules.js';

const dialog = $('#setup-dialog');
const form = $('#setup');
addRuleFields(form);
$('#levels').append(...levels.map(level => chip('level', level)));

// editSetup shows a round's setup. Unless the player dismisses it, it calls apply(setup, wantsNewRound).
export function editSetup({setup, isDaily, level}, apply) {
  showRules(form, setup.choice);
  form.elements.level.value = level;
  $('#setup-fault').hidden = true;
  for (const part of ['#levels', '#house-rules', '#restart']) $(part).hidden = isDaily;
  form.onsubmit = event => {
    const edited = {mode: setup.mode, level: form.elements.level.value, choice: readRules(form)};
    const lacksOperator = !isDaily && !edited.choice.ops;
    $('#setup-fault').hidden = !lacksOperator;
    if (lacksOperator) event.preventDefault();
    else apply(edited, event.submitter?.value === 'restart');
  };
  dialog.showModal();
}

dialog.addEventListener('click', ({target}) => {
  if (target === dialog) dialog.close(); // the backdrop, as the form fills the dialog
});
