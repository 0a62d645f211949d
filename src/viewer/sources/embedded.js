// The profiles that a saved page holds.
import { blockBytes, blockDocument, hasBlocks } from "#viewer/sources/blocks.js";
import { embeddedTree } from "#viewer/sources/embedded_tree.js";
import { unpackTree } from "#viewer/sources/packed_tree.js";

/** @import { Details, Library, Profile, Source, Summary } from "#viewer/sources/source.js" */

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
		async details(by, title, kind) {
			const { functions } = /** @type {{ functions: Details[] }} */ (
				await document(`functions/${by}`)
			);

			return functions.find((one) => one.title === title && (!kind || one.kind === kind)) ?? null;
		},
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
