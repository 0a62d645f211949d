// A call tree as the table asks for it: whole, or cut down to the paths that a search found.
import { lastingMarks, matches } from "#viewer/widgets/names.js";

/** @import { Row, Shape, SortKey, Tree } from "#viewer/sources/source.js" */
/** @import { Model, Order } from "#viewer/widgets/tree_table_types.js" */

const MAX_MATCHES = 500;

/** @param {Row} row */
export function keyOf({ title, marks }) {
	return [title, ...lastingMarks(marks)].join("\n");
}

/**
 * @param {Tree} tree
 * @param {Shape} shape
 * @param {Model<Row>["details"]} details
 * @returns {Model<Row>}
 */
export function wholeModel(tree, { direction, root }, details) {
	/** @type {Model<Row>["children"]} */
	const children = (parent, { sort, reverse }, offset, limit) => {
		const order = { sort: /** @type {SortKey} */ (sort ?? "natural"), reverse };

		return tree.level(parent?.id ?? -1, order, offset, limit);
	};

	return {
		variant: `${direction} ${root}`,
		empty: "No calls were recorded.",
		children,
		key: keyOf,
		hasChildren: (row) => row.has_children,
		hottest: async (parent) =>
			(await children(parent, { sort: "total_ns", reverse: false }, 0, 1)).rows.at(0),
		details,
	};
}

/**
 * @param {Row[]} rows In their natural order.
 * @param {Order} order
 */
function sorted(rows, { sort, reverse }) {
	const key = /** @type {Exclude<SortKey, "natural"> | null} */ (sort);

	if (!key) return rows;

	const result = rows.toSorted((a, b) =>
		key === "title"
			? Number(a.title > b.title) - Number(a.title < b.title)
			: (b[key] ?? 0) - (a[key] ?? 0),
	);

	return reverse ? result.reverse() : result;
}

/** @param {Row[]} rows */
function byParent(rows) {
	/** @type {Map<number, Row[]>} */
	const levels = new Map(rows.map((row) => [row.parent, []]));

	for (const row of rows) levels.get(row.parent)?.push(row);
	return levels;
}

/**
 * A match with none below it opens as it does in the whole tree.
 * @param {Tree} tree
 * @param {Model<Row>} whole
 * @param {string} text
 */
export async function search(tree, whole, text) {
	const { count, rows } = await tree.search(text, MAX_MATCHES);
	const levels = byParent(rows);
	/** @param {Row | null} parent */
	const found = (parent) => (parent ? levels.get(parent.id) : (levels.get(-1) ?? []));
	/** @type {Model<Row>} */
	const model = {
		...whole,
		id: "calls.found",
		variant: `${whole.variant} ${text}`,
		empty: `No name contains “${text}”.`,
		startsOpen: (row) => levels.has(row.id),
		async children(parent, order, offset, limit) {
			const level = found(parent);

			if (!level) return whole.children(parent, order, offset, limit);
			return { count: level.length, rows: sorted(level, order).slice(offset, offset + limit) };
		},
		hottest: async (parent) =>
			found(parent)?.toSorted((a, b) => b.total_ns - a.total_ns)[0] ?? whole.hottest?.(parent),
	};

	return { model, count, shown: rows.filter((row) => matches(row.title, text)).length };
}
