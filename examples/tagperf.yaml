# Use it with -Xlog:@tagperf.yaml, and check it with: counterstat --check-config tagperf.yaml
# tagperf-yaml(5) lists the keys.
version: 1

outputs:
  # Where start-up goes, on the terminal.
  - target: stdout
    selections: startuptime, initcounters
    decorators: [uptime, tags]

  # The collector in detail, in a file and three archives.
  - file: logs/gc-%p.log
    selections:
      - gc*=debug
      - gc+heap=info
    decorators: [time, level, tags]
    filesize: 10M
    filecount: 3
    mkdirs: true

  # Every warning and error, for a log shipper.
  - file: logs/problems.jsonl
    selections: all=warning
    format: json
    append: true
    mkdirs: true

perf:
  depth: 256
