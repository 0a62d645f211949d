// What the views read, whether it lies in the page or comes from a server. The shapes are those of
// tagperf-api(7).

/** @typedef {"function" | "scope" | "phase" | "loader" | "group"} Kind */

/**
 * @typedef {object} Shape
 * @property {"top-down" | "bottom-up"} direction
 * @property {"function" | "code"} by
 * @property {"none" | "thread" | "scope"} root
 */

/**
 * A node of a call tree. Bottom-up, its calls and total are those of the function at the top.
 * @typedef {object} Row
 * @property {number} id Good for one Tree only.
 * @property {number} parent -1 for a root.
 * @property {string} title With the kind and marks, it tells siblings apart, in other profiles too.
 * @property {Kind} kind
 * @property {string[]} marks "inlined", "open", "abandoned", "unplaced" or "partial".
 * @property {number} calls
 * @property {number} total_ns
 * @property {number | null} recursive_calls Null bottom-up, as are the next three.
 * @property {number | null} self_ns
 * @property {number | null} average_ns
 * @property {number | null} max_ns
 * @property {boolean} has_children
 */

/** @typedef {"natural" | "title" | "calls" | "total_ns" | "self_ns" | "average_ns" | "max_ns"} SortKey */

/**
 * @typedef {object} Order
 * @property {SortKey} sort Figures fall and titles rise. "natural" is that of tagperf-tree(1).
 * @property {boolean} reverse
 */

/**
 * @typedef {object} Rows
 * @property {number} total_ns Of all roots.
 * @property {number} count How many there are, of which these may be a part.
 * @property {Row[]} rows
 */

/**
 * No call keeps the page busy for long. A parent of -1 stands for the roots.
 * @typedef {object} Tree
 * @property {(parent: number, order: Order, offset: number, limit: number) => Promise<Rows>} level
 * @property {(parent: number, minNs: number, limit: number) => Promise<Rows>} subtree
 *   The largest descendants of at least minNs. Parents come first, and siblings in natural order.
 *   The count exceeds the rows only if the limit left some out.
 * @property {(text: string, limit: number) => Promise<Rows>} search
 *   The largest rows whose title holds the text, in any ASCII case, and all their ancestors, ordered
 *   as by subtree. Count and limit are of the matches. Bottom-up, only the tops are searched.
 */

/** @typedef {{ id: string, text: string }} Note */

/**
 * @typedef {object} Cost
 * @property {string} title
 * @property {Kind} kind
 * @property {number} calls
 * @property {number} total_ns
 * @property {number} self_ns
 */

/**
 * All calls of one function, by whatever path.
 * @typedef {object} Details
 * @property {string} title
 * @property {Kind} kind
 * @property {string} file "" if it is unknown, as is the module.
 * @property {number} line
 * @property {string} module
 * @property {number} calls
 * @property {number} recursive_calls
 * @property {number} total_ns
 * @property {number} self_ns
 * @property {number} average_ns
 * @property {number} max_ns
 * @property {number} caller_count
 * @property {{ title: string, kind: Kind, calls: number, total_ns: number }[]} callers The largest.
 * @property {{ from: "histogram" | "timeline", p50_ns: number | null, p90_ns: number | null,
 *   p99_ns: number | null } | null} percentiles Each is null if its call was not kept.
 */

/**
 * @typedef {object} Process
 * @property {number} pid
 * @property {string} program
 * @property {string} command
 * @property {string} state
 * @property {number} start_ns From the start of the first.
 * @property {number} duration_ns
 */

/**
 * @typedef {object} Summary
 * @property {number | null} start_unix_ms
 * @property {number} run From 1.
 * @property {number} runs
 * @property {Process[]} processes
 * @property {number} duration_ns By the clock, as are ready_ns and the milestones.
 * @property {number | null} ready_ns
 * @property {number | null} before_main_ns
 * @property {number} total_ns Of the call tree.
 * @property {number} traced_calls
 * @property {number} overhead_ns
 * @property {{ name: string, pid: number, time_ns: number }[]} milestones
 * @property {{ name: string, duration_ns: number }[]} stages
 * @property {Cost[]} costs The largest self times.
 * @property {Note[]} notes
 * @property {string[]} contents Which of "tree", "timeline", "counters", "phases" and "inlining"
 *   have anything in them.
 */

/**
 * The calls are columns of one length, by start, with a caller before what it calls.
 * @typedef {object} TimelineThread
 * @property {number} process An index into the summary's processes.
 * @property {number} pid
 * @property {number} tid
 * @property {string} name
 * @property {number[]} function An index into the timeline's functions.
 * @property {number[]} depth
 * @property {number[]} start_step_ns From the start of the call before; the first, from 0.
 * @property {number[]} duration_ns By the clock, and so with the hooks' cost.
 */

/** @typedef {{ name: string, process: number, pid: number, time_ns: number }} Milestone */

/**
 * @typedef {{ text: string, level: string, tags: string, process: number, pid: number,
 *   tid: number, time_ns: number }} LogLine
 */

/**
 * @typedef {object} Timeline
 * @property {number} duration_ns
 * @property {number} omitted_calls
 * @property {{ title: string, kind: Kind, marks: string[] }[]} functions
 * @property {TimelineThread[]} threads
 * @property {Milestone[]} milestones
 * @property {LogLine[]} lines
 * @property {Note[]} notes
 */

/**
 * One sample of one profile. It never changes, but for its counters while it is live.
 * @typedef {object} Source
 * @property {Profile} profile
 * @property {Summary} summary
 * @property {(shape: Shape) => Promise<Tree>} tree
 * @property {(by: Shape["by"], title: string, kind?: Kind) => Promise<Details | null>} details
 *   A scope may have the title of a function.
 * @property {(name: string) => Promise<unknown>} document Such as "timeline" or "counters".
 * @property {(baseline: Source) => Promise<unknown>} comparison
 */

/** @typedef {{ id: string, name: string, is_live: boolean }} Profile */

/**
 * @typedef {object} Library
 * @property {() => Promise<Profile[]>} profiles
 * @property {(profile: Profile) => Promise<Source>} open A live one gives a new sample each time.
 * @property {string | null} baseline The id of the profile to compare with, unless one is chosen.
 */

export {};
