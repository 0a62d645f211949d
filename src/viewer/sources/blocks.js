// The data of a saved page, as blocks.c writes it.
import { pace } from "#viewer/sources/slices.js";

// A multiple of 4, and small, since it may inflate a thousandfold.
const PIECE_LENGTH = 16384;
const DAMAGED = "This page is damaged or cut short. Export the profile again.";

/**
 * @param {string} name
 * @returns {HTMLElement | null}
 */
function find(name) {
	const block = document.querySelector(`script[data-name="${CSS.escape(name)}"]`);

	if (!(block instanceof HTMLElement)) return null;
	return block.dataset.sameAs ? find(block.dataset.sameAs) : block;
}

export function hasBlocks() {
	return document.querySelector("script[data-name]") !== null;
}

/** @param {string} base64 */
function decode(base64) {
	const text = atob(base64);
	const bytes = new Uint8Array(text.length);

	for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
	return bytes;
}

/** @param {string} base64 */
function inflating(base64) {
	let done = 0;
	const deflated = new ReadableStream({
		async pull(controller) {
			await pace();
			if (done >= base64.length) controller.close();
			else controller.enqueue(decode(base64.slice(done, (done += PIECE_LENGTH))));
		},
	});

	return deflated.pipeThrough(new DecompressionStream("deflate"));
}

/** @param {string} name */
export async function blockBytes(name) {
	const base64 = find(name)?.textContent ?? "";
	const bytes = await new Response(inflating(base64)).arrayBuffer().catch(() => {
		throw new Error(DAMAGED);
	});

	return new Uint8Array(bytes);
}

/**
 * @param {string} name
 * @returns {Promise<unknown>}
 */
export async function blockDocument(name) {
	return JSON.parse(new TextDecoder().decode(await blockBytes(name)));
}
