// The profiles of a server, by way of tagperf-api(7).

/** @import { Details, Library, Profile, Rows, Shape, Source, Summary, Tree } from "#viewer/sources/source.js" */
/** @typedef {Record<string, string | number | boolean>} Query */

const MAX_ROWS = 100000;

/**
 * @param {string} name
 * @param {Query} query
 */
async function request(name, query) {
	const pairs = Object.entries(query).map(([key, value]) => [key, String(value)]);
	const response = await fetch(`api/v1/${name}?${new URLSearchParams(pairs)}`).catch(() => {
		throw new Error("The server does not answer. Is tagperf serve still running?");
	});

	if (response.ok) return response;
	// A proxy, or the HTTP library itself, may refuse without JSON.
	if (response.headers.get("Content-Type") !== "application/json")
		throw new Error(`The server answered with status ${response.status}.`);
	throw new Error(/** @type {{ error: string }} */ (await bodyOf(response)).error);
}

/**
 * @param {Response} response
 * @returns {Promise<unknown>}
 */
function bodyOf(response) {
	return response.json();
}

/**
 * @param {string} name
 * @param {Query} query
 */
async function get(name, query) {
	return bodyOf(await request(name, query));
}

/**
 * @param {string} sample
 * @param {Shape} shape
 * @returns {Tree}
 */
function treeOf(sample, { direction, by, root }) {
	/** @type {(name: string, limit: number, query: Query) => Promise<Rows>} */
	const rows = async (name, wanted, query) => {
		const limit = Math.min(wanted, MAX_ROWS);

		return /** @type {Rows} */ (await get(name, { sample, direction, by, root, limit, ...query }));
	};

	return {
		level: (parent, { sort, reverse }, offset, limit) =>
			rows("tree", limit, { parent, sort, reverse, offset }),
		subtree: (parent, minNs, limit) => rows("subtree", limit, { parent, min_ns: Math.ceil(minNs) }),
		search: (text, limit) => rows("search", limit, { text }),
	};
}

/** @type {WeakMap<Source, string>} */
const samples = new WeakMap();

/** @param {Profile} profile */
async function open(profile) {
	const response = await request("summary", { profile: profile.id });
	const sample = response.headers.get("Tagperf-Sample") ?? "";
	/** @type {Source} */
	const source = {
		profile,
		summary: /** @type {Summary} */ (await bodyOf(response)),
		tree: (shape) => Promise.resolve(treeOf(sample, shape)),
		async details(by, title, kind) {
			const found = await get("functions", { sample, by, title });
			const { functions } = /** @type {{ functions: Details[] }} */ (found);

			return functions.find((one) => !kind || one.kind === kind) ?? null;
		},
		document: (name) =>
			get(name, name === "counters" && profile.is_live ? { profile: profile.id } : { sample }),
		comparison: (baseline) => get("comparison", { sample, baseline: samples.get(baseline) ?? "" }),
	};

	samples.set(source, sample);
	return source;
}

/** @returns {Library} */
export function servedLibrary() {
	return {
		profiles: async () =>
			/** @type {{ profiles: Profile[] }} */ (await get("profiles", {})).profiles,
		open,
		baseline: null,
	};
}
