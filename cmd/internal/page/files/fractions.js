// The little arithmetic that the Solve tab does on the exact values of a reply, such as 24 or "-8/3".

/**
 * @param {string | number} value
 * @returns {[bigint, bigint]} its numerator and denominator
 */
function parts(value) {
  const [numerator, denominator = '1'] = String(value).split('/');
  return [BigInt(numerator), BigInt(denominator)];
}

/**
 * opposite returns the value that is as far from the target as another is, on its other side.
 * @param {string | number} value
 * @param {string | number} target
 */
export function opposite(value, target) {
  const [[a, b], [c, d]] = [parts(value), parts(target)];
  return `${2n * c * b - a * d}/${b * d}`;
}

/**
 * decimal writes a positive fraction with a point, or returns null if its digits would not end.
 * @param {string} fraction
 */
function decimal(fraction) {
  const [numerator, denominator] = parts(fraction);
  const most = denominator.toString(2).length; // each place takes away a factor of 2 or 5
  for (let places = 1; places <= most; places++) {
    const scaled = numerator * 10n ** BigInt(places);
    if (scaled % denominator !== 0n) continue;
    const digits = String(scaled / denominator).padStart(places + 1, '0');
    return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
  }
  return null;
}

/**
 * spelledAs returns a reply with its fractions as decimals, if the puzzle was typed with any. A fraction that was typed stays.
 * In a reply's texts a division has spaces or ÷, so each bare slash is in a fraction.
 * @template T
 * @param {string} typed
 * @param {T} reply
 * @returns {T}
 */
export function spelledAs(typed, reply) {
  const plain = typed.normalize('NFKC');
  if (!/\.\d/.test(plain)) return reply;
  const typedFractions = new Set(plain.match(/\d+\/\d+/g));
  /** @type {(found: string, inBrackets?: string) => string} */
  const spell = (found, inBrackets) => {
    const fraction = inBrackets ?? found;
    return !typedFractions.has(fraction) && decimal(fraction) || found;
  };
  return JSON.parse(JSON.stringify(reply).replace(/\((\d+\/\d+)\)|\d+\/\d+/g, spell));
}
