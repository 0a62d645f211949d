version: 1
budgets:
  - {milestone: startup, time: 1.5 ms}
  - {stage: before_main, time: 2min}
  - function: "parse_*"
    self: 500us
    calls: 1000
    optional: yes
  - {counter: heap.used, value: 4MiB}
