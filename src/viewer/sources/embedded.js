// The profiles that a saved page holds.
import { blockBytes, blockDocument, hasBlocks } from "#viewer/sources/blocks.js";
import { embeddedTree } from "#viewer/sources/embedded_tree.js";
import { unpackTree } from "#viewer/sources/packed_tree.js";
import { findTitle } from "#viewer/sources/titles.js";

/** @import { Details, Kind, Library, Profile, Shape, Source, Summary } from "#viewer/sources/source.js" */

const FUNCTIONS_PER_BLOCK = 4096;

/**
 * @template Value
 * @param {(name: string) => Promise<Value>} load
 * @returns {(name: string) => Promise<Value>}
 */
function once(load) {
	/** @type {Map<string, Promise<Value>>} */
	const loaded = new Map();

	return (name) => {
		const value = loaded.get(name) ?? load(name);

		loaded.set(name, value);
		return value;
	};
}

const documentOf = once(blockDocument);
const packedTree = once(async (name) => unpackTree(await blockBytes(name)));
const trees = {
	"top-down": once(async (name) => embeddedTree(await packedTree(name), "top-down")),
	"bottom-up": once(async (name) => embeddedTree(await packedTree(name), "bottom-up")),
};

/**
 * @param {string} id Of the profile.
 * @param {Shape["by"]} by
 * @param {string} title
 * @param {Kind} [kind]
 */
async function detailsOf(id, by, title, kind) {
	const { titles } = await packedTree(`${id}/tree/${by}/none`);

	for (const index of await findTitle(titles, title)) {
		const part = await documentOf(`${id}/functions/${by}/${index - (index % FUNCTIONS_PER_BLOCK)}`);
		const { functions } = /** @type {{ functions: Details[] }} */ (part);
		const found = functions.find((one) => one.title === title && (!kind || one.kind === kind));

		if (found) return found;
	}
	return null;
}

/**
 * @param {Profile} profile
 * @returns {Promise<Source>}
 */
async function open(profile) {
	/** @param {string} name */
	const document = (name) => documentOf(`${profile.id}/${name}`);

	return {
		profile,
		summary: /** @type {Summary} */ (await document("summary")),
		tree: ({ direction, by, root }) => trees[direction](`${profile.id}/tree/${by}/${root}`),
		details: (by, title, kind) => detailsOf(profile.id, by, title, kind),
		document,
		// A page has two profiles at most.
		comparison: () => document("comparison"),
	};
}

/** @returns {Library | null} Null if this page came from a server. */
export function embeddedLibrary() {
	if (!hasBlocks()) return null;
	return {
		profiles: async () =>
			/** @type {{ profiles: Profile[] }} */ (await documentOf("page/profiles")).profiles,
		open,
		baseline: "baseline",
	};
}
