// The paired tree as a table.
import { element } from "#viewer/shell/dom.js";
import { count, duration } from "#viewer/shell/format.js";
import { kindIcon } from "#viewer/shell/icons.js";
import { signedAmount, signedShare, toned } from "#viewer/views/compare/comparison.js";
import { changeOf, marksOf, trendOf } from "#viewer/views/compare/paired_tree.js";
import { TreeTable } from "#viewer/widgets/tree_table.js";
import { nameCell } from "#viewer/widgets/tree_table_cells.js";

/** @import { Context } from "#viewer/shell/view.js" */
/** @import { Shape } from "#viewer/sources/source.js" */
/** @import { Pair, PairedTree } from "#viewer/views/compare/paired_tree.js" */
/** @import { Column, Order } from "#viewer/widgets/tree_table_types.js" */

const OPENED_LEVELS = 4;
const TONES = { added: "grew", grew: "grew", same: "muted", shrank: "shrank", removed: "shrank" };

/** @type {Record<string, (pair: Pair) => number>} */
const SORT_VALUES = {
	old: (pair) => pair.old.total_ns,
	new: (pair) => pair.new.total_ns,
	change: changeOf,
	self: (pair) => changeOf(pair, "self_ns"),
};

/**
 * @param {Pair[]} level
 * @param {Order} order
 */
function ordered(level, { sort, reverse }) {
	if (!sort) return level;

	const value = SORT_VALUES[sort];
	const sorted = level.toSorted((one, other) =>
		sort === "title" ? one.title.localeCompare(other.title) : value(other) - value(one),
	);

	return reverse ? sorted.reverse() : sorted;
}

/** @param {Pair} pair */
function nameOf(pair) {
	const trend = trendOf(pair);
	const marks = marksOf(pair);

	return [
		kindIcon({ kind: pair.kind, marks }),
		nameCell(pair.title),
		["added", "removed"].includes(trend) && toned(`badge ${TONES[trend]}`, trend),
		...marks.map((mark) => mark !== "inlined" && toned("badge", mark)),
	];
}

/**
 * @param {"old" | "new"} side
 * @param {string} label
 * @returns {Column<Pair>}
 */
function timeColumn(side, label) {
	const cell = (/** @type {Pair} */ pair) =>
		pair[side].rows.length ? duration(pair[side].total_ns) : toned("muted", "–");

	return { label, sort: side, width: 88, hideBelow: 600, cell };
}

/**
 * @param {Pair} pair
 * @param {number} scaleNs The change that fills one half.
 */
function changeBar(pair, scaleNs) {
	const share = Math.max(-1, Math.min(changeOf(pair) / scaleNs, 1));

	return element("span", {
		class: `swing ${TONES[trendOf(pair)]}`,
		style: `--share: ${share.toFixed(3)}`,
	});
}

/** @param {Pair} pair */
function callsOf({ old: before, new: after }) {
	if (before.calls === after.calls) return toned("muted", after.calls ? count(after.calls) : "–");
	return `${count(before.calls)} → ${count(after.calls)}`;
}

/**
 * @param {Shape} shape
 * @param {number} scaleNs
 * @returns {Column<Pair>[]}
 */
function columnsFor({ direction }, scaleNs) {
	const isTopDown = direction === "top-down";
	/** @type {Column<Pair>} */
	const selfChange = {
		label: "Self change",
		hint: "Without what it calls",
		sort: "self",
		width: 104,
		hideBelow: 940,
		cell: (pair) => signedAmount(changeOf(pair, "self_ns"), "nanoseconds"),
	};

	return [
		{ label: isTopDown ? "Name" : "Name, then callers", sort: "title", rises: true, cell: nameOf },
		timeColumn("old", isTopDown ? "Old total" : "Old self"),
		timeColumn("new", isTopDown ? "New total" : "New self"),
		{
			label: "Change",
			hint: "New less old. Unless sorted, the largest either way comes first",
			sort: "change",
			width: 160,
			cell: (pair) => [
				toned(TONES[trendOf(pair)], signedAmount(changeOf(pair), "nanoseconds")),
				changeBar(pair, scaleNs),
			],
		},
		{
			label: "%",
			hint: "Of the old",
			width: 92,
			hideBelow: 720,
			cell: (pair) =>
				pair.old.total_ns > 0 &&
				toned(TONES[trendOf(pair)], signedShare(changeOf(pair) / pair.old.total_ns)),
		},
		...(isTopDown ? [selfChange] : []),
		{
			label: "Calls",
			hint: "Old → new, if they differ",
			width: 170,
			hideBelow: 1100,
			cell: callsOf,
		},
	];
}

/**
 * @param {Context} context
 * @param {PairedTree} tree
 * @param {Shape} shape
 */
export async function showTree({ root, signal }, tree, shape) {
	const roots = await tree.level(-1);
	const scaleNs = Math.max(1, ...roots.slice(0, 1).map((pair) => Math.abs(changeOf(pair))));
	const columns = columnsFor(shape, scaleNs);
	const table = new TreeTable({ id: "compare", label: "Both call trees", columns, signal });
	const keyOf = (/** @type {Pair} */ pair) => `${pair.kind} ${pair.title}`;

	root.append(table.element);
	await table.show({
		async children(parent, order, offset, limit) {
			const level = ordered(await tree.level(parent?.id ?? -1), order);

			return { count: level.length, rows: level.slice(offset, offset + limit) };
		},
		key: keyOf,
		hasChildren: (pair) => pair.hasChildren,
		startsOpen: (pair, depth) =>
			shape.direction === "top-down" &&
			depth < OPENED_LEVELS &&
			(pair.title === "main" || Math.abs(changeOf(pair)) >= scaleNs / 2),
		hottest: async (parent) => (await tree.level(parent?.id ?? -1)).at(0),
		variant: `${shape.direction} ${shape.by}`,
	});
}
