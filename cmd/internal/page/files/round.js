// The round in play. Its rules are the server's: this sends the saved round with each action, and keeps what comes back.
import {ask} from './api.js';
import {fromQuery, toQuery, usualRules} from './rules.js';
import {store, stored} from './store.js';
import {language} from './words.js';

const patience = 10; // seconds: twice what the server allows a search by default

export const modes = ['practice', 'challenge', 'timed', 'daily'];
export const levels = ['easy', 'medium', 'hard', 'any'];

// A setup is {mode, level, choice}, where the choice is of a game and its rules.
export function storedSetup() {
  const {mode, level, rules} = stored().setup ?? {};
  return {
    mode: modes.includes(mode) ? mode : 'practice',
    level: levels.includes(level) ? level : 'easy',
    choice: fromQuery(String(rules)),
  };
}

function today() {
  const now = new Date();
  return new Date(now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

// A Round is that of one setup. Each mode of each game has its own, so that trying another loses nothing.
export class Round {
  table = null; // what the server last said to draw
  #saved; // {round, at, date}
  #stoppedAt = null; // the clock stands from a request until a good reply, so a slow server costs the player no time

  constructor(setup) {
    this.setup = setup;
    this.isDaily = setup.mode === 'daily';
    this.choice = this.isDaily ? usualRules(setup.choice.game) : setup.choice;
    this.key = `${setup.mode}?${toQuery(this.choice)}`;
    this.#saved = stored().rounds[this.key];
  }

  get canResume() { return Boolean(this.#saved?.round) && (!this.isDaily || this.#saved.date === today()); }
  get date() { return this.#saved.date; }
  get best() { return Number(stored().best[this.key]) || 0; }
  get #spent() { return Math.max(0, (this.#stoppedAt ?? Date.now()) - this.#saved.at) || 0; }
  get secondsLeft() { return Math.max(0, Math.ceil((this.table.time_left_ms - this.#spent) / 1000)); }
  get #level() { return this.setup.level === 'any' ? '' : this.setup.level; }

  start(controller) {
    const setup = {mode: this.setup.mode, ...this.choice, ...this.isDaily ? {date: today()} : {level: this.#level}};
    return this.#send({action: 'start', setup}, setup.date, controller);
  }

  resume(controller) {
    return this.act(this.isDaily ? {action: 'look'} : {action: 'level', level: this.#level}, controller);
  }

  // act returns what came of the action. If it throws, the round is as it was, and the action may be sent again.
  act(action, controller) {
    this.#stoppedAt ??= Date.now();
    return this.#send({...action, round: this.#saved.round, spent_ms: this.#spent}, this.#saved.date, controller);
  }

  async #send(request, date, controller) {
    const {round, table, turn, note} = await ask('play', {...request, lang: language}, patience, controller);
    this.table = table;
    this.#saved = {round, at: Date.now(), date};
    this.#stoppedAt = null;
    store(kept => {
      kept.setup = {mode: this.setup.mode, level: this.setup.level, rules: toQuery(this.setup.choice)};
      kept.rounds[this.key] = this.#saved;
      kept.best[this.key] = Math.max(this.best, table.score);
    });
    return {...turn, note};
  }
}
