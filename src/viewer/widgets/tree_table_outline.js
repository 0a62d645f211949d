// The rows of a tree table that have been fetched, in one order, and the lines that they make.
// Whether a row is open is the memory's alone to say, so a late answer cannot undo a later action.
import { messageOf } from "#viewer/shell/status.js";
import { pathHash } from "#viewer/widgets/tree_table_memory.js";

/** @import { Memory } from "#viewer/widgets/tree_table_memory.js" */
/** @import { Model, Order } from "#viewer/widgets/tree_table_types.js" */

export const PAGE_ROWS = 200;

/**
 * A "rest" line stands for the rows that its parent has yet to fetch, or failed to.
 * @template Row
 * @typedef {object} Line
 * @property {"row" | "details" | "rest"} type
 * @property {string} hash
 * @property {Branch<Row>} branch The row itself, or the one that the line belongs to.
 */

/** @template Row */
export class Branch {
	/** @type {Branch<Row>[]} */
	children = [];
	/** Of all its children, fetched or not; null until the first page is here. @type {number | null} */
	count = null;
	/** @type {Promise<void> | null} */
	loading = null;
	failure = "";

	/**
	 * @param {Branch<Row> | null} parent
	 * @param {Row | null} row Null for the one above the roots.
	 * @param {string} hash
	 */
	constructor(parent, row, hash) {
		this.parent = parent;
		this.row = row;
		this.hash = hash;
		/** @type {number} */
		this.depth = parent ? parent.depth + 1 : -1;
		/** @type {number} */
		this.position = parent ? parent.children.length : 0;
	}

	get hasMore() {
		return this.count === null || this.children.length < this.count;
	}

	/** @param {number} offset */
	pageHash(offset = this.children.length) {
		return pathHash(this.hash, `\0${offset}`);
	}

	/** From a root down to this. */
	path() {
		/** @type {Branch<Row>[]} */
		const path = [];

		for (let at = /** @type {Branch<Row>} */ (this); at.parent; at = at.parent) path.push(at);
		return path.reverse();
	}

	/** The hashes of the rows and pages that lead to this. */
	way() {
		return this.path().flatMap(({ parent, position, hash }) => {
			const hashes = [hash];

			for (let offset = PAGE_ROWS; parent && offset <= position; offset += PAGE_ROWS)
				hashes.push(parent.pageHash(offset));
			return hashes;
		});
	}
}

/** @template Row */
export class Outline {
	#changed;
	/** @type {Set<string>} */
	#hashes = new Set();
	isDropped = false;

	/**
	 * @param {Model<Row>} model
	 * @param {Memory} memory
	 * @param {Order} order
	 * @param {() => void} changed
	 */
	constructor(model, memory, order, changed) {
		this.model = model;
		this.memory = memory;
		this.order = order;
		this.#changed = changed;
		/** @type {Branch<Row>} */
		this.root = new Branch(/** @type {Branch<Row> | null} */ (null), null, memory.root);
	}

	/** @param {Branch<Row>} branch */
	canOpen({ row }) {
		return row === null || this.model.hasChildren(row);
	}

	/** @param {Branch<Row>} branch */
	#startsOpen({ row, depth }) {
		return row === null || Boolean(this.model.startsOpen?.(row, depth));
	}

	/** @param {Branch<Row>} branch */
	isOpen(branch) {
		if (!this.canOpen(branch) || this.memory.closed.has(branch.hash)) return false;
		return this.memory.open.has(branch.hash) || this.#startsOpen(branch);
	}

	/**
	 * @param {Branch<Row>} branch
	 * @param {boolean} isOpen
	 */
	setOpen(branch, isOpen) {
		const { open, closed } = this.memory;

		if (!this.canOpen(branch)) return;
		open.delete(branch.hash);
		closed.delete(branch.hash);
		if (isOpen !== this.#startsOpen(branch)) (isOpen ? open : closed).add(branch.hash);
		branch.failure = "";
	}

	/** @param {Branch<Row>} branch */
	#wantsPage(branch) {
		if (this.isDropped || branch.failure || !branch.hasMore || !this.isOpen(branch)) return false;
		return branch.count === null || this.memory.open.has(branch.pageHash());
	}

	/**
	 * Two rows with one hash would share a line.
	 * @param {string} parent
	 * @param {string} key
	 */
	#unusedHash(parent, key) {
		let hash = pathHash(parent, key);

		while (this.#hashes.has(hash)) hash = pathHash(hash, String(this.#hashes.size));
		this.#hashes.add(hash);
		return hash;
	}

	/** @param {Branch<Row>} branch */
	async #fetchPage(branch) {
		const { model, order } = this;
		const { children } = branch;

		try {
			const { count, rows } = await model.children(branch.row, order, children.length, PAGE_ROWS);

			for (const row of rows)
				children.push(new Branch(branch, row, this.#unusedHash(branch.hash, model.key(row))));
			branch.count = rows.length ? count : children.length;
		} catch (error) {
			branch.failure = messageOf(error);
		}
	}

	/**
	 * The page of a level that is on its way, or that is wanted next.
	 * @param {Branch<Row>} branch
	 */
	#page(branch) {
		if (!branch.loading && this.#wantsPage(branch))
			branch.loading = this.#fetchPage(branch).then(() => {
				branch.loading = null;
				this.#changed();
			});
		return branch.loading;
	}

	/**
	 * Fetch all that is open from here down. A failure is left in its branch.
	 * @param {Branch<Row>} branch
	 * @returns {Promise<void>}
	 */
	async fill(branch) {
		while (this.#page(branch)) await branch.loading;
		await Promise.all(
			branch.children.filter((one) => this.isOpen(one)).map((one) => this.fill(one)),
		);
	}

	/** @param {Branch<Row>} branch */
	askForMore(branch) {
		branch.failure = "";
		if (branch.count !== null) this.memory.open.add(branch.pageHash());
	}

	/**
	 * Open a branch, and fetch its pages as far as one child.
	 * @param {Branch<Row>} branch
	 * @param {string} key
	 * @param {() => boolean} isWanted
	 */
	async find(branch, key, isWanted) {
		this.setOpen(branch, true);
		while (isWanted()) {
			const child = branch.children.find(({ row }) => row !== null && this.model.key(row) === key);

			if (child || !branch.hasMore || branch.failure) return child;
			this.askForMore(branch);
			if (!this.#page(branch)) break;
			await branch.loading;
		}
		return undefined;
	}

	/** What is to be seen, from top to bottom. It sends for any of that which is missing. */
	lines() {
		/** @type {Line<Row>[]} */
		const lines = [];
		// A tree can be deeper than the stack of calls.
		const stack = [{ branch: this.root, next: 0 }];

		for (let top = stack.at(-1); top; top = stack.at(-1)) {
			const branch = top.branch.children.at(top.next++);

			if (!branch) {
				lines.push(...this.#restOf(top.branch));
				stack.pop();
				continue;
			}
			lines.push({ type: "row", hash: branch.hash, branch });
			if (this.model.details && this.memory.info.has(branch.hash))
				lines.push({ type: "details", hash: pathHash(branch.hash, "\0details"), branch });
			if (this.isOpen(branch)) stack.push({ branch, next: 0 });
		}
		return lines;
	}

	/**
	 * @param {Branch<Row>} branch
	 * @returns {Line<Row>[]}
	 */
	#restOf(branch) {
		if (!branch.loading && this.#wantsPage(branch)) void this.fill(branch);

		// Until its first page comes, a row shows the wait by itself.
		const isShown = branch.count === null ? branch.failure || !branch.parent : branch.hasMore;

		return isShown ? [{ type: "rest", hash: pathHash(branch.hash, "\0rest"), branch }] : [];
	}
}
