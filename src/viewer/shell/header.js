// The bar at the top: which profile, which view, and the theme.
import { byId, element } from "#viewer/shell/dom.js";
import { icon } from "#viewer/shell/icons.js";
import * as state from "#viewer/shell/state.js";
import { isDark } from "#viewer/shell/theme.js";

/** @import { Profile } from "#viewer/sources/source.js" */
/** @import { View } from "#viewer/shell/view.js" */

/**
 * @param {Profile[]} profiles
 * @param {Profile} shown
 */
function profilePicker(profiles, shown) {
	if (profiles.length === 1) return element("span", { class: "profile" }, shown.name);

	const options = profiles.map(({ id, name }) =>
		element("option", { value: id, selected: id === shown.id }, name),
	);
	const picker = element("select", { id: "profile", "aria-label": "Profile" }, ...options);

	picker.addEventListener("change", () => state.go({ profile: picker.value }));
	return picker;
}

/**
 * @param {View} view
 * @param {number} index
 * @param {boolean} isShown
 */
function tab(view, index, isShown) {
	const link = element(
		"a",
		{
			id: `tab-${view.id}`,
			href: state.href({ view: view.id }),
			"aria-current": isShown && "page",
			"aria-keyshortcuts": index + 1,
			title: `Press ${index + 1}`,
		},
		view.label,
	);

	// The address in the link is older than what the view has noted since.
	link.addEventListener("click", (event) => {
		if (event.ctrlKey || event.metaKey || event.shiftKey) return;
		event.preventDefault();
		state.go({ view: view.id });
	});
	return link;
}

/**
 * @param {"refresh" | "theme"} name
 * @param {string} label
 * @param {() => void} action
 */
function iconButton(name, label, action) {
	const button = element(
		"button",
		{ id: name, class: "plain", title: label, "aria-label": label },
		icon(name),
	);

	button.addEventListener("click", action);
	return button;
}

/**
 * @param {{ profiles: Profile[], profile: Profile, views: View[], view?: View,
 *   refresh: () => void }} page
 */
export function showHeader({ profiles, profile, views, view, refresh }) {
	const other = isDark() ? "light" : "dark";
	const tabs = views.map((one, index) => tab(one, index, one === view));
	const live = [
		element("span", { class: "badge live" }, "live"),
		iconButton("refresh", "Take a new sample", refresh),
	];

	document.title = `${profile.name} · tagperf`;
	byId("header").replaceChildren(
		element("strong", {}, "tagperf"),
		element("nav", { "aria-label": "Views" }, ...tabs),
		profilePicker(profiles, profile),
		...(profile.is_live ? live : []),
		iconButton("theme", `Use the ${other} theme`, () => state.go({ theme: other })),
	);
}
