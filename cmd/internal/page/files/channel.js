// How the page asks when "make24 serve" serves it. The static site has a channel.js of its own, with the same exports.

/** The page's words for a wait, for a reply that is late, and for one that cannot come. */
export const troubles = {waiting: 'waiting', late: 'silent', lost: 'unreachable'};

/** ready resolves when requests can be answered. */
export const ready = () => Promise.resolve();

/**
 * @param {string} route
 * @param {string} body
 * @param {number} _seconds how long the page will wait; the server has a limit of its own
 * @param {AbortSignal} signal
 * @returns {Promise<{status: number, text: string}>}
 */
export async function post(route, body, _seconds, signal) {
  const response = await fetch(`api/${route}`, {method: 'POST', body, signal});
  return {status: response.status, text: await response.text()};
}
