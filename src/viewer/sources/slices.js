// Long work in slices, between which the page answers its user.

const SLICE_MS = 12;
const ITEMS_PER_STEP = 8192;

let sliceEnd = 0;

/** A timer would wait 4 ms at least, and a second in a hidden tab. */
function nextTask() {
	const { port1, port2 } = new MessageChannel();

	return new Promise((resolve) => {
		port1.onmessage = resolve;
		port2.postMessage(null);
	}).finally(() => port1.close());
}

/** Gives way if the slice is used up. */
export async function pace() {
	if (performance.now() < sliceEnd) return;
	await nextTask();
	sliceEnd = performance.now() + SLICE_MS;
}

/**
 * @param {number} count
 * @param {(from: number, to: number) => void} step Gets the items a range at a time, in order.
 * @param {number} size Of a range.
 */
export async function inSlices(count, step, size = ITEMS_PER_STEP) {
	for (let from = 0; from < count; from += size) {
		if (from) await pace();
		step(from, Math.min(from + size, count));
	}
}
