/**
 * A card's code as it was typed, or from its pasted link. It is longer than the site's other codes.
 * @param {string} typed
 * @returns {string | null} `null` for anything else.
 */
export function cardCode(typed) {
  const code = typed.replace(/^.*#|[\s-]/g, "").replace(/[İIı]/g, "i");
  return /^[a-z\d]{12}$/i.test(code) ? code.toLowerCase() : null;
}
