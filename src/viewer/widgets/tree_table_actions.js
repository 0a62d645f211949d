// What the keys and the mouse do to the lines of a tree table.

/** @import { Line, Outline } from "#viewer/widgets/tree_table_outline.js" */

/**
 * Open or close a row, or ask for the rows that a line stands for.
 * @template Row
 * @param {Outline<Row>} outline
 * @param {Line<Row>} line
 */
export function activate(outline, { type, branch }) {
	if (type === "row") return outline.setOpen(branch, !outline.isOpen(branch));
	// The line is about to go, so the selection moves to the one that the new rows will follow.
	outline.memory.selected = (branch.children.at(-1) ?? branch).hash;
	outline.askForMore(branch);
}

/**
 * @template Row
 * @param {Outline<Row>} outline
 * @param {Line<Row>} line
 */
export function toggleInfo({ memory, model }, { type, hash }) {
	if (type === "row" && model.details && !memory.info.delete(hash)) memory.info.add(hash);
}

/**
 * @template Row
 * @param {Outline<Row>} outline
 * @param {Line<Row>} line
 */
function stepOut(outline, { type, branch }) {
	const parent = type === "row" ? branch.parent : branch;

	if (type === "row" && outline.isOpen(branch)) outline.setOpen(branch, false);
	else if (parent?.parent) outline.memory.selected = parent.hash;
}

/**
 * The nearest line that can be selected, which details cannot.
 * @template Row
 * @param {Line<Row>[]} lines
 * @param {number} index
 * @param {1 | -1} step The way to go past details.
 */
function selectable(lines, index, step) {
	const last = lines.length - 1;
	const at = Math.max(0, Math.min(index, last));

	return lines[lines[at].type === "details" ? at + (at === last ? -1 : step) : at];
}

/**
 * @template Row
 * @param {Outline<Row>} outline
 * @param {Line<Row>[]} lines At least one.
 * @param {number} at The selected line, or -1.
 * @param {number} page How many lines fill the table.
 * @returns {Record<string, (() => void) | undefined>} By key.
 */
export function keyActions(outline, lines, at, page) {
	const line = lines[Math.max(at, 0)];
	/** @param {number} distance */
	const move = (distance) => {
		outline.memory.selected = selectable(lines, at + distance, distance > 0 ? 1 : -1).hash;
	};
	const stepIn = () => {
		if (line.type === "rest" || !outline.isOpen(line.branch)) activate(outline, line);
		else if (line.branch.children.length || line.branch.failure) move(1);
	};

	return {
		ArrowDown: () => move(1),
		ArrowUp: () => move(-1),
		PageDown: () => move(page),
		PageUp: () => move(-page),
		Home: () => move(-Infinity),
		End: () => move(Infinity),
		ArrowRight: stepIn,
		ArrowLeft: () => stepOut(outline, line),
		Enter: () => activate(outline, line),
		i: () => toggleInfo(outline, line),
	};
}
