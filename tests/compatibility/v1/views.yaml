version: 1
views:
  - name: every
    description: Each key and each function
    columns:
      - {title: Name, formula: value(vm.name), width: 12, align: left}
      - {title: Each, formula: class.bytes / count(class.link), decimals: 2, align: center}
      - {title: Sum, formula: (heap.change + 2) * 3 - 1, align: right}
      - {title: Total, formula: total(class.link)}
      - {title: Self, formula: self(parse)}
      - {title: Mean, formula: average(class.link)}
      - {title: Max, formula: max(class.link)}
      - {title: P50, formula: p50(class.link)}
      - {title: P90, formula: p90(class.link)}
      - {title: P99, formula: p99(class.link)}
      - {title: Rate, formula: rate(class.bytes)}
      - {title: Absent, formula: 'default(absent, 7)'}
      - {title: Up, formula: uptime, decimals: 4}
