// What main.js asks of a view. Views know nothing of each other.

/** @import { Profile, Source } from "#viewer/sources/source.js" */

/**
 * @typedef {object} Context
 * @property {HTMLElement} root Empty, on the page, and a flex column as high as the window allows.
 * @property {Source} source
 * @property {Profile[]} others The profiles beside this one.
 * @property {() => Promise<Source>} openBaseline One of the others, as the state chooses.
 * @property {() => Promise<boolean>} isListed Asks whether the library still has this profile.
 * @property {AbortSignal} signal Aborted when something else is shown.
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} label
 * @property {(source: Source, others: Profile[]) => boolean} hasContent
 * @property {(context: Context) => Promise<void> | void} show What it throws is shown instead.
 */

export {};
