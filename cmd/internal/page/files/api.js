// Calls to the server.
import {connect, troubles} from './channel.js';

// A Failure has the code of the server's refusal, or else "silent", "unreachable" or "broken".
export class Failure extends Error {
  constructor(code, facts = {}) {
    super(code);
    this.code = code;
    this.facts = facts; // the refusal's other fields, such as the word that is no number
  }
}

// ask posts a request and returns the reply. It throws a Failure if the server refuses, if none has come
// after so many seconds, or if something else, such as a proxy, answers in the server's place.
export async function ask(route, request, seconds, controller = new AbortController()) {
  let timer, response;
  try {
    const post = await connect(controller.signal);
    timer = setTimeout(() => controller.abort(), 1000 * seconds);
    response = await post(route, JSON.stringify(request), seconds);
  } catch {
    throw new Failure(controller.signal.aborted ? troubles.late : troubles.lost);
  } finally {
    clearTimeout(timer);
  }
  const reply = parse(response.text);
  if (response.status === 200 && (reply?.round || reply?.numbers || reply?.html || reply?.more)) return reply;
  throw refusals.includes(reply?.code) ? new Failure(reply.code, reply) : new Failure('broken');
}

const refusals = [
  'timeout', 'limit', 'busy', 'invalid', 'numbers', 'target', 'round', 'count', 'method', 'title', 'deck', 'code', 'no_level', 'no_step', 'no_puzzle',
];

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
