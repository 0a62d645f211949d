const SVG = "http://www.w3.org/2000/svg";

/** Strokes on a grid of 16. */
const paths = {
	function: "M11.5 2.5c-2.5-.5-3.2.8-3.5 3l-.8 5c-.3 2.2-1 3.5-3.2 3M5 6.5h6",
	inlined: "M4 2.5v4a3 3 0 0 0 3 3h6M10 6.5l3 3-3 3",
	scope: "M8 4a5 5 0 1 0 0 10 5 5 0 0 0 0-10M8 6.5V9l1.5 1M6.5 1.5h3",
	phase: "M8 2l6 3-6 3-6-3zM2 8.2l6 3 6-3M2 11.2l6 3 6-3",
	loader: "M8 1.8l5.5 3v6.4l-5.5 3-5.5-3V4.8zM2.5 4.8 8 7.8l5.5-3M8 7.8v6.4",
	group: "M2.5 4h11M2.5 8h11M2.5 12h11",
	counter: "M6.5 3 5 13M11 3 9.5 13M3.5 6h10M2.5 10h10",
	gauge: "M3.2 12.5a5.8 5.8 0 1 1 9.6 0M8 9.5l2.5-3",
	string: "M3.5 5V3.5h9V5M8 3.5v9M6 12.5h4",
	milestone: "M4 14V2.5h8.5l-2 3 2 3H4",
	chevron: "M6 4l4 4-4 4",
	info: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 7.5V11M8 5v.2",
	warning: "M8 2.2l6.2 11H1.8zM8 6.5v3M8 11.3v.2",
	refresh: "M13 8a5 5 0 1 1-1.6-3.7M12 1.5v3.3H8.7",
	theme: "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7",
};

/**
 * @param {keyof typeof paths} name
 * @param {string} [label] For one that no text beside it explains.
 */
export function icon(name, label) {
	const svg = document.createElementNS(SVG, "svg");
	const path = svg.appendChild(document.createElementNS(SVG, "path"));

	path.setAttribute("d", paths[name]);
	svg.setAttribute("viewBox", "0 0 16 16");
	svg.setAttribute("class", `icon icon-${name}`);
	if (label) {
		svg.role = "img";
		svg.appendChild(document.createElementNS(SVG, "title")).textContent = label;
	} else {
		svg.ariaHidden = "true";
	}
	return svg;
}

/** @param {{ kind: import("#viewer/sources/source.js").Kind, marks?: string[] }} subject */
export function kindIcon({ kind, marks }) {
	const name = marks?.includes("inlined") ? "inlined" : kind;

	return icon(name, name);
}
