// The headings of a tree table, and the order that they choose.
import { element } from "#viewer/shell/dom.js";
import { icon } from "#viewer/shell/icons.js";
import * as state from "#viewer/shell/state.js";

/** @import { Column, Options, Order } from "#viewer/widgets/tree_table_types.js" */

/**
 * @template Row
 * @param {Options<Row>} options
 * @returns {Order}
 */
export function chosenOrder({ id, columns }) {
	const text = state.get(`${id}.sort`) ?? "";
	const sort = columns.find((column) => column.sort === text.replace(/^-/, ""))?.sort ?? null;

	return { sort, reverse: sort !== null && text.startsWith("-") };
}

/**
 * A heading goes from its order to the reverse, and then back to the natural one.
 * @param {Order} order
 * @param {string} sort
 */
function nextOrder(order, sort) {
	if (order.sort !== sort) return sort;
	return order.reverse ? null : `-${sort}`;
}

/**
 * @template Row
 * @param {Options<Row>} options
 * @param {Column<Row>} column
 * @param {() => void} sorted
 */
function heading(options, { label, sort, hint, isText }, sorted) {
	const cell = element("div", { role: "columnheader", class: isText && "text", title: hint });

	if (!sort) {
		cell.append(element("span", {}, label));
		return cell;
	}

	const button = element("button", { id: `${options.id}-by-${sort}` }, label, icon("chevron"));

	button.addEventListener("click", () => {
		state.set({ [`${options.id}.sort`]: nextOrder(chosenOrder(options), sort) });
		sorted();
	});
	cell.append(button);
	return cell;
}

/**
 * @template Row
 * @param {Options<Row>} options
 * @param {Column<Row>[]} columns Those that there is room for.
 * @param {() => void} sorted
 */
export function headings(options, columns, sorted) {
	const cells = columns.map((column) =>
		heading(options, column, () => {
			markOrder();
			sorted();
		}),
	);

	function markOrder() {
		const order = chosenOrder(options);

		for (const [index, { sort, rises = false }] of columns.entries()) {
			const direction = rises === order.reverse ? "descending" : "ascending";

			cells[index].ariaSort = sort === order.sort ? direction : null;
		}
	}

	markOrder();
	return cells;
}
