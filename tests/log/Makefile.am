# The tests of src/log.
