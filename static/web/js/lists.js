/** @type {<Item>(list: readonly Item[]) => Item | undefined} Older browsers have no `list.at(-1)`. */
export const lastOf = (list) => list[list.length - 1];
