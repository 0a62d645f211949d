// What is open and selected in a tree table, kept in the URL. A row is known by a short hash of its
// path, so a deep row with long names costs no more than any other.
import * as state from "#viewer/shell/state.js";

const HASH_LENGTH = 6;
const MAX_HASHES = { open: 400, closed: 50, info: 20 };

/**
 * FNV-1a, cut to the 31 bits that six digits of base 36 hold.
 * @param {string} parent
 * @param {string} key
 */
export function pathHash(parent, key) {
	const text = parent + key;
	let hash = 0x811c9dc5;

	for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
	return (hash >>> 1).toString(36).padStart(HASH_LENGTH, "0");
}

export class Memory {
	#id;

	/**
	 * @param {string} id
	 * @param {string} variant
	 */
	constructor(id, variant) {
		this.#id = id;
		this.root = pathHash("", variant);
		this.isRestored = state.get(`${id}.of`) === this.root;
		this.open = this.#read("open");
		this.closed = this.#read("closed");
		this.info = this.#read("info");
		this.selected = [...this.#read("row")].join("");
	}

	/** @param {string} name */
	#read(name) {
		const text = (this.isRestored && state.get(`${this.#id}.${name}`)) || "";

		return new Set(text.match(new RegExp(`.{${HASH_LENGTH}}`, "g")));
	}

	/**
	 * Past the bound, what was opened longest ago is left out of the URL.
	 * @param {string[]} needed The way to the selection, which is left out last.
	 */
	save(needed) {
		for (const hash of needed) if (this.open.delete(hash)) this.open.add(hash);
		for (const name of /** @type {const} */ (["open", "closed", "info"])) {
			const hashes = [...this[name]].slice(-MAX_HASHES[name]);

			state.set({ [`${this.#id}.${name}`]: hashes.join("") || null });
		}
		state.set({ [`${this.#id}.of`]: this.root, [`${this.#id}.row`]: this.selected || null });
	}
}
