// What the tests of the charts share.

/** The facts of the tooltip by their labels, once it has the title. */
export async function tooltipOf(page, title) {
	const tooltip = page.getByRole("tooltip");

	await tooltip.getByText(title, { exact: true }).first().waitFor();
	return tooltip.evaluate((node) =>
		Object.fromEntries(
			[...node.querySelectorAll("dt")].map((term) => [
				term.textContent,
				term.nextSibling.textContent,
			]),
		),
	);
}

/** Press a key until the tooltip has the title. */
export async function pressUntil(page, key, title) {
	for (let presses = 0; presses < 30; presses++) {
		if ((await page.locator(".tooltip strong > span").textContent()) === title) return;
		await page.keyboard.press(key);
	}
	throw new Error(`${key} does not lead to ${title}`);
}

/** The colour of a canvas at each pixel of a line, as of the next frame; "" where it is clear. */
export function pixelsAlong(canvas, y) {
	return canvas.evaluate(async (node, y) => {
		await new Promise(requestAnimationFrame);

		const copy = new OffscreenCanvas(node.width, 1).getContext("2d");

		copy.drawImage(node, 0, -y);

		const pixels = new Uint32Array(copy.getImageData(0, 0, node.width, 1).data.buffer);

		return [...pixels].map((pixel) => (pixel ? pixel.toString(16) : ""));
	}, y);
}
