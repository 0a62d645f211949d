// Opens the chosen profile, and shows the chosen view of it.
import { byId, element, emptyMessage, isReserved } from "#viewer/shell/dom.js";
import { showHeader } from "#viewer/shell/header.js";
import * as state from "#viewer/shell/state.js";
import { messageOf, showFailure, whileShowing } from "#viewer/shell/status.js";
import { applyTheme, systemIsDark } from "#viewer/shell/theme.js";
import { embeddedLibrary } from "#viewer/sources/embedded.js";
import { servedLibrary } from "#viewer/sources/served.js";
import { callsView } from "#viewer/views/calls/calls.js";
import { compareView } from "#viewer/views/compare/compare.js";
import { inliningView } from "#viewer/views/compiler/inlining.js";
import { phasesView } from "#viewer/views/compiler/phases.js";
import { countersView } from "#viewer/views/counters/counters.js";
import { flameView } from "#viewer/views/flame/flame.js";
import { summaryView } from "#viewer/views/summary/summary.js";
import { timelineView } from "#viewer/views/timeline/timeline.js";

/** @import { Profile, Source } from "#viewer/sources/source.js" */

const allViews = [
	summaryView,
	callsView,
	flameView,
	timelineView,
	countersView,
	phasesView,
	inliningView,
	compareView,
];
const library = embeddedLibrary() ?? servedLibrary();

/** @type {Map<string, Source>} */
const opened = new Map();
let showing = new AbortController();

/** @param {Profile} profile */
async function open(profile) {
	const known = opened.get(profile.id);
	// Once a process has ended, no button offers its last sample.
	const source = known?.profile.is_live === profile.is_live ? known : await library.open(profile);

	opened.set(profile.id, source);
	return source;
}

/**
 * @param {Profile[]} profiles
 * @param {string | null} id
 */
function pick(profiles, id) {
	return profiles.find((profile) => profile.id === id) ?? profiles[0];
}

function refresh() {
	opened.clear();
	void draw();
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
async function showIn(root, signal) {
	const profiles = await library.profiles();

	if (!profiles.length) throw new Error("There is no process to show yet. Reload to look again.");

	const profile = pick(profiles, state.get("profile"));
	const others = profiles.filter((other) => other !== profile);
	const openBaseline = () => open(pick(others, state.get("baseline") ?? library.baseline));
	const isListed = async () => (await library.profiles()).some(({ id }) => id === profile.id);
	const source = await open(profile).catch((error) => {
		if (!signal.aborted) showHeader({ profiles, profile, views: [], refresh });
		throw error;
	});
	const views = allViews.filter((view) => view.hasContent(source, others));
	const view = views.find(({ id }) => id === state.get("view")) ?? views[0];

	if (signal.aborted) return;
	showHeader({ profiles, profile, views, view, refresh });
	root.classList.add(`${view.id}-view`);
	await view.show({ root, source, others, openBaseline, isListed, signal });
	if (!signal.aborted && profile.id !== (state.get("profile") ?? profile.id))
		showFailure(`The profile in the address is not here, so this is ${profile.name}.`);
}

async function draw() {
	const focused = document.activeElement?.id;
	const root = element("div", { class: "view" });

	showing.abort();
	showing = new AbortController();

	const { signal } = showing;

	applyTheme();
	byId("view").replaceChildren(root);
	try {
		await whileShowing("Loading…", showIn(root, signal));
	} catch (error) {
		root.replaceChildren(emptyMessage(messageOf(error)));
		root.role = "alert";
	}
	if (focused && !signal.aborted && document.activeElement === document.body)
		(document.getElementById(focused) ?? byId("view")).focus();
}

/** @param {KeyboardEvent} event */
function takeShortcut(event) {
	if (isReserved(event)) return;
	if (event.key === "/") document.getElementById("search")?.focus();
	else if (/^[1-9]$/.test(event.key))
		byId("header").querySelectorAll("a")[Number(event.key) - 1]?.click();
	else return;
	event.preventDefault();
}

state.watch(draw);
systemIsDark.addEventListener("change", draw);
addEventListener("keydown", takeShortcut);
await draw();
