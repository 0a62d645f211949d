# Filled in with the runtime.
