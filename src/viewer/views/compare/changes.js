// The changes that tagperf-diff(1) lists, in a group for each figure.
import { element } from "#viewer/shell/dom.js";
import { count, percent } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";
import { amount, signedAmount, signedShare, toned } from "#viewer/views/compare/comparison.js";
import { verdictBox } from "#viewer/views/compare/verdict.js";
import { TreeTable } from "#viewer/widgets/tree_table.js";
import { nameCell } from "#viewer/widgets/tree_table_cells.js";

/** @import { Child } from "#viewer/shell/dom.js" */
/** @import { Context } from "#viewer/shell/view.js" */
/** @import { Source } from "#viewer/sources/source.js" */
/** @import { Comparison, Difference } from "#viewer/views/compare/comparison.js" */
/** @import { Column } from "#viewer/widgets/tree_table_types.js" */

/** @typedef {{ name: string, members: Difference[] }} Group */
/** @typedef {Group | Difference} Entry */

const NET =
	"The change of a time is net of drift and of interrupted runs, so it need not be New less Old.";
const FIGURES = {
	time: "Elapsed time",
	self: "Self time",
	total: "Total time",
	calls: "Calls",
	value: "Counters",
};

/** @type {Record<string, { tone: string, word?: string, meaning: string }>} */
const VERDICTS = {
	slower: { tone: "grew", meaning: "It grew by more than its noise" },
	faster: { tone: "shrank", meaning: "It shrank by more than its noise" },
	more: { tone: "grew", meaning: "The count rose" },
	fewer: { tone: "shrank", meaning: "The count fell" },
	added: { tone: "grew", meaning: "Only the new profile has it" },
	removed: { tone: "shrank", meaning: "Only the old profile has it" },
	unsure: { tone: "unsure", meaning: "It did not move with the rest: it changed, or it waits" },
	unchanged: { tone: "muted", word: "within noise", meaning: "The runs cannot show a change" },
	untested: { tone: "muted", meaning: "It is too short, or there are too few runs" },
};

/**
 * Of a function that came or went, the self time says it all.
 * @param {Difference} difference
 */
function repeatsSelfTime({ figure, verdict }) {
	return figure === "total" && ["added", "removed"].includes(verdict);
}

/**
 * @param {Comparison} comparison
 * @returns {Group[]}
 */
function groupsOf({ differences }) {
	return Object.entries(FIGURES)
		.map(([figure, name]) => ({
			name,
			members: differences.filter((one) => one.figure === figure && !repeatsSelfTime(one)),
		}))
		.filter(({ members }) => members.length);
}

/** @param {Entry} entry */
function nameOf(entry) {
	if ("members" in entry)
		return [element("strong", {}, entry.name), toned("muted", count(entry.members.length))];

	const { kind, name } = entry;
	const picture = kind === "stage" || kind === "counter" ? "group" : kind;

	return [icon(picture, kind), nameCell(name)];
}

/** @param {Difference} difference */
function verdictOf({ verdict }) {
	const { tone, word = verdict, meaning } = VERDICTS[verdict];

	return element("span", { class: `badge ${tone}`, title: meaning }, word);
}

/**
 * @param {Omit<Column<Entry>, "cell">} column
 * @param {(difference: Difference) => Child} cell
 * @returns {Column<Entry>}
 */
function figureColumn(column, cell) {
	return { ...column, cell: (entry) => !("members" in entry) && cell(entry) };
}

/**
 * @param {"old" | "new"} side
 * @param {string} label
 * @param {string} absent The verdict if this side lacks it.
 */
function sideColumns(side, label, absent) {
	const hint = "How far its runs scatter: a standard deviation";

	return [
		figureColumn({ label, hint: "The median run", width: 110, hideBelow: 700 }, (one) =>
			one.verdict === absent ? toned("muted", "–") : amount(one[side], one.unit),
		),
		figureColumn({ label: "Noise", hint, width: 80, hideBelow: 920 }, (one) => {
			const noise = one[`${side}_noise`];

			return noise > 0 && toned("muted", `±${percent(noise, Math.max(1, Math.abs(one[side])))}`);
		}),
	];
}

function columns() {
	return [
		{ label: "Name", cell: nameOf },
		figureColumn({ label: "Verdict", width: 104, isText: true }, verdictOf),
		...sideColumns("old", "Old", "added"),
		...sideColumns("new", "New", "removed"),
		figureColumn({ label: "Net change", width: 104 }, ({ verdict, change, unit }) =>
			toned(VERDICTS[verdict].tone, signedAmount(change, unit)),
		),
		figureColumn(
			{ label: "%", hint: "Of the old", width: 92, hideBelow: 500 },
			({ verdict, relative_change: share }) =>
				share !== null && toned(VERDICTS[verdict].tone, signedShare(share)),
		),
	];
}

/**
 * @param {Context} context
 * @param {Source} baseline
 */
export async function showChanges({ root, source, signal }, baseline) {
	const comparison = /** @type {Comparison} */ (await source.comparison(baseline));
	const groups = groupsOf(comparison);
	const table = new TreeTable({
		id: "compare-changes",
		label: "Changes",
		columns: columns(),
		signal,
	});

	root.append(verdictBox(comparison), table.element, element("p", { class: "chart-footer" }, NET));
	await table.show({
		children(parent, _, offset, limit) {
			const all = parent && "members" in parent ? parent.members : groups;

			return Promise.resolve({ count: all.length, rows: all.slice(offset, offset + limit) });
		},
		key: (entry) => ("members" in entry ? entry.name : `${entry.kind} ${entry.name}`),
		hasChildren: (entry) => "members" in entry,
		startsOpen: () => true,
		empty: "There are no changes to list.",
	});
}
