---
perf:
  dir: "regions"
  keep: yes
  histogram: gc.*
  save: run.prof
  timeline: 4k
  shortest: 1us
  journal: 64k
...
