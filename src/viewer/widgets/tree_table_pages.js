// The levels of a tree table whose rows are all at hand.

/** @import { Model } from "#viewer/widgets/tree_table_types.js" */

const names = new Intl.Collator("en", { numeric: true });

/** @typedef {string | number | bigint | undefined} SortValue */

/**
 * Names rise and figures fall. A row without a value comes last either way.
 * @param {SortValue} one
 * @param {SortValue} other
 * @param {number} sign
 */
function compare(one, other, sign) {
	if (one === undefined || other === undefined)
		return Number(one === undefined) - Number(other === undefined);
	if (typeof one === "string" || typeof other === "string")
		return sign * names.compare(String(one), String(other));
	return sign * (Number(one < other) - Number(one > other));
}

/**
 * A level is sorted for its first page, so the others follow on even if the figures change.
 * @template Row
 * @param {(parent: Row | null) => Row[]} levelOf In natural order.
 * @param {(row: Row, sort: string) => SortValue} [valueOf]
 * @returns {Model<Row>["children"]}
 */
export function pagesOf(levelOf, valueOf) {
	/** @type {Map<Row | null, Row[]>} */
	const levels = new Map();

	return (parent, { sort, reverse }, offset, limit) => {
		let rows = (offset && levels.get(parent)) || levelOf(parent);

		if (sort && valueOf && !offset)
			rows = rows
				.map((row) => ({ row, value: valueOf(row, sort) }))
				.sort((one, other) => compare(one.value, other.value, reverse ? -1 : 1))
				.map(({ row }) => row);
		levels.set(parent, rows);
		return Promise.resolve({ count: rows.length, rows: rows.slice(offset, offset + limit) });
	};
}
