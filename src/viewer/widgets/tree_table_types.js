// What a tree table asks of the view that uses it. A Row is whatever the view likes.

/** @import { Child } from "#viewer/shell/dom.js" */

/**
 * The first column holds the tree, and takes the width that the others leave.
 * @template Row
 * @typedef {object} Column
 * @property {string} label
 * @property {(row: Row) => Child | Child[]} cell
 * @property {string} [sort] The key of its order, if it has one.
 * @property {boolean} [rises] Whether that order is ascending unless reversed, as that of names is.
 * @property {string} [hint] The heading's tooltip.
 * @property {number} [width] In pixels.
 * @property {number} [hideBelow] The width of the table under which it is left out.
 * @property {boolean} [isText] Aligned left, where figures are aligned right.
 */

/** @typedef {{ sort: string | null, reverse: boolean }} Order A null asks for the natural one. */

/**
 * @template Row
 * @typedef {object} Model
 * @property {(parent: Row | null, order: Order, offset: number, limit: number) =>
 *   Promise<{ count: number, rows: Row[] }>} children One page of a level; null has the roots.
 * @property {(row: Row) => string} key Tells siblings apart, in another sample too.
 * @property {(row: Row) => boolean} hasChildren
 * @property {(row: Row, depth: number) => boolean} [startsOpen]
 * @property {(row: Row, parent: Row | null) => Promise<Node>} [details] Opened under the row.
 * @property {(parent: Row | null) => Promise<Row | undefined>} [hottest] The child that H follows.
 * @property {string} [id] Starts the keys of its state, if the table's id should not.
 * @property {string} [variant] State that was noted for another variant is ignored.
 * @property {string} [empty] Said when there are no rows.
 */

/**
 * @template Row
 * @typedef {object} Options
 * @property {string} id Starts the keys of its state.
 * @property {string} label
 * @property {Column<Row>[]} columns
 * @property {AbortSignal} signal
 * @property {(row: Row) => void} [onSelect] Also called for a selection that the URL restores.
 */

export {};
