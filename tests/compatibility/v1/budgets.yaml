version: 1
budgets:
  - {milestone: startup, time: 1min}
  - {stage: before_main, time: 2s}
  - {stage: run, time: 1ns}
  - {function: 'link_*', total: 50ms, self: 1.5ms, max: 900us, calls: 3}
  - {scope: class.link, calls: 4}
  - {scope: renamed, calls: 1}
  - {scope: rare, calls: 1, optional: true}
  - {loader: relocation, total: 1s}
  - {counter: class.bytes, value: 1KiB}
  - {counter: class.bytes, value: 1kB}
