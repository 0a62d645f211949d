// Asks again once a second, while the page is in sight and the user has not paused.

const INTERVAL_MS = 1000;

export class Poller {
	#poll;
	#signal;
	#timeout = 0;
	#isAsking = false;
	#isPaused = true;

	/**
	 * It starts paused.
	 * @param {() => Promise<void>} poll Never called while an earlier call is under way.
	 * @param {AbortSignal} signal Stops it for good.
	 */
	constructor(poll, signal) {
		this.#poll = poll;
		this.#signal = signal;
		document.addEventListener("visibilitychange", () => this.#schedule(INTERVAL_MS), { signal });
		signal.addEventListener("abort", () => clearTimeout(this.#timeout));
	}

	/** @param {boolean} isPaused */
	setPaused(isPaused) {
		this.#isPaused = isPaused;
		this.#schedule(INTERVAL_MS);
	}

	/** @param {number} delay */
	#schedule(delay) {
		clearTimeout(this.#timeout);
		if (!this.#isPaused && !this.#isAsking && !document.hidden && !this.#signal.aborted)
			this.#timeout = setTimeout(() => void this.#ask(), delay);
	}

	async #ask() {
		const start = performance.now();

		this.#isAsking = true;
		await this.#poll();
		this.#isAsking = false;

		const spent = performance.now() - start;

		// However large a sample is, half of the time is left to the user.
		this.#schedule(Math.max(INTERVAL_MS - spent, spent));
	}
}
