// A workload for jsrun, to load after lodash: jsrun --repeat work lodash.js orders.js

var orders = _.times(200, function (id) {
	return { id: id, customer: "customer " + (id % 17), amount: (id * 37) % 101 };
});

function work() {
	var totals = _.mapValues(_.groupBy(_.cloneDeep(orders), "customer"), function (group) {
		return _.sumBy(group, "amount");
	});

	assert(_.sum(_.values(totals)) === _.sumBy(orders, "amount"), "the totals do not add up");
}

print("Loaded lodash", _.VERSION, "and", orders.length, "orders.");
