version: 1
perf:
  off: true
  histogram: class.link, gc
  save: run-%p.prof
  depth: 256
  timeline: 4m
  shortest: 10us
  calldepth: 64
  nodes: 5000
  journal: 1m
  logdir: logs
  dir: regions
  keep: yes
  logring: 64k
disable: true
async: stall
outputs:
  - selections: startuptime, initcounters
    decorators: none
    color: never
  - target: stderr
    selections: [all=warning]
    foldmultilines: true
    async: off
  - target: file
    file: logs/gc-%p.log
    selections: [gc*=debug, gc+heap=off]
    decorators: [time, level, tags]
    filecount: 3
    filesize: 10M
    append: true
    mkdirs: on
    buffer: 64k
    format: json
  - target: '#2'
    selections: class+load=trace
  - callback: console
  - target: journald
    identifier: app
  - target: syslog
    socket: /dev/log
    facility: local3
    async: drop
