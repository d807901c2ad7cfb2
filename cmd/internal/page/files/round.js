// The round in play. Its rules are the server's: this sends the saved round with each action, and keeps what comes back.
import {ask} from './api.js';
import {fromQuery, toQuery, toRequest, usualRules} from './rules.js';
import {store, stored} from './store.js';
import {language} from './words.js';

const patience = 10; // seconds: twice what the server allows a search by default
const pause = 5 * 60_000; // milliseconds without an action, after which a player has left the table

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

function today(now = new Date()) {
  return new Date(now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

// A Round is that of one setup. Each mode of each game has its own, so that trying another loses nothing.
export class Round {
  table = null; // what the server last said to draw
  #saved; // {round, at, date, toBeat}
  #seen; // the stored round as this tab last knew it, as text
  #language; // of the table
  #stoppedAt = null; // the clock stands from a request until a good reply, so a slow server costs the player no time
  #pausedAt = null;

  constructor(setup) {
    this.setup = setup;
    this.isDaily = setup.mode === 'daily';
    this.choice = this.isDaily ? usualRules(setup.choice.game) : setup.choice;
    this.key = `${setup.mode}?${toQuery(this.choice)}`;
    this.#takeStored();
  }

  #takeStored() {
    const found = stored().rounds[this.key];
    this.#seen = JSON.stringify(found);
    this.#saved = found ?? this.#saved;
    this.#stoppedAt = null;
  }

  get canResume() { return Boolean(this.#saved?.round) && (!this.isDaily || this.#saved.date === today()); }
  get date() { return this.#saved.date; }
  get best() { return Number(stored().best[this.key]) || 0; }
  get #spent() { return Math.max(0, Math.min(this.#stoppedAt ?? Date.now(), this.#pausedAt ?? Infinity) - this.#saved.at) || 0; }
  get secondsLeft() { return Math.max(0, Math.ceil((this.table.time_left_ms - this.#spent) / 1000)); }
  get #level() { return this.setup.level === 'any' ? '' : this.setup.level; }
  get level() { return this.table && !this.isDaily ? this.table.level ?? 'any' : this.setup.level; }
  get isRecord() { return this.table.score > (this.#saved.toBeat ?? this.best); }
  get #isBehind() { return JSON.stringify(stored().rounds[this.key]) !== this.#seen; } // another tab has played on
  get isStale() { return this.#isBehind || this.#language !== language; }

  // Midnight takes no hand from a player who is at it, nor a result that came after midnight.
  get isOfEarlierDay() {
    if (!this.isDaily || this.date === today()) return false;
    return this.#spent > pause || this.table.over && today(new Date(Date.now() - this.#spent)) === this.date;
  }

  pause() {
    if (this.setup.mode === 'timed') this.#pausedAt ??= Date.now();
  }

  unpause() {
    if (this.#pausedAt === null) return;
    const spent = this.canResume ? this.#spent : 0;
    this.#pausedAt = null;
    if (!this.canResume || this.#isBehind) return;
    this.#saved = {...this.#saved, at: (this.#stoppedAt ?? Date.now()) - spent};
    store(kept => { kept.rounds[this.key] = this.#saved; });
    this.#seen = JSON.stringify(this.#saved);
  }

  start(controller) {
    if (this.#isBehind) this.#takeStored();
    const setup = {mode: this.setup.mode, ...toRequest(this.choice), ...this.isDaily ? {date: today()} : {level: this.#level}};
    return this.#send({action: 'start', setup}, {date: setup.date, toBeat: this.best}, controller);
  }

  // resume goes on with the stored round, or starts one if there is none to go on with.
  async resume(controller) {
    if (this.#isBehind) this.#takeStored();
    if (!this.canResume) return this.start(controller);
    try {
      return await this.act({action: 'look'}, controller);
    } catch (failure) {
      if (failure.code !== 'round') throw failure;
      return {...await this.start(controller), isFresh: true};
    }
  }

  async chooseLevel(controller) {
    return {...await this.act({action: 'choose-level', level: this.#level}, controller), isNewLevel: true};
  }

  // act returns what came of the action. If it throws, the round is as it was, and the action may be sent again.
  act(action, controller) {
    if (this.#isBehind) return this.#catchUp(action, controller);
    this.#stoppedAt ??= Date.now();
    const {round, date, toBeat = this.best} = this.#saved;
    return this.#send({...action, round, spent_ms: this.#spent}, {date, toBeat}, controller);
  }

  // The newer round stays, and an action that was meant for the older one is dropped.
  async #catchUp({action}, controller) {
    return {...await this.resume(controller), isOvertaken: true, isDropped: !['look', 'start'].includes(action)};
  }

  async #send(request, facts, controller) {
    const lang = language;
    const {round, table, turn} = await ask('play', {...request, lang}, patience, controller);
    if (this.#isBehind) return this.#catchUp(request, controller);
    // A look is stored only if it ends the round, or two tabs would answer each other's looks for ever.
    const isNews = request.action !== 'look' || table.over && JSON.stringify(round) !== JSON.stringify(request.round);
    this.table = table;
    this.#language = lang;
    if (isNews || this.setup.mode === 'timed') this.#saved = {round, at: Date.now(), ...facts};
    this.#stoppedAt = null;
    store(kept => {
      kept.setup = {mode: this.setup.mode, level: this.setup.level, rules: toQuery(this.setup.choice)};
      if (isNews) kept.rounds[this.key] = this.#saved;
      kept.best[this.key] = Math.max(this.best, table.score);
    });
    if (isNews) this.#seen = JSON.stringify(this.#saved);
    return turn;
  }
}
