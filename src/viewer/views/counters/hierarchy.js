// Dotted names as a tree. A name can be a counter and hold others too.

/**
 * @typedef {object} Branch
 * @property {string} name The whole of it; "" for the root.
 * @property {string} label Its last part.
 * @property {Branch[]} children
 * @property {number} size How many counters it is or holds.
 */

/**
 * @param {Map<string, Branch>} branches
 * @param {string} name
 * @returns {Branch} With one more counter in it and in all that hold it.
 */
function countIn(branches, name) {
	const dot = name.lastIndexOf(".");
	const parent = name ? countIn(branches, name.slice(0, Math.max(dot, 0))) : null;
	let branch = branches.get(name);

	if (!branch) {
		branch = { name, label: name.slice(dot + 1), children: [], size: 0 };
		branches.set(name, branch);
		parent?.children.push(branch);
	}
	branch.size++;
	return branch;
}

/**
 * @param {string[]} names
 * @returns {Branch} The root.
 */
export function hierarchyOf(names) {
	const root = { name: "", label: "", children: [], size: 0 };
	/** @type {Map<string, Branch>} */
	const branches = new Map([["", root]]);

	for (const name of names) countIn(branches, name);
	return root;
}
