# This test is a port, so it needs the command line as well as the library.
$(BUILD)/tests/unit/port_test: $(CLI_OBJECTS)
$(BUILD)/tests/unit/port_test: TEST_FLAGS += $(CLI_OBJECTS)
