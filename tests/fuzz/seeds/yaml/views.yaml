views:
  - name: cache
    description: How well the cache works
    columns:
      - title: Hit%
        formula: 100 * cache.hits / cache.lookups
        width: 6
        decimals: 1
        align: left
      - {title: pid, formula: "default(p99(load), 0)"}
