disable: true
async: stall
outputs:
  - {target: syslog, identifier: app, facility: local0, socket: log.sock, selections: [gc]}
  - {callback: sink, selections: all, decorators: none, foldmultilines: on, async: off}
  - file: 'a:b.log'
    selections: >-
      gc+heap*=debug,
      class=off
    buffer: 4k
    color: never
